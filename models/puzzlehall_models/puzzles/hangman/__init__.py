"""Hangman: is the likeliest letter the best?"""

from puzzlehall_models.puzzles.hangman.puzzle import Hangman

__all__ = ["Hangman"]
