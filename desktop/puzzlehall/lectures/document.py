"""The lecture that is open: its file, its undo, and whether it has been saved."""

import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from puzzlehall.files import read_whole, write_whole
from puzzlehall.lectures.shelf import lecture_in
from puzzlehall_models.errors import InputError
from puzzlehall_models.lectures.lecture import LARGEST_FILE, Lecture
from puzzlehall_resources import SHIPPED_LECTURES

UNDO_STEPS = 200


class Document(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.history = QUndoStack(self)
        self.history.setUndoLimit(UNDO_STEPS)
        self.lecture = self._saved = Lecture()
        self.path: Path | None = None
        self._note_file(b"")

    @property
    def modified(self) -> bool:
        return self.lecture.text != self._saved.text

    @property
    def has_own_file(self) -> bool:
        """A lecture that ships is never written to."""
        return self.path is not None and self.path not in SHIPPED_LECTURES.values()

    @property
    def name(self) -> str:
        return self.lecture.title or (self.path.stem if self.path else "Untitled lecture")

    @property
    def stem(self) -> str:
        """For the names of its files."""
        words = re.findall(r"\w+", self.lecture.title.lower())
        return self.path.stem if self.path else "-".join(words)[:60] or "lecture"

    @property
    def folder(self) -> Path | None:
        return self.path and self.path.parent

    @property
    def changed_elsewhere(self) -> bool:
        if self.path is None:
            return False
        try:
            return _digest(read_whole(self.path, LARGEST_FILE)) != self.digest
        except InputError:
            return False  # it has gone, so saving overwrites nothing

    def start(self, path: Path | None = None) -> None:
        """Open a file, or with None an empty lecture. If that fails, nothing changes."""
        content = read_whole(path, LARGEST_FILE) if path else b""
        self.lecture = self._saved = lecture_in(content, path) if path else Lecture()
        self.path = path and path.absolute()
        self._note_file(content)
        self.history.clear()
        self.changed.emit()

    def follow_file(self) -> None:
        """Take up what an editor has saved meanwhile, unless that would lose work done here."""
        if self.path and not self.modified and self.changed_elsewhere:
            content = read_whole(self.path, LARGEST_FILE)
            self._saved = lecture_in(content, self.path)
            self._note_file(content)
            # It can be undone, since an editor that was open all along saves over the votes.
            self.edit("change from another program", self._saved)

    def edit(self, action: str, lecture: Lecture) -> None:
        if lecture.text != self.lecture.text:
            self.history.push(_Edit(action, self, lecture))

    def record_votes(self, lecture: Lecture) -> None:
        """Votes go straight to the file, if they are all that it lacks."""
        clean = self.has_own_file and not self.modified and not self.changed_elsewhere
        self.edit("votes", lecture)
        if clean and self.path:
            with suppress(InputError):  # then they are unsaved work, and are kept as such
                self.save(self.path)

    def save(self, path: Path) -> None:
        content = (self.lecture.text.rstrip("\n") + "\n").replace("\n", self._ending).encode()
        if len(content) > LARGEST_FILE:
            raise InputError(f"a lecture may take at most {LARGEST_FILE // 10**6} MB.")
        write_whole(path, content)
        self.path, self._saved = path.absolute(), self.lecture
        self._note_file(content)
        self.changed.emit()

    def _note_file(self, content: bytes) -> None:
        self.digest = _digest(content)  # of the file that the lecture here was made from
        self._ending = "\r\n" if b"\r\n" in content else "\n"


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


class _Edit(QUndoCommand):
    def __init__(self, text: str, document: Document, lecture: Lecture) -> None:
        super().__init__(text)
        self._document, self._other = document, lecture

    def undo(self) -> None:
        self._document.lecture, self._other = self._other, self._document.lecture
        self._document.changed.emit()

    def redo(self) -> None:
        self.undo()
