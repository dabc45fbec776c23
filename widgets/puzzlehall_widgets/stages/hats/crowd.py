"""The whole line in rows, read like a page. It has no words, so it can be as small as need be."""

import math
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF

from puzzlehall_models.puzzles.hats.charts import LOST, SAVED
from puzzlehall_models.roles import Tone
from puzzlehall_widgets.drawing.canvas import Canvas, Frame
from puzzlehall_widgets.drawing.shapes import at, person
from puzzlehall_widgets.stages.hats.figures import hue
from puzzlehall_widgets.stages.hats.script import IN_VIEW, Moment, Script

ROW_LENGTHS = 10, 20, 25, 40, 50, 100
TALLNESS = 1.25  # of a cell, over its width
LARGEST_CELL = 2.6  # ems
SMALLEST_PERSON = 0.6  # ems; a narrower cell holds only a hat


class Crowd:
    def __init__(self, frame: Frame, count: int, zoom: float = 1) -> None:
        """A `zoom` from 0 to 1 draws back from the first five to all of them."""
        room, self._room = frame.rect, frame.rect

        def cell_width(across: int) -> float:
            tallest = room.height() / math.ceil(count / across) / TALLNESS
            return min(room.width() / across, tallest, LARGEST_CELL * frame.em)

        across = max((min(it, count) for it in ROW_LENGTHS), key=cell_width)
        width = cell_width(across) ** zoom * (room.width() / (IN_VIEW - 1)) ** (1 - zoom)
        tall, left = TALLNESS * width, room.left() + max(room.width() - across * width, 0) / 2
        self._across, self._zoom = across, zoom
        self.bottom = min(room.top() + math.ceil(count / across) * tall, room.bottom())
        self.cells = [
            QRectF(left + column * width, room.top() + row * tall, 0.92 * width, 0.93 * tall)
            for row, column in map(divmod, range(count), [across] * count)
        ]

    def paint(self, canvas: Canvas, script: Script, moment: Moment) -> list[bool | None]:
        """Returns each one's fate, as far as it is known."""
        theme, fates = canvas.theme, [script.fate(it, moment) for it in range(len(self.cells))]
        tiles: dict[bool | None, list[QRectF]] = {True: [], False: [], None: []}
        for place, (cell, fate) in enumerate(zip(self.cells, fates, strict=True)):
            if fate is not None or script.spoken(place, moment):
                tiles[fate].append(cell)
        radius = 0.15 if len(self.cells) <= 200 else 0
        canvas.boxes(tiles[None], theme.tint(Tone.MUTED, 0.18, theme.floor), radius)
        canvas.boxes(tiles[True], theme.tint(SAVED, 0.35, theme.floor), radius)
        unveiled = moment.ended > 0.5
        people = partial(self._paint_people, script=script, unveiled=unveiled)
        if self._zoom < 1:
            people(canvas)
        else:
            canvas.within(self._room).layer("crowd", unveiled, people)
        canvas.boxes(tiles[False], LOST, radius)
        crosses = [
            QLineF(at(cell, across, 0.3), at(cell, 1 - across, 0.7))
            for cell in tiles[False]
            for across in (0.25, 0.75)
        ]
        canvas.segments(crosses, theme.floor, self.cells[0].width() / 7 / canvas.stroke)
        return fates

    def _paint_people(self, canvas: Canvas, script: Script, unveiled: bool) -> None:
        theme = canvas.theme
        robe, unseen = (theme.tint(Tone.MUTED, it, theme.floor) for it in (0.7, 0.3))
        for place, cell in enumerate(self.cells):
            if not cell.intersects(self._room):
                continue
            colour = script.hat(place + 1) if unveiled else script.line[place + 1]
            paint, brim = unseen if colour is None else hue(colour).darker(112), 0.75
            if cell.width() > SMALLEST_PERSON * canvas.em:
                person(canvas, at(cell, 0.5, 0.95), 0.68 * cell.height(), robe)
                brim = 0.34
            corners = (0.3, 0.07), (0.7, 0.07), (0.78, brim), (0.22, brim)
            canvas.shape([at(cell, *it) for it in corners], paint)

    def outline(self, canvas: Canvas, places: range) -> None:
        """Mark those who are in the close-up."""
        for row in {it // self._across for it in places}:
            cells = [self.cells[it] for it in places if it // self._across == row]
            gap = 0.04 * cells[0].width()
            around = cells[0].united(cells[-1]).adjusted(-gap, -gap, gap, gap)
            canvas.box(around, None, Tone.FIRST, 1, radius=0.2)

    def place_at(self, point: QPointF) -> int | None:
        return next((place for place, it in enumerate(self.cells) if it.contains(point)), None)
