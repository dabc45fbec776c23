"""One game with curtains, and then a crowd of games sorted by where the prize was."""

from puzzlehall_widgets.stages.monty.stage import MontyStage

__all__ = ["MontyStage"]
