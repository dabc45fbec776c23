"""A line short enough to follow, which the stage plays to show why a strategy works."""

from dataclasses import dataclass
from itertools import combinations

from puzzlehall_models.games.replay import Event
from puzzlehall_models.puzzles.hats.referee import Ended, Line, watched
from puzzlehall_models.puzzles.hats.strategies import STRATEGIES, is_even

# All are odd, so that parity is seen to work even when its first call is wrong.
EXAMPLES = {2: (1, 0, 2), 3: (2, 0, 3, 1), 4: (2, 4, 0, 1, 3), 5: (2, 4, 0, 5, 1, 3)}
COINS = False, False, True, True, False


@dataclass(frozen=True)
class Lesson:
    line: Line
    events: tuple[Event, ...]

    def lengthened(self, philosophers: int) -> Ended:
        """Parity's end with higher colours added in order, which puts no pair out of order."""
        line = (*self.line, *range(len(self.line), philosophers + 1))
        return Ended(line, frozenset() if is_even(line) else frozenset({0}))

    @property
    def out_of_order(self) -> list[tuple[int, int]]:
        pairs = combinations(range(len(self.line)), 2)
        return [(one, other) for one, other in pairs if self.line[one] > self.line[other]]

    @property
    def even_line(self) -> Line:
        """The line that every follower of parity settles on."""
        return _swapped(self.line, 0)

    def odd_line(self, place: int) -> Line:
        """The only other line that fits what this follower of parity sees and hears."""
        return _swapped(self.even_line, place)


def _swapped(line: Line, place: int) -> Line:
    """A philosopher trades his hat for the spare."""
    return line[place + 1], *line[1 : place + 1], line[0], *line[place + 2 :]


def lesson(strategy: str, philosophers: int) -> Lesson:
    line = EXAMPLES[min(philosophers, max(EXAMPLES))]
    calls, ended = watched(STRATEGIES[strategy], line, COINS[: len(line) - 1])
    return Lesson(line, (*calls, ended))
