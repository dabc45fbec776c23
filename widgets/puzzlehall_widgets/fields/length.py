"""A slider over the lengths that a list has. With only one, there is nothing to choose."""

from puzzlehall_models.parameters.vocabulary import Length
from puzzlehall_widgets.fields import number

LENGTH_FIELD = 10  # ems


class LengthField(number.NumberField):
    kind: Length

    def wanted(self) -> bool:
        return len(self.kind.offered(self.controller.exhibit.view.puzzle)) > 1

    def set_em(self, em: int) -> None:
        super().set_em(em)
        self.slider.setMinimumWidth(round((LENGTH_FIELD - self.box.ems) * em))
