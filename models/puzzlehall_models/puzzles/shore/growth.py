"""From a route through single headings to a plan of legs, using up its spare time."""

import math
from collections.abc import Sequence
from random import Random

from puzzlehall_models.puzzles.shore.waters import EDGE, Leg, Plan, Waters

FINEST = 2e-5  # radians
SEED = 1e-12

def grown(waters, route, rng, merge_first=True):
    ways = [math.copysign(1, b - a) for a, b in zip(route, route[1:])] or [math.copysign(1, route[0])]
    legs = [(p, p + way * SEED) for p, way in zip(route, [ways[0], *ways])]
    if not waters.allows(legs):
        return None
    if merge_first:
        legs = _joined(waters, legs)
    legs = _widened(waters, legs, rng)
    for _ in range(3):
        more = _further(waters, legs)
        if not more: break
        legs = _widened(waters, [*legs, more], rng, len(legs))
    return tuple(_joined(waters, legs))

def _joined(waters, legs):
    gaps = sorted((abs(b[0] - a[1]), a[1]) for a, b in zip(legs, legs[1:]) if (a[1]-a[0])*(b[1]-b[0]) > 0)
    for _, end in gaps:
        i = next(i for i, leg in enumerate(legs) if leg[1] == end)
        trial = [*legs[:i], (legs[i][0], legs[i + 1][1]), *legs[i + 2 :]]
        if waters.allows(trial):
            legs = trial
    return legs

def _widened(waters, legs, rng, first=0):
    legs = list(legs)
    ends = [(i, side, 1e-3 * 8 ** rng.random(), True) for i in range(first, len(legs)) for side in (0, 1)]
    while ends:
        rest = []
        for i, side, step, rising in ends:
            leg = legs[i]
            here, up = leg[side], leg[side] > leg[1 - side]
            others = [x for j, other in enumerate(legs) if j != i for x in other]
            if up:
                limit = min([x for x in others if x >= here], default=EDGE)
                to = min(here + step, limit)
            else:
                limit = max([x for x in others if x <= here], default=-EDGE)
                to = max(here - step, limit)
            legs[i] = (leg[0], to) if side else (to, leg[1])
            if not waters.allows(legs):
                legs[i], rising = leg, False
            elif to == limit:
                continue
            if step > FINEST:
                rest.append((i, side, step * 2 if rising else step / 2, rising))
        ends = rest
    return legs

def _further(waters, legs):
    way = -math.copysign(1, legs[-1][1] - legs[-1][0])
    far = max(way * x for leg in legs for x in leg)
    for share in (0, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99):
        start = far + (EDGE - far) * share
        leg = way * start, way * (start + SEED)
        if start + SEED < EDGE and waters.allows([*legs, leg]):
            return leg
    return None
