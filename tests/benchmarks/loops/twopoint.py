"""Comebacks, one at a time."""

import random

ANSWER = "worth"


def games(puzzle, count):
    kick, two, tie_worth = float(puzzle.kick), float(puzzle.two), float(puzzle.tie_worth)
    total = 0.0
    for _ in range(count):
        behind = 14
        for touchdown in 1, 2:
            behind -= 6
            if touchdown == 1:
                go_for_two = puzzle.plan == "two-first"
            else:
                go_for_two = behind == 2 or puzzle.plan == "kick-then-two"
            if random.random() < (two if go_for_two else kick):
                behind -= 2 if go_for_two else 1
        total += 1 if behind < 0 else tie_worth if behind == 0 else 0
    return total / count
