"""Which window goes on which screen, as cables come and go."""

from PySide6.QtCore import QObject, QRect, QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from puzzlehall.screens import fill, separate_screens
from puzzlehall_widgets.teaching.console import Console


class Screens(QObject):
    def __init__(self, audience: QWidget, console: Console, rehearsal: bool) -> None:
        super().__init__(audience)
        self._audience, self._console, self._rehearsal = audience, console, rehearsal
        self._swapped = False
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self.arrange)
        if isinstance(app := QGuiApplication.instance(), QGuiApplication) and not rehearsal:
            app.screenAdded.connect(self._watch)
            for signal in app.screenAdded, app.screenRemoved, app.primaryScreenChanged:
                signal.connect(self._disturbed)
            for screen in app.screens():
                self._watch(screen)

    def swap(self) -> None:
        if len(separate_screens()) > 1 and not self._rehearsal:
            self._swapped = not self._swapped
            self._console.hide()
            self.arrange()

    def arrange(self) -> None:
        screens = separate_screens()[:2]
        if self._swapped:
            screens.reverse()
        self._console.swap.setHidden(self._rehearsal)
        if self._rehearsal:
            self._side_by_side(screens[0].availableGeometry())
        elif screens:
            fill(self._audience, screens[-1])
            if len(screens) > 1:
                fill(self._console, screens[0])
        front = self._console if self._console.isVisible() else self._audience
        front.activateWindow()
        front.setFocus()

    def _watch(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._disturbed)

    def _disturbed(self) -> None:
        # Until the screens have settled, the console may be on the wall.
        self._console.hide()
        self._soon.start()

    def _side_by_side(self, room: QRect) -> None:
        width = max(room.width() * 3 // 5, min(1000, room.width()))
        self._console.setGeometry(room.left(), room.top() + 40, width, room.height() * 5 // 6)
        width = max(640, room.width() - width - 10)
        self._audience.setGeometry(room.right() - width, room.top() + 40, width, width * 9 // 16)
        self._audience.show()
        self._console.show()
