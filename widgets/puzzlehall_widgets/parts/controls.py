"""The controls of a puzzle, made from its declared parameters."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLayout, QLineEdit, QMenu, QWidget

from puzzlehall_models.errors import InputError
from puzzlehall_models.games.run import SEED
from puzzlehall_models.parameters.kinds import Choice, Number, Parameter, resolve
from puzzlehall_models.roles import Reveal
from puzzlehall_widgets.control import commands
from puzzlehall_widgets.control.controller import Controller
from puzzlehall_widgets.look.style import DESK_EM
from puzzlehall_widgets.parts.basics import (
    Button,
    Dropdown,
    Segmented,
    Slider,
    column,
    command_button,
    label,
    restyle,
    row,
)
from puzzlehall_widgets.parts.flow import Flow

SLIDER_FIELD = 13  # ems
LONGEST_SEGMENTS = 29  # letters; longer choices go in a dropdown


class Field(QWidget):
    """A caption over a control, with a place for what went wrong."""

    def __init__(self, controller: Controller, caption: str = "") -> None:
        super().__init__()
        self.controller = controller
        self.caption = label(caption, "caption")
        self.error = label(role="error", wrap=True)
        self.error.hide()

    def sizeHint(self) -> QSize:
        # A long error wraps. It must not widen the field and move the others.
        return self.minimumSizeHint().expandedTo(self.minimumSize())

    def hold(self, control: QWidget | QLayout) -> None:
        self.setLayout(column(self.caption, control, self.error, None, gap=4))

    def wanted(self) -> bool:
        return True

    def refresh(self) -> None:
        """Show the controller's present value."""

    def set_em(self, em: int) -> None:
        for box in self.findChildren(TextBox):
            box.setFixedWidth(round(box.ems * em))


class TextBox(QLineEdit):
    """Typed text takes effect on Enter or on leaving. If it is refused, it stays to be mended."""

    def __init__(self, field: Field, name: str, apply: Callable[[str], object], ems: float) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter)
        self._field, self._apply, self.ems = field, apply, ems
        self.setAccessibleName(name)
        self.editingFinished.connect(self._commit)
        self.returnPressed.connect(self._leave_if_accepted)

    def show_text(self, text: str) -> None:
        self.setText(text)
        self.setCursorPosition(0)
        self._complain("")

    def _commit(self) -> None:
        if self.isModified():
            self.setModified(False)
            try:
                self._apply(self.text())
                self._field.refresh()
            except InputError as error:
                self._complain(str(error))

    def _leave_if_accepted(self) -> None:
        self._commit()
        if self._field.error.isHidden():
            self.clearFocus()

    def _complain(self, message: str) -> None:
        self._field.error.setText(message[:1].upper() + message[1:])
        self._field.error.setVisible(bool(message))
        restyle(self, "invalid", bool(message))


class ParameterField(Field):
    def __init__(self, controller: Controller, name: str) -> None:
        self.name, puzzle = name, controller.view.puzzle
        self.kind = puzzle.parameters()[name]
        super().__init__(controller, resolve(self.kind.label, puzzle))

    def wanted(self) -> bool:
        return self.kind.matters(self.controller.exhibit.view.puzzle)

    def set(self, value: object, continuing: bool = False) -> bool:
        return self.controller.set_parameters({self.name: value}, continuing)


class NumberField(ParameterField):
    kind: Number

    def __init__(self, controller: Controller, name: str) -> None:
        super().__init__(controller, name)
        self._moved = False
        self.slider = Slider(self.caption.text(), self.kind.help)
        self.box = TextBox(self, self.caption.text(), self.set, 4)
        self.slider.valueChanged.connect(self._slide)
        self.slider.sliderReleased.connect(self._let_go)
        self.hold(row(self.slider, self.box))

    def _slide(self, index: int) -> None:
        stop = self.kind.slider_stops(self.controller.view.puzzle)[index]
        self.set(stop, continuing=self._moved)
        self._moved = self.slider.isSliderDown()

    def set_em(self, em: int) -> None:
        super().set_em(em)
        self.slider.setMinimumWidth(round((SLIDER_FIELD - self.box.ems) * em))

    def _let_go(self) -> None:
        self._moved = False

    def refresh(self) -> None:
        puzzle, kind = self.controller.exhibit.view.puzzle, self.kind
        stops, value = kind.slider_stops(puzzle), getattr(puzzle, self.name)
        self.caption.setText(resolve(kind.label, puzzle))
        self.slider.show_value(stops.index(kind.nearest_stop(float(value), puzzle)), len(stops) - 1)
        self.box.show_text(kind.show(value))
        for control in self.slider, self.box:
            control.setToolTip(f"{kind.help} Use {kind.allowed(puzzle)}.")


