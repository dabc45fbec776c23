"""What many tests share: settings to try, a recorder of drawing, and real clicks."""

import math
import re
import shutil
import subprocess
import time
import warnings
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import strategies as st
from PIL import Image
from PySide6.QtCore import QMimeData, QPoint, QPointF, QRectF, QSize, Qt, QUrl
from PySide6.QtGui import (
    QDragEnterEvent,
    QDropEvent,
    QFontInfo,
    QFontMetricsF,
    QKeySequence,
    QPaintEngine,
    QPainter,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox, QWidget

from puzzlehall.lectures.lecture_files import read_lecture_file
from puzzlehall_models.catalogue import catalogue
from puzzlehall_models.games.luck import GameLuck
from puzzlehall_models.games.replay import replay
from puzzlehall_models.parameters.kinds import Choice, Number, resolve
from puzzlehall_models.session import actions
from puzzlehall_models.session.session import Session
from puzzlehall_widgets.drawing.canvas import Canvas
from puzzlehall_widgets.drawing.vector_device import VectorPaintDevice
from puzzlehall_widgets.look.theme import LIGHT
from puzzlehall_widgets.parts.task_watcher import TaskWatcher

OF_LESSONS = "chance", "strategy", "search"  # the shipped lectures that are made of the lessons


def presets(kind):
    return [kind.from_typed(preset.settings) for preset in kind.presets]


def every_preset():
    return [puzzle for kind in catalogue().values() for puzzle in presets(kind)]


def describe(puzzle):
    changed = {k: v for k, v in puzzle.stored().items() if type(puzzle)().stored().get(k) != v}
    return "-".join([puzzle.id, *(f"{name}={value}"[:30] for name, value in changed.items())])


@st.composite
def any_setting(draw, kind):
    """Parameters from all over their declared ranges, the ends included."""
    draft = SimpleNamespace()
    for name, parameter in kind.parameters().items():
        value = resolve(parameter.default, draft)
        if parameter.matters(draft) and isinstance(parameter, Number):
            value = draw(
                st.sampled_from(parameter.limits(draft))
                | st.sampled_from(parameter.slider_stops(draft))
                | (st.just(value) if parameter.follows else st.nothing())
            )
        elif parameter.matters(draft) and isinstance(parameter, Choice):
            barred = resolve(parameter.barred, draft)
            value = draw(st.sampled_from([key for key in parameter.labels if key not in barred]))
        setattr(draft, name, value)
    return kind(**vars(draft))


def play(puzzle, game=0, seed=1, seat="", **replies):
    return replay(puzzle.play(GameLuck(seed, game), seat), replies, seat)


@dataclass
class Written:
    text: str
    pixels: float
    box: QRectF
    opacity: float


class Recorder(VectorPaintDevice):
    """A paint device that notes every text drawn on it, with its size and place."""

    def __init__(self, size):
        super().__init__(None, size)
        self._engine = _Notes()
        self.texts = self._engine.texts


@dataclass(eq=False)
class _Notes(QPaintEngine):
    texts: list = field(default_factory=list)

    def __post_init__(self):
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)

    def drawTextItem(self, at, item):
        transform = self.painter().deviceTransform()
        box = QFontMetricsF(item.font()).tightBoundingRect(item.text()).translated(at)
        pixels = QFontInfo(item.font()).pixelSize() * abs(transform.determinant()) ** 0.5
        if item.text().strip():
            opacity = self.painter().opacity()
            self.texts.append(Written(item.text(), pixels, transform.mapRect(box), opacity))

    def type(self):
        return QPaintEngine.Type.User

    def _nothing(self, *arguments):
        return True

    begin = end = _nothing
    updateState = drawPath = drawPolygon = drawPixmap = drawImage = lambda self, *arguments: None


def texts_drawn(draw, width, height, em):
    recorder = Recorder(QSize(width, height))
    with QPainter(recorder) as painter:
        draw(Canvas(QRectF(0, 0, width, height), em, painter, LIGHT))
    return recorder.texts


def texts_on(widget: QWidget):
    recorder = Recorder(widget.size())
    with QPainter(recorder) as painter:
        QWidget.render(widget, painter, QPoint())
    return recorder.texts


