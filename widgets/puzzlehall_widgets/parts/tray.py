"""Controls below a picture. They take the height they need, but past a share they scroll."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QScrollArea, QWidget

MOST_OF_WINDOW = 0.3


class Tray(QScrollArea):
    def __init__(self, controls: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self._controls = controls
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        controls.setObjectName("paper")
        self.setWidget(controls)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize, QEvent.Type.Show):
            # Measured as if the scroll bar were there, so that its coming changes nothing.
            width = self.width() - self.verticalScrollBar().sizeHint().width()
            needed = max(self._controls.heightForWidth(width), 0)
            self.setFixedHeight(min(needed, round(MOST_OF_WINDOW * self.window().height())))
        return super().eventFilter(watched, event)
