"""Chases, one at a time: both sides draw, and the heading is looked for on the guard's legs."""

import random

ANSWER = "capture"


def games(puzzle, count):
    guard, smuggler = puzzle.played.guard, puzzle.played.smuggler
    caught = 0
    for _ in range(count):
        (plan,) = random.choices(guard.options, guard.weights)
        (heading,) = random.choices(smuggler.options, smuggler.weights)
        caught += any(min(leg) <= heading <= max(leg) for leg in plan)
    return caught / count
