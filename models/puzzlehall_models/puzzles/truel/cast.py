"""The three shooters, numbered in firing order, and the words for them."""

from puzzlehall_models.roles import Tone

SHOOTERS = ANITA, BOB, LARRY = 0, 1, 2
NOBODY = 3  # the target of a shot in the air, and the survivor of a stalemate

NAMES = ("Anita", "Bob", "Larry")
TONES = (Tone.FIRST, Tone.SECOND, Tone.THIRD)
KEYS = ("first", "second", "third", "air")  # in parameters and replies
OPENINGS = (NOBODY, BOB, LARRY)

Plan = tuple[int, ...]  # each shooter's target while all three stand


def rivals(shooter: int) -> tuple[int, int]:
    """The other two, in the order that they fire after this shooter."""
    return (shooter + 1) % 3, (shooter + 2) % 3


def bystander(shooter: int, target: int) -> int:
    return sum(SHOOTERS) - shooter - target


def aims_of(shooter: int) -> tuple[int, ...]:
    """What a shooter may aim at. Where they are equally good, the earliest here is taken."""
    return NOBODY, *sorted(rivals(shooter))


def where(target: int) -> str:
    return "in the air" if target == NOBODY else f"at {NAMES[target]}"


def capital(words: str) -> str:
    return words[0].upper() + words[1:]


def survives(shooter: int) -> str:
    """The name of an answer."""
    return f"survives_{KEYS[shooter]}"


def survivor_after(opening: int) -> str:
    """The name of an outcome: who would have survived this opening, on the same luck."""
    return f"survivor_after_{KEYS[opening]}"
