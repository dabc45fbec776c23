"""Squash: does American or English scoring do more for the better player?"""

from puzzlehall_models.puzzles.squash.puzzle import Squash

__all__ = ["Squash"]
