"""Giving a lecture, by the keys of a clicker."""

import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from puzzlehall.window.exception_hook import ExceptionHook
from puzzlehall_models.lectures.content import Page
from puzzlehall_models.lectures.lecture import Lecture
from puzzlehall_models.lectures.place import Place
from puzzlehall_models.lectures.script import Script
from puzzlehall_models.lectures.slide import slide_at
from puzzlehall_models.lectures.step import new_step
from puzzlehall_models.roles import Reveal
from puzzlehall_models.session import actions
from puzzlehall_models.views.exhibit import Exhibit
from puzzlehall_resources import SHIPPED_LECTURES
from puzzlehall_widgets.drawing.canvas import Frame
from puzzlehall_widgets.lectures import still
from puzzlehall_widgets.lectures.slide import lay_out
from puzzlehall_widgets.look.fonts import room_em
from puzzlehall_widgets.look.theme import LIGHT
from support import OF_LESSONS, faults, go_to, key, load_lecture, press, texts_on, words


def rest(show, qtbot):
    """Skip to the end of what is moving, as a second click does."""
    talk = show.presenter.talk
    if talk.moving:
        key("PgDown")
    controller = show.presenter.controller
    controller.do(actions.skip_to_end)
    qtbot.waitUntil(
        lambda: controller.now.ready and not (controller.now.running or controller.now.search.busy),
        timeout=60_000,
    )
    for _ in range(4):  # each layout within another settles a turn later
        QApplication.processEvents()


def coarse(widget):
    """Qt smooths very large letters differently from one time to the next, so pixels are merged."""
    image = widget.grab().toImage()
    pixels = Image.frombytes("RGBA", image.size().toTuple(), bytes(image.constBits()))
    return np.asarray(pixels.reduce(8), int)


def check_slide(show):
    talk, audience = show.presenter.talk, show.audience
    texts, view = texts_on(audience), show.presenter.controller.view
    said = " ".join(it.text.strip() for it in texts)
    assert min(it.pixels for it in texts) >= audience.height() / 30 - 0.01
    assert faults(texts, audience.width(), audience.height()) == [], talk.place
    assert talk.step.notes[:60] not in said and show.console.notes.text() == talk.step.notes
    if isinstance(talk.step.content, Page):
        return said
    assert view.puzzle.verdict() in show.console.answer.text()
    if view.reveal < Reveal.ANSWER:
        assert view.puzzle.verdict() not in said and "exact" not in said.split()
        assert talk.slide.poll is None or talk.slide.poll.correct is None
        pictures = audience.slide_view.findChildren(QWidget)
        assert not [it for it in pictures if it.isVisible() and it.toolTip()]
    return said


@pytest.mark.two_screens
@pytest.mark.parametrize("name", OF_LESSONS)
def test_a_shipped_lecture_forwards_and_backwards(name, present, qtbot):
    _, show = present(SHIPPED_LECTURES[name])
    QGuiApplication.styleHints().setCursorFlashTime(0)
    talk, pictures = show.presenter.talk, {}
    laptop, wall = QGuiApplication.screens()
    assert (show.console.geometry(), show.audience.geometry()) == (
        laptop.geometry(),
        wall.geometry(),
    )
    while talk.place not in pictures:
        pictures[talk.place] = coarse(show.audience), check_slide(show)
        key("PgDown")
        rest(show, qtbot)
    assert {place.step for place in pictures} == set(range(len(talk.script.lecture.steps)))
    for place, (picture, said) in reversed(pictures.items()):
        assert talk.place == place
        assert words(show.audience) == said
        assert np.abs(coarse(show.audience) - picture).max() < 24, place
        key("PgUp")
        rest(show, qtbot)


@pytest.mark.two_screens
def test_swapping_mirroring_and_a_pulled_cable_keep_the_place(present, sample, qtbot, monkeypatch):
    _, show = present(sample)
    laptop, wall = QGuiApplication.screens()
    key("Right", "X")
    assert (show.audience.geometry(), show.console.geometry()) == (
        laptop.geometry(),
        wall.geometry(),
    )
    with monkeypatch.context() as patch:
        patch.setattr(wall, "geometry", lambda: QRect(0, 0, 1024, 768))
        wall.geometryChanged.emit(wall.geometry())
        qtbot.wait(20)
        assert show.audience.isVisible() and not show.console.isVisible()
    with monkeypatch.context() as patch:
        patch.setattr(QGuiApplication, "screens", lambda: [laptop])
        QApplication.instance().screenRemoved.emit(wall)
        qtbot.wait(20)
        assert show.audience.geometry() == laptop.geometry() and not show.console.isVisible()
    QApplication.instance().screenAdded.emit(wall)
    qtbot.waitUntil(show.console.isVisible)
    assert show.presenter.talk.place == Place(1)


