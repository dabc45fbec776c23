"""The answers in numbers: as cards, as a table where room is short, or as a projector's strip."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from puzzlehall_models.roles import Tone
from puzzlehall_models.units import counted
from puzzlehall_models.views.exhibit import Figure
from puzzlehall_widgets.control.controller import Controller
from puzzlehall_widgets.drawing.canvas import BOTTOM_LEFT, LEFT, TOP_LEFT, Canvas
from puzzlehall_widgets.drawing.shapes import columns, inset
from puzzlehall_widgets.look.fonts import BOLD, STRONG

DESK_EM = 13
CARD_WIDTH, CARD_HEIGHT, ROW_HEIGHT, STRIP_HEIGHT = 11.0, 8.0, 1.55, 1.5  # ems
HIDDEN = "?"


class Figures(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._strip_em: int | None = None
        self.figures: list[Figure] = []
        self.setAccessibleName("Answers")
        controller.changed.connect(self._refresh)
        controller.tallied.connect(self._refresh)
        self._refresh()

    def set_em(self, em: int) -> None:
        self._strip_em = em
        self._refresh()

    def _refresh(self) -> None:
        self.figures = self._controller.exhibit.figures(self._controller.run)
        if self._strip_em:
            self.figures = [it for it in self.figures if not it.measure.minor]
        spoken = (f"{it.measure.label}: {_exact(it)} {_estimate(it)}" for it in self.figures)
        self.setAccessibleDescription(". ".join(spoken))
        self._fit()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _as_cards(self) -> bool:
        return self.width() >= len(self.figures) * CARD_WIDTH * DESK_EM

    def _fit(self) -> None:
        ems = CARD_HEIGHT if self._as_cards() else ROW_HEIGHT * (len(self.figures) + 1) + 0.8
        if self._strip_em:
            ems = STRIP_HEIGHT * len(self.figures) + 0.1
        height = round(ems * (self._strip_em or DESK_EM))
        if height != self.maximumHeight():
            self.setFixedHeight(height)

    def paintEvent(self, event: QPaintEvent) -> None:
        noun = self._controller.exhibit.view.puzzle.game_noun
        with QPainter(self) as painter:
            rect = inset(QRectF(self.rect()), 0.5)
            canvas = Canvas(rect, self._strip_em or DESK_EM, painter, self._controller.theme)
            if self._strip_em:
                _strip(canvas, self.figures, noun)
            elif self._as_cards():
                rooms = columns(rect, len(self.figures), 0.7 * canvas.em)
                for figure, room in zip(self.figures, rooms, strict=True):
                    _card(canvas.within(room), figure, noun)
            else:
                _table(canvas, self.figures, noun)


def _exact(figure: Figure) -> str:
    return figure.answer.show_in_full(figure.measure.unit) if figure.answer else HIDDEN


def _kind(figure: Figure) -> str:
    """What sort of number the large one is."""
    answer = figure.answer
    if answer is None:
        return ""
    explained = answer.kind == "exact" and answer.value is not None and answer.note
    return answer.note if explained else answer.kind


def _estimate(figure: Figure) -> str:
    found = figure.estimate
    return found.show(figure.measure.unit) if found and found.value is not None else ""


def _games(figure: Figure) -> int:
    return figure.estimate.games if figure.estimate else 0


def _large(canvas: Canvas, figure: Figure, foot: QPointF, size: float, room: float) -> QRectF:
    """The exact value, as large as fits, and after it what kind of number it is."""
    text, kind = _exact(figure), _kind(figure)
    if canvas.measure(kind).width() + canvas.measure(text, 1, BOLD).width() + canvas.em / 2 > room:
        kind = ""
    spare = room - canvas.measure(kind).width() - canvas.em / 2
    size = min(size, 0.97 * spare / canvas.measure(text, 1, BOLD).width())
    tone = Tone.INK if figure.answer else Tone.MUTED
    box = canvas.text(text, foot, BOTTOM_LEFT, tone, size=size, weight=BOLD)
    lift = 0.29 * (canvas.pixels(size) - canvas.em)
    after = QPointF(box.right() + canvas.em / 2, foot.y() - lift)
    return canvas.text(kind, after, BOTTOM_LEFT, Tone.MUTED)


def _card(canvas: Canvas, figure: Figure, noun: str) -> None:
    em, theme = canvas.em, canvas.theme
    canvas.box(canvas.rect, theme.card, theme.rule, canvas.hairline, radius=0.7)
    room = inset(canvas.rect, 0.75 * em)
    canvas.text(figure.measure.label, room.topLeft(), TOP_LEFT, figure.measure.tone, weight=STRONG)
    _large(canvas, figure, room.topLeft() + QPointF(0, 3.9 * em), 2, room.width())
    lines = f"{_estimate(figure)}\n{counted(_games(figure), noun)}, 95%"
    if _estimate(figure):
        if canvas.measure(lines).width() > room.width() + 0.5 * em:
            value, _, interval = _estimate(figure).partition(" (")
            lines = f"{value} in {_games(figure):,}\n({interval}"
        canvas.text(lines, room.bottomLeft(), BOTTOM_LEFT, Tone.MUTED)


def _strip(canvas: Canvas, figures: list[Figure], noun: str) -> None:
    """A line each: the name, the exact value once revealed, and as much of the estimate as fits."""
    rect, em = canvas.rect, canvas.em
    indent = max(canvas.measure(it.measure.label, 1, STRONG).width() for it in figures) + 0.6 * em
    for number, figure in enumerate(figures):
        foot = rect.topLeft() + QPointF(0, (number + 1) * STRIP_HEIGHT * em)
        name = foot - QPointF(0, 0.06 * em)
        canvas.text(figure.measure.label, name, BOTTOM_LEFT, figure.measure.tone, weight=STRONG)
        estimate, after = _estimate(figure), name + QPointF(indent, 0)
        if figure.answer or not estimate:
            box = _large(canvas, figure, foot + QPointF(indent, 0), 1.2, rect.width() - indent)
            after.setX(box.right() + 0.8 * em)
        for text in f"{estimate} in {counted(_games(figure), noun)}", estimate:
            if estimate and after.x() + canvas.measure(text).width() <= rect.right():
                canvas.text(text, after, BOTTOM_LEFT, Tone.MUTED if figure.answer else Tone.INK)
                break


def _table(canvas: Canvas, figures: list[Figure], noun: str) -> None:
    em, theme, rect = canvas.em, canvas.theme, canvas.rect
    canvas.box(rect, theme.card, theme.rule, canvas.hairline, radius=0.7)
    counts = {_games(figure) for figure in figures if _estimate(figure)}
    shared = len(counts) == 1
    heading = f"{counted(max(counts), noun)}, 95%" if shared else "simulated, 95%"
    kinds = {it.answer.kind: None for it in figures if it.answer}
    rows = [("", " or ".join(sorted(kinds, key=len)) or "exact", heading)] + [
        (
            it.measure.label,
            _exact(it),
            _estimate(it) + ("" if shared or not _estimate(it) else f" in {_games(it):,}"),
        )
        for it in figures
    ]
    x = rect.left() + 0.75 * em
    for place, cells in enumerate(zip(*rows, strict=True)):
        for number, text in enumerate(cells):
            tone = figures[number - 1].measure.tone if place == 0 else Tone.INK
            middle = QPointF(x, rect.top() + (0.4 + (number + 0.5) * ROW_HEIGHT) * em)
            if number and place < 2:
                canvas.text(text, middle, LEFT, tone, weight=STRONG)
            else:
                canvas.text(text, middle, LEFT, Tone.MUTED)
        x += max(canvas.measure(text, 1, STRONG).width() for text in cells) + em
