"""From an application to a running window."""

import signal

from PySide6.QtWidgets import QApplication

from puzzlehall.window.main_window import MainWindow
from puzzlehall.window.session import SessionFile
from puzzlehall_models.views.view import View


def launch(app: QApplication, view: View | None) -> None:
    # Python cannot see Ctrl+C while Qt waits for events, so let the system end the app.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = MainWindow(SessionFile.standard())
    if view:
        window.desk.open(view)
    window.show()
    app.exec()
    window.desk.release()