@pytest.mark.parametrize(
    ("wall", "tests"), [("1024x768@1", "not strategy"), ("1920x1080@2", "strategy or not shipped")]
)
def test_on_two_screens(wall, tests):
    """Qt reads its screens once, so those tests run in a process of their own."""
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-x",
        "-m",
        "two_screens",
        "-k",
        tests,
        __file__,
    ]
    done = subprocess.run(command, env=os.environ | {"WALL": wall}, capture_output=True, text=True)
    assert done.returncode == 0 and " passed" in done.stdout, done.stdout[-4000:]


def test_one_screen_shows_no_notes_and_keeps_the_place(present, sample, qtbot):
    window, show = present(sample)
    assert show.audience.isFullScreen() and not (show.console.isVisible() or window.isVisible())
    assert "Stay <b>or</b> switch?" in words(show.audience)
    key("Space", "Right", "F5", "Esc")
    assert window.isVisible() and window.workspace.show is None
    qtbot.waitUntil(window.isActiveWindow)
    press(window, "F5")
    assert window.workspace.show.presenter.talk.place == Place(1, 1)


@pytest.mark.parametrize("name", ["B", "."])
def test_blanking(name, present, sample):
    _, show = present(sample)
    key(name)
    assert show.audience.grab().toImage().pixelColor(QPoint(60, 60)).name() == "#000000"
    key("PgDown")
    assert not show.presenter.talk.blank and show.presenter.talk.place == Place()


def test_the_clicker_works_wherever_the_focus_is(present, sample):
    _, show = present(sample, rehearsal=True)
    talk = show.presenter.talk
    go_to(show, Place(1))
    controls = [
        it for it in show.console.findChildren(QWidget) if it.isVisible() and it.focusPolicy()
    ]
    assert len(controls) > 20
    for control in controls:
        for name in "PgUp", "Up", "Left":
            go_to(show, Place(1))
            control.setFocus()
            key(name)
            typing = name == "Left" and isinstance(QApplication.focusWidget(), QLineEdit)
            assert talk.place == (Place(1) if typing else Place(0)), control


def test_a_what_if_from_the_floor_and_back(present, sample, qtbot):
    _, show = present(sample, rehearsal=True)
    talk, before = show.presenter.talk, words(show.audience)
    slider = show.console.controls.controls.parameters["doors"].slider
    slider.setFocus()
    key("Shift+Up", "R")
    assert talk.off_script and "One of 4 curtains" in words(show.audience)
    assert "Stay <b>" not in words(show.audience), "the title was written for three curtains"
    key("Backspace")
    assert not talk.off_script and words(show.audience) == before


@pytest.mark.parametrize("rehearsal", [False, True])
def test_votes_are_typed_corrected_saved_and_shown_with_the_answer(
    rehearsal, present, sample, qtbot
):
    sample.write_text(sample.read_text().replace("votes = [[120, 45], [71, 93]]\n", ""))
    window, show = present(sample, rehearsal)
    for typed in "many", "30", "10", None, "5", "35":
        if typed in ("many", None):
            key("V")
        if typed:
            QTest.keyClicks(QApplication.focusWidget(), typed)
            key("Return")
    assert not show.presenter.talk.off_script, "the last Enter must not start the game"
    assert load_lecture(sample).steps[0].poll.votes == ((30, 10), (5, 35))
    assert "# no answer yet" in sample.read_text() and not window.workspace.document.modified
    key("End", "Home")
    go_to(show, Place(2))
    assert "25% → 88%" in words(show.audience) and "66.7%" in words(show.audience)


def test_a_long_title_wraps(present, tmp_path):
    title = "W" * 90 + " and more" * 12
    (tmp_path / "x.toml").write_text(f'format = 1\n[[step]]\npuzzle = "monty"\ntitle = "{title}"')
    audience = present(tmp_path / "x.toml")[1].audience
    assert faults(texts_on(audience), audience.width(), audience.height()) == []
    assert title.replace(" ", "") in words(audience).replace(" ", "")


def test_an_unexpected_error_reaches_the_log_and_the_speaker_only(present, sample, tmp_path):
    window, show = present(sample, rehearsal=True)
    hook = ExceptionHook(tmp_path / "errors.log", window.report)
    for _ in range(3):
        hook(ZeroDivisionError, ZeroDivisionError("oops"), None)
    QApplication.processEvents()
    assert (tmp_path / "errors.log").read_text().count("oops") == 1
    assert "went wrong" in words(show.console) and "went wrong" not in words(show.audience)
    key("PgDown")
    assert show.presenter.talk.place == Place(1)


