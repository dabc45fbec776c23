"""A lecture as a handout tells it: once for each setting, however many steps are spent on it."""

from dataclasses import dataclass, replace

from puzzlehall_models.lectures.cues import cues_of
from puzzlehall_models.lectures.lecture import Lecture
from puzzlehall_models.lectures.poll import Poll
from puzzlehall_models.lectures.step import PARTS, Step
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
    for view, steps in _by_setting(lecture):
        charts = {name: None for step in steps for name in step.show if name not in PARTS}
        # A step that only asks runs no games, and a game that waits for the room shows nothing.
        count = max(cues_of(step, has_poll=False)[-1].view.count for step in steps)
        watched = replace(view, seat="", replies={}, game=0) if view.seat else view
        found.append(
            Topic(
                next((step.title for step in steps[:1] if step.title), view.puzzle.question),
                replace(watched, reveal=Reveal.WHY, count=count if count > 1 else view.count),
                tuple(step.poll for step in steps if step.poll),
                tuple(charts) or (() if view.what_if else (view.chart,)),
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
