"""What the app does on macOS, with stand-ins for Qt's Cocoa platform and for AppKit."""

import gc
import signal
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QFileOpenEvent, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QMenuBar, QWidget

from puzzlehall import mac
from puzzlehall.screens import fill
from puzzlehall.window.launch import launch
from puzzlehall.window.main_window import MainWindow
from puzzlehall_models.lectures.place import Place
from support import click, finish_tasks, key, press

SAMPLES = Path(__file__).parents[1] / "samples"
SYSTEMS_FULL_SCREEN = 1 << 10 | 4 | 1


def native(keys):
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


@pytest.fixture
def bars(qapp, monkeypatch):
    """Makes this a Mac. Returns each presentation option that AppKit has been given."""
    options = [mac.BARS_SHOWN]

    def application(selector, *numbers):
        options.extend(numbers)
        return options[-1]

    monkeypatch.setattr(QGuiApplication, "platformName", lambda: "cocoa")
    monkeypatch.setattr(QMenuBar, "isNativeMenuBar", lambda bar: True)
    monkeypatch.setattr(mac, "_ask_the_application", application)
    return options


@pytest.fixture
def lecture(bars, open_window, qtbot):
    window = open_window()
    window.take_file(SAMPLES / "lecture-1.toml")
    finish_tasks(qtbot, window)
    press(window, "Ctrl+Alt+P")
    qtbot.waitUntil(window.workspace.show.audience.isActiveWindow)
    return window, window.workspace.show


def test_present_and_export_stand_outside_the_native_menu_bar(bars, open_window, qtbot):
    window = open_window()
    window.go_to("monty")
    window.menuBar().hide()
    qtbot.wait(10)
    assert window.export_button.isVisible() and window.present_button.isVisible()
    assert window.present_button.mapTo(window, QPoint()).x() > 0.8 * window.width()
    assert window.present_button.text().endswith(native("Ctrl+Alt+P"))
    click(window.present_button)
    assert window.solo.screen.isVisible()
    window.solo.end()


def test_a_lecture_covers_the_screen_without_taking_a_space(lecture, bars):
    window, show = lecture
    audience = show.audience
    assert audience.geometry() == audience.screen().geometry() and not audience.isFullScreen()
    assert audience.windowFlags() & Qt.WindowType.FramelessWindowHint
    assert bars[-1] == mac.BARS_HIDDEN
    assert all(it.findChild(QMenuBar).isHidden() for it in (audience, show.console))
    key("Esc")
    assert window.isVisible() and bars[-1] == mac.BARS_SHOWN


def test_the_bars_return_only_with_the_last_window(bars, qtbot):
    first, second = QWidget(), QWidget()
    for window in first, second:
        qtbot.addWidget(window)
        fill(window, window.screen())
    first.hide()
    assert bars[-1] == mac.BARS_HIDDEN
    second.close()
    assert bars[-1] == mac.BARS_SHOWN


def test_the_systems_own_full_screen_is_left_alone(bars, qtbot):
    bars.append(SYSTEMS_FULL_SCREEN)
    qtbot.addWidget(window := QWidget())
    fill(window, window.screen())
    window.close()
    assert bars[-1] == SYSTEMS_FULL_SCREEN


def test_no_menu_needs_a_function_key_and_a_clicker_still_presents(bars, open_window):
    actions = [it for it in open_window().findChildren(QAction) if it.shortcuts()]
    first = {action.shortcut().toString() for action in actions}
    every = [keys.toString() for action in actions for keys in action.shortcuts()]
    assert not first & {"F5", "F6", "F11"} and "Ctrl+F5" not in every
    assert "F5" in every and len(every) == len(set(every))


def test_a_lectures_keys_need_no_fn_and_are_listed_so(lecture):
    _, show = lecture
    key("End", "Ctrl+Up")
    assert show.presenter.talk.place == Place()
    key("?")
    listed = {label.text() for label in show.audience.findChildren(QLabel)}
    assert show.audience.findChild(QDialog).height() < 720
    assert native("Ctrl+Backspace") in listed and native("Ctrl+Del") not in listed
    assert native("Ctrl+Backspace") in show.console.wipe.toolTip()


def test_a_file_does_not_break_into_a_lecture(lecture):
    window, show = lecture
    window.take_file(SAMPLES / "lecture-2.toml")
    assert window.workspace.show is show
    assert window.workspace.document.path.name == "lecture-1.toml"


def test_a_file_open_event_opens_the_file(qapp, monkeypatch):
    """In place of the event loop, which would end the other tests' too."""
    titles = []

    def run():
        (window,) = (
            it for it in qapp.topLevelWidgets() if isinstance(it, MainWindow) and it.isVisible()
        )
        QApplication.sendEvent(qapp, QFileOpenEvent(str(SAMPLES / "origin-1.png")))
        titles.extend(dock.windowTitle() for dock in window.desk.docks)
        window.closed.disconnect()
        window.close()
        window.deleteLater()

    monkeypatch.setattr(qapp, "exec", run)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    launch(qapp, None)
    assert len(titles) == 1
    assert gc.isenabled()
