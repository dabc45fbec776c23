"""The words on a chart stay with what they name, even on a projector."""

from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from puzzlehall_models.charts.data import Axis, Chart, Heatmap, Series, Shape, chance_axis
from puzzlehall_models.units import NUMBER
from puzzlehall_widgets.charts.geometry import WHOLE, Geometry
from puzzlehall_widgets.charts.plot import print_chart
from puzzlehall_widgets.drawing.canvas import Frame
from support import faults, texts_drawn

pytestmark = pytest.mark.usefixtures("qapp")
WIDTH, HEIGHT, EM = 448, 470, 26
NAMES = "cooperate", "defect", "tit for tat", "generous", "win-stay", "grim"
ROWS = Axis("Row", NUMBER, -0.5, 5.5, names=NAMES)


def drawn(chart):
    texts = texts_drawn(partial(print_chart, chart=chart), WIDTH, HEIGHT, EM)
    assert not faults(texts, WIDTH, HEIGHT)
    geometry = Geometry(chart, Frame(QRectF(0, 0, WIDTH, HEIGHT), EM), (WHOLE, WHOLE))
    return geometry, {it.text: it.box for it in texts}


@pytest.mark.parametrize("highest", [1, 0.9, 0.6])
def test_a_long_heading_leaves_labels_at_their_curves(highest):
    ends = {"upper": highest, "lower": highest - 0.15}
    lines = [Series(name, np.array([0, 1]), np.array([0, end])) for name, end in ends.items()]
    geometry, boxes = drawn(Chart(chance_axis("x"), chance_axis("y"), (*lines,), "good side wins"))
    for name, end in ends.items():
        assert abs(boxes[name].center().y() - geometry.point(1, end).y()) < 0.4 * EM
    heading = next(box for text, box in boxes.items() if text.endswith("wins"))
    assert heading.bottom() < boxes["upper"].top()


def test_narrow_columns_are_keyed_to_their_rows_and_keep_their_numbers():
    places = np.arange(6.0)
    shades = (0, None), (5, None)
    table = Heatmap(
        "", places, places, np.full((6, 6), 2.468), unit=NUMBER, shades=shades, written=True
    )
    _, boxes = drawn(Chart(ROWS, ROWS, (table,)))
    assert {*"abcdef", "cooperate a", "grim f", "2.5"} <= set(boxes)


def test_a_value_stays_on_its_named_row():
    texts = tuple(f"2.0{row}" for row in range(6))
    points = Series("", np.full(6, 2.0), np.arange(6.0), shape=Shape.POINTS, texts=texts)
    geometry, boxes = drawn(Chart(Axis("x", NUMBER, 0, 5), ROWS, (points,)))
    for row, text in enumerate(texts):
        assert abs(boxes[text].center().y() - geometry.point(2, row).y()) < 0.2 * EM
