"""Why the answer is true: who scores, by server and winner of a rally, and what that adds up to."""

from collections.abc import Sequence
from itertools import product

from PySide6.QtCore import QPointF, QRectF

from puzzlehall_models.puzzles.squash.exact import Account
from puzzlehall_models.puzzles.squash.rules import ANN, BEN
from puzzlehall_models.roles import Tone
from puzzlehall_models.units import CHANCE, NUMBER
from puzzlehall_widgets.drawing.canvas import LEFT, TOP, Canvas, Frame
from puzzlehall_widgets.drawing.shapes import at, columns, inset
from puzzlehall_widgets.drawing.timeline import clamp
from puzzlehall_widgets.look.fonts import BOLD, LINE_HEIGHT, STRONG

NAMES = 3.7  # ems, for the names of the rows
SMALLEST_SQUARE = 3.4  # ems
SHADE = 0.42


class Accounts:
    """A column for each scoring. Its square has the rally's winner across, the server down."""

    def __init__(self, frame: Frame) -> None:
        room, em, line = frame.rect, frame.em, LINE_HEIGHT * frame.em
        self._row = clamp(0.1 * room.height(), 1.55 * em, 2.3 * em)
        words = 2.3 * line + 3 * self._row
        widest = (room.width() - (NAMES + 0.6) * em) / 2
        side = min(1.3 * widest, room.height() - words)
        if side < SMALLEST_SQUARE * em:
            side, words = 0, words - 1.2 * line
        width = min(widest, max(side, 8 * em))
        both = QRectF(0, 0, 2 * width + 0.6 * em, side + words)
        both.moveCenter(room.center() + QPointF(NAMES * em / 2, 0))
        self._columns = columns(both, 2, 0.6 * em)
        self._squares = [
            QRectF(it.left(), it.top() + 1.1 * line, width, side) for it in self._columns
        ]

    def paint(
        self, canvas: Canvas, accounts: Sequence[Account], p: float, shown: Sequence[float]
    ) -> None:
        """`shown` says how far the lost serves and each row of bars have come in."""
        for account, column, square in zip(accounts, self._columns, self._squares, strict=True):
            scoring = account.scoring
            canvas.text(scoring.label, at(column, 0.5, 0), TOP, scoring.tone, weight=BOLD)
            if square.height():
                _paint_square(canvas.within(square), p, shown[0] * scoring.only_server_scores)
            bars = (
                ("Points", account.points, f"Ann {CHANCE.show(account.points)}", ANN),
                ("Games", account.games.value or 0, f"Ann {account.games.show(CHANCE)}", ANN),
                (
                    "Margin",
                    account.margin / scoring.target,
                    f"{NUMBER.show(account.margin)} of {scoring.target}",
                    Tone.MUTED,
                ),
            )
            for number, (name, share, text, tone) in enumerate(bars):
                top = column.bottom() - (3 - number) * self._row
                bar = QRectF(column.left(), top + 0.2 * canvas.em, column.width(), 0)
                bar.setBottom(top + self._row)
                with canvas.faded(shown[number + 1]):
                    _paint_bar(canvas.within(bar), share * shown[number + 1], text, tone)
                    if column is self._columns[0]:
                        canvas.text(name, at(bar, 0, 0.5) - QPointF(NAMES * canvas.em, 0), LEFT)
        self._name_servers(canvas, p)

    def _name_servers(self, canvas: Canvas, p: float) -> None:
        square = self._squares[0]
        for name, middle, share in ("Ann", p / 2, p), ("Ben", (1 + p) / 2, 1 - p):
            if share * square.height() > 2 * canvas.em:
                beside = at(square, 0, middle) - QPointF(NAMES * canvas.em, 0)
                canvas.text(f"{name}\nserves", beside, LEFT, Tone.MUTED)


def _paint_square(canvas: Canvas, p: float, voided: float) -> None:
    """`voided` is how far the rallies that only win the serve have faded."""
    theme, rect = canvas.theme, canvas.rect
    spans = {True: (0, p), False: (p, 1)}
    blank = theme.tint(Tone.INK, 0.08, theme.floor)
    for winner, server in product(spans, repeat=2):
        (left, right), (top, bottom) = spans[winner], spans[server]
        cell = inset(QRectF(at(rect, left, top), at(rect, right, bottom)), canvas.stroke / 2)
        if not cell.isValid():
            continue
        lost = voided * (winner != server)
        canvas.box(cell, theme.tint(blank, lost, theme.tint(ANN if winner else BEN, SHADE)))
        name = "Ann" if winner else "Ben"
        texts = ("no\npoint", "–") if lost > 0.5 else (f"{name}\n+1", name)
        with canvas.faded(abs(1 - 2 * lost)):
            _write_what_fits(canvas.within(cell), texts, Tone.MUTED if lost > 0.5 else Tone.INK)
    canvas.text("rally’s winner", at(rect, 0.5, 1), TOP, Tone.MUTED)


def _write_what_fits(canvas: Canvas, texts: Sequence[str], tone: Tone) -> None:
    for text in texts:
        size, room = canvas.measure(text, 1, STRONG), canvas.rect
        if size.width() + canvas.em / 5 < room.width() and size.height() < room.height():
            canvas.text(text, room.center(), paint=tone, weight=STRONG)
            return


def _paint_bar(canvas: Canvas, share: float, text: str, tone: Tone) -> None:
    theme, rect = canvas.theme, canvas.rect
    rest = theme.tint(BEN, SHADE) if tone == ANN else theme.tint(Tone.INK, 0.08, theme.floor)
    canvas.box(rect, rest)
    canvas.box(QRectF(rect.topLeft(), at(rect, share, 1)), theme.tint(tone, SHADE))
    canvas.text(text, at(rect, 0, 0.5) + QPointF(0.25 * canvas.em, 0), LEFT, weight=BOLD)
