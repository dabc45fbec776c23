"""Searching in this process, for commands and scripts."""

from collections.abc import Callable
from time import monotonic
from typing import TypeVar

from puzzlehall_models.parameters.kinds import read_option
from puzzlehall_models.puzzle import Puzzle
from puzzlehall_models.searching.search import SECONDS, STEPS, USUAL_SECONDS, Search

P = TypeVar("P", bound=Puzzle)


def search(
    puzzle: P,
    seconds: float | str = USUAL_SECONDS,
    steps: int | str | None = None,
    progress: Callable[[float], object] = lambda spent: None,
) -> P:
    """The same puzzle, with the best that a search finds in so many seconds, or else steps."""
    budget = float(read_option(SECONDS, seconds))
    last_step = None if steps is None else int(read_option(STEPS, steps))
    if puzzle.problem is None:
        return puzzle
    state, start = Search(puzzle.problem), monotonic()
    while state.wants_more(spent := monotonic() - start, budget, last_step):
        state.advance()
        progress(spent)
    return puzzle.with_finding(state.found)
