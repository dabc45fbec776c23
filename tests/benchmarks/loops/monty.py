"""The host opens curtains, and the contestant switches."""

import random

ANSWER = "switch"


def games(puzzle, count):
    doors, wins = range(puzzle.doors), 0
    for _ in range(count):
        prize, pick = random.choice(doors), random.choice(doors)
        opened = random.sample([it for it in doors if it not in (prize, pick)], puzzle.opened)
        wins += random.choice([it for it in doors if it != pick and it not in opened]) == prize
    return wins / count
