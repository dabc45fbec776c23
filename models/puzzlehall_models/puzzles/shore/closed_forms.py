"""What is known without a search: the staircase, the plateau at ½ and certain capture."""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import pairwise

from puzzlehall_models.puzzles.shore.mixtures import Headings, Patrols, Strategies
from puzzlehall_models.puzzles.shore.waters import (
    EDGE,
    MARGIN,
    Leg,
    Plan,
    Waters,
    first_root,
    furthest,
    mirrored,
)

LONGEST_MARCH = 250  # steps on each side. Only chances below 1/500 need more.
MOST_TURNS = 12
STRAIGHT = Headings.apart([0.0])
ESCAPE = Strategies(Patrols.even([()]), Headings((0.0,), (1,), 0))


def known(waters: Waters) -> Strategies:
    """The best mixtures that need no search, for a guard who is in time for every heading."""
    lead, plan = certain(waters.spare)
    if waters.lead >= lead:
        return Strategies(Patrols.even([plan, mirrored(plan)]), _any_pair(pair_angle(waters)))
    guard = Patrols.even(sweeps(waters))
    if len(apart := headings_apart(waters)) > 1:
        return Strategies(guard, Headings.apart(apart))
    # Nothing is known for the smuggler, so he takes a best reply to the guard.
    return Strategies(guard, _any_pair(guard.profile[0][-2:].mean()))


def _any_pair(heading: float) -> Headings:
    return Headings((-float(heading), float(heading)), (1, 1), 2)


def _march(start: float, step: Callable[[float], float]) -> list[float]:
    """Out from the centre, as far as the edge if that can be reached."""
    places = [start]
    while places[-1] < EDGE and len(places) <= LONGEST_MARCH:
        places.append(step(places[-1]))
    return places


def sweeps(waters: Waters) -> list[Plan]:
    """The fewest single sweeps found that tile all headings, from left to right."""
    if waters.lead < 4 * MARGIN:
        return [()]
    if (start := half_sweep_start(waters)) <= 0:
        return [((-start, -EDGE),), ((start, EDGE),)]
    astride = first_root(
        lambda x: waters.landing(x) - 2 * MARGIN - 2 * x / waters.spare,
        lambda x: math.tan(x) - 2 / waters.spare,
        0.0,
    )
    tilings = []
    for middle in [], [((-astride, astride),)]:
        ends = _march(astride if middle else 0.0, waters.sweep_end)
        right: list[Plan] = [(leg,) for leg in pairwise(ends)]
        tilings.append([*map(mirrored, reversed(right)), *middle, *right])
    return min(tilings, key=len)


def half_sweep_start(waters: Waters) -> float:
    """The leftmost heading from which a sweep to the right still clears the coast."""
    return max(-EDGE, waters.graze - waters.spare * (waters.landing(waters.graze) - 2 * MARGIN))


def pair_angle(waters: Waters) -> float:
    """φ: the headings ±φ are the hardest pair to catch both of."""
    b = waters.spare**2 + 8
    return math.asin(math.sqrt(8 / (b + math.sqrt(b * b - 48))))


def headings_apart(waters: Waters) -> list[float]:
    """The most headings found of which no path catches two, from left to right."""
    late = waters.later(2 * MARGIN)

    def beyond(inner: float) -> float:
        return first_root(
            lambda x: late.landing(x) - late.chord(x - inner),
            lambda x: math.tan(x) - late.chord_slope(x - inner),
            inner,
        )

    astride = first_root(
        lambda x: late.landing(x) - late.chord(2 * x),
        lambda x: math.tan(x) - 2 * late.chord_slope(2 * x),
        0.0,
    )
    sides = ([x for x in _march(start, beyond) if x < EDGE] for start in (0.0, astride))
    most = max(([*(-x for x in reversed(side) if x), *side] for side in sides), key=len)
    return [-pair_angle(waters), pair_angle(waters)] if len(most) == 2 else most


def plateau(spare: float) -> tuple[float, float]:
    """The leads between which the value is ½. For a slow guard the first exceeds the second."""
    waters = Waters(spare, 0.0)
    angle = pair_angle(waters)
    return (
        waters.graze / spare - waters.landing(waters.graze),
        waters.chord(2 * angle) - waters.landing(angle),
    )


@lru_cache(maxsize=128)
def certain(spare: float) -> tuple[float, Plan]:
    """The least lead found at which one zigzag catches every heading, and that zigzag."""
    one_sweep = 2 * plateau(spare)[0] + 2 * EDGE / spare
    lead = furthest(lambda it: bool(_zigzag(Waters(spare, it))), one_sweep, 0.0, 26)
    return lead, _zigzag(Waters(spare, lead))


def _zigzag(waters: Waters) -> Plan:
    """Turn as late as still allows the way back to the last turn. Empty if that gets nowhere."""
    legs: list[Leg] = []
    start, other = (half_sweep_start(waters),) * 2
    for turn in range(MOST_TURNS):
        edge = EDGE * (-1) ** turn
        ending = partial(_turning, legs, start, other, -edge)
        if waters.allows(plan := (*legs, (start, edge)) if other == -edge else ending(edge)):
            return plan
        end = furthest(lambda it: waters.allows(ending(it)), start, edge, 30)  # noqa: B023
        if end == start:
            break
        legs.append((start, end))
        start, other = other, end
    return ()


def _turning(legs: list[Leg], start: float, other: float, far_edge: float, end: float) -> Plan:
    """One more leg, and then the whole of the other side."""
    return (*legs, (start, end), (other, far_edge))
