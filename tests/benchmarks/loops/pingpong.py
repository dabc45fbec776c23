"""Rallies, one at a time, with the switch at the leader's score."""

import random

ANSWER = "starter_wins"


def games(puzzle, count):
    q, target, at, wins = float(puzzle.q), puzzle.target, puzzle.at, 0
    for _ in range(count):
        ann = ben = 0
        while ann < target and ben < target:
            if random.random() < (q if max(ann, ben) < at else 1 - q):
                ann += 1
            else:
                ben += 1
        wins += ann > ben
    return wins / count
