"""The repeated prisoner's dilemma, when what you see may not be what was done."""

from puzzlehall_models.puzzles.dilemma.puzzle import Dilemma

__all__ = ["Dilemma"]
