"""The entries of a step that shows a given view."""

from puzzlehall_models.games.run import FIRST_SEED
from puzzlehall_models.roles import Reveal
from puzzlehall_models.views.view import View


def view_entries(view: View) -> dict[str, object]:
    """None stands for an entry that is left out."""
    puzzle = view.puzzle
    return {
        "puzzle": puzzle.id,
        "set": puzzle.changed() or None,
        "seed": view.seed if view.seed != FIRST_SEED else None,
        "trials": view.count if view.count > view.game + 1 else None,
        "game": view.game or None,
        "seat": view.seat or None,
        "replies": dict(view.replies) or None,
        "what_if": view.what_if or None,
        "other_scale": view.other_scale or None,
        "pinned": view.pinned and view.pinned.changed(),
        "search_steps": view.step or (puzzle.found and puzzle.found.step),
    }


def show_entries(view: View) -> dict[str, object]:
    """The clicks that lead up to this view."""
    chart = [view.chart] if view.count > view.game + 1 or view.charts else []
    shown = {
        Reveal.QUESTION: ["question"],
        Reveal.PLAY: ["stage", *chart],
        Reveal.ANSWER: ["stage", view.chart, "answer"],
        Reveal.WHY: ["why"],
    }
    return {"show": shown[view.reveal], "reveal": False if view.reveal == Reveal.PLAY else None}
