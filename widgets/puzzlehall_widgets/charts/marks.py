"""A chart's marks as pyqtgraph items.

Exact values are solid lines, discs and bars. Simulated ones are beads in a band, or hollow
diamonds with whiskers. Bounds are a solid line in a plain band. Guides are thin and dashed.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsPathItem

from puzzlehall_models.charts.data import Heatmap, Role, Series, Shape, Span
from puzzlehall_models.games.luck import Floats
from puzzlehall_widgets.charts.geometry import Geometry, Layer
from puzzlehall_widgets.charts.graphing import pg
from puzzlehall_widgets.look.theme import Theme

BAND_OPACITY = 0.2
MAP_STRENGTH = 0.62  # a map stays pale enough to be written on
REGION_STRENGTH = 0.4  # named regions are written on at their full colour
BEAD, ARM = 0.36, 1.1  # ems
# Without colours, each named curve has dashes of its own, in widths of its line, and its own beads.
DASHES = (
    *((), (7, 2.5), (1, 2), (5, 2, 1, 2), (2.5, 2), (4, 1.5, 1, 1.5, 1, 1.5), (1, 1.2, 1, 4)),
    *((13, 2), (3, 5), (8, 1.5, 3, 1.5), (1, 4.5), (3, 1, 3, 4.5)),
)
BEADS = "o", "s", "t1", "t", "+", "star", "x", "p", "t2", "t3", "h", "d"


def pattern_of(series: Series, geometry: Geometry) -> int:
    """Its place in DASHES and BEADS."""
    return geometry.dashes.get(series.label, 0) % len(DASHES)


def line_width(series: Series) -> float:
    return 1.8 if not (series.faint or series.role.is_simulated or series.role == Role.GUIDE) else 1


def dashes_of(series: Series, geometry: Geometry) -> Sequence[float]:
    if series.role == Role.GUIDE:
        return 4, 3
    return [length / line_width(series) for length in DASHES[pattern_of(series, geometry)]]


def bead_of(series: Series, geometry: Geometry) -> tuple[str, float]:
    """pyqtgraph's name for its shape, and its size in ems. A shape needs more room than a dot."""
    return BEADS[pattern_of(series, geometry)], BEAD * (1.35 if geometry.sample_width else 1)


def shade_colors(heatmap: Heatmap, theme: Theme) -> list[QColor]:
    strength = REGION_STRENGTH if heatmap.names else MAP_STRENGTH
    return [theme.tint(tone or theme.paper, strength) for _, tone in heatmap.shades]


