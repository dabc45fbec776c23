"""Five philosophers close up, the ghost who wears the spare hat, and the whole line below."""

from puzzlehall_widgets.stages.hats.stage import HatsStage

__all__ = ["HatsStage"]
