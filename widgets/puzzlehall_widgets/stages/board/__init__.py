"""The round table, beside the lattice of every way that the vote can go."""

from puzzlehall_widgets.stages.board.stage import BoardStage

__all__ = ["BoardStage"]
