"""The panel, driven by real clicks and keys."""

from fractions import Fraction

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from puzzlehall_models import estimate
from puzzlehall_models.catalogue import catalogue
from puzzlehall_models.charts.data import NO_ZOOM
from puzzlehall_models.puzzles.monty import Monty
from puzzlehall_models.puzzles.pingpong import PingPong
from puzzlehall_models.puzzles.shore import Shore
from puzzlehall_models.puzzles.smuggler import Smuggler
from puzzlehall_models.puzzles.smuggler.rules import Searched
from puzzlehall_models.puzzles.truel import Truel
from puzzlehall_models.roles import Reveal
from puzzlehall_models.session import actions
from puzzlehall_models.views.view import ViewState
from puzzlehall_widgets.drawing.shapes import at
from support import click, drag, finish, texts_on, type_into


def settle(qtbot, controller):
    qtbot.waitUntil(lambda: not controller.now.running, timeout=60_000)


def words_on(widget):
    return " ".join(it.text for it in texts_on(widget))


def wheel(widget):
    centre = QPointF(widget.rect().center())
    keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(
        widget, QWheelEvent(centre, centre, QPoint(), QPoint(0, 120), *keys, False)
    )


def choose(button, text):
    button.menu().aboutToShow.emit()
    next(action for action in button.menu().actions() if text in action.text()).trigger()


def test_the_window_counts_the_same_games_as_python(open_panel, qtbot):
    panel = open_panel(Monty())
    type_into(panel.controls.start.seed, "42")
    click(panel.run_bar.hundred)
    click(panel.run_bar.million)
    settle(qtbot, panel.controller)
    shown = {it.measure.name: it.estimate for it in panel.answer_rows.answer_rows}
    assert shown == estimate(Monty(), 1_000_100, seed=42)
    assert "1,000,100 games" in words_on(panel.plots)
    assert not panel.controller.frames.timer.isActive()


def test_keep_running_until_stopped(open_panel, qtbot):
    panel = open_panel(Smuggler())
    click(panel.run_bar.keep)
    qtbot.waitUntil(lambda: panel.controller.now.run.count > 5)
    assert panel.run_bar.keep.text() == "Stop"
    click(panel.run_bar.keep)
    stopped_at = panel.controller.now.run.count
    qtbot.wait(60)
    assert (
        panel.controller.view.count == panel.answer_rows.answer_rows[0].estimate.games == stopped_at
    )


def test_the_game_that_is_watched_is_counted_when_it_ends(open_panel, qtbot):
    panel = open_panel(Smuggler())
    controller = panel.controller
    click(panel.run_bar.one)
    assert controller.now.playing and controller.view.count == 0
    search = controller.exhibit.scenes[0].game.first(Searched)
    finish(controller)
    settle(qtbot, controller)
    hours = controller.now.run.estimates()["mean_capture"].value
    assert hours == pytest.approx(2.718281828459045 ** search.spiral.log_time(search.share))
    click(panel.run_bar.one)
    assert (controller.view.game, controller.view.count) == (1, 1)


def test_play_pause_step_and_scrub(open_panel, qtbot):
    panel = open_panel(Monty(), reveal=Reveal.PLAY, moment=0.0)
    controller, transport = panel.controller, panel.transport
    stops = controller.stages[0].timeline.stops
    choose(transport.speed, "8×")
    click(transport.forward)
    qtbot.waitUntil(lambda: not controller.now.playing)
    assert controller.now.time == stops[1]
    click(transport.play)
    qtbot.waitUntil(lambda: controller.now.time > stops[1])
    click(transport.play)
    assert not controller.frames.timer.isActive()
    QTest.keyClick(transport.scrubber, Qt.Key.Key_End)
    assert controller.now.time == controller.now.duration
    click(transport.back)
    assert controller.now.time == stops[-2]


