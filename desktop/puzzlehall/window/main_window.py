"""The main window: a sidebar beside either the gallery or the desk."""

import gc
import threading
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QPaintEvent, QResizeEvent, QUndoGroup
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QWidget

from puzzlehall.export.request import Page, Request, Subject
from puzzlehall.export.save import save
from puzzlehall.window import dialogs
from puzzlehall.window.desk import Desk
from puzzlehall.window.dock import Dock
from puzzlehall.window.menus import Menus
from puzzlehall.window.session import Session, SessionFile
from puzzlehall_models.errors import InputError
from puzzlehall_models.warm_up import load_scipy
from puzzlehall_widgets.gallery import Gallery, Sidebar
from puzzlehall_widgets.look.style import palette, style_sheet
from puzzlehall_widgets.look.theme import THEMES, Theme
from puzzlehall_widgets.parts.basics import Button, holding, row

ROOM_FOR_SIDEBAR = 1250
MESSAGE_MS = 8000


class MainWindow(QMainWindow):
    warmed_up = Signal()

    def __init__(self, settings: SessionFile) -> None:
        super().__init__()
        self._settings, session = settings, settings.load()
        self._folder = Path.home()
        self._warming: threading.Thread | None = None
        self.theme = THEMES[session.theme]
        self._dress()
        self.full_screen: QWidget | None = None
        self.histories = QUndoGroup(self)
        self.sidebar, self.gallery, self.desk = (
            Sidebar(self.theme),
            Gallery(self.theme),
            Desk(self.theme),
        )
        self.pages = QStackedWidget()
        self.pages.addWidget(self.gallery)
        self.pages.addWidget(self.desk)
        self.setCentralWidget(holding(row(self.sidebar, self.pages, gap=0)))
        self.menus = Menus(self)
        self.menus.themes[self.theme.name].setChecked(True)
        self.export_button = Button("Export", "Save the chart, the stage or the panel as a file")
        self.export_button.setMenu(self.menus.export)
        self.present_button = Button(
            "Full screen  F5", "Show this puzzle to a room", "primary"
        ).does(self.present)
        self._corner = holding(row(self.export_button, self.present_button, margin=4))
        self.menuBar().setCornerWidget(self._corner)
        self.statusBar().hide()
        self.statusBar().messageChanged.connect(
            lambda text: self.statusBar().setVisible(bool(text))
        )

        self.sidebar.chosen.connect(self.go_to)
        self.gallery.chosen.connect(self.go_to)
        self.desk.opened.connect(self._adopt)
        self.desk.refused.connect(self.say)
        self.desk.current_changed.connect(self._follow_desk)
        self.warmed_up.connect(self.desk.wake)
        self.gallery.setFocus()
        self._restore(session)

    def _restore(self, session: Session) -> None:
        if not self.restoreGeometry(QByteArray(session.geometry)):
            self.resize(self.screen().availableSize().boundedTo(QSize(1500, 900)))
        for name, view in session.panels.items():
            self.desk.open(view, name)
        self.desk.restore(session.layout, session.current)
        self._follow_desk()
        if self._settings.trouble:
            self.say(self._settings.trouble)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._warming is None:
            self._warming = threading.Thread(target=self._warm_up, name="warm-up", daemon=True)
            QTimer.singleShot(0, self, self._warming.start)

    def _warm_up(self) -> None:
        load_scipy()
        # What is loaded by now stays for good. Searching it for garbage would cost whole frames.
        gc.freeze()
        self.warmed_up.emit()

    def say(self, message: str) -> None:
        self.statusBar().showMessage(message, MESSAGE_MS)

    def go_to(self, puzzle_id: str) -> None:
        """Show a puzzle, or with "" the gallery."""
        if puzzle_id:
            self.desk.show_puzzle(puzzle_id)
        else:
            self._show_page(None)

    def _adopt(self, dock: Dock) -> None:
        self.histories.addStack(dock.controller.history)
        dock.panel.plots.export_wanted.connect(lambda: self.export(Subject.CHART))

    def _follow_desk(self) -> None:
        self._show_page(self.desk.current)

    def _show_page(self, dock: Dock | None) -> None:
        self.pages.setCurrentWidget(self.desk if dock else self.gallery)
        self.sidebar.show_choice(dock.controller.view.puzzle.id if dock else "")
        self.histories.setActiveStack(dock.controller.history if dock else None)  # type: ignore[arg-type]
        self.menus.enable(dock is not None)
        self._corner.setEnabled(dock is not None)
        self.setWindowTitle(f"{dock.windowTitle()} – Puzzle Hall" if dock else "Puzzle Hall")

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self._dress()
        for part in self.sidebar, self.gallery, self.desk:
            part.set_theme(theme)

    def _dress(self) -> None:
        QApplication.setPalette(palette(self.theme))
        self.setStyleSheet(style_sheet(self.theme))

    def present(self) -> None:
        """Show the current puzzle full screen. Pressing F5 again changes nothing."""
        from puzzlehall_widgets.full_screen import FullScreen

        dock = self.desk.current
        if dock is None or self.full_screen:
            return
        screen = self.full_screen = FullScreen(dock.controller)
        screen.addActions([*self.menus.for_puzzle, *self.menus.history, self.menus.keys])
        screen.left.connect(self._back_at_desk)
        dock.closed.connect(screen.close)
        screen.setScreen(dock.screen())
        screen.setGeometry(dock.screen().geometry())  # or it opens on the primary screen
        screen.showFullScreen()
        screen.activateWindow()
        dock.panel.set_covered(True)

    def _back_at_desk(self) -> None:
        self.full_screen = None
        for dock in self.desk.docks:
            dock.panel.set_covered(False)
        self.activateWindow()
        if self.desk.current:
            self.desk.bring_forward(self.desk.current)

    def export(self, subject: Subject) -> None:
        if dock := self.desk.current:
            # What is exported is what was on show when it was asked for.
            view, run, theme = dock.controller.view, dock.controller.run, self.theme.name

            def write(path: Path, page: Page) -> None:
                try:
                    save(Request(path, subject, page, theme), view, run)
                except InputError as error:
                    dialogs.complain(self, "Not exported", str(error))
                else:
                    self._folder = path.parent
                    self.say(f"Saved {path}")

            what = view.chart if subject == Subject.CHART else subject.name.lower()
            dialogs.ask_where(self, subject, self._folder / f"{view.puzzle.id}-{what}", write)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.sidebar.set_narrow(self.width() < ROOM_FOR_SIDEBAR)

    def session(self) -> Session:
        desk = self.desk
        return Session(
            self.theme.name,
            bytes(self.saveGeometry().data()),
            bytes(desk.saveState().data()),
            {dock.objectName(): dock.controller.view for dock in desk.docks},
            desk.current.objectName() if desk.current else "",
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.full_screen:
            self.full_screen.close()
        self._settings.save(self.session())
        if self._warming and self._warming.is_alive():
            self._warming.join()  # it is about to signal this window
