"""A rally on a tilted table, and probability flowing over the grid of scores."""

from puzzlehall_widgets.stages.pingpong.stage import PingPongStage

__all__ = ["PingPongStage"]
