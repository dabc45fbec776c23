"""A sheet of paper that fills its room, and scrolls only when its contents will not fit."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QScrollArea

from puzzlehall_widgets.parts.basics import holding


class Page(QScrollArea):
    """A resizable QScrollArea would give wrapped text its preferred height, and scroll too soon."""

    def fill(self, layout: QLayout) -> None:
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setWidget(holding(layout, "paper"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit()
        return super().eventFilter(watched, event)

    def _fit(self) -> None:
        sheet = self.widget()
        if sheet and (layout := sheet.layout()):
            width = self.viewport().width()
            least = max(layout.minimumHeightForWidth(width), layout.minimumSize().height())
            sheet.resize(width, max(self.viewport().height(), least))
