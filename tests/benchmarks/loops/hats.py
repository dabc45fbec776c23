"""Parity, one line at a time, with each speaker counting the swaps for himself."""

import random

ANSWER = "expected"


def is_even(line):
    seen, cycles = set(), 0
    for colour in line:
        cycles += colour not in seen
        while colour not in seen:
            seen.add(colour)
            colour = line[colour]
    return (len(line) - cycles) % 2 == 0


def games(puzzle, count):
    assert puzzle.strategy == "parity"
    colours, survivors = range(puzzle.philosophers + 1), 0
    for _ in range(count):
        hats, calls = random.sample(colours, puzzle.philosophers), []
        for place, hat in enumerate(hats):
            ahead = hats[place + 1 :]
            one, other = set(colours).difference(calls, ahead)
            calls.append(one if is_even([other, *calls, one, *ahead]) else other)
            survivors += calls[-1] == hat
    return survivors / count
