"""One step of a lecture. Its text is the truth, and all else is read from that."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from puzzlehall_models.errors import InputError
from puzzlehall_models.lectures.entries import Reader, names_answer
from puzzlehall_models.lectures.poll import (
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
from puzzlehall_models.puzzle import Puzzle
from puzzlehall_models.views.view import View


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
        extras = ["Your moves" if view.replies else "The room plays"] * bool(view.seat) + [
            "What if"
        ] * bool(view.what_if)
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
        reader = Reader({**tables, **lowered(steps[0])}, folder)
    except Unreadable as error:
        return Step(source, faults=(str(error),), fault_line=error.line)
    step = Step(source, **reader.fields())
    if step.view and reader.borrowed:
        # What another file holds is copied in, so that it travels with the lecture.
        return replace(step, source=patched(source, reader.borrowed, in_step=True))
    return step


def mended_step(typed: str, folder: Path | None) -> Step:
    head, *pieces = split(tidied(typed), 2)
    if len(pieces) != 1 or head.strip():
        raise InputError(f"the text must be one step, and begin with {STEP_HEADER.strip()}.")
    return read_step(pieces[0].rstrip() + "\n\n", folder)
