"""What each command does. Qt is imported inside the commands that draw."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from puzzlehall import startup
from puzzlehall.cli import reports
from puzzlehall.cli.progress import Progress
from puzzlehall.export.request import Request, Subject, read_page
from puzzlehall.export.save import save
from puzzlehall.files import looks_like_path, typed_path
from puzzlehall.lectures.shelf import find_lecture, load_lecture
from puzzlehall_models.catalogue import catalogue, puzzle_named
from puzzlehall_models.errors import InputError, match_name, quoted
from puzzlehall_models.games.run import SEED, TRIALS, Run
from puzzlehall_models.parameters.kinds import option, read_option
from puzzlehall_models.puzzle import Puzzle
from puzzlehall_models.searching.here import search
from puzzlehall_models.units import NUMBER
from puzzlehall_models.views.record import read_reveal
from puzzlehall_models.views.view import View
from puzzlehall_resources import SHIPPED_LECTURES

MOMENT = option("at", NUMBER, 0, 1)


def open_app(arguments: Namespace) -> None:
    opening = None if arguments.puzzle is None else _opening(arguments)
    app = startup.application(display=True)
    from puzzlehall.window.launch import launch

    launch(app, opening)


def _opening(arguments: Namespace) -> View | Path:
    typed, name = arguments.puzzle, arguments.puzzle.strip().casefold()
    is_file = name in SHIPPED_LECTURES or looks_like_path(typed)
    if name in catalogue() or not is_file:
        return View(_puzzle(arguments))
    if arguments.set:
        raise InputError("--set goes with a puzzle, not with a file.")
    load_lecture(path := find_lecture(typed))
    return path


def list_puzzles(arguments: Namespace) -> None:
    puzzles = [kind() for kind in catalogue().values()]
    print(
        reports.as_json(reports.listing(puzzles))
        if arguments.json
        else reports.listing_table(puzzles)
    )


def solve(arguments: Namespace) -> None:
    puzzle = _searched(_puzzle(arguments), arguments)
    print(
        reports.as_json(reports.solution(puzzle))
        if arguments.json
        else reports.solution_table(puzzle)
    )


def simulate(arguments: Namespace) -> None:
    puzzle, seed = _puzzle(arguments), int(read_option(SEED, arguments.seed))
    trials = int(read_option(TRIALS, arguments.trials))
    run = _grow(Run(_searched(puzzle, arguments), seed), trials)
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
        typed_path(arguments.output),
        Subject.STAGE if arguments.stage else Subject.PANEL if arguments.panel else Subject.CHART,
        read_page(arguments.size, arguments.width, arguments.dpi),
        match_name(arguments.theme, ("light", "dark"), "theme"),
    )
    games = 0 if request.subject == Subject.STAGE else view.count
    view = replace(view, puzzle=_searched(puzzle, arguments))
    save(request, view, _grow(Run(view.puzzle, view.seed), games))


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
    with Progress() as progress:
        for run in run.growing(count):  # noqa: B020
            progress.say(f"{run.count:,} of {count:,} games")
    return run


def _searched(puzzle: Puzzle, arguments: Namespace) -> Puzzle:
    with Progress() as progress:
        return search(
            puzzle,
            arguments.seconds,
            arguments.steps,
            lambda spent: progress.say(f"Searching for {spent:.0f} s"),
        )