def chooser(labels: Mapping[str, str], name: str, tip: str) -> Segmented | Dropdown:
    short = len(labels) <= 3 and len("".join(labels.values())) <= LONGEST_SEGMENTS
    return (Segmented if short else Dropdown)(labels, name, tip)


class ChoiceField(ParameterField):
    kind: Choice

    def __init__(self, controller: Controller, name: str) -> None:
        super().__init__(controller, name)
        self.chooser = chooser(self.kind.labels, self.caption.text(), self.kind.help)
        self.chooser.chosen.connect(self.set)
        self.hold(self.chooser)

    def refresh(self) -> None:
        self.chooser.show_choice(getattr(self.controller.exhibit.view.puzzle, self.name))


class SeatField(Field):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "Who plays")
        seats = {key: seat.label for key, seat in controller.view.puzzle.seats.items()}
        tip = "Make the decisions yourself. Your games have a tally of their own."
        self.chooser = chooser({"": "The app", **seats}, "Who plays", tip)
        self.chooser.chosen.connect(controller.take_seat)
        self.hold(self.chooser)

    def refresh(self) -> None:
        self.chooser.show_choice(self.controller.exhibit.view.seat)


class StartField(Field):
    """The seed, the presets and Reset."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "Seed")
        self.seed = TextBox(self, "Seed", self._set_seed, 4)
        self.seed.setToolTip(f"{SEED.help} Use {SEED.allowed(None)}.")
        self.presets = Button("Presets", "Settings that are worth seeing")
        self.presets.setMenu(QMenu(self.presets))
        self.presets.menu().aboutToShow.connect(self._list_presets)
        self.reset = command_button(controller, commands.RESET, "Reset")
        self.hold(row(self.seed, self.presets, self.reset, gap=6))

    def _set_seed(self, typed: str) -> None:
        self.controller.set_seed(int(SEED.read(typed, None)))

    def _list_presets(self) -> None:
        menu = self.presets.menu()
        menu.clear()
        for preset in self.controller.exhibit.presets:
            menu.addAction(preset.label, partial(self.controller.use_preset, preset))

    def refresh(self) -> None:
        self.seed.show_text(str(self.controller.exhibit.view.seed))


FIELDS: dict[type[Parameter], type[ParameterField]] = {Number: NumberField, Choice: ChoiceField}


class Controls(QWidget):
    """The fields that matter now."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._shown: object = None
        self.parameters = {
            name: FIELDS[type(kind)](controller, name)
            for name, kind in controller.view.puzzle.parameters().items()
        }
        self.seat, self.start = SeatField(controller), StartField(controller)
        self._fields: list[Field] = [self.seat, *self.parameters.values(), self.start]
        self._flow = Flow()
        self.setLayout(self._flow)
        for field in self._fields:
            self._flow.addWidget(field)
        controller.changed.connect(self._refresh)
        self.set_em(DESK_EM)
        self._refresh()

    def set_em(self, em: int) -> None:
        self._flow.setSpacing(round(1.2 * em))
        for field in self._fields:
            field.set_em(em)

    def _refresh(self) -> None:
        view = self._controller.exhibit.view
        # Other changes must not wipe out what someone is typing.
        state = view.puzzle, view.seed, view.seat, view.reveal >= Reveal.ANSWER
        if self._shown != state:
            self._shown = state
            for field in self._fields:
                field.setVisible(field.wanted())
                field.refresh()
