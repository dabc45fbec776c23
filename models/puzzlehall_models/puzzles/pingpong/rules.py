"""The rules for switching ends. Ann starts at the good end, and there is one switch at most."""

from typing import Any

import numpy as np

from puzzlehall_models.roles import Tone

ANN, BEN = Tone.FIRST, Tone.SECOND
RULES = {
    "leader": "At the leader’s score",
    "total": "After so many points",
    "coin": "A coin picks the point",
    "parity": "By odd or even score",
    "never": "Never",
}


def is_due(rule: str, at: int, target: int, ann: Any, ben: Any, heads: Any) -> Any:
    """Whether the ends have been switched by this score. It takes numbers or arrays."""
    played = ann + ben
    match rule:
        case "leader":
            return np.maximum(ann, ben) >= at
        case "total":
            return played >= at
        case "coin":
            return played + heads >= target
        case "parity":
            return played + ann % 2 >= target
        case _:
            return played < 0  # never, in the shape of the scores


def border(rule: str, at: int, target: int, heads: bool) -> list[tuple[float, float]]:
    """The corners of the line between the scores before the switch and those after it."""
    scores = np.arange(target)
    before = ~is_due(rule, at, target, scores[:, None], scores[None, :], heads)
    if before.all() or not before.any():
        return []
    corners = []
    for ann, height in enumerate(before.sum(axis=1).tolist()):
        if height:
            corners += [(ann - 0.5, height - 0.5), (ann + 0.5, height - 0.5)]
    corners.append((corners[-1][0], -0.5))
    # Where the line would run along the edge of the grid, the game ends before any switch.
    start = max((n for n, (_, ben) in enumerate(corners) if ben == target - 0.5), default=0)
    end = next((n for n, (ann, _) in enumerate(corners) if ann == target - 0.5), len(corners))
    corners = corners[start : end + 1]
    return [corners[0], (at - 0.5, at - 0.5), corners[-1]] if rule == "leader" else corners


def last_switch_point(rule: str, target: int) -> int:
    """At this point the game is over, so it means no switch at all."""
    return 2 * target - 1 if rule == "total" else target


def halfway(rule: str, target: int) -> int:
    return target - 1 if rule == "total" else target // 2 + 1
