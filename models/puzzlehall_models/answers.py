"""The numbers that a puzzle reports: what they measure, their exact values and their estimates."""

from dataclasses import dataclass
from fractions import Fraction

from puzzlehall_models.roles import Tone
from puzzlehall_models.units import CHANCE, Unit

LONGEST_DENOMINATOR = 99_999


@dataclass(frozen=True)
class Measure:
    """One named answer. Its label is on show before the reveal, so it must give nothing away."""

    name: str
    label: str
    unit: Unit = CHANCE
    tone: Tone = Tone.INK
    minor: bool = False  # left off a projector, which has room for three
    simulated: bool = True  # False for a chance that no single game says anything about


@dataclass(frozen=True)
class Answer:
    """An exact value. It is None, with a note, when it is infinite or too large for a float."""

    value: float | None
    exact: Fraction | None = None
    note: str = ""
    text: str = ""  # what people read, where the value alone cannot say it

    @classmethod
    def of(cls, fraction: Fraction | int, note: str = "") -> "Answer":
        short = fraction.denominator <= LONGEST_DENOMINATOR
        return cls(float(fraction), Fraction(fraction) if short else None, note)

    def opposite(self) -> "Answer":
        """The chance that it does not happen."""
        return self if self.value is None else Answer.of(1 - (self.exact or Fraction(self.value)))

    def show(self, unit: Unit) -> str:
        return self.text or ("none" if self.value is None else unit.show(self.value))

    def show_in_full(self, unit: Unit) -> str:
        """A chance has its fraction beside it, if that is short."""
        fraction = self.show_fraction() if unit == CHANCE else ""
        return f"{self.show(unit)} ({fraction})" if fraction else self.show(unit)

    def show_fraction(self) -> str:
        return str(self.exact) if self.exact and self.exact.denominator > 1 else ""


@dataclass(frozen=True)
class Estimate:
    """A simulated value with its 95% interval. What is unknown is None, with a note."""

    value: float | None
    low: float | None
    high: float | None
    games: int
    note: str = ""

    def show(self, unit: Unit) -> str:
        if self.value is None:
            return self.note
        if self.low is None or self.high is None:
            return f"{unit.show(self.value)} (no interval yet)"
        return unit.show_estimate(self.value, self.low, self.high)
