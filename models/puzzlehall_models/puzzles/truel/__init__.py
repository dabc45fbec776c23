"""The truel: three shooters fire in turn, and each wants to be the only one left."""

from puzzlehall_models.puzzles.truel.puzzle import Truel

__all__ = ["Truel"]
