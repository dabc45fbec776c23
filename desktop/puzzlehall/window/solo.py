"""The current puzzle on a full screen, with no lecture, and the way back to the desk."""

from collections.abc import Sequence

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from puzzlehall.docking.desk import Desk
from puzzlehall.screens import fill


class Solo(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self.screen: QWidget | None = None

    def begin(self, shortcuts: Sequence[QAction]) -> None:
        from puzzlehall_widgets.full_screen import FullScreen

        dock = self._desk.current
        if dock is None or self.screen:
            return
        screen = self.screen = FullScreen(dock.controller)
        screen.addActions(shortcuts)
        screen.left.connect(self._back_at_desk)
        dock.closed.connect(screen.close)
        fill(screen, dock.screen())
        screen.activateWindow()
        dock.panel.set_covered(True)

    def end(self) -> None:
        if self.screen:
            self.screen.close()

    def _back_at_desk(self) -> None:
        self.screen, desk = None, self._desk
        for dock in desk.docks:
            dock.panel.set_covered(False)
        desk.activateWindow()
        if desk.current:
            desk.bring_forward(desk.current)
