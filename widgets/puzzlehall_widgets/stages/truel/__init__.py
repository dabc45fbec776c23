"""Three figures with paint balls, and then the rivers of chance from each opening shot."""

from puzzlehall_widgets.stages.truel.stage import TruelStage

__all__ = ["TruelStage"]
