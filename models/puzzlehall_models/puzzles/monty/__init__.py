"""Three curtains: the Monty Hall problem, with any number of curtains and three kinds of host."""

from puzzlehall_models.puzzles.monty.puzzle import Monty

__all__ = ["Monty"]
