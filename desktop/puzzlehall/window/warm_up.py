"""Loads scipy beside the window, once the window is up."""

import gc
import threading

from PySide6.QtCore import QObject, QTimer, Signal

from puzzlehall_models.warm_up import load_scipy


class WarmUp(QObject):
    done = Signal()
    _thread: threading.Thread | None = None

    def start(self) -> None:
        if self._thread is None:
            self._thread = threading.Thread(target=self._work, name="warm-up", daemon=True)
            QTimer.singleShot(0, self, self._thread.start)

    def finish(self) -> None:
        if self._thread and self._thread.is_alive():
            self._thread.join()  # it is about to signal this object

    def _work(self) -> None:
        load_scipy()
        # What is loaded by now stays for good. Searching it for garbage would cost whole frames.
        gc.freeze()
        self.done.emit()
