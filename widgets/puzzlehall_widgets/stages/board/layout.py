"""Where things go: the terms at the end of the lattice, and the table in the corner it leaves."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from puzzlehall_models.puzzles.board.motions import Motion
from puzzlehall_models.roles import Tone
from puzzlehall_widgets.drawing.canvas import TOP_LEFT, Canvas, Frame
from puzzlehall_widgets.drawing.timeline import clamp
from puzzlehall_widgets.look.fonts import BOLD
from puzzlehall_widgets.stages.board.lattice import Lattice, bands
from puzzlehall_widgets.stages.board.table import RoundTable

SEALED = "it passes, but on what terms?"
GAP = 0.3  # ems between endings
LOWEST_WITH_AXIS = 8  # ems


@dataclass(frozen=True)
class Ending:
    heading: str
    terms: str
    tone: Tone
    middle: float  # the count at the middle of its band

    def height(self, frame: Frame, width: float) -> float:
        terms = frame.measure(self.terms, width=width).height() if self.terms else 0
        return frame.measure(self.heading).height() + terms + GAP * frame.em


def endings(seats: int, motion: Motion | None, brief: bool = False) -> list[Ending]:
    found = []
    for least, most, tone in bands(seats, motion):
        heading = f"{least} yes" if least == most else f"{least}–{most} yes"
        failed = "it fails, and its backers lose all" if least == 1 else SEALED
        terms = motion.in_words(seats, least) if motion else failed
        terms = "" if brief else terms[0].upper() + terms[1:]
        found.append(Ending(heading, terms, tone, (least + most) / 2))
    return found


class Layout:
    def __init__(self, frame: Frame, seats: int, motion: Motion | None) -> None:
        room, em = frame.rect, frame.em
        self._endings, self._width = _fitted(frame, seats, motion)
        self.has_axis = room.height() > LOWEST_WITH_AXIS * em
        foot = 2.8 if self.has_axis else 0.4
        space = room.adjusted(0.5 * em, 0.65 * em, -self._width - 0.8 * em, -foot * em)
        width = max(min(space.width(), 1.3 * space.height()), em)
        height = max(min(space.height(), 1.7 * width), em)
        rect = QRectF(space.right() - width, space.bottom() - height, width, height)
        self.lattice = Lattice(rect, seats)
        # The largest circle that touches the top and the left, and keeps clear of the diagonal.
        slope = math.hypot(width, height)
        clear = height * (rect.left() - room.left()) + width * (rect.bottom() - room.top())
        radius = (clear - (0.6 * em + 0.04 * slope) * slope) / (width + height + slope)
        radius = max(min(radius, room.height() / 2 - 0.3 * em, space.width() / 2), em)
        self.table = RoundTable(room.topLeft() + QPointF(radius, radius + 0.2 * em), radius, seats)

    def paint_endings(self, canvas: Canvas) -> None:
        lattice, room = self.lattice, canvas.rect
        heights = [ending.height(canvas, self._width) for ending in self._endings]
        x, top = room.right() - self._width, room.top()
        for number, (ending, height) in enumerate(zip(self._endings, heights, strict=True)):
            level = lattice.point(lattice.seats, ending.middle).y()
            wanted = level - (0.65 * canvas.em if ending.middle == lattice.seats else height / 2)
            top = clamp(wanted, top, room.bottom() - sum(heights[number:]))
            box = canvas.text(ending.heading, QPointF(x, top), TOP_LEFT, ending.tone, weight=BOLD)
            canvas.text(ending.terms, box.bottomLeft(), TOP_LEFT, width=self._width)
            top += height


def _fitted(frame: Frame, seats: int, motion: Motion | None) -> tuple[list[Ending], float]:
    """Long terms get a wider column. Where even that is too little, only the counts are shown."""
    room, em, full = frame.rect, frame.em, endings(seats, motion)
    least = clamp(0.31 * room.width(), 6.1 * em, 9.5 * em)
    for width in least, 1.25 * least, 1.6 * least:
        if sum(it.height(frame, width) for it in full) <= room.height():
            return full, width
    return endings(seats, motion, brief=True), 6.1 * em
