"""The words on a chart: titles, the key, and the names of curves in the margin."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPen, QTransform

from puzzlehall_models.charts.data import Chart, Role, Series, Shape
from puzzlehall_models.roles import Tone
from puzzlehall_widgets.charts.clean import paint_axis_lines, paint_print_note, paint_shade_scale
from puzzlehall_widgets.charts.geometry import (
    LABEL_REACH,
    Geometry,
    Layer,
    end_labelled,
    games_note,
)
from puzzlehall_widgets.charts.graphing import SYMBOLS
from puzzlehall_widgets.charts.labels import label_marks
from puzzlehall_widgets.charts.legend import SAMPLE_WIDTH, Legend, label_weight
from puzzlehall_widgets.charts.marks import BAND_OPACITY, BEAD, bead_of, dashes_of, line_width
from puzzlehall_widgets.drawing.canvas import (
    BOTTOM,
    BOTTOM_RIGHT,
    CENTRE,
    LEFT,
    TOP,
    TOP_LEFT,
    Canvas,
)
from puzzlehall_widgets.drawing.shapes import at
from puzzlehall_widgets.drawing.timeline import clamp
from puzzlehall_widgets.look.fonts import LINE_HEIGHT

Entries = list[tuple[str, Series | None]]  # each with the series that its swatch shows


def letter(canvas: Canvas, geometry: Geometry, layer: Layer) -> None:
    moving = any(line.role == Role.ESTIMATE for line in end_labelled(geometry.chart))
    if (Layer.LIVE if moving else Layer.STILL) in layer:
        if geometry.legend:
            _legend(canvas, geometry, geometry.legend)
        else:
            _end_labels(canvas, geometry)
    if Layer.LIVE in layer:
        (paint_print_note if geometry.chart.clean else _key)(canvas, geometry)
    if Layer.STILL in layer:
        _still_words(canvas, geometry)


def _still_words(canvas: Canvas, geometry: Geometry) -> None:
    chart, box, rect = geometry.chart, geometry.box, canvas.rect
    _captions(canvas, geometry)
    _handles(canvas, geometry)
    _cell_values(canvas, geometry)
    label_marks(canvas, geometry)
    if chart.clean:
        paint_axis_lines(canvas, geometry)
        paint_shade_scale(canvas, geometry)
    if chart.hint:
        spot = at(box, 0.5, 0.36)
        width = 0.9 * box.width()
        paper = canvas.theme.paper
        canvas.text(chart.hint, spot, CENTRE, Tone.MUTED, width=width, backing=paper, inside=rect)


def _captions(canvas: Canvas, geometry: Geometry) -> None:
    box, rect = geometry.box, canvas.rect
    geometry.title.paint(canvas, rect.topLeft(), TOP_LEFT)
    half = geometry.x_caption.extent.width() / 2
    middle = clamp(box.center().x(), rect.left() + half, rect.right() - half)
    foot = QPointF(middle, box.bottom() + (LINE_HEIGHT + 0.45) * canvas.em)
    geometry.x_caption.paint(canvas, foot, TOP, geometry.scale_tone)
    if geometry.y_is_upright:
        with canvas.moved(QPointF(geometry.y_caption_right, box.center().y()), degrees=-90):
            geometry.y_caption.paint(canvas, QPointF(), BOTTOM)
    else:
        geometry.y_caption.paint(canvas, geometry.head.topLeft(), TOP_LEFT)


def spread(
    wanted: Sequence[float], heights: Sequence[float], top: float, end: float
) -> list[float]:
    """Tops for boxes in order, as near their wanted tops as they can be without touching."""
    offsets = np.cumsum([0, *heights])
    # With the boxes above it taken out, each top need only be no higher than the one before.
    groups: list[list[float]] = []
    for slack in np.asarray(wanted) - offsets[:-1]:
        groups.append([slack])
        while len(groups) > 1 and np.mean(groups[-2]) > np.mean(groups[-1]):
            groups[-2:] = [groups[-2] + groups[-1]]
    pooled = [np.mean(group) for group in groups for _ in group]
    return list(np.maximum(np.minimum(pooled, end - offsets[-1]), top) + offsets[:-1])


def _key(canvas: Canvas, geometry: Geometry) -> None:
    chart, room, em = geometry.chart, geometry.key_room, canvas.em

    def width(entries: Entries) -> float:
        return sum(canvas.measure(text).width() + 2.4 * em for text, _ in entries) - 0.8 * em

    entries = next((it for it in _wordings(chart) if width(it) <= room.width()), [])
    x = room.right() - width(entries) if geometry.key_beside_title else room.left()
    y = room.center().y()
    for text, series in entries:
        tones = {it.tone for it in chart.series if series and it.role == series.role}
        tone = tones.pop() if series and len(tones) == 1 else Tone.MUTED
        _swatch(canvas, QRectF(x, y - 0.4 * em, 1.2 * em, 0.8 * em), series, tone)
        x = canvas.text(text, QPointF(x + 1.6 * em, y), LEFT, Tone.MUTED).right() + 0.8 * em


def _wordings(chart: Chart) -> Iterator[Entries]:
    """The key in full, and then ever shorter. The number of games goes last."""
    entries: Entries = []
    if any(mark.role == Role.EXACT for mark in chart.marks):
        entries.append(("exact", None))
    entries += [("bounds", it) for it in chart.series if it.role == Role.BOUND][:1]
    played = [series for series in chart.series if series.games is not None and len(series.x)]
    if games := games_note(chart):
        yield [*entries, (f"{games}, 95% band", played[0])]
        entries.append((f"{games}, 95%", played[0]))
    yield from (entries[first:] for first in range(len(entries)))
    if played:
        yield [(games, played[0])]


def _swatch(canvas: Canvas, rect: QRectF, series: Series | None, tone: Tone) -> None:
    if series is None:
        canvas.line([at(rect, 0.1, 0.5), at(rect, 0.9, 0.5)], tone, 1.8)
    elif series.role == Role.BOUND:
        canvas.box(rect, canvas.theme.veil(tone, BAND_OPACITY))
        canvas.line([at(rect, 0.05, 1), at(rect, 0.95, 1)], tone, 1.8)
    elif series.shape == Shape.LINE:
        canvas.box(rect, canvas.theme.veil(tone, BAND_OPACITY))
        for across in 0.25, 0.75:
            canvas.disc(at(rect, across, 0.5), BEAD * canvas.em / 2, tone)
    else:
        canvas.line([at(rect, 0.5, -0.15), at(rect, 0.5, 1.15)], tone, 1.1)
        corners = (0.5, 0.15), (0.68, 0.5), (0.5, 0.85), (0.32, 0.5)
        canvas.shape([at(rect, *corner) for corner in corners], canvas.theme.paper, tone)


def _handles(canvas: Canvas, geometry: Geometry) -> None:
    """A grip on the marker of a parameter, where it meets the top of the plot."""
    marker, em = geometry.chart.x.marker, canvas.em
    if marker is not None:
        x, y = geometry.point(marker, 0).x(), geometry.box.top()
        if geometry.box.left() <= x <= geometry.box.right():
            corners = (-0.35, -0.35), (0.35, -0.35), (0, 0.2)
            grip = [QPointF(x + across * em, y + down * em) for across, down in corners]
            canvas.shape(grip, Tone.MUTED, Tone.MUTED)


def _legend(canvas: Canvas, geometry: Geometry, legend: Legend) -> None:
    for entry, start in legend.entries:
        if entry.line:
            _sample(canvas, geometry, entry.line, start)
        words = start + QPointF(SAMPLE_WIDTH * canvas.em * bool(entry.line), 0)
        canvas.text(entry.words, words, LEFT, entry.tone, weight=entry.weight)


def _end_labels(canvas: Canvas, geometry: Geometry) -> None:
    box, width = geometry.box, geometry.label_width
    ends, levels = [], {}
    for line in end_labelled(geometry.chart):
        xs, ys = geometry.plotted(line.x, line.y)
        seen = np.flatnonzero((xs <= box.right()) & np.isfinite(ys))
        if len(seen):
            ends.append((min(max(ys[seen[-1]], box.top()), box.bottom()), line))
            levels[id(line)] = ys[seen].mean()
    # Curves that end together are named in the order in which they lie.
    ends.sort(key=lambda end: (round(end[0] / 2), levels[id(end[1])]))
    _keep_family_in_order(ends)
    height = geometry.label_height
    # A heading rides on the highest exact line's label, or has a row of its own above the plot.
    heading = geometry.chart.heading
    top, bottom = box.top() - LABEL_REACH[0] * canvas.em, box.bottom() + LABEL_REACH[1] * canvas.em
    if geometry.heading_above:
        corner = QPointF(canvas.rect.right() - 0.2 * canvas.em, box.top() - 0.3 * canvas.em)
        canvas.text(heading, corner, BOTTOM_RIGHT, Tone.MUTED)
        heading = ""
    while (
        len(ends) > 1
        and height(heading) + sum(height(it.label) for _, it in ends) > bottom - top + 0.01
    ):
        ends.remove(max(ends, key=lambda end: (end[1].faint, end[0])))
    headed = next((line for _, line in ends if geometry.chart.is_headed(line)), None)
    above = [height(heading) if line is headed else 0 for _, line in ends]
    heights = [extra + height(line.label) for extra, (_, line) in zip(above, ends, strict=True)]
    wanted = [
        y - (tall + extra) / 2 for (y, _), tall, extra in zip(ends, heights, above, strict=True)
    ]
    tops = spread(wanted, heights, top, bottom)
    x = box.right() + 0.3 * canvas.em
    for (_, line), y, extra, tall in zip(ends, tops, above, heights, strict=True):
        if extra:
            canvas.text(heading, QPointF(x, y + extra / 2), LEFT, Tone.MUTED, width=width)
        middle = QPointF(x, y + (tall + extra) / 2)
        if geometry.sample_width:
            _sample(canvas, geometry, line, middle)
        start = middle + QPointF(geometry.sample_width, 0)
        canvas.text(line.label, start, LEFT, line.tone, weight=label_weight(line), width=width)


def _keep_family_in_order(ends: list[tuple[float, Series]]) -> None:
    """If its curves end in the order of their values, they are named so, however near they end."""
    places = [place for place, (_, line) in enumerate(ends) if line.member is not None]
    family = sorted((ends[place] for place in places), key=lambda end: end[1].member or 0)
    for order in family[::-1], family:
        if np.all(np.diff([y for y, _ in order]) > -0.5):
            for place, end in zip(places, order, strict=True):
                ends[place] = end
            return


def _sample(canvas: Canvas, geometry: Geometry, line: Series, start: QPointF) -> None:
    """A piece of the line, by which its label is matched to it without colours."""
    end = start + QPointF((SAMPLE_WIDTH - 0.3) * canvas.em, 0)
    pen = QPen(canvas.theme.color(line.tone), line_width(line) * canvas.stroke)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    if dashes := dashes_of(line, geometry):
        pen.setDashPattern(list(dashes))
    canvas.painter.setPen(pen)
    canvas.painter.drawLine(start, end)
    if line.role.is_simulated:
        bead, size = bead_of(line, geometry)
        outline = QTransform.fromScale(size * canvas.em, size * canvas.em).map(SYMBOLS[bead])
        canvas.shape(outline.translated((start + end) / 2), line.tone)


def _cell_values(canvas: Canvas, geometry: Geometry) -> None:
    for table in geometry.maps:
        xs, ys = geometry.plotted(table.x, table.y)
        if not table.written or np.any(-np.diff(ys) < canvas.em):
            continue
        room = np.diff(xs).min(initial=np.inf) - 0.15 * canvas.em
        # Narrow cells lose digits before they lose their numbers.
        for digits in 3, 2, 1:
            show = table.show if table.names else partial(table.unit.show, digits=digits)
            texts = {cell: show(value) for cell, value in np.ndenumerate(table.values)}
            if max(canvas.measure(text).width() for text in texts.values()) < room:
                for (column, row), text in texts.items():
                    if geometry.box.contains(centre := QPointF(float(xs[column]), float(ys[row]))):
                        canvas.text(text, centre)
                break
