"""The two ways of scoring, side by side."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from puzzlehall_models.charts.data import Axis, Chart, Mark, Role, Series, Shape, chance_axis
from puzzlehall_models.charts.marks import answer_marks, level, observed_shares, running_chart
from puzzlehall_models.games.luck import Floats
from puzzlehall_models.games.run import Run
from puzzlehall_models.puzzles.squash import exact
from puzzlehall_models.puzzles.squash.rules import (
    AMERICAN,
    ANN,
    ANN_SERVES_FIRST,
    BEN,
    ENGLISH,
    LONGEST_CHARTED,
    SCORINGS,
    Scoring,
)
from puzzlehall_models.roles import Tone
from puzzlehall_models.units import CHANCE, COUNT, NUMBER

if TYPE_CHECKING:
    from puzzlehall_models.puzzles.squash.puzzle import Squash

CHANCES = np.linspace(0.5, 1, 101)
SERVE_LINES = {
    "better": ("Ann serves", ANN),
    "toss": ("toss", Tone.INK),
    "weaker": ("Ben serves", BEN),
}
WINS = "better_wins", "other_scoring_wins"


def wins_against_p(puzzle: Squash, run: Run) -> Chart:
    marks: list[Mark] = [
        Series(it.label, CHANCES, _wins(it, puzzle.serve), tone=it.tone) for it in SCORINGS.values()
    ]
    for name in WINS:
        marks += answer_marks(run, name, float(puzzle.p))
    return Chart(_p_axis(puzzle), Axis("Ann wins the game", CHANCE, 0.4, 1), tuple(marks))


def english_gain(puzzle: Squash, run: Run) -> Chart:
    x = _p_axis(puzzle)
    marks: list[Mark] = [level("equal", x, 0, Role.GUIDE)]
    for serve, (label, tone) in SERVE_LINES.items():
        gain = 100 * (_wins(ENGLISH, serve) - _wins(AMERICAN, serve))
        marks.append(Series(label, CHANCES, gain, tone=tone, faint=serve != puzzle.serve))
    now = 100 * float(puzzle.english_gain)
    here, tone = (np.array([float(puzzle.p)]), np.array([now])), SERVE_LINES[puzzle.serve][1]
    texts = (NUMBER.show(now),)
    marks.append(Series("This setting", *here, shape=Shape.POINTS, tone=tone, texts=texts))
    return Chart(x, Axis("Ann’s extra wins per 100, English", NUMBER, -5, 5), tuple(marks))


def margins(puzzle: Squash, run: Run) -> Chart:
    def chances(scoring: Scoring) -> Floats:
        leads = exact.exactly(scoring, puzzle.p, puzzle.serve).leads
        sizes = range(1, scoring.target + 1)
        return np.array([0, *(float(leads[size]) + float(leads[-size]) for size in sizes)])

    x = Axis("Winning margin, in points", COUNT, 0, AMERICAN.target)
    return _spread(run, x, "margins", chances, lambda _: (1, AMERICAN.target))


def lengths(puzzle: Squash, run: Run) -> Chart:
    def span(scoring: Scoring) -> tuple[int, int]:
        longest = LONGEST_CHARTED if scoring.only_server_scores else 2 * scoring.target - 1
        return scoring.target, longest

    x = Axis("Rallies in a game", COUNT, 0, LONGEST_CHARTED)
    return _spread(run, x, "lengths", lambda it: exact.lengths(it, puzzle.p, puzzle.serve), span)


def running(puzzle: Squash, run: Run) -> Chart:
    return running_chart(run, chance_axis("Share of games that Ann wins"), WINS)


def _spread(
    run: Run,
    x: Axis,
    name: str,
    chances_of: Callable[[Scoring], Floats],
    span_of: Callable[[Scoring], tuple[int, int]],
) -> Chart:
    """How the games of each scoring are spread over the whole numbers in its span."""
    marks: list[Mark] = []
    tallest = 0.0
    for scoring in SCORINGS.values():
        (least, most), chances = span_of(scoring), chances_of(scoring)
        values = np.arange(least, min(most + 1, len(chances)))
        places, tallest = values.astype(float), max(tallest, chances.max())
        marks.append(Series(scoring.label, places, chances[values], tone=scoring.tone))
        if run.count:
            hits = run.histograms[f"{scoring.name} {name}"][values]
            marks.append(observed_shares(scoring.label, places, hits, run.count, scoring.tone))
    top = next((it for it in (0.2, 0.3, 0.5) if 1.15 * tallest < it), 1.0)
    return Chart(x, Axis("Share of games", CHANCE, 0, top), tuple(marks))


@cache
def _wins(scoring: Scoring, serve: str) -> Floats:
    wins: Floats = exact.solve(scoring, CHANCES, float(ANN_SERVES_FIRST[serve])).ann_wins
    return np.minimum(wins, 1.0)


def _p_axis(puzzle: Squash) -> Axis:
    return Axis("Ann wins a rally", CHANCE, 0.5, 1, parameter="p", marker=float(puzzle.p))
