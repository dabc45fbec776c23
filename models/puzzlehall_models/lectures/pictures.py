"""A lecturer's own pictures: an image, or pages of a PDF. Each is looked over when it is named."""

import re
import stat
import warnings
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from xml.etree import ElementTree

from puzzlehall_models.errors import InputError, cause_of, quoted
from puzzlehall_models.lectures.sources import PageShapes, Stamp

IMAGES = ".png", ".jpg", ".jpeg", ".svg"
OTHER_DECKS = ".ppt", ".pptx", ".odp", ".key"
MOST_PIXELS, MOST_PAGES = 60_000_000, 2_000
LARGEST_IMAGE, LARGEST_SVG, LARGEST_PDF = 50_000_000, 10_000_000, 200_000_000  # bytes
SVG, XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
_WITHIN_THE_SVG = re.compile(r"\s*(?:#|data:image/(?:png|jpe?g);base64,|$)")
_RANGE = re.compile(r"(\d{1,9})?\s*(?:([-–—])\s*(\d{1,9})?)?")


@dataclass(frozen=True)
class Picture:
    file: Path
    stamp: Stamp  # so that a file that has changed is another picture
    shape: float  # its width over its height
    page: int = 0  # of a PDF, from 1

    @property
    def is_svg(self) -> bool:
        return not self.page and self.file.suffix.lower() == ".svg"

    @property
    def name(self) -> str:
        return f"Page {self.page} of {self.file.name}" if self.page else self.file.name


@lru_cache(maxsize=512)
def image_in(file: Path, stamp: Stamp) -> Picture:
    is_svg = file.suffix.lower() == ".svg"
    if file.suffix.lower() == ".pdf":
        raise InputError(f"{file.name} is a PDF. Name it with slides, in place of image.")
    _check_file(file, LARGEST_SVG if is_svg else LARGEST_IMAGE)
    return Picture(file, stamp, _shape_of_svg(file) if is_svg else _shape_of_pixels(file))


def pages_in(
    file: Path, stamp: Stamp, typed: object, page_shapes: PageShapes
) -> tuple[Picture, ...]:
    if file.suffix.lower() in OTHER_DECKS:
        raise InputError(f"{file.name} is not a PDF. Save it as one in its own program first.")
    _check_file(file, LARGEST_PDF)
    shapes = page_shapes(file, stamp)
    pages = _page_numbers(typed, len(shapes), file.name)
    return tuple(Picture(file, stamp, shapes[page - 1], page) for page in pages)


def _page_numbers(typed: object, last: int, name: str) -> list[int]:
    parts = typed if isinstance(typed, list) else re.split("[,;]", str(typed))
    numbers: list[int] = []
    for part in map(str, parts or [""]):
        found = _RANGE.fullmatch(part.strip())
        if not (found and part.strip()):
            raise InputError(f'pages: {quoted(part)} is no page. Write them like "2-4, 7, 9-".')
        first = int(found[1] or 1)
        end = int(found[3] or last) if found[2] else first
        if beyond := [page for page in (first, end) if not 1 <= page <= last]:
            raise InputError(f"pages: {name} has no page {beyond[0]}. Its pages are 1 to {last}.")
        if end < first:
            raise InputError(f'pages: {quoted(part)} runs backwards. Write "{end}-{first}".')
        numbers += range(first, end + 1)
        if len(numbers) > MOST_PAGES:
            raise InputError(f"pages: one step may show at most {MOST_PAGES:,}.")
    return numbers


def _check_file(file: Path, largest: int) -> None:
    try:
        if not stat.S_ISREG((status := file.stat()).st_mode):
            raise InputError(f"{file} is not an ordinary file.")
        file.open("rb").close()
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError(
            f"{file.name} is missing: there is no such file in {file.parent}."
        ) from None
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {quoted(file.name)}: {cause_of(error)}.") from None
    if status.st_size > largest:
        raise InputError(f"{file.name} is over {largest // 10**6} MB, the limit.")


def _shape_of_pixels(file: Path) -> float:
    from PIL import ExifTags, Image

    too_large = InputError(
        f"{file.name} has over {MOST_PIXELS // 10**6} million pixels, the limit."
    )
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(file, formats=["PNG", "JPEG"]) as image,
        ):
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            shape = image.width / image.height
            # Either way finds damage without working out every pixel.
            if image.format == "PNG":
                image.verify()
            else:
                is_on_its_side = image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
                shape = 1 / shape if is_on_its_side else shape
                image.draft("L", (1, 1))
                image.load()
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError, IndexError):
        raise InputError(f"{file.name} is damaged, or is not a PNG, JPEG or SVG.") from None
    return shape


def _shape_of_svg(file: Path) -> float:
    root = ElementTree.fromstring(self_contained_svg(file))
    sides = root.get("viewBox", "").replace(",", " ").split()[2:]
    sides = sides or [
        root.get(side, "").rstrip("abcdefghijklmnopqrstuvwxyz") for side in ("width", "height")
    ]
    with suppress(ValueError, ZeroDivisionError):
        width, height = map(float, sides)
        if 1e-4 < width / height < 1e4:
            return width / height
    raise InputError(f"{file.name} has no size. Give it a viewBox, or a width and a height.")


def self_contained_svg(file: Path) -> bytes:
    """Written out afresh, which drops any style sheet or entity that lies in another file."""
    try:
        root = ElementTree.parse(file).getroot()
        if root.tag not in ("svg", f"{{{SVG}}}svg"):
            raise InputError(f"{file.name} is not an SVG.")
        for element in root.iter():
            if element.tag.rpartition("}")[2] == "path" and not element.get("d"):
                element.set("d", "M 0 0")  # it draws nothing either way, but Qt complains of none
            links = (link for name, link in element.attrib.items() if name.endswith("href"))
            outer = [link for link in links if not _WITHIN_THE_SVG.match(link)]
            if outer and element.tag.rpartition("}")[2] != "a":
                raise InputError(
                    f"{file.name} needs another file, {quoted(outer[0])}, which is never loaded. "
                    "Embed that in the SVG."
                )
        ElementTree.register_namespace("", SVG)  # Qt knows these only by their usual prefixes
        ElementTree.register_namespace("xlink", XLINK)
        return ElementTree.tostring(root, "unicode").encode()
    except InputError:
        raise
    except (ElementTree.ParseError, RecursionError, OSError, LookupError, ValueError) as error:
        raise InputError(f"{file.name} is damaged: {str(error)[:80]}.") from None
