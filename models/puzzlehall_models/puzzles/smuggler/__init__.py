"""The smuggler in the fog, and the spiral that finds him."""

from puzzlehall_models.puzzles.smuggler.puzzle import Smuggler

__all__ = ["Smuggler"]
