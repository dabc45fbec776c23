"""The time of an animation. It follows the wall clock, so a slow machine drops frames."""

import math
from collections.abc import Sequence
from time import perf_counter
from typing import ClassVar

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)


class Playhead:
    calm: ClassVar[bool] = False  # reduced motion: one still for each beat, at the same pace

    def __init__(self) -> None:
        self.time = 0.0
        self.speed = 1.0
        self.playing = False
        self._until = math.inf
        self._last = self._early = 0.0

    @classmethod
    def set_calm(cls, calm: bool) -> None:
        cls.calm = calm

    def play(self, until: float = math.inf) -> None:
        self.playing, self._until, self._early = True, until, 0.0
        self.resume()

    def resume(self) -> None:
        """Leave out the time that has passed since the last frame."""
        self._last = perf_counter()

    def advance(self, stops: Sequence[float]) -> None:
        now, end = perf_counter(), min(self._until, stops[-1])
        due = self.time - self._early + (now - self._last) * self.speed
        shown = next((stop for stop in stops if stop >= due - 1e-9), end) if self.calm else due
        self.time, self._last = min(shown, end), now
        self._early = self.time - due
        self.playing = self.time < end
