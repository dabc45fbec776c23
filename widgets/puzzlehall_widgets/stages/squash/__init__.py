"""The stage for squash."""

from puzzlehall_widgets.stages.squash.stage import SquashStage

__all__ = ["SquashStage"]
