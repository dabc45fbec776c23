"""One step of a lecture. Its text is the truth, and all else is read from that."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from puzzlehall_models.catalogue import puzzle_named
from puzzlehall_models.errors import InputError, match_name, quoted
from puzzlehall_models.games.run import FIRST_SEED, MOST_GAMES, SEED
from puzzlehall_models.lectures.poll import (
    HANDS,
    LONGEST_OPTION,
    MOST_OPTIONS,
    ROUNDS,
    Poll,
    Votes,
)
from puzzlehall_models.lectures.text import (
    STEP_HEADER,
    Unreadable,
    lowered,
    nested,
    parse,
    patched,
    split,
    tidied,
)
from puzzlehall_models.parameters.kinds import Number, option, read_option
from puzzlehall_models.puzzle import Puzzle
from puzzlehall_models.searching.search import STEPS
from puzzlehall_models.units import COUNT
from puzzlehall_models.views.record import read_replies
from puzzlehall_models.views.view import View

T = TypeVar("T")
LONGEST_TITLE, LONGEST_NOTES, MOST_SHOWN, MOST_FAULTS = 200, 20_000, 20, 20
USUAL_TRIALS = 1000
PARTS = ("question", "stage", "answer", "why")
VIEW_KEYS = (
    *("puzzle", "set", "seed", "trials", "game", "seat", "replies"),
    *("what_if", "other_scale", "pinned", "search_steps"),
)
KEYS = (*VIEW_KEYS, "title", "show", "reveal", "ask", "options", "correct", "votes", "notes")
TRIALS = option("trials", COUNT, 0, MOST_GAMES)
GAME = option("game", COUNT, 0, 2 * MOST_GAMES)


@dataclass(frozen=True)
class Step:
    source: str
    view: View | None = field(default=None, compare=False)  # None if it has faults
    title: str = ""
    notes: str = ""
    show: tuple[str, ...] = ()
    reveals: bool = True
    poll: Poll | None = None
    faults: tuple[str, ...] = ()
    fault_line: int = 0  # within the source, where that is known

    @property
    def name(self) -> str:
        """For lists. It is not the verdict, which must not stand where a room may see it."""
        ask = self.poll.ask if self.poll else ""
        return self.title or ask or (self.view.puzzle.title if self.view else "A broken step")

    @property
    def shown(self) -> tuple[str, ...]:
        """What `show` names, and the answer where that follows by itself."""
        follows = self.reveals and set(self.show) != {"question"} and not names_answer(self.show)
        return (*self.show, "answer") if follows else self.show

    @property
    def setting(self) -> str:
        """What sets it apart from the puzzle as that opens."""
        if (view := self.view) is None:
            return ""
        extras = ["The room plays"] * bool(view.seat) + ["What if"] * bool(view.what_if)
        return " · ".join([*extras, *view.puzzle.described(view.puzzle.changed())])

    @property
    def summary(self) -> str:
        if self.view is None:
            return self.faults[0]
        titles = shown_titles(type(self.view.puzzle))
        votes = (
            ["Votes in" if self.poll.votes else "Vote"] if self.poll and self.poll.options else []
        )
        return " · ".join([*(titles[name] for name in self.shown), *votes])

    def edited(self, changes: Mapping[str, object], folder: Path | None = None) -> "Step":
        return read_step(patched(self.source, changes, in_step=True), folder)

    def with_votes(self, votes: Votes) -> "Step":
        return self.edited({"votes": [list(hands) for hands in votes] or None})

    def with_votes_of(self, before: "Step") -> "Step":
        """After an edit of the options, each keeps the hands that were raised for it."""
        old, new = before.poll, self.poll
        if not (old and old.votes and new and new.options) or old.options == new.options:
            return self
        return self.with_votes(old.votes_for(new.options))

    def without_votes(self) -> "Step":
        return self.with_votes(()) if self.poll and self.poll.votes else self


def names_answer(show: Iterable[str]) -> bool:
    return any(name in ("answer", "why") for name in show)


def shown_titles(kind: type[Puzzle]) -> dict[str, str]:
    """All that a step on this puzzle can show, in the usual order."""
    charts = {name: chart.title for name, chart in kind.chart_makers.items()}
    return {"question": "Question", "stage": "Play", **charts, "answer": "Answer", "why": "Why"}


def new_step(entries: Mapping[str, object], folder: Path | None = None) -> Step:
    return read_step(patched(STEP_HEADER, entries, in_step=True), folder)


def read_step(source: str, folder: Path | None) -> Step:
    """Paths are relative to `folder`, and refused without one."""
    source = nested(source)
    try:
        tables = parse(source)
        steps = tables.pop("step")
        reader = _Reader({**tables, **lowered(steps[0])}, folder)
    except Unreadable as error:
        return Step(source, faults=(str(error),), fault_line=error.line)
    step = reader.step(source)
    if step.view and reader.borrowed:
        # What another file holds is copied in, so that it travels with the lecture.
        return replace(step, source=patched(source, reader.borrowed, in_step=True))
    return step


def mended_step(typed: str, folder: Path | None) -> Step:
    head, *pieces = split(tidied(typed), 2)
    if len(pieces) != 1 or head.strip():
        raise InputError(f"the text must be one step, and begin with {STEP_HEADER.strip()}.")
    return read_step(pieces[0].rstrip() + "\n\n", folder)


def read_text(typed: object, longest: int = LONGEST_TITLE) -> str:
    if not isinstance(typed, str | int | float):
        raise InputError('it must be text in quotes, as in "this".')
    if len(text := str(typed).strip()) > longest:
        raise InputError(f"it may have at most {longest:,} characters, not {len(text):,}.")
    return text


def read_line(typed: object, longest: int = LONGEST_TITLE) -> str:
    return " ".join("".join(it if it >= " " else " " for it in read_text(typed, longest)).split())


class _Reader:
    """Goes on after a fault, so that all of them can be listed."""

    def __init__(self, table: Mapping[str, Any], folder: Path | None) -> None:
        self._table, self._folder = table, folder
        self.faults: list[str] = []
        self.borrowed: dict[str, object] = {}

    def step(self, source: str) -> Step:
        for key in [key for key in self._table if key not in KEYS][:MOST_FAULTS]:
            self._attempt(lambda name: match_name(name, KEYS, "entry"), key)
        if "puzzle" not in self._table:
            self.faults.append('it names no puzzle. Add a line like puzzle = "monty".')
        kind = self._entry("puzzle", puzzle_named, None)
        view = self._view(kind or puzzle_named("monty"), known=kind is not None)
        step = Step(
            source,
            title=self._entry("title", read_line, ""),
            notes=self._entry("notes", lambda it: read_text(it, LONGEST_NOTES), ""),
            show=self._entry("show", lambda it: _show(it, kind), ("stage",)),
            reveals=self._entry("reveal", _switch, True),
            poll=self._poll(),
        )
        if not step.reveals and names_answer(step.show):
            self.faults.append("reveal: it is false, but show has the answer. Remove one of them.")
        return replace(step, view=None if self.faults else view, faults=tuple(self.faults))

    def _attempt(self, read: Callable[[Any], T], typed: object, key: str = "") -> T | None:
        try:
            return read(typed)
        except InputError as error:
            named = str(error).removeprefix(f"{key}: ")
            self.faults.append(f"{key}: {named}" if key else named)
            return None

    def _entry(self, key: str, read: Callable[[Any], T], default: T) -> T:
        value = self._attempt(read, self._table[key], key) if key in self._table else None
        return default if value is None else value

    def _count(self, key: str, kind: Number, default: int) -> int:
        return self._entry(key, lambda it: int(kind.read(it, None)), default)

    def _view(self, kind: type[Puzzle], known: bool) -> View | None:
        seed, count = (
            self._count("seed", SEED, FIRST_SEED),
            self._count("trials", TRIALS, USUAL_TRIALS),
        )
        if not known:
            return None
        return View(
            self._puzzle(kind, "set"),
            seed,
            count,
            game=self._count("game", GAME, 0),
            seat=self._entry("seat", lambda it: match_name(it, kind.audience, "seat"), ""),
            replies=self._entry("replies", lambda it: read_replies(_table(it)), {}),
            what_if=self._entry("what_if", read_line, "").lower(),
            other_scale=self._entry("other_scale", _switch, False),
            pinned=self._puzzle(kind, "pinned") if "pinned" in self._table else None,
            step=self._count("search_steps", STEPS, 0) or None,
        )

    def _puzzle(self, kind: type[Puzzle], key: str) -> Puzzle:
        typed: dict[str, Any] = self._entry(key, lambda it: lowered(_table(it)), {})
        parameters = kind.parameters()
        for name in [name for name in typed if name not in parameters][:MOST_FAULTS]:
            self._attempt(lambda it: match_name(it, parameters, "parameter"), name, key)
        good: dict[str, object] = {}
        for name in (name for name in parameters if name in typed):

            def read(value: object, name: str = name) -> object:
                located = parameters[name].located(value, self._folder)
                kind.from_typed({**good, name: located})
                return located

            if (value := self._attempt(read, typed[name], name)) is not None:
                good[name] = value
        puzzle = kind.from_typed(good)
        if elsewhere := [name for name in good if good[name] != typed[name]]:
            self.borrowed[key] = typed | {name: puzzle.stored()[name] for name in elsewhere}
        return puzzle

    def _poll(self) -> Poll | None:
        ask = self._entry("ask", read_line, "")
        options: tuple[str, ...] = self._entry("options", _options, ())
        if not options:
            if "options" not in self._table and {"correct", "votes"} & set(self._table):
                self.faults.append("correct and votes need a list of options.")
            return Poll(ask) if ask else None
        correct = self._entry(
            "correct", lambda it: options.index(match_name(read_line(it), options, "option")), None
        )
        return Poll(ask, options, correct, self._entry("votes", lambda it: _votes(it, options), ()))


def _table(typed: object) -> dict[str, Any]:
    if not isinstance(typed, dict):
        raise InputError("it must be a table, as in { name = 3 }.")
    return typed


def _switch(typed: object) -> bool:
    return match_name(typed, ("true", "false"), "value") == "true"


def _show(typed: object, kind: type[Puzzle] | None) -> tuple[str, ...]:
    names = typed if isinstance(typed, list) else [typed]
    if not 1 <= len(names) <= MOST_SHOWN:
        raise InputError(f"it needs 1 to {MOST_SHOWN} things to show.")
    if kind is None:
        return ()
    return tuple(match_name(name, (*PARTS, *kind.chart_makers), "thing to show") for name in names)


def _options(typed: object) -> tuple[str, ...]:
    if not isinstance(typed, list) or not 2 <= len(typed) <= MOST_OPTIONS:
        raise InputError(f"it needs a list of 2 to {MOST_OPTIONS} options.")
    options = tuple(read_line(it, LONGEST_OPTION) for it in typed)
    if len({it.casefold() for it in options if it}) < len(options):
        raise InputError(f"they must differ, and none may be empty: {quoted(typed)}.")
    return options


def _votes(typed: object, options: tuple[str, ...]) -> Votes:
    one_round = isinstance(typed, list) and typed and not isinstance(typed[0], list)
    rounds = [typed] if one_round else typed
    if not (
        isinstance(rounds, list)
        and len(rounds) <= ROUNDS
        and all(isinstance(hands, list) and len(hands) == len(options) for hands in rounds)
    ):
        raise InputError(f"it needs one or two lists of {len(options)} numbers of hands.")
    return tuple(tuple(int(read_option(HANDS, it)) for it in hands) for hands in rounds)
