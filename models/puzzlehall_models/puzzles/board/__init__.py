"""The unhealthy constitution: which motion makes a whole board vote its company away?"""

from puzzlehall_models.puzzles.board.puzzle import Board

__all__ = ["Board"]
