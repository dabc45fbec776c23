"""From an application to a running window."""

from __future__ import annotations

import signal
import sys
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from puzzlehall.application import Application
from puzzlehall.export.figure import Figure
from puzzlehall.window.exception_hook import ExceptionHook
from puzzlehall.window.main_window import MainWindow
from puzzlehall.window.settings import SettingsFile
from puzzlehall_models.puzzle import Puzzle
from puzzlehall_models.views.view import ViewState
from puzzlehall_models.warm_up import loading_for_good
from puzzlehall_resources import ICON

if TYPE_CHECKING:
    from puzzlehall.lectures.lecture_files import LectureFile
    from puzzlehall.phones.address import Address

    # A puzzle stands for its lesson. Paths are files that have not been read yet.
    Opening = ViewState | Figure | LectureFile | type[Puzzle] | list[Path] | None


class Manner(Enum):
    DESK = auto()
    PRESENT = auto()
    REHEARSE = auto()


def launch(
    app: QApplication, opening: Opening, manner: Manner = Manner.DESK, phones: Address | None = None
) -> None:
    # Python cannot see Ctrl+C while Qt waits for events, so let the system end the app.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    app.setWindowIcon(QIcon(str(ICON)))
    with loading_for_good():
        window = _main_window(app, phones)
        begin(window, opening, manner)
    app.exec()
    window.desk.release()


def _main_window(app: QApplication, phones: Address | None) -> MainWindow:
    settings = SettingsFile.standard()
    window = MainWindow(settings)
    sys.excepthook = ExceptionHook(settings.path.with_name("errors.log"), window.report)
    # During a lecture the main window is hidden, and the others come and go.
    app.setQuitOnLastWindowClosed(False)
    window.closed.connect(lambda: app.exit())
    if phones:
        window.workspace.classroom.phones_at = phones
        window.workspace.classroom.listening.connect(lambda link: print(link, flush=True))
    if isinstance(app, Application):
        app.file_opened.connect(window.take_file)
    return window


def begin(window: MainWindow, opening: Opening, manner: Manner = Manner.DESK) -> None:
    if isinstance(opening, ViewState):
        window.desk.open(opening)
    elif isinstance(opening, Figure):
        QTimer.singleShot(0, window, partial(window.exporter.reopen, opening))
    elif isinstance(opening, type):
        window.visit(opening.id, learn=True)
    elif isinstance(opening, list):
        QTimer.singleShot(0, window, partial(window.opener.receive, opening))
    elif opening:
        window.workspace.start(opening)
    if manner == Manner.DESK:
        window.show()
        if opening and not isinstance(opening, ViewState | Figure | type | list):
            window.workspace.list_faults()
        if any(window.recovery.glob("*.json")):
            window.workspace.offer_recovery()
    else:
        rehearsal = manner == Manner.REHEARSE
        window.workspace.offer_recovery(lambda: window.workspace.present(rehearsal), only_this=True)
        window.is_up.set()
