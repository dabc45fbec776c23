"""Round values for the ticks of an axis."""

import math
from collections.abc import Iterator
from itertools import count

from puzzlehall_models.charts.data import Axis
from puzzlehall_models.units import CHANCE

MOST_TICKS = 12


def tick_choices(axis: Axis, low: float, high: float) -> Iterator[dict[float, str]]:
    """Labelled ticks for the part of an axis in view, from the densest set to the sparsest."""
    if axis.names:
        names = [(float(at), name) for at, name in enumerate(axis.names) if low <= at <= high]
        for stride in range(1, len(names) + 2):
            yield dict(names[::stride])
        return
    wide = axis.log and high > 8 * low
    for values in _logarithmic(axis, low, high) if wide else _linear(axis, low, high):
        if len(values) <= MOST_TICKS:
            yield {value: axis.unit.tick(value) for value in values}
        if len(values) <= 1:
            return


def _linear(axis: Axis, low: float, high: float) -> Iterator[list[float]]:
    if axis.unit == CHANCE and (low, high) == (0, 1):
        yield [0, 0.25, 0.5, 0.75, 1]
        yield [0, 0.5, 1]
        yield [0, 1]
    for exponent in count(math.floor(math.log10((high - low) / MOST_TICKS))):
        for lead in 1, 2, 5:
            step = lead * 10.0**exponent
            if step >= 1 or not axis.unit.whole:
                first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
                yield [round(index * step, 1 - exponent) for index in range(first, last + 1)]


def _logarithmic(axis: Axis, low: float, high: float) -> Iterator[list[float]]:
    low, high = low * (1 - 1e-9), high * (1 + 1e-9)
    values = axis.unit.landmarks(low, high)
    if len(values) < 3:
        decades = range(math.floor(math.log10(low)), math.floor(math.log10(high)) + 1)
        for leads in (1, 2, 5), (1, 3), (1,):
            values = [lead * 10.0**decade for decade in decades for lead in leads]
            values = [value for value in values if low <= value <= high]
            yield values
    for stride in count(1):
        yield values[::stride]
