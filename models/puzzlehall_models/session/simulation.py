"""Plays the games that are wanted on a thread, at a pace that can be watched."""

import math
from dataclasses import dataclass
from functools import partial
from time import thread_time

from puzzlehall_models.background.task import Report, Task, in_thread, window_is_free
from puzzlehall_models.simulation.run import MOST_GAMES, Run
from puzzlehall_models.views.view import ViewState

FEW_GAMES = 10_000
# Seconds for the number of new games to grow tenfold. Unpaced, a run would be over in one frame.
LEISURELY, BRISK = 0.7, 0.04
# Small results are waited for, so that a plot does not blink while a slider moves.
PATIENCE = 0.008


@dataclass
class Pace:
    """Of a run that the user has started. Other games only catch up with a view, at full speed."""

    start: int
    tenfold: float
    seconds: float = 0.0

    @classmethod
    def between(cls, start: int, goal: int | None) -> "Pace":
        hurried = start > FEW_GAMES or (goal is not None and goal - start > FEW_GAMES)
        return cls(start, BRISK if hurried else LEISURELY)

    @property
    def allowed(self) -> int:
        return self.start + int(10 ** min(self.seconds / self.tenfold, math.log10(MOST_GAMES)))


class Simulation:
    def __init__(self, run: Run) -> None:
        self.run = run  # the results that have arrived
        self._task: Task[None] | None = None
        self._is_quick = True

    def follow(self, view: ViewState, games: int, known: Run | None = None) -> None:
        """Keep the most results that still hold for a view of at most so many games."""
        empty = view.empty_run()
        fitting = (run for run in (self.run, known, empty) if run and run.setting == empty.setting)
        holding = [run for run in fitting if run.count <= games]
        self.pause()
        self.run = max(holding, key=lambda run: run.count)

    def catch_up(self, games: int) -> None:
        """Slower games would only hold up the frame that shows a change."""
        # During a frame, threads keep their results back, so waiting would be in vain.
        if self._is_quick and window_is_free.is_set():
            self.poll(games)
            if self._task:
                self._task.wait(PATIENCE)
                self.poll(0)

    def poll(self, games: int) -> None:
        """Take up new results, and work towards so many games."""
        if task := self._task:
            done = task.done  # read first, so that no last batch is missed
            self.run = task.news or self.run
            if done:
                self._task = None
            if task.failure:
                raise task.failure
        if self._task is None and self.run.count < games:
            self._task = in_thread(partial(self._play, self.run, games))

    def pause(self) -> None:
        if self._task:
            self._task.cancel()
            self._task = None

    def _play(self, run: Run, games: int, report: Report) -> None:
        began = thread_time()
        for batch, longer in enumerate(run.growing(games)):
            if batch == 0 and run.count == 0:
                self._is_quick = thread_time() - began < PATIENCE / 2
            report(longer.count / games, longer)
