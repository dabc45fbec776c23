"""The time of an animation. It follows the wall clock, so a slow machine drops frames."""

import math
from time import perf_counter

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)


class Playhead:
    def __init__(self) -> None:
        self.time = 0.0
        self.speed = 1.0
        self.playing = False
        self._until = math.inf
        self._last = 0.0

    def play(self, until: float = math.inf) -> None:
        self.playing, self._until = True, until
        self.resume()

    def resume(self) -> None:
        """Leave out the time that has passed since the last frame."""
        self._last = perf_counter()

    def advance(self, duration: float) -> None:
        now, end = perf_counter(), min(self._until, duration)
        self.time = min(self.time + (now - self._last) * self.speed, end)
        self._last = now
        self.playing = self.time < end
