"""Vectorised games, beside playing the same games one at a time."""

from time import perf_counter

from puzzlehall_models.games.luck import GameLuck
from puzzlehall_models.games.replay import replay
from puzzlehall_models.games.run import Run

HEADER = "Puzzle", "Games a second", "One at a time", "Ratio"


def measure(kind):
    puzzle, start = kind(), perf_counter()
    for run in Run(puzzle).growing(10**9):
        if (took := perf_counter() - start) > 0.5:
            fast = run.count / took
            break
    played, start = 0, perf_counter()
    while (took := perf_counter() - start) < 0.3:
        replay(puzzle.play(GameLuck(1, played)))
        played += 1
    return kind.id, f"{fast:,.0f}", f"{played / took:,.0f}", f"{fast * took / played:,.0f}×"
