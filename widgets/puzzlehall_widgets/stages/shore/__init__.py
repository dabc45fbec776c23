"""The coast, the fan of headings, both sides' lots, and the chase."""

from puzzlehall_widgets.stages.shore.stage import ShoreStage

__all__ = ["ShoreStage"]
