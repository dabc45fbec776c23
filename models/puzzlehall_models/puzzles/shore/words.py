"""The headline and the explanation. Each claims only what is proved for these parameters."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from puzzlehall_models.puzzles.shore.game import side_of
from puzzlehall_models.units import CHANCE

if TYPE_CHECKING:
    from puzzlehall_models.puzzles.shore.puzzle import Shore

RING = (
    "The smuggler is on a growing ring. A spiral along it catches every heading that it passes. "
    "A straight chord is quicker, but catches nobody on the way."
)
TRADE = "Straight ahead lands soonest, but is easy to guess. So both sides choose at random."


def verdict(puzzle: Shore) -> str:
    if puzzle.escape:
        return f"Straight there: {puzzle.escape}"
    capture = puzzle.answers["capture"]
    chance = capture.show(CHANCE)
    if puzzle.plan == "straight":
        return "Not straight: if expected, he is always caught"
    if puzzle.plan == "edge" and capture.value == 0:
        dodge = side_of(math.degrees(puzzle.played.smuggler.options[0]))
        return f"At {dodge}: the sweep never gets there"
    if capture.value == 1:
        return "No way works: one path catches them all"
    if capture.kind == "bounds":
        return f"Best found: at random, with {chance} caught"
    if len(headings := puzzle.played.smuggler.options) == 2:
        return f"{math.degrees(headings[1]):.1f}° left or right, by a toss: half are caught"
    return f"One of {len(headings)} ways, at random: {chance} are caught"


def why(puzzle: Shore) -> tuple[str, ...]:
    if puzzle.escape:
        return (
            "Whatever his heading, the smuggler is on a ring that grows at his speed.",
            "The Coast Guard cannot reach that ring before its nearest point reaches the shore. "
            "So he has nothing to gain by hiding his course.",
        )
    best = puzzle.best
    if puzzle.plan != "mixed":
        habit = (
            "A guard who knows the heading runs straight after him, and arrives in time."
            if puzzle.plan == "straight"
            else "A sweep from the edge spends its time on the headings that land last. "
            "Unless the shore is far, the middle ones are ashore before it comes."
        )
        mixed = puzzle.answers["best_play"].show_in_full(CHANCE)
        return (
            RING,
            habit,
            f"If both sides mix their plans as well as they can, {mixed} are caught.",
        )
    if best.guard.low == 1:
        return RING, (
            "Headings along the coast land very late. So the guard takes the middle first, "
            "and zigzags out to each edge in turn, always just in time."
        )
    low, high = bounds(puzzle)
    proof = (
        f"The guard’s mix of paths catches every heading at least {low} of the time. Against the "
        f"smuggler’s mix of headings, no path of any shape catches more than {high}. "
    )
    end = "The true value lies between." if best.gap else "So neither can do better."
    return RING, TRADE, proof + end


def bounds(puzzle: Shore) -> tuple[str, str]:
    """Short fractions, or percentages rounded outwards."""
    low, high = puzzle.best.guard.low, puzzle.best.smuggler.high
    return (
        str(low) if 1 < low.denominator < 100 else f"{math.floor(1000 * low) / 10:g}%",
        str(high) if 1 < high.denominator < 100 else f"{math.ceil(1000 * high) / 10:g}%",
    )
