"""A search yields ever better results in numbered steps, the same on every machine."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from puzzlehall_models.parameters.kinds import option
from puzzlehall_models.units import COUNT, Unit

USUAL_SECONDS = 5
SECONDS = option("seconds", Unit(suffix=" s"), Fraction(1, 100), 86_400)
STEPS = option("steps", COUNT, 1, 10**7)


class Problem(ABC):
    """All that a search depends on, as a frozen dataclass that can be pickled."""

    @abstractmethod
    def steps(self) -> Iterator[Any]:
        """A better result or None, at least every 50 ms. It must never look at a clock."""


@dataclass(frozen=True)
class Finding:
    """The result of one step. Among the findings of a problem, the step alone identifies it."""

    step: int
    result: Any = field(compare=False, repr=False)


class Search:
    def __init__(self, problem: Problem) -> None:
        self.step = 0
        self.found: Finding | None = None
        self.finished = False
        self._steps = problem.steps()

    def advance(self) -> None:
        try:
            result = next(self._steps)
        except StopIteration:
            self.finished = True
            return
        self.step += 1
        if result is not None:
            self.found = Finding(self.step, result)

    def wants_more(self, spent: float, seconds: float, last_step: int | None) -> bool:
        """A last step overrules the time, and neither ends a search before its first result."""
        within = spent < seconds if last_step is None else self.step < last_step
        return not self.finished and (within or self.found is None)


def first_finding(problem: Problem) -> Finding:
    search = Search(problem)
    while search.wants_more(0, 0, None):
        search.advance()
    assert search.found, "a search gives at least one result"
    return search.found
