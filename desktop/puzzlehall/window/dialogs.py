"""The few dialogs. None runs an event loop of its own, so games go on behind them."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFileDialog,
    QFormLayout,
    QMainWindow,
    QMenu,
    QMessageBox,
    QWidget,
)

from puzzlehall import __version__
from puzzlehall.export.request import Page, Subject, read_page
from puzzlehall_widgets.parts.basics import label, row

SLIDE, COLUMN = Page(), read_page(width="8cm")
KINDS_OF_FILE = {
    "PNG for a slide (*.png)": SLIDE,
    "PNG, 8 cm at 300 dpi (*.png)": COLUMN,
    "PDF, 8 cm (*.pdf)": COLUMN,
    "PDF for a slide (*.pdf)": SLIDE,
    "SVG, 8 cm (*.svg)": COLUMN,
    "SVG for a slide (*.svg)": SLIDE,
    "CSV data (*.csv)": SLIDE,
}
OTHER_KEYS = {
    "1 to 9": "Reply for the audience",
    "+, −, 0": "Zoom the focused chart",
    "S": "Sliders, on the full screen",
    "Esc": "Leave the full screen",
}


def ask_where(
    parent: QWidget, subject: Subject, start: Path, save: Callable[[Path, Page], None]
) -> None:
    dialog = QFileDialog(parent, f"Export the {subject.name.lower()}", str(start.parent))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters([kind for kind in KINDS_OF_FILE if kind[-5:-1] in subject.value])
    dialog.setDefaultSuffix("png")
    dialog.selectFile(start.name)
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(kind[-4:-1]))
    dialog.fileSelected.connect(
        lambda name: save(Path(name), KINDS_OF_FILE[dialog.selectedNameFilter()])
    )
    _open(dialog)


def complain(parent: QWidget, title: str, message: str) -> None:
    box = QMessageBox(
        QMessageBox.Icon.Warning, title, message[:1].upper() + message[1:], parent=parent
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    _open(box)


def show_keys(window: QMainWindow) -> None:
    keys = {
        action.shortcut().toString(QKeySequence.SequenceFormat.NativeText): action.text().replace(
            "&", ""
        )
        for menu in window.findChildren(QMenu)
        for action in menu.actions()
        if not action.shortcut().isEmpty() and not action.shortcut().toString().isdigit()
    }
    entries = sorted((keys | OTHER_KEYS).items(), key=lambda entry: "+" in entry[0][1:])
    forms = QFormLayout(), QFormLayout()
    for number, (key, text) in enumerate(entries):
        forms[2 * number // len(entries)].addRow(label(key, "strong"), label(text, "muted"))
    dialog = QDialog(QApplication.activeWindow() or window)
    dialog.setWindowTitle("Keys")
    dialog.setLayout(row(*forms, gap=14, margin=20))
    _open(dialog)


def show_about(window: QWidget) -> None:
    text = (
        f"Puzzle Hall {__version__}\n\nClassic puzzles of chance and strategy, made visible. "
        "Each puzzle names its source under “Why”.\n\n"
        "Built with Qt for Python (LGPL), pyqtgraph (MIT), NumPy and SciPy (BSD). "
        "Set in Inter, by the Inter Project Authors (SIL Open Font License)."
    )
    _open(QMessageBox(QMessageBox.Icon.NoIcon, "About Puzzle Hall", text, parent=window))


def _open(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()
