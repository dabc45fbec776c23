"""A lecture as a handout tells it: once for each setting, however many steps are spent on it."""

from dataclasses import dataclass, replace

from puzzlehall_models.lectures.cues import cues_of
from puzzlehall_models.lectures.entries import PARTS
from puzzlehall_models.lectures.lecture import Lecture
from puzzlehall_models.lectures.poll import Poll
from puzzlehall_models.lectures.step import Step
from puzzlehall_models.roles import Reveal
from puzzlehall_models.units import counted
from puzzlehall_models.views.view import View


@dataclass(frozen=True)
class Topic:
    """It holds no notes."""

    heading: str
    view: View
    polls: tuple[Poll, ...]
    charts: tuple[str, ...] = ()
    comparison: View | None = None  # two games on the same luck

    @property
    def recipe(self) -> str:
        """What is needed to get these numbers again."""
        view, puzzle = self.view, self.view.puzzle
        values = puzzle.described(puzzle.relevant())
        steps = [f"Steps of the search: {puzzle.found.step}"] if puzzle.found else []
        games = counted(view.count, puzzle.game_noun)
        return " · ".join([*values, *steps, f"Seed: {view.seed}", games])


def topics(lecture: Lecture) -> list[Topic]:
    found = []
    for _, steps in _by_setting(lecture):
        ends = [cues_of(step, has_poll=False)[-1].view for step in steps]
        views = [step.view for step in steps if step.view]
        # The pictures are those of the step that goes furthest, if it can be without the room.
        _, view = max(zip(ends, views, strict=True), key=lambda it: (not it[1].seat, it[0].reveal))
        count = max(it.count for it in ends)
        view = replace(view, reveal=Reveal.WHY, count=count if count > 1 else view.count)
        view = replace(view, seat="", replies={}, game=0) if view.seat else view
        charts = {name: None for step in steps for name in step.show if name not in PARTS}
        compared = [it for it in views if it.what_if and not it.seat]
        only_compared = len(compared) == len(views)
        found.append(
            Topic(
                steps[0].title or view.puzzle.question,
                replace(view, what_if=""),
                tuple(step.poll for step in steps if step.poll),
                tuple(charts) or (() if only_compared else (view.chart,)),
                replace(compared[0], reveal=Reveal.PLAY) if compared else None,
            )
        )
    return found


def questions(lecture: Lecture) -> list[Topic]:
    """Only what is asked. The title of any other step may tell an answer."""
    found: list[Topic] = []
    for view, steps in _by_setting(lecture):
        asking = [step for step in steps if step.show[0] == "question"]
        polls = tuple(Poll(it.poll.ask, it.poll.options) for it in steps if it.poll)
        if asking or polls or view.puzzle.id not in {it.view.puzzle.id for it in found}:
            heading = next((step.title for step in asking if step.title), view.puzzle.question)
            found.append(Topic(heading, View(view.puzzle, view.seed, game=view.game), polls))
    return found


def _by_setting(lecture: Lecture) -> list[tuple[View, list[Step]]]:
    groups: dict[object, tuple[View, list[Step]]] = {}
    for step in lecture.steps:
        if view := step.view:
            groups.setdefault((view.puzzle, view.seed), (view, []))[1].append(step)
    return list(groups.values())
