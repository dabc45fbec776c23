"""The payoffs, the two kinds of noise, and the strategies as small machines."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import product

from puzzlehall_models.parameters.kinds import Exact
from puzzlehall_models.roles import Tone

ANN, BEN = Tone.FIRST, Tone.SECOND
COOPERATION, DEFECTION = Tone.THIRD, Tone.FOURTH
C, D = MOVES = 0, 1
PAYOFF = (3, 0), (5, 1)  # by my move, then the other's
KINDS = {"perception": "Misread", "execution": "Misplayed"}

# A mood is all that a strategy remembers. A wary one cooperates, but has just seen a defection.
CALM, ANGRY, WARY = range(3)
CHOICE = C, D, C  # by mood


def done_and_seen(chosen: int, mistake: int, kind: str) -> tuple[int, int]:
    """A mistake always changes what the other sees. One of execution changes the move too."""
    seen = chosen ^ mistake
    return (seen if kind == "execution" else chosen), seen


@dataclass(frozen=True)
class Strategy:
    name: str
    rule: Callable[[int, int, int], Exact]  # mood, did, saw: the chance of cooperating next
    opening: Exact = 1  # the chance of cooperating first
    moods: int = 2
    brief: str = field(default="", kw_only=True)

    @property
    def short(self) -> str:
        return self.brief or self.name

    def kind_mood(self, saw: int) -> int:
        """The mood in which it cooperates next, if it does."""
        return WARY if saw == D and self.moods > WARY else CALM

    @cached_property
    def chances(self) -> dict[tuple[int, int, int], Exact]:
        return {case: self.rule(*case) for case in product(range(self.moods), MOVES, MOVES)}

    @cached_property
    def whole(self) -> int:
        """A common denominator of its chances. Weights are chances times this."""
        return math.lcm(*(it.denominator for it in (self.opening, *self.chances.values())))

    def first_moods(self) -> dict[int, int]:
        return self._weights(CALM, self.opening)

    def next_moods(self, mood: int, did: int, saw: int) -> dict[int, int]:
        return self._weights(self.kind_mood(saw), self.chances[mood, did, saw])

    def _weights(self, kind_mood: int, chance: Exact) -> dict[int, int]:
        weight = chance.numerator * self.whole // chance.denominator
        return {kind_mood: weight, ANGRY: self.whole - weight}


HALF = Fraction(1, 2)
NAMED = {
    "cooperate": Strategy("always cooperate", lambda mood, did, saw: 1, brief="cooperate"),
    "defect": Strategy("always defect", lambda mood, did, saw: 0, 0, brief="defect"),
    "tit-for-tat": Strategy("tit for tat", lambda mood, did, saw: saw == C),
    "tit-for-two-tats": Strategy(
        "tit for two tats",
        lambda mood, did, saw: saw == C or mood == CALM,
        moods=3,
        brief="two tats",
    ),
    "generous": Strategy("generous", lambda mood, did, saw: 1 if saw == C else Fraction(1, 3)),
    "win-stay": Strategy("win-stay", lambda mood, did, saw: did == saw),
    "grim": Strategy("grim", lambda mood, did, saw: mood == CALM and saw == C),
    "random": Strategy("random", lambda mood, did, saw: HALF, HALF),
    "contrarian": Strategy("contrarian", lambda mood, did, saw: saw == D),
    "alternate": Strategy("alternate", lambda mood, did, saw: mood == ANGRY),
}
OWN, OWN_NAME = "own", "your own"
LABELS = {key: it.name.capitalize() for key, it in NAMED.items()} | {OWN: OWN_NAME.capitalize()}


@lru_cache(maxsize=64)
def own_strategy(chances: Sequence[Fraction]) -> Strategy:
    """By its chances of cooperating after CC, CD, DC and DD: what it did, then what it saw."""
    return Strategy(OWN_NAME, lambda mood, did, saw: chances[2 * did + saw])