@pytest.mark.skipif(not shutil.which("dbus-monitor"), reason="needs D-Bus")
def test_the_screen_saver_is_asked_to_wait(present, sample, monkeypatch, qtbot, tmp_path):
    address, log = f"unix:path={tmp_path}/bus", tmp_path / "log"
    bus = subprocess.Popen(["dbus-daemon", "--session", "--nofork", f"--address={address}"])
    qtbot.waitUntil((tmp_path / "bus").exists)
    with bus, log.open("w") as file:
        try:
            with subprocess.Popen(["dbus-monitor", "--address", address], stdout=file) as monitor:
                try:
                    qtbot.waitUntil(lambda: "NameLost" in log.read_text())
                    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", address)
                    present(sample)
                    qtbot.waitUntil(lambda: "member=Inhibit" in log.read_text())
                    key("Esc")
                    qtbot.waitUntil(lambda: log.read_text().count("NameLost") == 2)
                finally:
                    monitor.kill()
        finally:
            bus.kill()


@pytest.mark.parametrize("rehearsal", [False, True])
def test_while_the_room_guesses_letters_are_guesses(rehearsal, present, tmp_path, qtbot):
    step = '[[step]]\npuzzle = "hangman"\nseat = "guess"\nset = { words = "colours" }\n'
    (tmp_path / "x.toml").write_text(f"format = 1\n{step}")
    _, show = present(tmp_path / "x.toml", rehearsal)
    talk = show.presenter.talk
    key("PgDown")
    rest(show, qtbot)
    for letter in "bx":
        QTest.keyClick(QApplication.focusWidget(), letter)
        show.presenter.controller.do(actions.skip_to_end)
    assert list(show.presenter.controller.view.replies.values()) == ["b", "x"] and not talk.blank
    key("Left", "Right")
    assert talk.place == Place(0, 1) and len(show.presenter.controller.view.replies) == 2
    QTest.keyClick(QApplication.focusWidget(), ".")
    assert talk.blank


def test_what_is_half_typed_does_not_reach_the_next_puzzle(present):
    _, show = present(SHIPPED_LECTURES["chance"], rehearsal=True)
    box = show.console.controls.controls.parameters["doors"].box
    box.setFocus()
    QTest.keyClicks(box, "0")
    go_to(show, Place(1))
    assert (
        show.presenter.controller.view.puzzle.id == "twopoint"
        and not show.presenter.talk.off_script
    )


@pytest.mark.parametrize("puzzle_id, name", [("squash", "american_to"), ("monty", "doors")])
def test_what_is_half_typed_does_not_reach_a_page(puzzle_id, name, present, tmp_path, qtbot):
    steps = f'[[step]]\npuzzle = "{puzzle_id}"\nseed = 2\nset = {{ {name} = 5 }}\n'
    (tmp_path / "x.toml").write_text(f'format = 2\n{steps}[[step]]\ntext = "The end"\n')
    _, show = present(tmp_path / "x.toml")
    show.audience.toggle_sliders()
    box = show.audience.controls.controls.parameters[name].box
    box.setFocus()
    qtbot.waitUntil(box.hasFocus)
    box.selectAll()
    QTest.keyClicks(box, "7")
    go_to(show, Place(1))
    assert show.presenter.controller.view.puzzle.at_default("doors")


def test_the_shores_key_stands_apart_from_the_drop_point(present, tmp_path, qtbot):
    (tmp_path / "x.toml").write_text('format = 2\n[[step]]\npuzzle = "shore"\nshow = "answer"\n')
    _, show = present(tmp_path / "x.toml", rehearsal=True)
    show.audience.resize(1920, 1080)
    qtbot.waitUntil(lambda: show.presenter.controller.now.ready, timeout=60_000)
    show.presenter.controller.do(actions.skip_to_end)
    boxes = {text.text: text.box for text in texts_on(show.audience)}
    legend = boxes.get("chance of capture") or boxes["caught"]
    assert legend.left() - boxes["drop point"].right() > 2.5 * room_em(1080)


