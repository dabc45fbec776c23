"""A box for a few characters."""

from puzzlehall_models.parameters.text import Text
from puzzlehall_widgets.control.controller import Controller
from puzzlehall_widgets.fields.base import ParameterField, TextBox


class TextField(ParameterField):
    kind: Text

    def __init__(self, controller: Controller, name: str) -> None:
        super().__init__(controller, name)
        self.box = TextBox(self, self.caption.text(), self.set, 6.5)
        self.box.setToolTip(f"{self.kind.help} Use {self.kind.allowed(None)}")
        self.hold(self.box)

    def refresh(self) -> None:
        self.box.show_text(getattr(self.controller.exhibit.view.puzzle, self.name))
