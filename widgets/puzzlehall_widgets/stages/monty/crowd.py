"""Hundreds of games, each as three little curtains: the pick, and the two places beside it."""

import math
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF

from puzzlehall_models.games.luck import Floats
from puzzlehall_models.puzzles.monty import CROWD, STAY, SWITCH, Crowd, Monty
from puzzlehall_models.roles import Tone
from puzzlehall_models.units import CHANCE
from puzzlehall_models.views.exhibit import Scene
from puzzlehall_widgets.drawing.canvas import BOTTOM, TOP, Canvas
from puzzlehall_widgets.drawing.shapes import at, columns
from puzzlehall_widgets.drawing.timeline import Timeline, ease
from puzzlehall_widgets.look.fonts import BOLD, STRONG
from puzzlehall_widgets.look.theme import Paint
from puzzlehall_widgets.stages.monty.curtain import CURTAIN

GAMES, PLACES = np.arange(CROWD), np.arange(3)
ENTERS_AT = 0.35  # of its first beat, once the single game has faded


class CrowdPicture:
    def __init__(
        self, canvas: Canvas, scene: Scene[Monty], timeline: Timeline, time: float
    ) -> None:
        self.canvas, self.scene = canvas, scene
        self.crowd: Crowd = scene.argument
        self.arrived = (timeline.progress("crowd", time) - ENTERS_AT) / (1 - ENTERS_AT)
        self.sorted, self.spoiled = (
            timeline.progress("sort", time),
            timeline.progress("spoil", time),
        )
        self.counted = timeline.eased("count", time)
        self.room = canvas.rect.adjusted(0, 2.6 * canvas.em, 0, -2.7 * canvas.em)
        self.piles = columns(self.room, 3, 0.9 * canvas.em)
        tallest, pile = int(np.bincount(self.crowd.prize).max()), self.piles[0]

        def cell_height(across: int, flatness: float) -> float:
            return min(
                pile.width() / across / flatness, pile.height() / math.ceil(tallest / across)
            )

        self.across = max(range(1, 40), key=lambda across: cell_height(across, 1.9))
        self.width, self.height = pile.width() / self.across, cell_height(self.across, 1.4)

    def paint(self) -> None:
        canvas, crowd, (x, y) = self.canvas, self.crowd, self._corners()
        here, stay = self.arrived * CROWD > GAMES, crowd.prize == 0
        self._paint_games(x, y, here & stay, STAY)
        self._paint_games(x, y, here & crowd.switch_wins, SWITCH)
        self._paint_games(x, y, here & ~(stay | crowd.switch_wins | crowd.spoiled), Tone.MUTED)
        with canvas.faded(1 - ease(2 * self.spoiled - 0.7)):
            self._paint_games(x, y, here & crowd.spoiled, canvas.theme.gold)
        with canvas.faded(ease(3 * self.sorted - 2)):
            self._name_piles()
        with canvas.faded(self.counted):
            self._name_winners()

    def _paint_games(self, x: Floats, y: Floats, games: NDArray[Any], winner: Paint) -> None:
        theme, step = self.canvas.theme, 0.78 * self.width / 3
        lefts, tops = np.broadcast_arrays(x[games, None] + step * PLACES, y[games, None])
        prize = self.crowd.prize[games, None] == PLACES
        rolled_up = (self.crowd.opened[games, None] == PLACES) & ~prize
        heights = np.where(rolled_up, 0.17, 0.76) * self.height
        cloth = theme.tint(winner, self.counted, theme.color(CURTAIN))
        bright = theme.tint(winner, self.counted, theme.gold)
        for which, paint in (~prize, theme.tint(cloth, 0.3, theme.floor)), (prize, bright):
            left, top, height = (it[which].tolist() for it in (lefts, tops, heights))
            self.canvas.boxes(list(map(QRectF, left, top, repeat(0.86 * step), height)), paint)

    def _corners(self) -> tuple[Floats, Floats]:
        (start_x, start_y), (end_x, end_y) = self._in_order(), self._in_piles()
        share = np.clip(2.2 * self.sorted - 1.2 * GAMES / CROWD, 0, 1)
        moved = np.sin(share * np.pi / 2) ** 2
        fall = self.spoiled**2 * self.room.height() * (0.7 + GAMES % 7 / 10) * self.crowd.spoiled
        return start_x + (end_x - start_x) * moved, start_y + (end_y - start_y) * moved + fall

    def _in_order(self) -> tuple[Floats, Floats]:
        whole = self.canvas.rect
        shape = whole.width() / self.width / (whole.height() / self.height)
        across = math.ceil(math.sqrt(CROWD * shape))
        x = whole.left() + (GAMES % across + 0.5) * whole.width() / across - 0.4 * self.width
        return x, whole.top() + (GAMES // across + 0.15) * whole.height() / math.ceil(
            CROWD / across
        )

    def _in_piles(self) -> tuple[Floats, Floats]:
        prize = self.crowd.prize
        # Spoiled games go on top of their pile, so that the rest need not move when they fall.
        order = np.lexsort((GAMES, self.crowd.spoiled, prize))
        rank = np.empty(CROWD)
        rank[order] = GAMES - np.searchsorted(prize[order], prize[order])
        lefts = np.array([pile.left() for pile in self.piles])
        x = lefts[prize] + (rank % self.across + 0.1) * self.width
        return x, self.room.bottom() - (rank // self.across + 1) * self.height

    def _name_piles(self) -> None:
        canvas, crowd = self.canvas, self.crowd
        three = self.scene.puzzle.doors == 3
        others = ("left other", "right other") if three else ("the switch", "elsewhere")
        kept = crowd.prize[~crowd.spoiled] if self.spoiled > 0.5 else crowd.prize
        counts = np.bincount(kept, minlength=3)
        for pile, name, games in zip(self.piles, ("your pick", *others), counts, strict=True):
            canvas.line([pile.bottomLeft(), pile.bottomRight()], Tone.MUTED, 0.7)
            foot = at(pile, 0.5, 1) + QPointF(0, 0.2 * canvas.em)
            box = canvas.text(name, foot, TOP, weight=STRONG)
            canvas.text(f"{games} games", at(box, 0.5, 0.95), TOP, Tone.MUTED)

    def _name_winners(self) -> None:
        canvas, lift = self.canvas, QPointF(0, 0.3 * self.canvas.em)
        switching = self.piles[1].united(self.piles[2 if self.scene.puzzle.doors == 3 else 1])
        roomy = canvas.measure("Switch wins 2/3", 1.3, BOLD).width() < self.piles[0].width()
        for name, span, tone in ("stay", self.piles[0], STAY), ("switch", switching, SWITCH):
            left, right = span.topLeft() - lift, span.topRight() - lift
            canvas.line([left + lift, left, right, right + lift], tone, 1.3)
            answer = self.scene.answers[name]
            chance = answer.show_fraction() or answer.show(CHANCE)
            text = f"{name.capitalize()} wins {chance}"
            if canvas.measure(text, 1 + 0.3 * roomy, BOLD).width() > span.width() + canvas.em / 2:
                text, roomy = f"{name.capitalize()}\n{chance}", False
            canvas.text(text, (left + right) / 2, BOTTOM, tone, size=1 + 0.3 * roomy, weight=BOLD)
