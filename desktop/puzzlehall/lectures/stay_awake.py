"""Asks the system to keep the screen on. Each way of asking ends when the app does."""

import ctypes
import os
import sys

from PySide6.QtCore import QProcess

CONTINUOUS, SYSTEM, DISPLAY = 0x80000000, 0x1, 0x2  # Windows' execution states
SCREEN_SAVER = "org.freedesktop.ScreenSaver"
CONNECTION = "puzzlehall-awake"


class StayAwake:
    def __init__(self) -> None:
        self._helper: QProcess | None = None
        if sys.platform == "win32":
            ctypes.windll.kernel32.SetThreadExecutionState(CONTINUOUS | SYSTEM | DISPLAY)
        elif sys.platform == "darwin":
            self._helper = QProcess()
            self._helper.start("/usr/bin/caffeinate", ["-d", "-i", "-w", str(os.getpid())])
        elif address := os.environ.get("DBUS_SESSION_BUS_ADDRESS"):
            _inhibit(address)

    def release(self) -> None:
        if sys.platform == "win32":
            ctypes.windll.kernel32.SetThreadExecutionState(CONTINUOUS)
        elif self._helper:
            self._helper.kill()
            self._helper.waitForFinished(1000)
        elif sys.platform != "darwin":
            from PySide6.QtDBus import QDBusConnection

            QDBusConnection.disconnectFromBus(CONNECTION)


def _inhibit(address: str) -> None:
    from PySide6.QtDBus import QDBusConnection, QDBusMessage

    # The request lasts as long as the connection, so no reply has to be waited for.
    path = "/" + SCREEN_SAVER.replace(".", "/")
    call = QDBusMessage.createMethodCall(SCREEN_SAVER, path, SCREEN_SAVER, "Inhibit")
    call.setArguments(["Puzzle Hall", "A lecture is on"])
    QDBusConnection.connectToBus(address, CONNECTION).asyncCall(call)
