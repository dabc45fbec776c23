"""Payoffs against the noise, and the tournament."""

from dataclasses import replace
from functools import lru_cache
from itertools import cycle

import numpy as np

from puzzlehall_models.answers import as_float, uncertain
from puzzlehall_models.charts.data import Axis, Chart, Heatmap, Mark, Series, Shape, chance_axis
from puzzlehall_models.charts.marks import ChartMaker, answer_marks, current_point
from puzzlehall_models.games.luck import Floats
from puzzlehall_models.roles import Tone
from puzzlehall_models.simulation.run import Run
from puzzlehall_models.units import COUNT, NUMBER, Unit, counted, fixed

from . import tournament
from .argument import contenders
from .chains import float_chain
from .replies import NOISES, endless_curve
from .reply_charts import noise_axis, one_round_lines, points_axis, reply_map
from .rules import Terms
from .strategies import NAMED, Strategy
from .words import ANN, BEN, COOPERATION, DEFECTION, DilemmaWording, short

PURE_TONES = {NAMED["cooperate"]: COOPERATION, NAMED["defect"]: DEFECTION}
OTHER_TONES = Tone.FIRST, Tone.INK, Tone.SECOND, Tone.MUTED
DIED_OUT = 0.005
MOST_NAMED_AT_ZERO = 5
GENERATIONS_DRAWN = np.array(sorted(set(map(round, np.geomspace(1, tournament.GENERATIONS, 130)))))


class _Points(Unit):
    """A table of payoffs reads best with equally many decimals."""

    def show(self, value: float, digits: int = 3) -> str:
        return fixed(value, digits - 1).replace("-", "−")


def against_noise(puzzle: DilemmaWording, run: Run) -> Chart:
    """Ann's payoff, beside what she would get from the replies that are best at some noise."""
    player, rival = puzzle.pair
    terms = puzzle.long_run_terms
    marks: list[Mark] = []
    for reply, tone in _contenders(puzzle).items():
        if reply != player:
            curve = _mean_curves(reply, rival, terms, puzzle.rounds)[0]
            marks.append(Series(f"{short(reply)} instead", NOISES, curve, tone=tone, faint=True))
    ann, ben = _mean_curves(player, rival, terms, puzzle.rounds)
    if player != rival:
        marks.append(Series("Ben", NOISES, ben, tone=BEN))
        marks += answer_marks(run, "rival_payoff", as_float(puzzle.noise))
    marks.append(Series("Ann" if player != rival else "Ann, Ben", NOISES, ann, tone=ANN))
    marks += answer_marks(run, "payoff", as_float(puzzle.noise))
    y = points_axis(f"Points a round, over {counted(puzzle.rounds, 'round')}", puzzle.matrix)
    return Chart(noise_axis(puzzle), y, tuple(marks))


def best_replies(puzzle: DilemmaWording, run: Run) -> Chart:
    rival = puzzle.pair[1]
    tones = _contenders(puzzle)
    best = puzzle.best_reply(puzzle.noise)
    marks: list[Mark] = []
    for reply, tone in tones.items():
        curve = endless_curve(reply, rival, puzzle.terms)
        wins = reply in best.winners
        marks.append(
            Series(short(reply), NOISES, curve, tone=tone, faint=not wins, singled_out=wins)
        )
    payoff = float(best.payoff)
    tone = tones[best.winners[0]]
    label = "Best reply" if best.proved else f"Best of these {len(best.payoffs)}"
    marks.append(current_point(as_float(puzzle.noise), payoff, NUMBER.show(payoff), tone, label))
    points = "Discounted points" if puzzle.discounts else "Long-run points"
    y = points_axis(f"{points} against {short(rival)}", puzzle.matrix)
    return Chart(noise_axis(puzzle), y, tuple(marks))


def _entrant_count(puzzle: DilemmaWording) -> int:
    return len(puzzle.entrants)


def round_robin(puzzle: DilemmaWording, run: Run) -> Chart:
    names = tuple(map(short, puzzle.tournament.entrants))
    places = np.arange(len(names), dtype=float)
    low, high = puzzle.matrix.span
    shades = (low, None), (high, Tone.FIRST)
    cells = tournament.table(puzzle.tournament)[::-1].T  # the first row is at the top
    table = Heatmap("Points", places, places, cells, unit=_Points(), shades=shades, written=True)
    return Chart(_names("Against", names), _names("Row’s points a round", names[::-1]), (table,))


