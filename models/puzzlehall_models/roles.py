"""What models say about how things are shown, without naming a colour or a widget."""

from enum import Enum, IntEnum, auto


class Reveal(IntEnum):
    """How much is on show. Each level adds to the one before."""

    QUESTION = 0
    PLAY = 1
    ANSWER = 2
    WHY = 3


class Tone(Enum):
    """A slot in the palette. A player keeps one on the stage, the charts and the figures."""

    INK = auto()
    MUTED = auto()
    FIRST = auto()
    SECOND = auto()
    THIRD = auto()
    FOURTH = auto()
