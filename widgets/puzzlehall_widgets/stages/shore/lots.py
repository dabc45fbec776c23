"""A player's mixture as a bar, cut into a share for each option, with a pointer that picks one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF

from puzzlehall_models.games.luck import Floats
from puzzlehall_models.roles import Tone
from puzzlehall_widgets.drawing.canvas import CENTRE, LEFT, Canvas
from puzzlehall_widgets.look.fonts import STRONG

ROW, GAP = 1.35, 0.45  # ems
HEIGHT = 2 * (ROW + GAP)
NAMES = "Guard", "Smuggler"


def spinning(lot: float, progress: float) -> float:
    """Where the pointer is: it goes twice along the bar, slowing down, and stops at the lot."""
    return (2 + lot) * (1 - (1 - progress) ** 2.5) % 1 if progress < 1 else lot


@dataclass(frozen=True)
class Lot:
    tone: Tone
    words: str = ""  # in place of the shares
    ends: Floats | None = None
    labels: Sequence[Sequence[str]] = ()  # for each share, from the fullest to the shortest
    pointer: float | None = None


def paint_lots(canvas: Canvas, lots: Sequence[Lot]) -> None:
    em, rect = canvas.em, canvas.rect
    indent = canvas.measure(NAMES[1], 1, STRONG).width() + 0.5 * em
    for number, (name, lot) in enumerate(zip(NAMES, lots, strict=True)):
        top = rect.top() + (GAP + number * (ROW + GAP)) * em
        bar = QRectF(rect.left() + indent, top, rect.width() - indent, ROW * em)
        canvas.text(name, QPointF(rect.left(), bar.center().y()), LEFT, lot.tone, weight=STRONG)
        _paint_bar(canvas.within(bar), lot)


def _paint_bar(canvas: Canvas, lot: Lot) -> None:
    bar, theme, em = canvas.rect, canvas.theme, canvas.em
    if lot.ends is None:
        canvas.box(bar, theme.tint(lot.tone, 0.1, theme.water), radius=0.3)
        canvas.text(lot.words, bar.center(), CENTRE, Tone.MUTED)
        return
    shares = []
    for start, end in pairwise([0.0, *(lot.ends * bar.width()).tolist()]):
        gap = min(0.08 * em, 0.2 * (end - start))
        shares.append(bar.adjusted(start + gap, 0, end - gap - bar.width(), 0))
    canvas.boxes(shares, theme.tint(lot.tone, 0.25, theme.water), 0.25 * (len(shares) < 12))
    if lot.pointer is not None:
        picked = shares[int(lot.ends.searchsorted(lot.pointer, "right"))]
        canvas.box(picked, theme.tint(lot.tone, 0.4, theme.water), lot.tone, radius=0.25)
        tip = QPointF(bar.left() + lot.pointer * bar.width(), bar.top() + 0.2 * em)
        corners = [tip, tip + QPointF(-0.35, -0.55) * em, tip + QPointF(0.35, -0.55) * em]
        canvas.shape(corners, Tone.INK)

    def fits(share: QRectF, text: str) -> bool:
        return share.width() > 2 * em and canvas.measure(text).width() < share.width() - 0.3 * em

    wordings = list(zip(*lot.labels, strict=True))
    wording = next((it for it in wordings if all(map(fits, shares, it))), wordings[-1])
    for share, text in zip(shares, wording, strict=True):
        if fits(share, text):
            canvas.text(text, share.center())
