"""A lecture while it is given: its two windows, their screens and its keys."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from puzzlehall import dialogs
from puzzlehall.lectures.clicker import Clicker
from puzzlehall.lectures.screens import Screens
from puzzlehall.lectures.stay_awake import StayAwake
from puzzlehall_models.lectures.script import Place
from puzzlehall_widgets.control import commands
from puzzlehall_widgets.teaching.audience import Audience
from puzzlehall_widgets.teaching.console import Console
from puzzlehall_widgets.teaching.presentation import Presentation

Keys = dict[tuple[str, ...], tuple[str, Callable[[], object]]]


class Show(QObject):
    ended = Signal()

    def __init__(self, presentation: Presentation, rehearsal: bool = False) -> None:
        super().__init__()
        self.presentation = presentation
        self.audience = Audience(presentation)
        self.console = Console(presentation, self.audience)
        self.screens = Screens(self.audience, self.console, rehearsal)
        self._keys = self._lecture_keys() | self._puzzle_keys()
        actions = {name: run for names, (_, run) in self._keys.items() for name in names}
        actions |= {
            str(it + 1): partial(commands.choose, presentation.controller, it) for it in range(9)
        }
        self._clicker = Clicker((self.audience, self.console), actions)
        self.console.swap.does(self.screens.swap)
        for window in self.audience, self.console:
            window.closed.connect(self.end)
        self._awake: StayAwake | None = StayAwake()
        self.screens.arrange()

    def _lecture_keys(self) -> Keys:
        talk, last = self.presentation, len(self.presentation.script.lecture.steps)
        return {
            ("PgDown", "Right", "Space"): ("Go on", talk.go_on),
            ("PgUp", "Left"): ("Go back", talk.go_back),
            ("B", "."): ("Blank the screen", talk.toggle_blank),
            ("Backspace",): ("Back to the script", talk.back_to_script),
            ("Home",): ("First step", partial(talk.go_to, Place())),
            ("End",): ("Last step", partial(talk.go_to, Place(last))),
            ("V",): ("Type in votes", self._take_hands),
            ("S",): ("Sliders on the audience's screen", self.audience.toggle_sliders),
            ("O",): ("Spotlight", self.audience.veil.toggle_spotlight),
            ("X",): ("Swap the screens", self.screens.swap),
            ("Esc",): ("Leave, keeping the place", self._escape),
            ("F5", "Shift+F5"): ("Present", self.screens.arrange),
            ("?",): ("Keys", self._list_keys),
        }

    def _puzzle_keys(self) -> Keys:
        controller = self.presentation.controller
        moved = {"Space": "Return", "Right": "Shift+Right", "Left": "Shift+Left"}
        keys: Keys = {
            (moved.get(it.key, it.key),): (it.text, partial(it.run, controller))
            for group in commands.GROUPS
            for it in group
        }
        return keys | {("Ctrl+Z",): ("Undo", controller.history.undo)}

    def _escape(self) -> None:
        if self.audience.sliders.isHidden():
            self.end()
        else:
            self.audience.toggle_sliders()

    def _take_hands(self) -> None:
        if self.console.isVisible():
            self.console.activateWindow()
            self.console.hands.begin()
        else:
            self.audience.take_hands()

    def _list_keys(self) -> None:
        keys = {", ".join(names): text for names, (text, _) in self._keys.items()}
        dialogs.list_keys(self.console if self.console.isVisible() else self.audience, keys)

    def end(self) -> None:
        if self._awake is None:
            return
        self._awake.release()
        self._awake = None
        self.ended.emit()  # first, or Qt would quit for want of a window
        self.presentation.controller.close()
        for window in self.console, self.audience:
            window.hide()
            window.deleteLater()
        self.audience.picture.chart.release()
        self.presentation.deleteLater()
