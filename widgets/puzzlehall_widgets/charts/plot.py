"""A chart drawn by pyqtgraph, on the screen or for a file."""

from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from puzzlehall_models.charts.data import Chart
from puzzlehall_widgets.charts.geometry import TICK_GAP, Geometry, Layer
from puzzlehall_widgets.charts.graphing import pg
from puzzlehall_widgets.charts.lettering import letter
from puzzlehall_widgets.charts.marks import Marks
from puzzlehall_widgets.drawing.canvas import Canvas, Frame
from puzzlehall_widgets.drawing.vector_device import VectorPaintDevice
from puzzlehall_widgets.look.fonts import font
from puzzlehall_widgets.look.theme import Theme


class _Axis(pg.AxisItem):
    """An axis that is told its ticks, and may write anywhere in the chart."""

    room = QRectF()
    _state: object = None

    def boundingRect(self) -> QRectF:
        # The stock bounds make pyqtgraph drop the labels at either end.
        return QRectF(self.mapRectFromParent(self.room))

    def arrange(
        self, place: QRectF, ticks: dict[float, str], geometry: Geometry, theme: Theme
    ) -> None:
        frame = geometry.frame
        state = place, ticks, frame, theme, geometry.scale_tone
        if state == self._state:
            return
        self.prepareGeometryChange()
        self._state, self.room = state, frame.rect
        gap = round(geometry.tick_gap if self.orientation == "left" else TICK_GAP * frame.em) - 3
        self.setStyle(tickFont=font(frame.em), tickTextOffset=gap, tickAlpha=255, tickLength=0)
        self.setPen(QPen(Qt.PenStyle.NoPen))
        self.setTickPen(pg.mkPen(theme.rule, width=max(1, frame.stroke / 2.5)))
        self.setTextPen(theme.color(geometry.scale_tone))
        self.setTicks([list(ticks.items())])
        self.setMinimumSize(place.size())
        self.setMaximumSize(place.size())
        self.setGeometry(place)

    # pyqtgraph has no public way to stop the next two, so pyproject.toml bounds its version.

    def _adjustSize(self) -> None:
        """The chart's geometry decides the size, not the text."""

    def _updateMaxTextSize(self, size: Any) -> None:
        """Likewise."""


class Plot(pg.GraphicsView):
    """Draws one layer of a chart, or for paper, both."""

    def __init__(self, layer: Layer) -> None:
        super().__init__(background=None)
        self._layer = layer
        self.setAcceptDrops(False)  # a file dropped here is for the window
        self._view_box = pg.ViewBox(enableMenu=False, enableMouse=False, defaultPadding=0)
        self._view_box.disableAutoRange()
        self._view_box.setZValue(1)
        self.addItem(self._view_box)
        self._axes = [_Axis("bottom"), _Axis("left")] if Layer.STILL in layer else []
        for axis in self._axes:
            self.addItem(axis)
            axis.linkToView(self._view_box)
            axis.setGrid(255 if axis.orientation == "left" else False)
        self._marks = Marks(self._view_box, layer)

    def plot(self, geometry: Geometry, theme: Theme, pixel_ratio: float = 1) -> None:
        box, (across, up), frame = geometry.box, geometry.ranges, geometry.frame
        if self._view_box.geometry() != box or self._view_box.viewRange() != [[*across], [*up]]:
            self._view_box.setGeometry(box)
            self._view_box.setRange(xRange=across, yRange=up, padding=0)
        below = QRectF(box.left(), box.bottom(), box.width(), 2 * frame.em), geometry.x_ticks
        beside = QRectF(0, box.top(), box.left(), box.height()), geometry.y_ticks
        for axis, (place, ticks) in zip(self._axes, (below, beside), strict=False):
            axis.arrange(place, ticks, geometry, theme)
        self._view_box.show()
        self._marks.draw(geometry, theme, pixel_ratio)

    def hide_marks(self) -> None:
        self._view_box.hide()

    def render_marks(self, painter: QPainter, rect: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.scene().prepareForPaint()
        self.scene().render(painter, rect, rect)

    def release(self) -> None:
        """Plots that are left to the garbage collector break the plots that come after them."""
        for axis in self._axes:
            axis.unlinkFromView()
        self.close()
        self.deleteLater()


def print_chart(canvas: Canvas, chart: Chart, within: QRectF | None = None) -> None:
    """Draw a chart into a file's painter, with true line widths and real text.

    Its plot keeps `within` a rectangle, which is measured from the corner of the canvas.
    """
    room = canvas.rect.translated(-canvas.rect.topLeft())
    geometry = Geometry(chart, Frame(room, canvas.em), canvas.theme.colorless, within)
    plot = Plot(Layer.BOTH)
    try:
        plot.plot(geometry, canvas.theme)
        with canvas.moved(canvas.rect.topLeft()):
            device = VectorPaintDevice(canvas.painter, room.toAlignedRect().size())
            with QPainter(device) as painter:
                plot.render_marks(painter, room)
            letter(canvas.within(room), geometry, Layer.BOTH)
    finally:
        plot.release()
        # An export runs no event loop, which is what would delete it.
        QCoreApplication.sendPostedEvents(plot, QEvent.Type.DeferredDelete)
