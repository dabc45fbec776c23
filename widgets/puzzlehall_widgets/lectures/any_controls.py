"""The controls of whichever puzzle a controller shows now."""

import shiboken6
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from puzzlehall_widgets.control.controller import Controller
from puzzlehall_widgets.controls import Controls
from puzzlehall_widgets.look.style import DESK_EM
from puzzlehall_widgets.parts.basics import column


class AnyControls(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller, self._em, self._puzzle_id = controller, DESK_EM, ""
        self.controls: Controls | None = None
        self._column = column()
        self.setLayout(self._column)
        # Connected before any controls are, so that none of them meets a stranger's puzzle.
        controller.exhibit_changed.connect(self._refresh)

    def set_em(self, em: int) -> None:
        self._em = em
        if self.controls:
            self.controls.set_em(em)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        puzzle_id = self._controller.view.puzzle.id
        if self.controls and puzzle_id != self._puzzle_id:
            if self.isAncestorOf(self.window().focusWidget()):
                self.window().setFocus()
            shiboken6.delete(self.controls)
            self.controls = None
        if self.controls is None and self.isVisible():
            self.controls, self._puzzle_id = Controls(self._controller), puzzle_id
            self.controls.set_em(self._em)
            self._column.addWidget(self.controls)
            self.controls.show()
