"""A long export in a process of its own. Only the finished bytes come back, to be written here."""

import multiprocessing
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from time import monotonic

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from puzzlehall_models.errors import InputError
from puzzlehall_widgets.parts.basics import Button, column, label, row

Work = Callable[..., bytes]  # takes `report`, and can be pickled
BETWEEN_REPORTS, NOTCHES = 0.05, 1000


class JobDialog(QDialog):
    """Shows how far the work is, and ends it when closed. The window stays usable meanwhile."""

    made = Signal(object)  # the bytes
    refused = Signal(str)
    _heard = Signal(object)  # carries news over to the window's thread

    def __init__(self, parent: QWidget, title: str, work: Work) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.status, self.bar = label("Starting…"), QProgressBar(maximum=NOTCHES, textVisible=False)
        self.bar.setMinimumWidth(320)
        self.cancel = Button("Cancel").does(self.reject)
        self.setLayout(column(self.status, self.bar, row(None, self.cancel), gap=12, margin=18))
        context = multiprocessing.get_context("spawn")
        self._line, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end,), daemon=True)
        self.process.start()
        far_end.close()
        self._heard.connect(self._follow, Qt.ConnectionType.QueuedConnection)
        self.finished.connect(self._end)
        self._listener = threading.Thread(target=self._listen, args=(work,), daemon=True)
        self._listener.start()

    def _listen(self, work: Work) -> None:
        ending: bytes | str = "the export stopped unexpectedly. Nothing was written."
        try:
            self._line.send(work)
            while isinstance(news := self._line.recv(), tuple):
                self._heard.emit(news)
            ending = news
        except (EOFError, OSError):
            pass
        finally:  # whatever went wrong, the dialog must not wait for ever
            self._heard.emit(ending)

    def _follow(self, news: tuple[float, str] | bytes | str) -> None:
        if isinstance(news, tuple | list):
            self.bar.setValue(round(news[0] * NOTCHES))
            self.status.setText(news[1])
        elif not self._line.closed:
            self.accept()
            (self.refused if isinstance(news, str) else self.made).emit(news)

    def _end(self) -> None:
        self.process.kill()
        self._listener.join()
        self.process.join()
        self._line.close()


def _serve(line: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    due = 0.0

    def tell(share: float, text: str) -> None:
        nonlocal due
        if monotonic() > due:
            due = monotonic() + BETWEEN_REPORTS
            line.send((share, text))

    # If the app has gone, the next report fails, and that ends this process too.
    with suppress(EOFError, ConnectionError):
        try:
            line.send(line.recv()(report=tell))
        except InputError as error:
            line.send(str(error))
