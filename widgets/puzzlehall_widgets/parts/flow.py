"""A layout that sets widgets like words: as many to a row as fit."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtWidgets import QLayout, QLayoutItem

MOST_STRETCH = 1.35


class Flow(QLayout):
    def __init__(self) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def sizeHint(self) -> QSize:
        return QSize(0, 0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((rect.bottom() + 1 for _, rect in self._places(width)), default=0)

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in self._places(rect.width()):
            item.setGeometry(place.translated(rect.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        gap = self.spacing()
        rows: list[list[tuple[QLayoutItem, int]]] = [[]]
        for item in self._items:
            if not item.isEmpty():
                wanted = item.sizeHint().width()
                if rows[-1] and sum(size + gap for _, size in rows[-1]) + wanted > width:
                    rows.append([])
                rows[-1].append((item, wanted))
        places, top = [], 0
        for row in filter(None, rows):
            room = width - gap * (len(row) - 1)
            stretch, left, tallest = min(room / sum(size for _, size in row), MOST_STRETCH), 0, 0
            for item, size in row:
                across = int(size * stretch)
                tall = max(item.heightForWidth(across), item.minimumSize().height())
                places.append((item, QRect(left, top, across, tall)))
                left, tallest = left + across + gap, max(tallest, tall)
            top += tallest + gap // 3
        return places