class Marks:
    """Keeps its items from one frame to the next, because making them costs more than a frame."""

    def __init__(self, view_box: Any, layer: Layer) -> None:
        self._view_box, self._layer = view_box, layer
        self._on_paper = layer == Layer.BOTH
        self._items: dict[type, list[Any]] = defaultdict(list)
        self._taken: dict[type, int] = defaultdict(int)

    def draw(self, geometry: Geometry, theme: Theme, pixel_ratio: float) -> None:
        self._geometry, self._theme, self._ratio = geometry, theme, pixel_ratio
        self._taken.clear()
        shapes = {Shape.LINE: self._line, Shape.POINTS: self._points, Shape.BARS: self._bars}
        for mark in (it for it in geometry.chart.marks if Layer.of(it) in self._layer):
            if isinstance(mark, Heatmap):
                self._heatmap(mark)
            elif isinstance(mark, Series) and len(mark.x):
                shapes[mark.shape](mark)
        if Layer.STILL in self._layer:
            self._markers()
        for kind, items in self._items.items():
            for item in items[self._taken[kind] :]:
                item.hide()

    def _take(self, kind: type, depth: float, **needs: Any) -> Any:
        items = self._items[kind]
        if self._taken[kind] == len(items):
            items.append(kind(**needs))
            self._view_box.addItem(items[-1], ignoreBounds=True)
        item = items[self._taken[kind]]
        self._taken[kind] += 1
        if item.zValue() != depth:
            item.setZValue(depth)
        item.show()
        if self._on_paper and hasattr(item, "setExportMode"):
            item.setExportMode(True, {"antialias": True})
        return item

    def _pen(self, color: QColor, strokes: float, dashes: Sequence[float] = ()) -> QPen:
        return _pixel_pen(color, strokes * self._geometry.frame.stroke * self._ratio, dashes)

    def _curve(
        self, x: Floats, y: Floats, pen: QPen, depth: float, connect: str = "finite"
    ) -> None:
        curve = self._take(pg.PlotCurveItem, depth)
        # Segments are several times faster, but cannot carry dashes and would litter a file.
        solid = pen.style() == Qt.PenStyle.SolidLine
        segmented = solid and not self._on_paper
        if segmented:
            pen.setCapStyle(Qt.PenCapStyle.SquareCap)  # much faster again than round ends
        curve.setSegmentedLineMode("on" if segmented else "off")
        curve.setData(x, y, pen=pen, connect=connect, antialias=True)

    def _symbols(
        self,
        x: Floats,
        y: Floats,
        depth: float,
        ems: float,
        symbol: str,
        edge: QColor | None,
        fill: QColor,
    ) -> None:
        frame = self._geometry.frame
        # pyqtgraph scales the outlines of symbols by the pixel ratio itself.
        pen, brush = _symbol_inks(edge.rgba() if edge else None, frame.stroke, fill.rgba())
        self._take(pg.ScatterPlotItem, depth).setData(
            x, y, symbol=symbol, size=ems * frame.em, pen=pen, brush=brush, antialias=True
        )

    def _area(self, outline: QPainterPath, color: QColor, depth: float) -> None:
        area = self._take(QGraphicsPathItem, depth)
        area.setPath(outline)
        area.setPen(QPen(Qt.PenStyle.NoPen))
        area.setBrush(color)

    def _placed(self, series: Series) -> tuple[Floats, Floats]:
        return self._geometry.x.place(series.x), self._geometry.y.place(series.y)

    def _line(self, series: Series) -> None:
        (x, y), color = self._placed(series), self._theme.color(series.tone)
        pen = self._pen(color, line_width(series), dashes_of(series, self._geometry))
        if series.role == Role.GUIDE:
            self._curve(x, y, pen, 2)
        elif not series.role.is_simulated:
            self._band(series, x)
            self._curve(x, y, pen, 3 if series.faint else 4)
        else:
            self._band(series, x)
            self._curve(x, y, pen, 5)
            # Beads that touched would read as a thick line.
            bead, size = bead_of(series, self._geometry)
            spacing = 1.9 * size * self._geometry.frame.em
            slots = self._geometry.pixels(x, y)[0] // spacing
            kept = np.append(np.diff(slots) != 0, True)
            self._symbols(x[kept], y[kept], 6, size, symbol=bead, edge=None, fill=color)

    def _band(self, series: Series, x: Floats) -> None:
        if series.low is None or series.high is None:
            return
        outline = QPainterPath()
        known = np.flatnonzero(np.isfinite(series.high))
        for part in np.split(known, np.flatnonzero(np.diff(known) > 1) + 1):
            edge = self._geometry.y.place(np.r_[series.low[part], series.high[part][::-1]])
            outline.addPath(pg.arrayToQPath(np.r_[x[part], x[part][::-1]], edge))
        self._area(outline, self._theme.veil(series.tone, BAND_OPACITY), 1)

    def _points(self, series: Series) -> None:
        x, y = self._placed(series)
        color, paper = self._theme.color(series.tone), self._theme.paper
        if series.low is not None and series.high is not None:
            ends = np.column_stack([series.low, series.high]).ravel()
            whiskers = np.repeat(x, 2), self._geometry.y.place(ends)
            if self._geometry.chart.in_rows:
                whiskers = self._geometry.x.place(ends), np.repeat(y, 2)
            self._curve(*whiskers, self._pen(color, 1.3), 6, connect="pairs")
        if not series.role.is_simulated:
            self._symbols(x, y, 7, 0.85, symbol="o", edge=paper, fill=color)
            return
        size = min(0.75, max(0.4, self._geometry.box.width() / len(x) / self._geometry.frame.em))
        self._symbols(x, y, 8, size, symbol="d", edge=color, fill=paper)

    def _bars(self, series: Series) -> None:
        x, y, half = self._geometry.x, self._geometry.y, series.width / 2
        base = np.zeros(len(series.x))
        edges = x.place(series.x - half), x.place(series.x + half), base, y.place(series.y)
        if self._geometry.chart.in_rows:
            edges = base, x.place(series.x), y.place(series.y - half), y.place(series.y + half)
        self._take(pg.BarGraphItem, 1, x=[], height=[], width=0).setOpts(
            x=None,
            width=None,
            height=None,
            **dict(zip(("x0", "x1", "y0", "y1"), edges, strict=True)),
            pen=QPen(Qt.PenStyle.NoPen),
            brush=self._theme.tint(series.tone, 0.25 if series.faint else 0.55),
        )

    def _heatmap(self, heatmap: Heatmap) -> None:
        stops, colors = [stop for stop, _ in heatmap.shades], shade_colors(heatmap, self._theme)
        if heatmap.outlines:
            for corners, color in zip(heatmap.outlines, colors, strict=True):
                self._region(corners, color)
            return
        channels = np.array([(color.red(), color.green(), color.blue()) for color in colors]).T
        pixels = np.stack([np.interp(heatmap.values, stops, it) for it in channels], axis=-1)
        left, right = self._geometry.x.place(_outer_edges(heatmap.x))
        bottom, top = self._geometry.y.place(_outer_edges(heatmap.y))
        image = self._take(pg.ImageItem, 0, axisOrder="col-major")
        image.setImage(pixels.astype(np.uint8), autoLevels=False)
        image.setRect(QRectF(left, bottom, right - left, top - bottom))
        if heatmap.names:
            self._borders(heatmap.values, (left, right), (bottom, top))

    def _region(self, corners: Floats, color: QColor) -> None:
        x, y = self._geometry.x.place(corners[:, 0]), self._geometry.y.place(corners[:, 1])
        self._area(pg.arrayToQPath(x, y), color, 0)
        self._curve(np.r_[x, x[0]], np.r_[y, y[0]], self._pen(self._theme.paper, 1), 1)

    def _borders(self, regions: Floats, across: Span, up: Span) -> None:
        """Lines between named regions, so that they stay apart without their colours."""
        xs, ys = np.linspace(*across, regions.shape[0] + 1), np.linspace(*up, regions.shape[1] + 1)
        column, row = np.nonzero(np.diff(regions, axis=0))
        upright = [xs[column + 1], ys[row], xs[column + 1], ys[row + 1]]
        column, row = np.nonzero(np.diff(regions, axis=1))
        level = [xs[column], ys[row + 1], xs[column + 1], ys[row + 1]]
        x, y = np.hstack([upright, level]).T.reshape(-1, 2).T
        if len(x):
            self._curve(x, y, self._pen(self._theme.paper, 1), 1, connect="pairs")

    def _markers(self) -> None:
        geometry, pen = self._geometry, self._pen(self._theme.veil(self._theme.muted, 0.55), 0.7)
        across, up = geometry.chart.x.marker, geometry.chart.y.marker
        x_ends = y_ends = np.array([0.0, 1.0])
        if across is not None and up is not None:
            # A small cross. Lines across a whole map would strike out its words.
            arms, box = np.array([-ARM, ARM]) * geometry.frame.em, geometry.box
            x_ends = geometry.x.place(across) + arms * np.ptp(geometry.x.zoom) / box.width()
            y_ends = geometry.y.place(up) + arms * np.ptp(geometry.y.zoom) / box.height()
        if across is not None:
            self._curve(geometry.x.place([across] * 2), y_ends, pen, 2)
        if up is not None:
            self._curve(x_ends, geometry.y.place([up] * 2), pen, 2)


def _pixel_pen(color: QColor, width: float, dashes: Sequence[float] = ()) -> QPen:
    pen = QPen(color, width)
    pen.setCosmetic(True)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap if dashes else Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if dashes:
        pen.setDashPattern(list(dashes))
    return pen


@lru_cache(maxsize=128)
def _symbol_inks(edge: int | None, width: float, fill: int) -> tuple[QPen, QBrush]:
    """pyqtgraph keeps the picture of a symbol only for the very same pen and brush."""
    pen = QPen(Qt.PenStyle.NoPen) if edge is None else _pixel_pen(QColor.fromRgba(edge), width)
    return pen, QBrush(QColor.fromRgba(fill))


def _outer_edges(centres: Floats) -> list[float]:
    half = (centres[1] - centres[0]) / 2 if len(centres) > 1 else 0.5
    return [centres[0] - half, centres[-1] + half]
