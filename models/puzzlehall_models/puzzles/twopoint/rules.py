"""The rules. Both touchdowns are given, so the game turns on the try that follows each."""

from collections.abc import Iterable
from dataclasses import dataclass

from puzzlehall_models.games.replay import Event
from puzzlehall_models.roles import Tone

NEBRASKA, MIAMI = 17, 31  # the 1984 Orange Bowl, in its fourth quarter
TOUCHDOWN = 6
TO_TIE = MIAMI - NEBRASKA - 2 * TOUCHDOWN
KICK, TWO = "kick", "two"
POINTS = {KICK: 1, TWO: 2}
RESULTS = {"win": Tone.FIRST, "tie": Tone.MUTED, "loss": Tone.SECOND}


@dataclass(frozen=True)
class Plan:
    label: str
    first: str
    after_success: str
    tone: Tone

    def second(self, first_was_good: bool) -> str:
        """After a miss, only two points can still tie the game."""
        return self.after_success if first_was_good else TWO


PLANS = {
    "two-first": Plan("Two first", TWO, KICK, Tone.THIRD),
    "kick-then-two": Plan("Kick, then two", KICK, TWO, Tone.INK),
    "kick-kick": Plan("Kick twice", KICK, KICK, Tone.FOURTH),
}


@dataclass(frozen=True)
class Try(Event):
    """A try is good when its luck, from 0 to 1, falls below the chance for its kind."""

    kind: str
    good: bool
    luck: float

    @property
    def points(self) -> int:
        return POINTS[self.kind] * self.good


def result_of(extra_points: int) -> str:
    return "tie" if extra_points == TO_TIE else "win" if extra_points > TO_TIE else "loss"


def result_after(tries: Iterable[Try]) -> str:
    return result_of(sum(it.points for it in tries))


def score_after(tries: Iterable[Try]) -> int:
    """Nebraska's score after these tries and the touchdowns that earned them."""
    return NEBRASKA + sum(TOUCHDOWN + it.points for it in tries)


def other_order(first: str) -> str:
    """The plan that plays a kick and a try for two, and does not begin with `first`."""
    return "kick-then-two" if first == TWO else "two-first"
