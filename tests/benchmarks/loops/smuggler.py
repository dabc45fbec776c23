"""A heading, and the hour at which the spiral meets it."""

import math
import random

ANSWER = "mean_capture"


def games(puzzle, count):
    speed, delay, total = float(puzzle.speed), float(puzzle.delay), 0
    first, round_ = delay * speed / (speed - 1), math.sqrt(speed**2 - 1)
    for _ in range(count):
        total += first * math.exp(random.uniform(0, math.tau) / round_)
    return total / count
