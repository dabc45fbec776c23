"""The ring of all possible smugglers, wiped out by the spiral."""

from puzzlehall_widgets.stages.smuggler.stage import SmugglerStage

__all__ = ["SmugglerStage"]
