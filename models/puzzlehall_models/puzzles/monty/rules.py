"""What happens in a game, and the chances of winning it."""

from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from puzzlehall_models.games.replay import Event
from puzzlehall_models.roles import Reveal, Tone

STAY, SWITCH = Tone.SECOND, Tone.FIRST
MOST_DOORS = 100


@dataclass(frozen=True)
class Picked(Event):
    shown_from: ClassVar[Reveal] = Reveal.QUESTION
    door: int


@dataclass(frozen=True)
class Opened(Event):
    shown_from: ClassVar[Reveal] = Reveal.QUESTION
    doors: tuple[int, ...]
    prize_shown: int | None


@dataclass(frozen=True)
class Settled(Event):
    door: int


@dataclass(frozen=True)
class Unveiled(Event):
    prize: int


def chances(doors: int, opened: int, blind: bool) -> tuple[Fraction, Fraction]:
    """The chances of staying and of switching, given that no prize was shown."""
    if blind:
        return Fraction(1, doors - opened), Fraction(1, doors - opened)
    stay = Fraction(1, doors)
    return stay, (1 - stay) / (doors - 1 - opened)
