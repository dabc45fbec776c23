"""What each command does. Qt is imported inside the commands that draw."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from puzzlehall import menu_entry, startup
from puzzlehall.cli import reports
from puzzlehall.cli.progress import Progress
from puzzlehall.export.command import flag_of, with_record
from puzzlehall.export.content import content, csv_bytes
from puzzlehall.export.figure import Figure
from puzzlehall.export.origin import PICTURES, read_origin
from puzzlehall.export.request import LOOK_KEYS, Request, Subject
from puzzlehall.export.typed import checked_panel, typed_panel
from puzzlehall.files import check_writable, looks_like_path, typed_path, write_whole
from puzzlehall_models.catalogue import catalogue, puzzle_ids, puzzle_named
from puzzlehall_models.decoding import guess_notice
from puzzlehall_models.errors import InputError, match_name, quoted
from puzzlehall_models.parameters.kinds import read_option
from puzzlehall_models.parameters.varied import Limit, read_varied
from puzzlehall_models.parameters.vocabulary import Vocabulary
from puzzlehall_models.puzzle import Puzzle
from puzzlehall_models.searched import search
from puzzlehall_models.simulation.run import SEED, TRIALS, Run
from puzzlehall_models.sweep import MOST_ROWS, Row, plan, table
from puzzlehall_models.views.record import MOMENT, read_reveal
from puzzlehall_models.views.style import STYLE_KEYS, ChartStyle, read_style, style_entries
from puzzlehall_models.views.view import ViewState
from puzzlehall_models.warm_up import loading_for_good
from puzzlehall_models.wordlists.columns import Choices
from puzzlehall_models.wordlists.lists import WordList
from puzzlehall_resources import SHIPPED_LECTURES

if TYPE_CHECKING:
    from puzzlehall.lectures.lecture_files import LectureFile
    from puzzlehall.window.launch import Opening


def open_app(arguments: Namespace) -> None:
    _launch(None if arguments.puzzle is None else _opening(arguments))


def _launch(opening: Opening) -> None:
    with loading_for_good():
        app = startup.application(display=True)
        from puzzlehall.window.launch import launch

    launch(app, opening)


def open_files(arguments: Namespace) -> None:
    """This is how a file manager calls. It shows no output, so the window reports any fault."""
    paths = [typed_path(typed) for typed in arguments.files]
    for path in paths:
        if not os.path.lexists(path):
            raise InputError(f"cannot open {path}: there is no such file.")
    _launch([path.absolute() for path in paths])


def _opening(arguments: Namespace) -> ViewState | Figure | LectureFile:
    typed, name = arguments.puzzle, arguments.puzzle.strip().casefold()
    is_file = name in SHIPPED_LECTURES or looks_like_path(typed)
    if name in puzzle_ids() or not is_file:
        return ViewState(_puzzle(arguments))
    if arguments.set:
        raise InputError("--set goes with a puzzle, not with a file.")
    from puzzlehall.cli.lecture_commands import read_and_report
    from puzzlehall.export.figure_file import is_figure_file
    from puzzlehall.lectures.lecture_files import find_lecture

    if (path := find_lecture(typed)).suffix.lower() in PICTURES:
        return read_origin(path)
    if is_figure_file(path):
        return _figure_file(path, arguments.encoding)
    return read_and_report(typed, arguments.encoding)


def learn(arguments: Namespace) -> None:
    _launch(puzzle_named(arguments.puzzle))


def explain(arguments: Namespace) -> None:
    puzzle = _searched(_puzzle(arguments), arguments, charts=True)
    print(
        reports.as_json(reports.explanation(puzzle))
        if arguments.json
        else reports.explanation_text(puzzle)
    )


def add_to_menu(arguments: Namespace) -> None:
    print(menu_entry.add_to_menu())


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
    run = Run(_searched(puzzle, arguments), seed)
    with Progress() as progress:
        run = run.grown(trials, progress.report)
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
    view = ViewState(
        puzzle,
        seed=int(read_option(SEED, arguments.seed)),
        count=int(read_option(replace(TRIALS, least=0), arguments.trials)),
        moment=float(read_option(MOMENT, arguments.at)),
        charts=charts,
        reveal=read_reveal(arguments.reveal),
    )
    if arguments.record is not None:
        view = with_record(view, arguments.record)
    subject = (
        Subject.STAGE if arguments.stage else Subject.PANEL if arguments.panel else Subject.CHART
    )
    path = typed_path(arguments.output)
    request = Request(
        path.suffix, subject, **{name: getattr(arguments, name) for name in LOOK_KEYS}
    )
    panel = typed_panel(replace(view, style=_style(view, arguments)), subject)
    check_writable(path)

    def searched(puzzle: Puzzle, step: int | None) -> Puzzle:
        if puzzle is view.pinned:
            return search(puzzle, steps=step) if step else puzzle
        step = None if puzzle is view.puzzle and arguments.steps else step
        return _searched(puzzle, arguments, subject != Subject.STAGE, step)

    _write(path, Figure(request, (checked_panel(panel, searched),)))


def _style(view: ViewState, arguments: Namespace) -> ChartStyle:
    """The flags, over whatever --record has given."""
    vary, *more = arguments.vary or [None]
    if more:
        raise InputError("--vary: curves can be drawn over one parameter, not more.")
    typed = {key: getattr(arguments, key, None) for key in STYLE_KEYS} | {"vary": vary}
    given = {key: value for key, value in typed.items() if value not in (None, False)}
    recorded = style_entries(view.style.as_chosen, view.puzzle)
    style = read_style(recorded | given, type(view.puzzle), flag_of)
    return style.with_findings_in(view.style)


def figure(arguments: Namespace) -> None:
    from puzzlehall.export.figure_file import with_results

    source, path = typed_path(arguments.file), typed_path(arguments.output)
    is_picture = source.suffix.lower() in PICTURES
    described = read_origin(source) if is_picture else _figure_file(source, arguments.encoding)
    described = described.for_file(path.suffix)
    check_writable(path)
    try:
        with Progress() as progress:
            described = with_results(described, progress.report)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    _write(path, described)


def _figure_file(path: Path, encoding: str) -> Figure:
    from puzzlehall.export.figure_file import read_figure_file

    described, notices = read_figure_file(path, encoding)
    for notice in notices:
        print(f"puzzlehall: {notice}", file=sys.stderr)
    return described


def _write(path: Path, described: Figure) -> None:
    with Progress() as progress:
        write_whole(path, content(described, progress.report))


def sweep(arguments: Namespace) -> None:
    kind, path = puzzle_named(arguments.puzzle), typed_path(arguments.output)
    match_name(path.suffix, [".csv"], "file type for a sweep")
    check_writable(path)
    ranges = [
        read_varied(kind.parameters(), typed, Limit(MOST_ROWS, "rows")) for typed in arguments.vary
    ]
    rows = plan(kind, _settings(kind, arguments), ranges)

    def solved(progress: Progress) -> Iterator[Row]:
        for number, row in enumerate(rows, 1):
            progress.say(f"Row {number:,} of {len(rows):,}")
            # A copy, so that what solving works out is not kept for every row.
            puzzle = row.puzzle and _searched(replace(row.puzzle), arguments)
            yield replace(row, puzzle=puzzle)

    with Progress() as progress:
        write_whole(path, csv_bytes(table(kind, ranges, solved(progress))))


def _puzzle(arguments: Namespace) -> Puzzle:
    kind = puzzle_named(arguments.puzzle)
    return kind.from_typed(_settings(kind, arguments))


def _settings(kind: type[Puzzle], arguments: Namespace) -> dict[str, object]:
    typed: dict[str, object] = {}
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
    return typed | _word_list(kind, typed, arguments)


def _word_list(
    kind: type[Puzzle], typed: dict[str, object], arguments: Namespace
) -> dict[str, WordList]:
    """Read as the flags say. A guess at its encoding is reported on standard error."""
    choices = {key: getattr(arguments, key) for key in Choices._fields}
    for name, path in typed.items():
        if isinstance(parameter := kind.parameters()[name], Vocabulary):
            try:
                words = parameter.read({"path": path, **choices}, None)
            except InputError as error:
                raise InputError(f"{name}: {error}") from None
            if words.guessed_encoding:
                notice = guess_notice(
                    words.name, words.guessed_encoding, "name another with --encoding"
                )
                print(f"puzzlehall: {notice}", file=sys.stderr)
            return {name: words}
    if any(choices.values()):
        raise InputError(
            "--encoding and the column flags go with a file, as in --set words=pets.csv."
        )
    return {}


def _searched(
    puzzle: Puzzle, arguments: Namespace, charts: bool = False, step: int | None = None
) -> Puzzle:
    with Progress() as progress:
        return search(
            puzzle,
            arguments.seconds,
            step or arguments.steps,
            lambda spent: progress.say(f"Searching for {spent:.0f} s"),
            charts,
        )
