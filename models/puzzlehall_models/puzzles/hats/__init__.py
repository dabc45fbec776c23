"""Hats: philosophers in a line must each call the colour on their own head."""

from puzzlehall_models.puzzles.hats.puzzle import Hats

__all__ = ["Hats"]
