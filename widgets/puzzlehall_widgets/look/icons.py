"""Icons in a colour of the theme."""

from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from puzzlehall_resources import FOLDER

SIDE = 96  # enough for a projector


def icon(name: str, color: QColor) -> QIcon:
    return _icon(name, color.name())


@lru_cache(maxsize=64)
def _icon(name: str, color: str) -> QIcon:
    drawing = (FOLDER / "icons" / f"{name}.svg").read_text(encoding="utf-8")
    pixmap = QPixmap(SIDE, SIDE)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(drawing.replace("currentColor", color).encode()).render(painter)
    return QIcon(pixmap)
