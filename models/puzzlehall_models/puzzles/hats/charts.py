"""Survivors by strategy, and risk by place in the line."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from puzzlehall_models.answers import Answer, Estimate
from puzzlehall_models.charts.data import Axis, Chart, Mark, Role, Series, Shape, chance_axis
from puzzlehall_models.charts.marks import observed_shares, running_chart
from puzzlehall_models.games.luck import Ints
from puzzlehall_models.games.run import Run
from puzzlehall_models.puzzles.hats.strategies import STRATEGIES
from puzzlehall_models.roles import Tone
from puzzlehall_models.units import CHANCE, COUNT, NUMBER, Unit, trimmed

if TYPE_CHECKING:
    from puzzlehall_models.puzzles.hats.puzzle import Hats

SAVED, LOST = Tone.THIRD, Tone.SECOND
MOST_BARS = 12
MOST_PLACES_SAMPLED = 50
ROWS = tuple(STRATEGIES)[::-1]


@dataclass(frozen=True)
class Survivors(Unit):
    def show(self, value: float, digits: int = 3) -> str:
        """Three digits would round 999.5 up to everyone."""
        return trimmed(value, max(digits, 4))


SURVIVORS = Survivors()


def by_strategy(puzzle: Hats, run: Run) -> Chart:
    marks: list[Mark] = []
    for row, name in enumerate(ROWS):
        chosen = name == puzzle.strategy
        tone, at = SAVED if chosen else Tone.MUTED, np.array([float(row)])
        if odds := puzzle.known_odds(name):
            sure = np.array([float(odds.guaranteed)])
            bar = Series("Sure to survive", sure, at, shape=Shape.BARS, tone=tone, faint=not chosen)
            marks += [bar, replace(_average(odds.expected, row, tone), texts=_texts(odds.expected))]
        if chosen and run.count > 1:
            marks.append(_average(run.tallies["expected"].estimate(), row, tone))
    names = tuple(STRATEGIES[it].label + "*" * bool(STRATEGIES[it].bends) for it in ROWS)
    x = Axis("Survivors (* bends the rules)", SURVIVORS, 0, puzzle.philosophers)
    y = Axis("Sure (bar), average (dot)", NUMBER, -0.5, len(ROWS) - 0.5, names=names)
    return Chart(x, y, tuple(marks))


def _average(found: Answer | Estimate, row: int, tone: Tone) -> Series:
    x, y, low, high = np.array([[found.value, row, found.low, found.high]], dtype=float).T
    point = Series("Average", x, y, shape=Shape.POINTS, tone=tone)
    return point if found.low is None else replace(point, role=Role.ESTIMATE, low=low, high=high)


def _texts(answer: Answer) -> tuple[str]:
    if answer.value is None or answer.high is None:
        return (answer.show(SURVIVORS),)
    reach = answer.high - answer.value
    places = 1 if reach > 0.05 else 2
    return (f"{answer.value:.{places}f} ± {np.ceil(reach * 10**places) / 10**places:.{places}f}",)


def by_place(puzzle: Hats, run: Run) -> Chart:
    size, odds = puzzle.philosophers, puzzle.odds
    few, places = size <= MOST_BARS, np.arange(size)
    # One line through all the places of the pairs would be a blur.
    split = puzzle.strategy == "pairs" and not few
    marks: list[Mark] = []
    for group in (places[::2], places[1::2]) if split else (places,):
        if not odds.surveyed:
            shape = Shape.BARS if few else Shape.LINE
            marks.append(Series("Risk", group + 1.0, odds.risks[group], shape=shape, tone=LOST))
        games = run.count or odds.surveyed
        if games:
            wrong = run.histograms["wrong_at"] if run.count else np.rint(odds.risks * games)
            some, shape = _sampled(group), Shape.POINTS if few else Shape.LINE
            hits = wrong[some].astype(np.int64)
            marks.append(observed_shares("Risk", some + 1.0, hits, games, LOST, shape))
    if not (few or odds.surveyed):
        first = np.array([1.0]), odds.risks[:1]
        texts = (f"1st: {CHANCE.show(odds.risks[0])}",)
        marks.append(Series("The first", *first, shape=Shape.POINTS, tone=LOST, texts=texts))
    ends = (0.5, size + 0.5) if few else (1, size)
    x = Axis("Place in line, from the rear", COUNT, *ends, either_scale=not few)
    unlabelled = tuple(replace(it, labelled=False) for it in marks if isinstance(it, Series))
    return Chart(x, chance_axis("Chance of a wrong call"), unlabelled)


def _sampled(places: Ints) -> Ints:
    """Enough to show the shape, with all of the first few, where the risk changes fastest."""
    stride = -(-len(places) // MOST_PLACES_SAMPLED)
    return np.unique(np.concatenate([places[:8], places[::stride], places[-1:]]))


def running(puzzle: Hats, run: Run) -> Chart:
    chart = running_chart(run, chance_axis("Share of lines in which all survive"), ["all_live"])
    return replace(chart, marks=tuple(replace(it, labelled=False) for it in chart.series))
