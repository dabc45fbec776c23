"""Down by 14 with two touchdowns to come: when should a team go for two?"""

from puzzlehall_models.puzzles.twopoint.puzzle import TwoPoint

__all__ = ["TwoPoint"]
