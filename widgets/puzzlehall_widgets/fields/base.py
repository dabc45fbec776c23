"""What the controls of all parameters share."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QMouseEvent, QShowEvent
from PySide6.QtWidgets import QLayout, QLineEdit, QScrollArea, QWidget

from puzzlehall_models.errors import InputError
from puzzlehall_models.parameters.kinds import resolve
from puzzlehall_models.session import actions
from puzzlehall_widgets.control.controller import Controller
from puzzlehall_widgets.parts.basics import Dropdown, Notice, Segmented, column, label, restyle

LAID_OUT_MS = 30  # by when the layouts around a new widget have made room for it
LONGEST_SEGMENTS = 29  # letters; longer choices go in a dropdown


def scroll_into_sight(widget: QWidget) -> None:
    def scroll() -> None:
        area = widget.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(area, QScrollArea):
            area.ensureWidgetVisible(widget, 0, 4)

    QTimer.singleShot(LAID_OUT_MS, widget, scroll)


class Complaint(Notice):
    """It scrolls into sight, as the controls may stand at the window's lower edge."""

    def showEvent(self, event: QShowEvent) -> None:
        scroll_into_sight(self)


class Field(QWidget):
    """A caption over a control, with a place for what went wrong."""

    def __init__(self, controller: Controller, caption: str = "") -> None:
        super().__init__()
        self.controller = controller
        self.caption = label(caption, "caption")
        self.error = Complaint()

    def sizeHint(self) -> QSize:
        # A long error wraps. It must not widen the field and move the others.
        return self.minimumSizeHint().expandedTo(self.minimumSize())

    def hold(self, control: QWidget | QLayout) -> None:
        self.setLayout(column(self.caption, control, self.error, None, gap=4))

    def wanted(self) -> bool:
        return True

    def refresh(self) -> None:
        """Show the controller's present value."""

    def set_em(self, em: int) -> None:
        for box in self.findChildren(TextBox):
            box.setFixedWidth(round(box.ems * em))


class TextBox(QLineEdit):
    """Typed text takes effect on Enter or on leaving. If it is refused, it stays to be mended."""

    def __init__(self, field: Field, name: str, apply: Callable[[str], object], ems: float) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter)
        self._field, self._apply, self.ems = field, apply, ems
        self._just_clicked = False
        self._typed_for: object = None
        self.setAccessibleName(name)
        self.textEdited.connect(self._note_setting)
        self.editingFinished.connect(self._commit)
        self.returnPressed.connect(self._leave_if_accepted)

    def show_text(self, text: str) -> None:
        self.setText(text)
        self.setCursorPosition(0)
        self._complain("")

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._just_clicked = event.reason() == Qt.FocusReason.MouseFocusReason

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """A first click chooses the whole number, to be typed over."""
        super().mouseReleaseEvent(event)
        if self._just_clicked and not self.hasSelectedText() and self.text()[:1].isdigit():
            self.selectAll()
        self._just_clicked = False

    def _note_setting(self) -> None:
        self._typed_for = self._field.controller.view.puzzle

    def _commit(self) -> None:
        # A lecture that moves on takes the focus away, when the next puzzle is already there.
        if self.isModified() and self._typed_for == self._field.controller.view.puzzle:
            self.setModified(False)
            try:
                self._apply(self.text())
                self._field.refresh()
            except InputError as error:
                self._complain(str(error))

    def _leave_if_accepted(self) -> None:
        self._commit()
        if self._field.error.isHidden():
            self.clearFocus()

    def _complain(self, message: str) -> None:
        self._field.error.say(message[:1].upper() + message[1:])
        restyle(self, "invalid", bool(message))


class ParameterField(Field):
    def __init__(self, controller: Controller, name: str) -> None:
        self.name, puzzle = name, controller.view.puzzle
        self.kind = puzzle.parameters()[name]
        super().__init__(controller, resolve(self.kind.label, puzzle))

    def wanted(self) -> bool:
        return self.kind.matters(self.controller.exhibit.view.puzzle)

    def set(self, value: object, continuing: bool = False) -> bool:
        return bool(self.controller.do(actions.set_parameters, {self.name: value}, continuing))


def chooser(labels: Mapping[str, str], name: str, tip: str) -> Segmented | Dropdown:
    short = len(labels) <= 3 and len("".join(labels.values())) <= LONGEST_SEGMENTS
    return (Segmented if short else Dropdown)(labels, name, tip)
