"""The picture formats. Each hands a painter to the same drawing and returns the file's bytes."""

import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from uuid import NAMESPACE_URL, uuid5

from PySide6.QtCore import QBuffer, QHashSeed, QMarginsF, QRectF, QSize, QSizeF, Qt, QUuid
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from puzzlehall.export.page import POINTS_AN_INCH, Page
from puzzlehall_models.background.task import Report, quietly
from puzzlehall_widgets.look.fonts import FAMILY

Drawing = Callable[[QPainter], None]
PDF_DPI = 1200
MM_AN_INCH = 25.4
OTHER_FONTS = "Helvetica, Arial, sans-serif"
PNG_HEADER = 33  # bytes of the signature and the first chunk
_PDF_DATE = re.compile(rb"/(?:Creation|Mod)Date \(D:[^)]*\)")


@dataclass(frozen=True)
class About:
    title: str
    xmp: str = ""


def raster(page: Page, draw: Drawing, transparent: bool) -> QImage:
    formats = QImage.Format
    image = QImage(
        *page.pixels, formats.Format_ARGB32_Premultiplied if transparent else formats.Format_RGB32
    )
    image.fill(Qt.GlobalColor.transparent)
    _paint(image, page.scale, draw)
    return image


def png(page: Page, about: About, image: QImage) -> bytes:
    image.setDotsPerMeterX(round(page.dpi / MM_AN_INCH * 1000))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    image.setText("Title", about.title)
    buffer = _buffer()
    QImageWriter(buffer, b"png").write(image)
    content = _content(buffer)
    # Qt would compress the text, so its chunk is written here.
    chunk = b"iTXtXML:com.adobe.xmp\0\0\0\0\0" + about.xmp.encode()
    framed = (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
    return content[:PNG_HEADER] + framed + content[PNG_HEADER:]


def svg(page: Page, about: About, draw: Drawing) -> bytes:
    buffer, file = _buffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    file.setOutputDevice(buffer)
    file.setResolution(POINTS_AN_INCH)
    file.setSize(QSize(round(page.width), round(page.height)))
    file.setViewBox(QRectF(0, 0, page.width, page.height))
    file.setTitle(about.title)
    file.setDescription("Made with Puzzle Hall")
    _paint(file, 1, draw)
    text = _content(buffer).decode()
    # Qt rounds the size to whole pixels, and names no font to fall back on.
    unit, factor = ("mm", MM_AN_INCH / POINTS_AN_INCH) if page.on_paper else ("px", 1)
    size = f'<svg width="{page.width * factor:g}{unit}" height="{page.height * factor:g}{unit}"'
    text = re.sub(r'<svg width="[^"]*" height="[^"]*"', size, text, count=1)
    text = text.replace(f'font-family="{FAMILY}"', f'font-family="{FAMILY}, {OTHER_FONTS}"')
    text = text.replace("</desc>", f"</desc>\n<metadata>{about.xmp}</metadata>", 1)
    text = re.sub(r'<path [^>]* d=""/>', "", text)  # Qt writes these, and warns when it reads one
    return re.sub(r"<g [^>]*>\s*</g>\s*", "", text).encode()


def pdf(page: Page, about: About, *pages: Drawing, report: Report = quietly) -> bytes:
    QHashSeed.setDeterministicGlobalSeed()  # or Qt writes the fonts in a different order each time
    buffer = _buffer()
    file = QPdfWriter(buffer)
    inches = QSizeF(page.width, page.height) / POINTS_AN_INCH
    file.setPageSize(
        QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    file.setPageMargins(QMarginsF())
    file.setResolution(PDF_DPI)
    file.setTitle(about.title)
    file.setCreator("Puzzle Hall")
    if about.xmp:
        file.setDocumentId(QUuid(str(uuid5(NAMESPACE_URL, about.xmp))))
        file.setDocumentXmpMetadata(about.xmp.encode())

    def draw_all(painter: QPainter) -> None:
        for number, draw in enumerate(pages):
            report(number / len(pages), f"Page {number + 1} of {len(pages)}")
            if number:
                file.newPage()
            draw(painter)

    _paint(file, PDF_DPI / POINTS_AN_INCH, draw_all)
    # Without its dates, the same input gives the same bytes. Blanks keep the offsets true.
    return _PDF_DATE.sub(lambda date: b" " * len(date[0]), _content(buffer), count=2)


def _paint(device: QPaintDevice, scale: float, draw: Drawing) -> None:
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        painter.scale(scale, scale)
        draw(painter)


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def _content(buffer: QBuffer) -> bytes:
    return bytes(buffer.data().data())
