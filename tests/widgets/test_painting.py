"""What is painted, in what type, and how seldom."""

from dataclasses import replace
from functools import partial

import pytest
from PySide6.QtCore import QEvent, QObject, QPointF, QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from puzzlehall_models.puzzles.monty import Monty
from puzzlehall_models.puzzles.smuggler import Smuggler
from puzzlehall_models.puzzles.truel import Truel
from puzzlehall_models.roles import Reveal
from puzzlehall_models.simulation.run import Run
from puzzlehall_models.views.exhibit import Exhibit
from puzzlehall_models.views.view import ViewState
from puzzlehall_widgets.charts.plot import print_chart
from puzzlehall_widgets.drawing.answers import paint_cards, paint_strip
from puzzlehall_widgets.drawing.canvas import Canvas
from puzzlehall_widgets.drawing.layers import Layers
from puzzlehall_widgets.look.theme import LIGHT
from support import texts_drawn


class EventLog(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.kinds = set()
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        self.kinds.add(event.type())
        return False


def test_a_search_that_advances_paints_nothing_ahead_of_the_frame(open_panel):
    panel = open_panel(Smuggler())
    bar, controller = panel.search_bar, panel.controller
    now = controller.now
    for share in 0.1, 0.9:
        QApplication.processEvents()
        log = EventLog(bar.bar)
        controller.now = replace(now, search=replace(now.search, busy=True, share=share))
        bar.refresh()
        assert QEvent.Type.Paint not in log.kinds
        assert bar.bar.value() == round(share * bar.bar.maximum())
    QApplication.processEvents()
    assert QEvent.Type.Paint in log.kinds


def test_a_slider_move_leaves_the_rows_of_icons_as_they_are_laid_out(open_panel):
    panel = open_panel(Smuggler())
    QApplication.processEvents()
    logs = EventLog(panel.transport), EventLog(panel.plots)
    slider = panel.controls.parameters["speed"].slider
    slider.setValue(slider.value() + 1)
    QApplication.processEvents()
    assert not any(QEvent.Type.LayoutRequest in log.kinds for log in logs)


@pytest.mark.parametrize("width", [440, 560, 900])
def test_the_cards_have_one_size_of_type_and_each_says_it_is_exact(width, qapp):
    figures = Exhibit(ViewState(Truel(), reveal=Reveal.ANSWER)).answer_rows(Run(Truel()).grown(300))
    texts = texts_drawn(partial(paint_cards, answers=figures, noun="truel"), width, 104, 13)
    assert len({it.pixels for it in texts if "/" in it.text}) == 1
    assert [it.text for it in texts].count("exact") == 3


@pytest.mark.parametrize(("width", "fractions"), [(460, 0), (800, 3)])
def test_the_lines_on_a_projector_look_alike_and_say_they_are_exact(width, fractions, qapp):
    figures = Exhibit(ViewState(Truel(), reveal=Reveal.ANSWER)).answer_rows(Run(Truel()))
    texts = texts_drawn(partial(paint_strip, answers=figures, noun="truel"), width, 130, 26)
    assert len({it.pixels for it in texts if "%" in it.text}) == 1
    assert [it.text for it in texts].count("exact") == 3
    assert sum("/" in it.text for it in texts) == fractions


def test_right_to_left_text_ends_on_the_left(qapp):
    def draw(canvas):
        canvas.text("שלום!", QPointF(100, 50))

    texts = texts_drawn(draw, 200, 100, 20)
    assert min(texts, key=lambda text: text.box.left()).text.strip() == "!"


def test_a_moving_layer_is_kept_for_one_frame_only(qapp):
    layers, image, drawn = Layers(), QImage(200, 50, QImage.Format.Format_RGB32), []
    for left in 0, 0, 1, 2, 0:
        layers.begin_frame()
        with QPainter(image) as painter:
            canvas = Canvas(QRectF(left, 0, 50, 50), 12, painter, LIGHT, layers)
            canvas.layer("ball", None, lambda inner: drawn.append(inner.rect.left()))
    assert drawn == [0, 1, 2, 0]


def test_printing_a_chart_leaves_no_widget_behind(qapp):
    chart, before = Monty().charts()["doors"], len(qapp.allWidgets())
    assert texts_drawn(partial(print_chart, chart=chart), 600, 400, 14)
    assert len(qapp.allWidgets()) == before
