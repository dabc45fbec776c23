"""A lecture: a title and a row of steps. Each edit gives a new one."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from puzzlehall_models.errors import InputError, match_name
from puzzlehall_models.lectures.entries import MOST_FAULTS, read_line
from puzzlehall_models.lectures.step import Step, new_step, read_step
from puzzlehall_models.lectures.text import Unreadable, parse, patched, split, tidied
from puzzlehall_models.parameters.typed import read_count
from puzzlehall_models.views.record import check_format

FORMAT = 1
MOST_STEPS = 2_000
LARGEST_FILE = 20_000_000  # bytes


@dataclass(frozen=True)
class Lecture:
    head: str = f"format = {FORMAT}\n\n"
    steps: tuple[Step, ...] = ()

    @property
    def text(self) -> str:
        return "".join([self.head, *(step.source for step in self.steps)])

    @property
    def title(self) -> str:
        return self._read_head[0]

    @cached_property
    def _read_head(self) -> tuple[str, list[str]]:
        """The title, and the faults before the first step."""
        try:
            table = parse(self.head)
        except Unreadable as error:
            return "", [f"line {error.line}: {error}"]
        title, faults = "", []
        if "format" not in table:
            faults.append(f"line 1: the format is missing. Begin with format = {FORMAT}.")
        for key, value in list(table.items())[:MOST_FAULTS]:
            try:
                if match_name(key, ("format", "title"), "entry") == "title":
                    title = read_line(value)
            except InputError as error:
                faults.append(f"before step 1, {key[:40]}: {error}")
        return title, faults

    def faults(self) -> list[str]:
        found, line = list(self._read_head[1]), self.head.count("\n")
        for number, step in enumerate(self.steps, 1):
            place = f"step {number}" + (
                f", line {line + step.fault_line}" if step.fault_line else ""
            )
            found += [f"{place}: {fault}" for fault in step.faults]
            line += step.source.count("\n")
        return found

    @cached_property
    def sound(self) -> list[int]:
        """The numbers, from 0, of the steps that can be shown."""
        return [number for number, step in enumerate(self.steps) if step.view]

    def titled(self, title: str) -> Self:
        return replace(self, head=patched(self.head, {"title": read_line(title) or None}, False))

    def spliced(self, start: int, end: int, steps: Iterable[Step] = ()) -> Self:
        """With the steps from `start` up to `end` replaced by others."""
        joined = (*self.steps[:start], *steps, *self.steps[end:])
        if len(joined) > MOST_STEPS:
            raise InputError(f"a lecture may have at most {MOST_STEPS:,} steps.")
        return replace(self, steps=joined)

    def with_step(self, number: int, step: Step) -> Self:
        return self.spliced(number, number + 1, [step])

    def moved(self, number: int, to: int) -> Self:
        return self.spliced(number, number + 1).spliced(to, to, [self.steps[number]])

    def without_votes(self) -> Self:
        return replace(self, steps=tuple(step.without_votes() for step in self.steps))


def idle_what_ifs(lecture: Lecture) -> list[str]:
    """A fault for each step whose game offers no such change. It is shown, but without a twin."""
    found = []
    for number, step in enumerate(lecture.steps, 1):
        if (view := step.view) and view.what_if and (game := view.replay()).outcome is not None:
            offered = [it.key for it in view.puzzle.what_ifs(game)]
            try:
                match_name(view.what_if, offered, "change to this game")
            except InputError as error:
                found.append(f"step {number}: what_if: {error}")
    return found


def read_lecture(text: str, folder: Path | None = None) -> Lecture:
    """Faults stay in the lecture, to be listed. Only what is no lecture at all is refused."""
    head, *pieces = split(tidied(text), MOST_STEPS)
    table = _head_table(head)
    if "format" in table:
        try:
            version = read_count(table["format"])
        except InputError as error:
            raise InputError(f"format: {error}") from None
        check_format({"format": version}, FORMAT)
    elif not pieces:
        raise InputError(f"it is not a lecture: it has neither format = {FORMAT} nor a [[step]].")
    steps, inline = [read_step(piece, folder) for piece in pieces], table.get("step")
    if isinstance(inline, list) and all(isinstance(entries, dict) for entries in inline):
        steps[:0] = [new_step(entries, folder) for entries in inline[: MOST_STEPS + 1]]
        head = patched(head, {"step": None}, False)
    return Lecture(head).spliced(0, 0, steps)


def _head_table(head: str) -> dict[str, Any]:
    try:
        return parse(head)
    except Unreadable:
        # A newer format may be unreadable here, and should still be named as the reason.
        version = re.search(r"^format *= *(\d{1,9})", head, re.MULTILINE | re.IGNORECASE)
        return {"format": version[1]} if version else {}
