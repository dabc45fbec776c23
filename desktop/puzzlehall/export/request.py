"""What to export, where to and how large. Everything is checked before any work is done."""

import re
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from pathlib import Path

from puzzlehall.files import check_writable
from puzzlehall_models.errors import InputError, listed, match_name, quoted
from puzzlehall_models.parameters.kinds import option, read_option
from puzzlehall_models.parameters.typed import read_number
from puzzlehall_models.units import COUNT, Unit

POINTS_AN_INCH = 96  # the units in which everything is laid out
INCHES = {
    "cm": Fraction(100, 254),
    "mm": Fraction(10, 254),
    "in": Fraction(1),
    "pt": Fraction(1, 72),
}
MOST_PIXELS = 50_000_000
SIDE = option("size", COUNT, 240, 10_000)
WIDTH = option("width", Unit(suffix=" cm"), 6, 120)
DPI = option("dpi", COUNT, 50, 1200)


class Subject(Enum):
    CHART = (".png", ".svg", ".pdf", ".csv")
    STAGE = (".png", ".svg", ".pdf")
    PANEL = (".png",)


@dataclass(frozen=True)
class Page:
    """A picture's size in the units of its layout, and how a PNG turns those into pixels."""

    width: float = 1920
    height: float = 1080
    scale: float = 1
    dpi: int = POINTS_AN_INCH
    on_paper: bool = False

    @property
    def pixels(self) -> tuple[int, int]:
        return round(self.width * self.scale), round(self.height * self.scale)

    @property
    def em(self) -> int:
        """About 8 pt in a journal's column, and large enough for the back row on a slide."""
        if self.on_paper:
            return max(10, round(self.width / 46))
        return max(10, round(min(self.width / 40, self.height / 30)))


def read_page(size: str | None = None, width: str | None = None, dpi: str | None = None) -> Page:
    density = int(read_option(DPI, dpi)) if dpi is not None else None
    if width is not None:
        across = float(_centimetres(width) * INCHES["cm"] * POINTS_AN_INCH)
        return Page(across, 0.75 * across, (density or 300) / POINTS_AN_INCH, density or 300, True)
    sides = re.split("[x×]", "1920x1080" if size is None else size.lower())
    if len(sides) != 2:
        raise InputError(
            f"size: {quoted(size)} is not a width and a height. Write it like 1920x1080."
        )
    across, down = (int(read_option(SIDE, side)) for side in sides)
    return Page(across, down, dpi=density or POINTS_AN_INCH)


def _centimetres(typed: str) -> Fraction:
    text = typed.strip().lower()
    if text[-2:] not in INCHES:
        raise InputError(f"width: {quoted(typed)} needs a unit: {listed(INCHES)}, as in 8cm.")
    try:
        length = read_number(text[:-2]) * INCHES[text[-2:]] / INCHES["cm"]
    except InputError as error:
        raise InputError(f"width: {error}") from None
    if WIDTH.clamp(length, None) != length:
        raise InputError(f"width: {quoted(typed)} is out of range. Use {WIDTH.allowed(None)}.")
    return length


@dataclass(frozen=True)
class Request:
    path: Path
    subject: Subject = Subject.CHART
    page: Page = Page()
    theme: str = "light"

    def __post_init__(self) -> None:
        match_name(
            self.path.suffix, self.subject.value, f"file type for a {self.subject.name.lower()}"
        )
        across, down = self.page.pixels
        if self.suffix == ".png" and across * down > MOST_PIXELS:
            raise InputError(
                f"size: {across}x{down} is too large. Use at most {MOST_PIXELS:,} pixels."
            )
        check_writable(self.path)

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower().strip()
