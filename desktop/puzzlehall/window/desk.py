"""The area where panels are docked: open, close, bring back, tab, split and float."""

from itertools import count

from PySide6.QtCore import QByteArray, QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QTabBar, QTabWidget, QWidget

from puzzlehall.window.dock import Dock
from puzzlehall.window.session import MOST_PANELS
from puzzlehall_models.catalogue import catalogue
from puzzlehall_models.views.view import View
from puzzlehall_widgets.control.controller import Controller
from puzzlehall_widgets.look.icons import icon
from puzzlehall_widgets.look.theme import Theme
from puzzlehall_widgets.parts.basics import Button

AREA = Qt.DockWidgetArea.LeftDockWidgetArea
TEAR_OFF = 40  # pixels that a tab is dragged from its bar before it floats
MOST_CLOSED = 20


class Desk(QMainWindow):
    current_changed = Signal()
    opened = Signal(Dock)
    refused = Signal(str)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setDockOptions(self.DockOption.AllowNestedDocks | self.DockOption.AllowTabbedDocks)
        self.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.docks: list[Dock] = []  # the one last used comes last
        self.closed: list[View] = []
        self._theme, self.awake = theme, False
        # Qt makes and drops tab bars as it likes, and only after the change that caused it.
        self._tidying = QTimer(self, singleShot=True, interval=0)
        self._tidying.timeout.connect(self._tidy_tabs)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._follow_focus)

    @property
    def current(self) -> Dock | None:
        return self.docks[-1] if self.docks else None

    def wake(self) -> None:
        self.awake = True
        for dock in self.docks:
            dock.controller.wake()

    def set_theme(self, theme: Theme) -> None:
        self._theme = theme
        for dock in self.docks:
            dock.controller.set_theme(theme)
        self._tidying.start()

    def open(self, view: View, name: str = "") -> Dock | None:
        if len(self.docks) >= MOST_PANELS:
            self.refused.emit(
                f"{MOST_PANELS} panels are open, which is the limit. Close one first."
            )
            return None
        names, titles = (
            {it.objectName() for it in self.docks},
            {it.windowTitle() for it in self.docks},
        )
        title = view.puzzle.title
        title = next(
            it for n in count(1) if (it := f"{title} {n}" if n > 1 else title) not in titles
        )
        name = name or next(it for n in count(1) if (it := f"{view.puzzle.id}-{n}") not in names)
        dock = Dock(name, title, Controller(view, self._theme, self.awake))
        neighbour = next((it for it in reversed(self.docks) if not it.isFloating()), None)
        self.addDockWidget(AREA, dock)
        if neighbour:
            self.tabifyDockWidget(neighbour, dock)
        dock.closed.connect(lambda: self._close(dock))
        dock.visibilityChanged.connect(self._tidy_soon)
        dock.topLevelChanged.connect(self._tidy_soon)
        dock.dockLocationChanged.connect(self._tidy_soon)
        dock.controller.history.indexChanged.connect(lambda: self._make_current(dock))
        self.docks.append(dock)
        self.opened.emit(dock)
        self.bring_forward(dock)
        return dock

    def show_puzzle(self, puzzle_id: str) -> None:
        """Its open panel, or else its last closed one, or else a new one."""
        for dock in reversed(self.docks):
            if dock.controller.view.puzzle.id == puzzle_id:
                self.bring_forward(dock)
                return
        earlier = [view for view in self.closed if view.puzzle.id == puzzle_id]
        if self.open(earlier[-1] if earlier else View(catalogue()[puzzle_id]())) and earlier:
            self.closed.remove(earlier[-1])

    def bring_forward(self, dock: Dock) -> None:
        dock.show()
        dock.raise_()
        if dock.isFloating():
            dock.activateWindow()
        dock.panel.stage.setFocus()
        self._make_current(dock)
        self.current_changed.emit()

    def bring_back(self) -> None:
        if self.closed and self.open(self.closed[-1]):
            self.closed.pop()

    def open_again(self) -> None:
        """A second panel like the current one, beside it."""
        if self.current and self.open(self.current.controller.view):
            self.split(Qt.Orientation.Horizontal)

    def next_panel(self) -> None:
        if self.docks:
            self.bring_forward(self.docks[0])

    def split(self, direction: Qt.Orientation) -> None:
        """Give the current panel a place of its own, to the right of the others or below them."""
        if dock := self.current:
            dock.setFloating(False)
            self.addDockWidget(AREA, dock, direction)
            others = [it for it in self.docks[:-1] if not it.isFloating()]
            if others:
                others[-1].raise_()
                self.resizeDocks([others[-1], dock], [1000, 1000], direction)
            self.bring_forward(dock)
            self._tidy_soon()

    def reset_layout(self) -> None:
        """Every panel becomes a tab."""
        for dock in self.docks:
            dock.setFloating(False)
            self.addDockWidget(AREA, dock)
            if dock is not self.docks[0]:
                self.tabifyDockWidget(self.docks[0], dock)
        if self.current:
            self.bring_forward(self.current)
        self._tidy_soon()

    def restore(self, layout: bytes, current: str) -> None:
        self.restoreState(QByteArray(layout))
        for dock in list(self.docks):
            dock.show()
            if dock.objectName() == current:
                self.bring_forward(dock)
        self._tidy_soon()

    def release(self) -> None:
        while self.docks:
            self._discard(self.docks.pop())

    def _close(self, dock: Dock) -> None:
        if dock in self.docks:
            self.closed = [*self.closed, dock.controller.view][-MOST_CLOSED:]
            self.docks.remove(dock)
            self._discard(dock)
            if self.current:
                self.bring_forward(self.current)
            self.current_changed.emit()
            self._tidy_soon()

    def _discard(self, dock: Dock) -> None:
        self.removeDockWidget(dock)
        dock.blockSignals(True)
        dock.panel.release()
        dock.deleteLater()

    def _make_current(self, dock: Dock) -> None:
        if dock in self.docks and dock is not self.current:
            self.docks.remove(dock)
            self.docks.append(dock)
            self.current_changed.emit()

    def _follow_focus(self, before: QWidget | None, now: QWidget | None) -> None:
        for dock in list(self.docks):
            if now and dock.isAncestorOf(now):
                self._make_current(dock)

    def _tidy_soon(self) -> None:
        self._tidying.start()

    def tab_bars(self) -> list[QTabBar]:
        return self.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly)

    def _tabbed(self, bar: QTabBar, index: int) -> Dock | None:
        return next((it for it in self.docks if it.windowTitle() == bar.tabText(index)), None)

    def _tidy_tabs(self) -> None:
        for dock in self.docks:
            dock.set_tabbed(not dock.isFloating() and bool(self.tabifiedDockWidgets(dock)))
        for bar in self.tab_bars():
            bar.installEventFilter(self)
            bar.setExpanding(False)
            bar.setElideMode(Qt.TextElideMode.ElideNone)
            bar.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            for index in range(bar.count()):
                button = bar.tabButton(index, QTabBar.ButtonPosition.RightSide)
                if not isinstance(button, Button):
                    button = Button(tip="Close this panel", role="quiet")
                    button.setFixedSize(22, 22)
                    button.clicked.connect(self._close_tab)
                    bar.setTabButton(index, QTabBar.ButtonPosition.RightSide, button)
                button.setIcon(icon("close", self._theme.muted))

    def _close_tab(self) -> None:
        for bar in self.tab_bars():
            for index in range(bar.count()):
                mine = bar.tabButton(index, QTabBar.ButtonPosition.RightSide) is self.sender()
                if mine and (dock := self._tabbed(bar, index)):
                    dock.close()
                    return

    def eventFilter(self, bar: QObject, event: QEvent) -> bool:
        """A click on a tab makes its panel current, and dragging it away floats the panel."""
        if not (isinstance(bar, QTabBar) and isinstance(event, QMouseEvent)):
            return False
        dock = self._tabbed(bar, bar.currentIndex())
        held = event.buttons() & Qt.MouseButton.LeftButton
        away = abs(event.position().y() - bar.height() / 2) > TEAR_OFF
        if dock and event.type() == QEvent.Type.MouseButtonRelease:
            self.bring_forward(dock)
        elif dock and event.type() == QEvent.Type.MouseMove and held and away:
            bar.removeEventFilter(self)  # or the next move would tear off the next tab
            dock.toggle_floating()
            dock.move(event.globalPosition().toPoint() - dock.titleBarWidget().rect().center())
            self.bring_forward(dock)
            return True
        return False
