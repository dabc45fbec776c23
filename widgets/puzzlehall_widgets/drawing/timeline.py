"""An animation as a row of beats, each a movement and then a rest."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import TypeVar

from PySide6.QtCore import QPointF

Place = TypeVar("Place", float, QPointF)


def clamp(value: float, low: float = 0, high: float = 1) -> float:
    return max(low, min(value, high))


def ease(progress: float) -> float:
    share = clamp(progress)
    return share * share * (3 - 2 * share)


def between(start: Place, end: Place, share: float) -> Place:
    return start + (end - start) * share


@dataclass(frozen=True)
class Beat:
    name: str
    seconds: float
    caption: str = ""  # stays until a later beat has one
    rest: float = 0.0
    is_argument: bool = False  # comes after the game, to show why the answer is true


class Timeline:
    def __init__(self, beats: Iterable[Beat]) -> None:
        self.beats = list(beats)
        self.stops = list(
            accumulate((beat.seconds + beat.rest for beat in self.beats), initial=0.0)
        )
        self._numbers = {beat.name: number for number, beat in enumerate(self.beats)}
        self.duration = self.stops[-1]
        self.game_over = self.stops[sum(not beat.is_argument for beat in self.beats)]

    def progress(self, name: str, time: float) -> float:
        """From 0 before the beat to 1 after it. A beat that is not there never starts."""
        number = self._numbers.get(name)
        if number is None:
            return 0.0
        # Rounding makes the end of a beat exactly 1, whatever the sums of seconds lost.
        return clamp(round((time - self.stops[number]) / self.beats[number].seconds, 6))

    def eased(self, name: str, time: float) -> float:
        return ease(self.progress(name, time))

    def number_at(self, time: float) -> int:
        return min(max(bisect_left(self.stops, time - 1e-6) - 1, 0), len(self.beats) - 1)

    def caption(self, time: float) -> str:
        so_far = self.beats[: self.number_at(time) + 1]
        return next((beat.caption for beat in reversed(so_far) if beat.caption), "")
