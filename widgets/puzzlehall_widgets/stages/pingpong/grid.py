"""The grid of scores, and the chance that flows over it."""

from collections import defaultdict
from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF

from puzzlehall_models.games.luck import Floats
from puzzlehall_models.puzzles.pingpong.rules import ANN, BEN
from puzzlehall_models.roles import Tone
from puzzlehall_widgets.drawing.canvas import (
    Canvas,
)
from puzzlehall_widgets.drawing.shapes import at, inset


class Grid:
    """Ann's points run to the right, and Ben's upwards. Scores are the centres of cells."""

    def __init__(self, room: QRectF, em: int, target: int) -> None:
        self.target, self.side = target, target + 1
        self.rect = room.adjusted(3.0 * em, 1.4 * em, -3.9 * em, -2.6 * em)
        width = min(self.rect.width(), 1.9 * self.rect.height())
        height = min(self.rect.height(), 1.15 * width)
        centre = self.rect.center()
        self.rect.setRect(0, 0, max(width, em), max(height, em))
        self.rect.moveCenter(centre)
        self._step = self.rect.width() / self.side, self.rect.height() / self.side
        first = QRectF(self.point(-0.5, 0.5), self.point(0.5, -0.5))
        self._first = inset(first, 0.065 * min(self._step))
        self.rounding = min(0.2, min(self._step) / em / 7) if target <= 25 else 0

    def point(self, ann: float, ben: float) -> QPointF:
        return at(self.rect, (ann + 0.5) / self.side, 1 - (ben + 0.5) / self.side)

    def cell(self, ann: int, ben: int) -> QRectF:
        return self._first.translated(ann * self._step[0], -ben * self._step[1])

    def score_at(self, point: QPointF) -> tuple[float, float]:
        ann = (point.x() - self.rect.left()) / self.rect.width() * self.side - 0.5
        return ann, (self.rect.bottom() - point.y()) / self.rect.height() * self.side - 0.5

    def paint_cells(self, canvas: Canvas, flow: Floats, front: float) -> None:
        """Scores up to `front` points are shaded by their chance. The newest ones fade in."""
        target, theme = self.target, canvas.theme
        peak = max(flow[target].max(), flow[:, target].max()) if front else 1

        def paint_diagonals(canvas: Canvas, diagonals: Iterable[int], shown: float) -> None:
            shades: dict[tuple[Tone, float], list[QRectF]] = defaultdict(list)
            for played in diagonals:
                for ann in range(max(0, played - target), min(played, target) + 1):
                    ben, chance = played - ann, float(flow[ann, played - ann]) if shown else 0
                    if max(ann, ben) < target:
                        tone, strength = Tone.INK, 0.06 + 0.94 * shown * chance**0.55
                    else:
                        tone, strength = (
                            ANN if ann > ben else BEN,
                            0.16 + 0.84 * shown * chance / peak,
                        )
                    shades[tone, round(strength, 2)].append(self.cell(ann, ben))
            for (tone, strength), cells in shades.items():
                canvas.boxes(cells, theme.tint(tone, strength, theme.floor), self.rounding)

        def paint_all(canvas: Canvas, shown: float) -> None:
            paint_diagonals(canvas, range(2 * target), shown)

        if front >= 2 * target or not front:
            canvas.within(self.rect).layer(
                "cells", bool(front), lambda it: paint_all(it, bool(front))
            )
            return
        # Two finished pictures and one moving diagonal cost far less than every cell each frame.
        edge = int(front)
        canvas.within(self.rect).layer("cells", False, lambda it: paint_all(it, 0))
        behind = [self.point(-0.5, -0.5), self.point(edge - 0.5, -0.5)]
        for ann in range(edge - 1, -1, -1):
            behind += [
                self.point(ann + 0.5, edge - ann - 0.5),
                self.point(ann - 0.5, edge - ann - 0.5),
            ]
        with canvas.clipped(behind):
            canvas.within(self.rect).layer("flow", True, lambda it: paint_all(it, 1))
        paint_diagonals(canvas, [edge], front - edge)
