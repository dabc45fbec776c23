"""The form for one step. A broken step is mended as the text that it is."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QWidget,
)

from puzzlehall_models.errors import InputError
from puzzlehall_models.lectures.step import Step, mended_step, shown_titles
from puzzlehall_models.views.view import View
from puzzlehall_widgets.parts.basics import column, label

Buttons = QDialogButtonBox.StandardButton
NAME = Qt.ItemDataRole.UserRole
# A fault names the entry of the file. The form says it by the name of its box.
BOXES = {"show": "Show, in turn", "trials": "Games to run", "ask": "Ask the room"}


class StepEditor(QDialog):
    edited = Signal(Step)

    def __init__(self, parent: QWidget, step: Step, number: int, folder: Path | None) -> None:
        super().__init__(parent)
        self._step, self._folder = step, folder
        self.setWindowTitle(f"Step {number + 1}")
        self.error = label("\n".join(step.faults), "error", wrap=True)
        self.form = StepForm(step, step.view) if step.view else None
        self.source = None if step.view else _text_box(step.source, "The text of the step")
        self.buttons = QDialogButtonBox(Buttons.Ok | Buttons.Cancel)
        self.buttons.accepted.connect(self._finish)
        self.buttons.rejected.connect(self.reject)
        self.setLayout(column(self.form or self.source, self.error, self.buttons, margin=16))
        self.resize(640, 660)

    def _finish(self) -> None:
        try:
            if self.form:
                step = self._step.edited(self.form.changes(), self._folder)
            elif self.source:
                step = mended_step(self.source.toPlainText(), self._folder)
        except InputError as error:
            self.error.setText(str(error))
            return
        self.error.setText("\n".join(map(_by_box, step.faults) if self.form else step.faults))
        if not step.faults:
            self.edited.emit(step)
            self.accept()


class StepForm(QWidget):
    def __init__(self, step: Step, view: View) -> None:
        super().__init__()
        poll = step.poll
        self.title = QLineEdit(
            step.title, placeholderText="The puzzle's own question, or its answer"
        )
        self.shown = _shown_list(step, view)
        self.reveals = QCheckBox("End by revealing the answer")
        self.reveals.setChecked(step.reveals)
        self.trials, self.seed = QLineEdit(f"{view.count:,}"), QLineEdit(str(view.seed))
        self.ask = QLineEdit(poll.ask if poll else "", placeholderText="None")
        self.options = _text_box("\n".join(poll.options if poll else ()), "Options")
        self.options.setPlaceholderText("One on each line, for a show of hands")
        self.correct = QComboBox()
        self.notes = _text_box(step.notes, "Notes")
        self.notes.setPlaceholderText("Only you see these")
        self.options.textChanged.connect(self._list_options)
        self._list_options()
        if poll and poll.correct is not None:
            self.correct.setCurrentIndex(poll.correct + 1)
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        for name, field in (
            ("&Title", self.title),
            ("S&how, in turn", self.shown),
            ("", self.reveals),
            ("&Games to run", self.trials),
            ("&Seed", self.seed),
            ("&Ask the room", self.ask),
            ("&Options", self.options),
            ("&Right option", self.correct),
            ("&Notes", self.notes),
        ):
            form.addRow(name, field)
        self.options.setMaximumHeight(84)
        self._before = self._entries()
        self._hands = len(poll.options) if poll else 0

    def changes(self) -> dict[str, object]:
        """Only what was touched, so that the rest stays as it was typed."""
        changes = {key: it for key, it in self._entries().items() if it != self._before[key]}
        return changes | ({"votes": None} if len(self._options()) != self._hands else {})

    def _options(self) -> list[str]:
        return [line.strip() for line in self.options.toPlainText().splitlines() if line.strip()]

    def _list_options(self) -> None:
        index, text = self.correct.currentIndex(), self.correct.currentText()
        self.correct.clear()
        self.correct.addItems(["None is marked", *self._options()])
        moved = self.correct.findText(text)
        self.correct.setCurrentIndex(
            moved if moved >= 0 else index * (0 < index < self.correct.count())
        )

    def _entries(self) -> dict[str, object]:
        items = [self.shown.item(row) for row in range(self.shown.count())]
        show = [it.data(NAME) for it in items if it.checkState() == Qt.CheckState.Checked]
        ends_hidden = not (self.reveals.isChecked() or {"answer", "why"} & set(show))
        return {
            "title": self.title.text().strip() or None,
            "show": show,
            "reveal": False if ends_hidden else None,
            "trials": _count(self.trials),
            "seed": _count(self.seed),
            "ask": self.ask.text().strip() or None,
            "options": self._options() or None,
            "correct": self.correct.currentText() if self.correct.currentIndex() > 0 else None,
            "notes": self.notes.toPlainText().strip() or None,
        }


def _by_box(fault: str) -> str:
    entry, colon, problem = fault.partition(": ")
    return BOXES.get(entry, entry[:1].upper() + entry[1:]) + colon + problem


def _count(box: QLineEdit) -> object:
    text = box.text().strip()
    return int(text) if text.isdecimal() and len(text) < 19 else text or None


def _text_box(text: str, name: str) -> QPlainTextEdit:
    box = QPlainTextEdit(text, tabChangesFocus=True)
    box.setAccessibleName(name)
    return box


def _shown_list(step: Step, view: View) -> QListWidget:
    titles, shown = shown_titles(type(view.puzzle)), QListWidget()
    shown.setToolTip("Tick what the step shows. Drag to change the order.")
    shown.setDragDropMode(QListWidget.DragDropMode.InternalMove)
    ticked = iter(dict.fromkeys(step.show))
    # What is ticked keeps the step's order. The rest stands where it usually would.
    for name in (next(ticked) if it in step.show else it for it in titles):
        item = QListWidgetItem(titles[name], shown)
        item.setData(NAME, name)
        item.setCheckState(Qt.CheckState.Checked if name in step.show else Qt.CheckState.Unchecked)
    shown.setFixedHeight(shown.count() * 20 + 8)
    return shown