def test_a_slider_drag_acts_at_once_and_is_one_step_of_undo(open_panel):
    panel = open_panel(PingPong(), reveal=Reveal.ANSWER)
    slider, history = panel.controls.parameters["q"].slider, panel.controller.history
    knob = QPoint(8 + round((slider.width() - 16) * 0.2), slider.height() // 2)
    drag(slider, knob, knob + QPoint(20, 0), knob + QPoint(500, 0))
    assert panel.controller.view.puzzle.q == 1 and history.count() == 1
    assert "100%" in panel.heading.setup.text()
    history.undo()
    assert panel.controls.parameters["q"].box.text() == "60%"
    history.redo()
    assert panel.controller.view.puzzle.q == 1


def test_a_bad_value_is_explained_beside_its_box_and_changes_nothing(open_panel):
    panel = open_panel(PingPong())
    field = panel.controls.parameters["q"]
    type_into(field.box, "170")
    assert field.error.isVisible() and "out of range" in field.error.text()
    assert (field.box.text(), panel.controller.view.puzzle) == ("170", PingPong())
    type_into(field.box, "2/3")
    assert panel.controller.view.puzzle.q == Fraction(2, 3) and not field.error.isVisible()


def test_controls_hide_when_they_do_not_matter(open_panel):
    fields = open_panel(Monty(doors=10, opened=8)).controls.parameters
    assert not fields["bias"].isVisible()
    click(fields["host"].chooser.buttons["biased"])
    assert fields["bias"].isVisible() and not fields["doors"].isVisible()


def test_the_wheel_leaves_an_unfocused_control_alone(open_panel):
    panel = open_panel(PingPong())
    panel.setFocus()
    slider = panel.controls.parameters["q"].slider
    for control in slider, panel.controls.parameters["rule"].chooser, panel.plots.tabs:
        wheel(control)
    assert panel.controller.view == ViewState(PingPong())
    slider.setFocus()
    wheel(slider)
    assert panel.controller.view.puzzle.q > Fraction(3, 5)


def test_erase_keeps_the_setting_and_reset_does_not(open_panel, qtbot):
    panel = open_panel(Monty(doors=5), count=500, reveal=Reveal.ANSWER)
    controller = panel.controller
    settle(qtbot, controller)
    before = controller.view
    click(panel.run_bar.erase)
    assert (controller.now.run.count, controller.view.puzzle) == (0, Monty(doors=5))
    click(panel.controls.start.reset)
    assert controller.view == ViewState(Monty())
    controller.history.setIndex(0)
    assert (controller.view, controller.now.run.count) == (before, 500)


def test_presets_that_tell_wait_for_the_reveal(open_panel):
    panel = open_panel(PingPong())
    with pytest.raises(StopIteration):
        choose(panel.controls.start.presets, "13")
    click(panel.reveal.buttons["ANSWER"])
    choose(panel.controls.start.presets, "13")
    assert panel.controller.view.puzzle.at == 13


def test_the_audience_plays_by_pointing_and_has_its_own_tally(open_panel):
    panel = open_panel(Monty())
    controller = panel.controller
    click(panel.controls.seat.chooser.buttons["contestant"])
    click(panel.stage, at(panel.stage.picture_frame().rect, 0.85, 0.4).toPoint())
    assert controller.view.replies == {"pick": 2}
    assert not panel.replies.buttons[1].isEnabled(), "the host has not opened a curtain yet"
    finish(controller)
    click(panel.replies.buttons[1])
    assert panel.replies.prompt.text() == ""
    finish(controller)
    assert panel.replies.prompt.text() in ("Switching won 0 of 1", "Switching won 1 of 1")
    assert controller.view.count == 0
    controller.history.undo()
    assert controller.now.decision.key == "final"


def test_same_luck_different_decision(open_panel):
    panel = open_panel(Monty())
    choose(panel.transport.what_if, "Same luck")
    finish(panel.controller)
    words = words_on(panel.stage)
    assert "You stayed, and won." in words and "You switched, and lost." in words
    click(panel.transport.one_game)
    assert len(panel.controller.stages) == 1


def test_dragging_the_switch_line_sets_the_rule(open_panel):
    panel = open_panel(PingPong(), reveal=Reveal.ANSWER)
    room = panel.stage.picture_frame().rect
    drag(
        panel.stage,
        at(room, 0.5, 0.5).toPoint(),
        at(room, 0.6, 0.4).toPoint(),
        at(room, 2, 0).toPoint(),
    )
    assert panel.controller.view.puzzle.at == 21 and panel.controller.history.count() == 1


def test_a_chart_reads_out_drags_zooms_and_resets(open_panel):
    panel = open_panel(PingPong(), reveal=Reveal.ANSWER)
    chart = panel.plots.pages.chart
    QTest.mouseMove(chart.viewport(), chart.places.point(13, 0.517).toPoint() + QPoint(0, 1))
    assert "good side wins 60%: 51.7%, exact" in words_on(chart)
    drag(chart.viewport(), *(chart.places.point(score, 0.9).toPoint() for score in (11, 12, 15)))
    assert panel.controller.view.puzzle.at == 15
    chart.setFocus()
    wheel(chart.viewport())
    assert chart.zoom != NO_ZOOM
    QTest.mouseDClick(chart.viewport(), Qt.MouseButton.LeftButton)
    assert chart.zoom == NO_ZOOM


def test_a_pinned_curve_stays_and_the_axis_can_be_logarithmic(open_panel):
    panel = open_panel(Smuggler(), reveal=Reveal.ANSWER)
    choose(panel.plots.more, "Pin")
    type_into(panel.controls.parameters["speed"].box, "2")
    chart = panel.plots.pages.chart
    assert [line.label for line in chart.places.chart.series] == ["pinned", "Caught"]
    choose(panel.plots.more, "logarithmic")
    assert chart.places.chart.x.log


def test_hiding_the_answer_takes_it_off_the_pixels_too(open_panel):
    panel = open_panel(PingPong())
    screen, chart = panel.screen(), panel.plots.pages.chart

    def pixels():
        QApplication.processEvents()
        QApplication.processEvents()
        corner = chart.mapTo(panel, QPoint())
        return screen.grabWindow(
            panel.winId(), *corner.toTuple(), *chart.size().toTuple()
        ).toImage()

    hidden = pixels()
    click(panel.reveal.buttons["ANSWER"])
    assert pixels() != hidden
    click(panel.reveal.buttons["QUESTION"])
    assert pixels() == hidden


def test_axes_hold_still_while_games_run(kind, open_panel, qtbot):
    panel = open_panel(kind(), reveal=Reveal.ANSWER, count=2)
    panel.controller.do(
        lambda session: session.searcher.stop()
    )  # its bar takes room from the chart
    QApplication.processEvents()
    settle(qtbot, panel.controller)
    before = panel.plots.pages.chart.places
    panel.controller.do(actions.run_games, 20_000)
    settle(qtbot, panel.controller)
    after = panel.plots.pages.chart.places
    assert (after.box, after.x_ticks, after.y_ticks) == (before.box, before.x_ticks, before.y_ticks)


def test_a_narrow_panel_turns_to_where_things_happen(open_panel):
    panel = open_panel(Monty(), (480, 690))
    assert panel.stage.isVisible() and not panel.plots.isVisible()
    panel.controller.do(actions.run_games, 100)
    assert panel.plots.isVisible() and not panel.stage.isVisible()
    click(panel.side.buttons["game"])
    assert panel.stage.isVisible()


@pytest.mark.parametrize("typed", ["0.5", "50%", "1/2"])
def test_a_number_is_typed_over_after_one_click(typed, open_panel):
    panel = open_panel(Truel())
    box = panel.controls.parameters["first"].box
    click(box)
    QTest.keyClicks(box, typed)
    QTest.keyClick(box, Qt.Key.Key_Return)
    assert panel.controller.view.puzzle.first == Fraction(1, 2)


def test_undo_leaves_a_pin_alone_and_redo_brings_back_a_whole_run(open_panel):
    controller = open_panel(Monty(), reveal=Reveal.ANSWER).controller
    controller.do(actions.set_parameters, {"doors": 5})
    controller.do(actions.toggle_pin)
    controller.history.undo()
    assert (controller.view.puzzle, controller.view.pinned) == (Monty(), Monty(doors=5))
    controller.do(actions.reset)
    controller.history.undo()
    assert controller.view.pinned == Monty(doors=5)
    controller.do(actions.run_games, 5000)
    controller.history.undo()
    controller.history.redo()
    assert controller.view.count == 5000


def test_a_click_on_a_groove_jumps_there_and_is_one_step_of_undo(open_panel):
    panel = open_panel(Truel())
    slider = panel.controls.parameters["first"].slider
    middle = slider.rect().center()
    drag(slider, middle + QPoint(slider.width() // 4, 0), middle + QPoint(slider.width(), 0))
    assert (panel.controller.view.puzzle.first, panel.controller.history.count()) == (1, 1)
    click(slider)
    assert abs(panel.controller.view.puzzle.first - Fraction(1, 2)) <= 0.02
    assert panel.controller.history.count() == 2 and not slider.isSliderDown()


@pytest.mark.parametrize(("games", "missed"), [(100, True), (20_000, False)])
def test_an_interval_that_misses_says_so(games, missed, open_panel, qtbot):
    panel = open_panel(PingPong(), reveal=Reveal.ANSWER, count=games)
    settle(qtbot, panel.controller)
    assert ("a miss" in words_on(panel.answer_rows)) == missed
    assert "in-20" not in words_on(panel.answer_rows)
    panel.controller.do(actions.set_reveal, Reveal.PLAY)
    assert "miss" not in words_on(panel.answer_rows)


def test_a_run_ends_a_comparison_so_that_it_can_be_seen(open_panel):
    panel = open_panel(Monty(), reveal=Reveal.PLAY, what_if="final")
    panel.controller.do(actions.run_games, 100)
    assert panel.answer_rows.isVisible()


def test_a_complaint_scrolls_into_sight(open_panel, qtbot):
    panel = open_panel(Truel(), size=(900, 480))
    field = panel.controls.parameters["third"]
    type_into(field.box, "many")
    qtbot.waitUntil(lambda: field.error.visibleRegion().boundingRect() == field.error.rect())


def test_a_long_prompt_goes_above_its_buttons(open_panel, qtbot):
    panel = open_panel(Shore(), size=(960, 700), reveal=Reveal.PLAY, seat="guard")
    prompt = panel.replies.prompt
    qtbot.waitUntil(lambda: prompt.width() > prompt.fontMetrics().horizontalAdvance(prompt.text()))
    assert prompt.geometry().bottom() < panel.replies.buttons[0].y()
    assert panel.replies.height() < 3 * panel.replies.buttons[0].height()


@pytest.mark.parametrize(
    ("typed", "percent"),
    [("90", 90), ("1,5", 1.5), ("1", 100), ("0.9", 90), ("1%", 1), ("3/4", 75)],
)
def test_a_box_that_shows_a_percentage_takes_a_plain_number(typed, percent, open_panel):
    panel = open_panel(PingPong())
    type_into(panel.controls.parameters["q"].box, typed)
    assert 100 * panel.controller.view.puzzle.q == percent


def test_why_has_its_picture_after_a_game_of_your_own(kind, open_panel, qtbot):
    controller = open_panel(kind(), reveal=Reveal.ANSWER).controller
    qtbot.waitUntil(lambda: controller.now.ready, timeout=30_000)
    controller.do(actions.take_seat, next(iter(kind.audience)))
    controller.do(actions.reply, next(iter(controller.now.decision.options)))
    own_game = controller.view.replies
    assert "only one case" in controller.exhibit.scenes[0].note
    controller.do(actions.set_reveal, Reveal.WHY)
    assert controller.exhibit.scenes[0].diagram is controller.view.puzzle.worked_proof[0].picture
    controller.do(actions.set_reveal, Reveal.ANSWER)
    assert controller.view.replies == own_game and controller.view.moment == 1


def test_charts_without_room_for_a_tab_wait_in_a_menu(open_panel, qtbot):
    panel = open_panel(catalogue()["dilemma"]())
    panel.resize(964, 690)
    tabs, names = panel.plots.tab_row, list(panel.controller.view.puzzle.chart_makers)
    qtbot.waitUntil(tabs.others.isVisible)
    tabs.others.menu().aboutToShow.emit()
    tabs.others.menu().actions()[-1].trigger()
    assert panel.controller.view.chart == names[-1]
    for index in len(names) - 1, len(names):
        assert tabs.bar.isTabVisible(index) and tabs.bar.tabRect(index).right() <= tabs.width()
