"""What the tests of Hangman's model and of its panel share."""

from puzzlehall_models import search
from puzzlehall_models.puzzles.hangman import Hangman
from puzzlehall_models.wordlists.lists import WordList


def solved(words, **settings):
    words = WordList.of("test", words) if isinstance(words, dict) else words
    return search(Hangman(words=words, **settings), steps=10**6)


def exact(puzzle, *names):
    return [puzzle.answers[name].exact for name in names]
