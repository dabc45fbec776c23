"""Greedy, one game at a time, with the candidates in a plain list."""

import random
from collections import Counter

ANSWER = "greedy"


def showing(word, guessed):
    return "".join(it if it in guessed or it in " -'" else "." for it in word)


def greedy_wins(words, weights, word, lives):
    guessed = set()
    left = [it for it in words if showing(it, guessed) == showing(word, guessed)]
    while lives and len(left) > 1:
        hits = Counter()
        for candidate in left:
            hits.update(dict.fromkeys(set(candidate) - guessed - set(" -'"), weights[candidate]))
        letter = max(sorted(hits), key=hits.get)
        guessed.add(letter)
        lives -= letter not in word
        left = [it for it in left if showing(it, guessed) == showing(word, guessed)]
    return lives > 0


def games(puzzle, count):
    words = puzzle.start.words.spelled()
    weights = dict(zip(words, puzzle.start.words.masses.tolist(), strict=True))
    drawn = random.choices(words, list(weights.values()), k=count)
    return sum(greedy_wins(words, weights, word, puzzle.lives) for word in drawn) / count
