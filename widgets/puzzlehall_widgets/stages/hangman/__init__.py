"""Hangman's stage: one game under its balloons, and then two decision trees."""

from puzzlehall_widgets.stages.hangman.stage import HangmanStage

__all__ = ["HangmanStage"]
