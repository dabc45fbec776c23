"""What each command does. Qt is imported inside the commands that draw."""

import sys
from argparse import Namespace
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from time import monotonic

from puzzlehall import startup
from puzzlehall.cli import reports
from puzzlehall.export.request import Request, Subject, read_page
from puzzlehall.export.save import save
from puzzlehall_models.catalogue import catalogue, puzzle_named
from puzzlehall_models.errors import InputError, match_name, quoted
from puzzlehall_models.games.run import SEED, TRIALS, Run
from puzzlehall_models.parameters.kinds import option, read_option
from puzzlehall_models.puzzle import Puzzle
from puzzlehall_models.units import NUMBER, Unit
from puzzlehall_models.views.record import read_reveal
from puzzlehall_models.views.view import View

SECONDS = option("seconds", Unit(suffix=" s"), Fraction(1, 100), 86_400)
MOMENT = option("at", NUMBER, 0, 1)
QUIET_SECONDS = 0.3


def open_app(arguments: Namespace) -> None:
    view = View(_puzzle(arguments)) if arguments.puzzle is not None else None
    app = startup.application(display=True)
    from puzzlehall.window.launch import launch

    launch(app, view)


def list_puzzles(arguments: Namespace) -> None:
    puzzles = [kind() for kind in catalogue().values()]
    print(
        reports.as_json(reports.listing(puzzles))
        if arguments.json
        else reports.listing_table(puzzles)
    )


def solve(arguments: Namespace) -> None:
    puzzle = _puzzle(arguments)
    if arguments.seconds is not None:
        read_option(SECONDS, arguments.seconds)
    print(
        reports.as_json(reports.solution(puzzle))
        if arguments.json
        else reports.solution_table(puzzle)
    )


def simulate(arguments: Namespace) -> None:
    run = Run(_puzzle(arguments), int(read_option(SEED, arguments.seed)))
    run = _grow(run, int(read_option(TRIALS, arguments.trials)))
    print(
        reports.as_json(reports.simulation(run))
        if arguments.json
        else reports.simulation_table(run)
    )


def export(arguments: Namespace) -> None:
    puzzle = _puzzle(arguments)
    charts = (
        ()
        if arguments.chart is None
        else (match_name(arguments.chart, puzzle.chart_makers, "chart"),)
    )
    view = View(
        puzzle,
        seed=int(read_option(SEED, arguments.seed)),
        count=int(read_option(replace(TRIALS, least=0), arguments.trials)),
        moment=float(read_option(MOMENT, arguments.at)),
        charts=charts,
        reveal=read_reveal(arguments.reveal),
    )
    request = Request(
        Path(arguments.output).expanduser(),
        Subject.STAGE if arguments.stage else Subject.PANEL if arguments.panel else Subject.CHART,
        read_page(arguments.size, arguments.width, arguments.dpi),
        match_name(arguments.theme, ("light", "dark"), "theme"),
    )
    games = 0 if request.subject == Subject.STAGE else view.count
    save(request, view, _grow(Run(puzzle, view.seed), games))


def _puzzle(arguments: Namespace) -> Puzzle:
    kind = puzzle_named(arguments.puzzle)
    typed: dict[str, str] = {}
    for setting in arguments.set:
        name, equals, value = setting.partition("=")
        if not equals:
            example = next(iter(kind().stored().items()))
            raise InputError(
                f"--set {quoted(setting)} has no value. Write it like {example[0]}={example[1]}."
            )
        name = match_name(name, kind.parameters(), "parameter")
        if typed.setdefault(name, value) != value:
            raise InputError(
                f"{name}: it is set twice, to {quoted(typed[name])} and to {quoted(value)}."
            )
    return kind.from_typed(typed)


def _grow(run: Run, count: int) -> Run:
    """Play the games, with progress on a terminal once it takes a while."""
    next_report, line = monotonic() + QUIET_SECONDS, ""
    try:
        for run in run.growing(count):  # noqa: B020
            if sys.stderr.isatty() and monotonic() > next_report:
                next_report, line = monotonic() + 0.1, f"{run.count:,} of {count:,} games"
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
    finally:
        if line:
            print(f"\r{' ' * (len(line) + 2)}\r", end="", file=sys.stderr, flush=True)
    return run
