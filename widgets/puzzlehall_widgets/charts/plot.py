"""A chart drawn by pyqtgraph, on the screen or for a file."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPen, QResizeEvent

from puzzlehall_models.charts.data import Chart
from puzzlehall_widgets.charts.geometry import TICK_GAP, WHOLE, Geometry, Span
from puzzlehall_widgets.charts.lettering import letter
from puzzlehall_widgets.charts.marks import Marks
from puzzlehall_widgets.drawing.canvas import Canvas, Frame
from puzzlehall_widgets.drawing.faithful import FaithfulDevice
from puzzlehall_widgets.look.fonts import font
from puzzlehall_widgets.look.theme import Theme


class _Axis(pg.AxisItem):
    """An axis that is told its ticks, and may write anywhere in the chart."""

    room = QRectF()
    _state: object = None

    def boundingRect(self) -> QRectF:
        # The stock bounds make pyqtgraph drop the labels at either end.
        return QRectF(self.mapRectFromParent(self.room))

    def arrange(self, place: QRectF, ticks: dict[float, str], frame: Frame, theme: Theme) -> None:
        state = place, ticks, frame, theme
        if state == self._state:
            return
        self.prepareGeometryChange()
        self._state, self.room = state, frame.rect
        gap = round(TICK_GAP * frame.em) - 3
        self.setStyle(tickFont=font(frame.em), tickTextOffset=gap, tickAlpha=255, tickLength=0)
        self.setPen(QPen(Qt.PenStyle.NoPen))
        self.setTickPen(pg.mkPen(theme.rule, width=max(1, frame.stroke / 2.5)))
        self.setTextPen(theme.muted)
        self.setTicks([list(ticks.items())])
        self.setMinimumSize(place.size())
        self.setMaximumSize(place.size())
        self.setGeometry(place)

    def _adjustSize(self) -> None:
        """The chart's geometry decides the size, not the text."""

    def _updateMaxTextSize(self, size: Any) -> None:
        """Likewise."""


class Plot(pg.GraphicsView):
    def __init__(self, theme: Theme, on_paper: bool = False) -> None:
        self.layout_: Geometry | None = None
        self.zoom: tuple[Span, Span] = (WHOLE, WHOLE)
        super().__init__()
        self.theme, self._on_paper = theme, on_paper
        self.setAntialiasing(True)
        self._view_box = pg.ViewBox(enableMenu=False, enableMouse=False, defaultPadding=0)
        self._view_box.disableAutoRange()
        self._view_box.setZValue(1)
        self._axes = _Axis("bottom"), _Axis("left")
        for axis in self._axes:
            self.addItem(axis)
            axis.linkToView(self._view_box)
        self._axes[1].setGrid(255)
        self.addItem(self._view_box)
        self._marks = Marks(self._view_box)

    def plot(self, chart: Chart, em: int) -> None:
        room = QRectF(0, 0, self.width(), self.height()).adjusted(1, 0, -1, 0)
        geometry = self.layout_ = Geometry(chart, Frame(room, em), self.zoom)
        box, (across, up) = geometry.box, geometry.ranges
        if self.backgroundBrush().color() != self.theme.paper:
            self.setBackground(self.theme.paper)
        self._view_box.setGeometry(box)
        self._view_box.setRange(xRange=across, yRange=up, padding=0)
        below = QRectF(box.left(), box.bottom(), box.width(), 2 * em)
        beside = QRectF(0, box.top(), box.left(), box.height())
        self._axes[0].arrange(below, geometry.x_ticks, geometry.frame, self.theme)
        self._axes[1].arrange(beside, geometry.y_ticks, geometry.frame, self.theme)
        ratio = 1.0 if self._on_paper else self.devicePixelRatioF()
        self._marks.draw(geometry, self.theme, ratio, self._on_paper)
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self.layout_ and event:
            self.resized(self.layout_)

    def resized(self, before: Geometry) -> None:
        self.plot(before.chart, before.frame.em)

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        if self.layout_:
            frame = self.layout_.frame
            self.annotate(Canvas(frame.rect, frame.em, painter, self.theme), self.layout_)

    def annotate(self, canvas: Canvas, geometry: Geometry) -> None:
        letter(canvas, geometry)

    def release(self) -> None:
        """Plots that are left to the garbage collector break the plots that come after them."""
        self.layout_ = None
        for axis in self._axes:
            axis.unlinkFromView()
        self.close()
        self.deleteLater()


def print_chart(canvas: Canvas, chart: Chart) -> None:
    """Draw a chart into a file's painter, with true line widths and real text."""
    size = QSize(round(canvas.rect.width()), round(canvas.rect.height()))
    plot = Plot(canvas.theme, on_paper=True)
    try:
        plot.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        plot.resize(size)
        plot.show()
        plot.plot(chart, canvas.em)
        with canvas.moved(canvas.rect.topLeft()):
            device, whole = FaithfulDevice(canvas.painter, size), QRectF(plot.rect())
            with QPainter(device) as painter:
                plot.scene().prepareForPaint()
                plot.scene().render(painter, whole, whole)
            plot.drawForeground(canvas.painter, whole)
    finally:
        plot.release()
