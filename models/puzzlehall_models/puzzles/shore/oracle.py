"""The double oracle: each side in turn adds its best reply to what the other has so far.

Nothing here has to be right for the bounds to hold. The lower one is counted from plans that
`Waters.allows`, and the upper one comes from `Routes.best`, which tries every order.
"""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from itertools import count
from random import Random

import numpy as np

from puzzlehall_models.games.luck import Floats
from puzzlehall_models.puzzles.shore import programs
from puzzlehall_models.puzzles.shore.growth import grown
from puzzlehall_models.puzzles.shore.mixtures import Headings, Patrols, Strategies
from puzzlehall_models.puzzles.shore.programs import Equilibrium, whole_weights
from puzzlehall_models.puzzles.shore.routes import MOST_HEADINGS, Routes
from puzzlehall_models.puzzles.shore.waters import Plan, Waters, mirrored

MOST_PLANS = 200
REPLIES = 6  # routes that are grown from one search
BEAM = 150
PROOF_LABELS = 20_000
SIDE = 16
INNER = 2
SLIGHT = 1e-4  # a gain that is not worth a round

Work = Generator[None, None, None]


class Oracle:
    def __init__(self, waters: Waters, start: Strategies, hints: Iterable[Plan] = ()) -> None:
        """The guard's mixture must catch every heading sometimes. Hints are further plans."""
        self.best = start
        self._waters, self._dice = waters, Random(0)
        self._base = start.guard.options
        self._plans = dict.fromkeys(hints)  # in the order of their last use
        self._pool: Floats | None = None

    def steps(self, rounds: int | None = None) -> Iterator[Strategies | None]:
        for _ in count() if rounds is None else range(rounds):
            shown = self.best
            for _ in self._round():
                yield None if self.best is shown else self.best
                shown = self.best
                if not shown.gap:
                    return

    def _round(self) -> Work:
        plans = self._all_plans()
        game = programs.against_all(plans)
        self._mark_used(plans, game)
        self._offer_patrols(plans, game)
        yield None
        yield from self._answer(game)
        # Those headings are answered again and again. A pool that stands still can be made safe.
        if self._pool is None:
            own = np.abs(self.best.smuggler.options)
            self._pool = np.unique([*own, *game.headings])
        for _ in range(INNER):
            plans = self._all_plans()
            game = programs.against(plans, self._pool)
            self._mark_used(plans, game)
            yield None
            if game.value > self.best.smuggler.high - SLIGHT:
                self._pool = None
                break
            if len(game.headings) > SIDE:
                keep = np.sort(np.argsort(-game.heading_chances, kind="stable")[: max(SIDE, len(game.headings) - 2)])
                self._pool = game.headings[keep]
                continue
            if not (yield from self._answer(game)):
                self._pool = None
                break

    def _all_plans(self) -> list[Plan]:
        self._plans = dict.fromkeys(list(self._plans)[-MOST_PLANS:])
        return list(dict.fromkeys([*self._base, *self._plans]))

    def _mark_used(self, plans: list[Plan], game: Equilibrium) -> None:
        for number in np.flatnonzero(game.plan_chances > 1e-9):
            self._plans[plans[number]] = self._plans.pop(plans[number], None)

    def _offer_patrols(self, plans: list[Plan], game: Equilibrium) -> None:
        if game.value < self.best.guard.low + 1e-9:
            return
        weights = whole_weights(game.plan_chances).tolist()
        chances: dict[Plan, int] = {}
        for plan, weight in zip(plans, weights, strict=True):
            for side in (plan, mirrored(plan)) if weight else ():
                chances[side] = chances.get(side, 0) + weight
        order = sorted(chances, key=lambda plan: sum(b * abs(b - a) + a * abs(b - a) for a, b in plan))
        guard = Patrols(tuple(order), tuple(chances[plan] for plan in order))
        if guard.low > self.best.guard.low:
            self.best = replace(self.best, guard=guard)

    def _answer(self, game: Equilibrium) -> Generator[None, None, bool]:
        """Add the guard's replies to this game's headings. Returns whether there were any."""
        side = whole_weights(game.heading_chances)
        kept = np.sort(np.argsort(-side, kind="stable")[: MOST_HEADINGS // 2])
        kept = kept[side[kept] > 0]
        headings = np.r_[-game.headings[kept][::-1], game.headings[kept]]
        weights = np.r_[side[kept][::-1], side[kept]]
        total, routes = int(weights.sum()), Routes(self._waters, headings, weights)
        reply = yield from routes.promising(int((game.value + SLIGHT) * total), BEAM, REPLIES)
        found = reply.routes
        yield None
        if reply.weight < self.best.smuggler.high * total and len(kept) <= SIDE:
            proof = yield from routes.best(reply.weight, PROOF_LABELS)
            if proof and proof.weight < self.best.smuggler.high * total:
                smuggler = Headings(tuple(headings.tolist()), tuple(weights.tolist()), proof.weight)
                self.best = replace(self.best, smuggler=smuggler)
            found += proof.routes if proof else []
            yield None
        plans = [grown(self._waters, route, self._dice) for route in found]
        self._plans |= dict.fromkeys(filter(None, plans))
        yield None
        return any(plans)