def test_the_room_sees_its_question_as_soon_as_it_is_asked(kind, present, tmp_path, qtbot):
    step = f'[[step]]\npuzzle = "{kind.id}"\nseat = "{next(iter(kind.audience))}"\n'
    (tmp_path / "x.toml").write_text(f"format = 1\n{step}")
    _, show = present(tmp_path / "x.toml")
    key("PgDown")
    assert show.audience.replies.isVisible()
    rest(show, qtbot)
    assert show.presenter.controller.exhibit.prompt.text in words(show.audience)
    key("PgUp")
    qtbot.waitUntil(lambda: show.audience.slide_view.size() == show.audience.size())


def test_the_next_picture_is_there_while_a_game_plays(present, sample, qtbot):
    _, show = present(sample, rehearsal=True)
    key("PgDown")
    qtbot.waitUntil(lambda: len(show.console.next._drawn) == 2)
    key("PgDown")
    assert show.presenter.talk.moving and not show.console.next.pixmap.isNull()


def test_the_next_picture_is_the_present_slide_while_that_is_covered(present, sample, qtbot):
    _, show = present(sample, rehearsal=True)
    preview = show.console.next
    key("B")
    assert show.console.coming.text() == "Next click: light the screen"
    qtbot.waitUntil(lambda: preview.pixmap is preview._drawn.get(show.presenter.talk.place))


def test_each_step_keeps_its_own_game_through_a_vote(present, tmp_path, qtbot):
    step = '[[step]]\npuzzle = "monty"\nseat = "contestant"\nreveal = false\noptions = ["a", "b"]\n'
    (tmp_path / "x.toml").write_text(f"format = 1\n{step}{step}")
    _, show = present(tmp_path / "x.toml")
    go_to(show, Place(0, 1))
    key("2")
    go_to(show, Place(1, 1))
    assert show.presenter.controller.view.replies == {}
    go_to(show, Place(0, 1))
    show.presenter.do(lambda talk: talk.count_hands(0, 0, 12))
    go_to(show, Place(1, 1))
    go_to(show, Place(0, 1))
    assert show.presenter.controller.view.replies == {"pick": 1}


def test_an_empty_chart_tells_the_room_nothing_to_press(present, tmp_path):
    (tmp_path / "x.toml").write_text('format = 1\n[[step]]\npuzzle = "truel"\nshow = "map"')
    _, show = present(tmp_path / "x.toml")
    assert "What will this show?" in words(show.audience)


def test_a_click_that_waits_for_a_search_is_not_pictured_as_another(qapp, monkeypatch):
    step = new_step({"puzzle": "hats", "set": {"strategy": "behind", "philosophers": 77}})
    script, slides = Script(Lecture(steps=(step,))), []
    monkeypatch.setattr(still, "paint_still", lambda canvas, slide, *_: slides.append(slide))
    for place in script.places(0):
        still.slide_thumbnail(script, place, QSize(160, 90), LIGHT)
    assert ["search" in it.headline for it in slides] == [False, True, True]


def test_escape_puts_the_sliders_away_before_it_ends_the_lecture(present, sample):
    window, show = present(sample)
    key("S", "Esc")
    assert window.workspace.show is show and show.audience.sliders.isHidden()


def test_the_picture_of_a_run_has_its_games(qapp, monkeypatch):
    script, runs = Script(Lecture(steps=(new_step({"puzzle": "monty", "show": "running"}),))), []
    monkeypatch.setattr(still, "paint_still", lambda *arguments: runs.append(arguments[-1]))
    still.slide_thumbnail(script, Place(0, 1), QSize(160, 90), LIGHT)
    assert runs[0].count == 1000


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_why_keeps_the_line_of_settings(kind, size, qapp):
    script = Script(Lecture(steps=(new_step({"puzzle": kind.id, "show": "why"}),)))
    exhibit = Exhibit(script.cue(Place()).view)
    frame = Frame(QRectF(0, 0, *size), room_em(size[1]))
    assert lay_out(frame, slide_at(script, Place(), exhibit), exhibit).setup


@pytest.mark.parametrize("size", [(1024, 768), (1366, 768), (1920, 1080)])
def test_a_pinned_curve_has_its_whole_label(size, present, tmp_path, qtbot):
    step = 'puzzle = "pingpong"\nshow = ["answer", "switch"]\npinned = { q = "52%" }'
    (tmp_path / "x.toml").write_text(f"format = 1\n[[step]]\n{step}")
    _, show = present(tmp_path / "x.toml", rehearsal=True)
    show.audience.resize(*size)
    for place in show.presenter.talk.script.places(0):
        go_to(show, place)
        rest(show, qtbot)
        chart = show.audience.slide_view.chart
        assert "52%, pinned" in words(chart)
        assert faults(texts_on(chart), chart.width(), chart.height()) == []