def ranking(puzzle: DilemmaWording, run: Run) -> Chart:
    title = "These entrants, ranked"
    upwards = tournament.ranking(puzzle.tournament)[::-1]
    y = _names(title, tuple(f"{place}. {short(entrant)}" for place, entrant, _ in upwards))
    blind = _names(title, tuple(map(short, puzzle.tournament.entrants))[::-1])
    means = np.array([mean for *_, mean in upwards])
    rows = np.arange(len(means), dtype=float)
    texts = tuple(NUMBER.show(mean, 4) for mean in means)
    points = Series("Mean", means, rows, shape=Shape.POINTS, tone=Tone.FIRST, texts=texts)
    x = points_axis("Mean points a round", puzzle.matrix)
    return Chart(x, replace(y, before_reveal=blind), (points,))


def population(puzzle: DilemmaWording, run: Run) -> Chart:
    entrants = puzzle.tournament.entrants
    generations = GENERATIONS_DRAWN.astype(float)
    history = tournament.population(puzzle.tournament)
    # An entrant that earns nothing dies out in the first generations. No other ever quite does.
    lasts = history[len(entrants)] > 0
    lasts &= lasts.sum() > 1
    drawn = history[GENERATIONS_DRAWN - 1]
    shares = np.where(lasts, uncertain(drawn), drawn).T
    curves = dict(zip(entrants, shares, strict=True))
    dead = [entrant for entrant in entrants if curves[entrant][-1] < DIED_OUT]
    peaked = [entrant for entrant in dead if curves[entrant].max() > curves[entrant][0] + 0.1]
    # Lines that die out all end together. A crowd of them is counted instead of named.
    crowd = dead if len(dead) > MOST_NAMED_AT_ZERO else []
    spare = cycle(OTHER_TONES[:-1] if crowd else OTHER_TONES)
    marks: list[Mark] = []
    for entrant, curve in curves.items():
        plain = entrant in crowd and entrant not in peaked
        tone = Tone.MUTED if plain else PURE_TONES.get(entrant) or next(spare)
        line = Series(short(entrant), generations, curve, tone=tone, faint=entrant in dead)
        line = replace(line, singled_out=not line.faint)
        at_peak = ("",) * int(curve.argmax()) + (short(entrant),) if entrant in peaked else ()
        marks.append(replace(line, labelled=entrant not in crowd, texts=at_peak))
    if crowd:
        words = f"other {len(crowd)}"
        left = sum(curves[entrant][-1:] for entrant in crowd)
        marks.append(Series(words, generations[-1:], np.asarray(left), tone=Tone.MUTED, faint=True))
    x = Axis("Generation", COUNT, 1, tournament.GENERATIONS, log=True, either_scale=True)
    return Chart(x, chance_axis("Share of the population"), tuple(marks))


def _contenders(puzzle: DilemmaWording) -> dict[Strategy, Tone]:
    spare = iter((Tone.INK, Tone.MUTED, Tone.INK))
    return {reply: PURE_TONES.get(reply) or next(spare) for reply in contenders(puzzle)}


@lru_cache(maxsize=32)
def _mean_curves(first: Strategy, second: Strategy, terms: Terms, rounds: int) -> Floats:
    return float_chain(first, second, terms, NOISES).totals(rounds).T / rounds


def _names(label: str, names: tuple[str, ...]) -> Axis:
    return Axis(label, NUMBER, -0.5, len(names) - 0.5, names=names)


CHARTS = {
    "noise": ChartMaker("Points and noise", against_noise),
    "reply": ChartMaker("Best reply", best_replies, uses_simulation=False),
    "table": ChartMaker("Tournament", round_robin, uses_simulation=False, rows=_entrant_count),
    "ranking": ChartMaker("Ranking", ranking, uses_simulation=False, rows=_entrant_count),
    "population": ChartMaker("Population", population, uses_simulation=False),
    "mixed": ChartMaker("One round", one_round_lines, uses_simulation=False),
    "map": ChartMaker("Patience", reply_map, uses_simulation=False),
}
