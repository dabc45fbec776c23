"""A step of undo. It trades the present for the other state, so redo brings all of it back."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtGui import QUndoCommand

if TYPE_CHECKING:
    from puzzlehall_widgets.control.controller import Controller


class Swap(QUndoCommand):
    def __init__(self, text: str, controller: Controller) -> None:
        super().__init__(text)
        self._controller = controller
        self._other = controller.view, controller.run
        self._just_pushed = True

    def undo(self) -> None:
        controller = self._controller
        (view, run), self._other = self._other, (controller.view, controller.run)
        controller.playhead.playing = False
        controller.show(replace(view, charts=controller.view.charts), run)

    def redo(self) -> None:
        if not self._just_pushed:
            self.undo()
        self._just_pushed = False
