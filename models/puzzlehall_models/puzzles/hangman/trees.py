"""A plan as a decision tree, which grows only as far as it is looked at."""

from dataclasses import dataclass
from functools import cached_property

from puzzlehall_models.puzzles.hangman.candidates import Candidates
from puzzlehall_models.puzzles.hangman.plans import Plan


@dataclass(frozen=True, eq=False)
class Node:
    left: Candidates
    plan: Plan
    lives: int
    start: int  # the lives at the root
    turn: int = 0
    after_miss: bool = False
    mixed: bool = False  # the phrases differ in shape, which parts them before any guess

    @classmethod
    def root(cls, left: Candidates, plan: Plan, lives: int) -> "Node":
        return cls(left, plan, lives, lives, mixed=len(left.shapes) > 1)

    @property
    def is_end(self) -> bool:
        return not self.lives or len(self.left) == 1

    @property
    def letter(self) -> str:
        return "" if self.is_end or self.mixed else self.plan.letter(self.left, self.turn)

    @cached_property
    def won(self) -> int:
        """Words, whatever their weights."""
        return int((self.plan.misses[self.left.rows] < self.start).sum())

    @cached_property
    def branches(self) -> list["Node"]:
        """The hits, the likeliest first, and then the miss."""
        plan, lives, start = self.plan, self.lives, self.start
        if self.mixed:
            nodes = [Node(shape, plan, lives, start) for shape in self.left.shapes]
        else:
            nodes = [
                Node(part, plan, lives - (not places), start, self.turn + 1, not places)
                for places, part in ({} if self.is_end else self.left.split(self.letter)).items()
            ]
        return sorted(nodes, key=lambda node: (node.after_miss, -node.left.weight))


@dataclass(frozen=True)
class Trees:
    greedy: Node
    best: Node
    proved: bool
    opening_matters: bool  # it is proved that no play after greedy's first letter does as well