def faults(texts, width, height):
    """Texts that leave the page or run into one another."""
    solid = [it for it in texts if it.opacity > 0.6]
    found = [
        f"{it.text!r} is cut off"
        for it in solid
        if not QRectF(-1, -1, width + 2, height + 2).contains(it.box)
    ]
    for number, one in enumerate(solid):
        near = [it for it in solid[:number] if it.box.intersects(one.box.adjusted(1, 1, -1, -1))]
        found += [f"{one.text!r} overlaps {it.text!r}" for it in near]
    return found


def click(widget, at=None):
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=at or widget.rect().center())


def drag(widget, *points):
    QTest.mousePress(widget, Qt.MouseButton.LeftButton, pos=points[0])
    for point in points[1:]:
        QTest.mouseMove(widget, point)
    QTest.mouseRelease(widget, Qt.MouseButton.LeftButton, pos=points[-1])


def type_into(box, text):
    click(box)
    box.selectAll()
    QTest.keyClicks(box, text)
    QTest.keyClick(box, Qt.Key.Key_Return)


def finish(controller):
    controller.do(actions.skip_to_end)


def press(widget, keys):
    QTest.keySequence(widget, QKeySequence(keys))


def answer_box(window, button):
    """Click a button of the message box that is up. Returns the box's text."""
    (box,) = (it for it in window.findChildren(QMessageBox) if it.isVisible())
    text = box.text()
    click(next(it for it in box.buttons() if it.text().replace("&", "") == button))
    return text


def choose_file(window, path):
    (dialog,) = (it for it in window.findChildren(QFileDialog) if it.isVisible())
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()


def finish_tasks(qtbot, window):
    qtbot.waitUntil(lambda: not window.findChildren(TaskWatcher), timeout=60_000)


def tool(*command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    return subprocess.run(command, check=True, capture_output=True).stdout.decode()


def megabytes():
    """The memory that this process holds now. Only Linux tells it so simply."""
    status = Path("/proc/self/status")
    found = re.search(r"VmRSS:\s+(\d+)", status.read_text()) if status.exists() else None
    return int(found[1]) / 1024 if found else math.nan


def key(*names):
    for name in names:
        press(QApplication.focusWidget(), name)


def words(widget):
    return " ".join(it.text.strip() for it in texts_on(widget))


def go_to(show, place):
    show.presenter.do(lambda talk: talk.go_to(place))


def load_lecture(path, encoding=""):
    return read_lecture_file(path, encoding).lecture


def with_reply(view, key, reply):
    return replace(view, replies={**view.replies, key: reply})


def come_to_rest(controller):
    """Until any search has done what it can, the games are played and the animation is over."""
    due = time.monotonic() + 60
    while controller.now.waiting or controller.now.moving:
        assert time.monotonic() < due
        controller.do(Session.let_pass, 30)
        QTest.qWait(2)


def proof_text(puzzle):
    return " ".join(f"{passage.title}. {passage.text}" for passage in puzzle.proof())


def drop(window, path):
    dragged = QMimeData()
    dragged.setUrls([QUrl.fromLocalFile(str(path))])
    how = (
        Qt.DropAction.CopyAction,
        dragged,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    with warnings.catch_warnings(action="ignore"):  # an older Qt takes only this kind of point
        QApplication.sendEvent(window, QDragEnterEvent(QPoint(5, 5), *how))
    QApplication.sendEvent(window, QDropEvent(QPointF(5, 5), *how))


def write_deck(path, pages):
    """A PDF whose pages are each one colour."""
    first, *rest = (Image.new("RGB", (160, 90), color) for color in pages)
    first.save(path, save_all=True, append_images=rest)
    return path


def color_at(widget, across=0.5, down=0.5):
    """To the nearest of eight colours, as in (1, 0, 0) for red."""
    image = widget.grab().toImage()
    color = image.pixelColor(int(across * image.width()), int(down * image.height()))
    return tuple(round(part) for part in color.getRgbF()[:3])


def view_in(picture):
    """The view that an exported picture carries."""
    from puzzlehall.export.origin import read_origin

    return read_origin(picture).panels[0].view


def svg_of(content):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"'
    return f'<svg {spaces} viewBox="0 0 9 9">{content}</svg>'
