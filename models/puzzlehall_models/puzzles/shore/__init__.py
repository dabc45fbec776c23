"""The smuggler's run for the shore: a zero-sum game in which both sides mix."""

from puzzlehall_models.puzzles.shore.puzzle import Shore

__all__ = ["Shore"]
