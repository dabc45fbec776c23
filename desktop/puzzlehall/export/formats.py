"""The picture formats. Each hands a painter to the same drawing and returns the file's bytes."""

import re
from collections.abc import Callable

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from puzzlehall.export.request import POINTS_AN_INCH, Page
from puzzlehall_widgets.look.fonts import FAMILY

Drawing = Callable[[QPainter], None]
PDF_DPI = 1200
MM_AN_INCH = 25.4


def png(page: Page, title: str, draw: Drawing) -> bytes:
    image = QImage(*page.pixels, QImage.Format.Format_RGB32)
    _paint(image, page.scale, draw)
    image.setDotsPerMeterX(round(page.dpi / MM_AN_INCH * 1000))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    image.setText("Title", title)
    buffer = _buffer()
    QImageWriter(buffer, b"png").write(image)
    return _content(buffer)


def svg(page: Page, title: str, draw: Drawing) -> bytes:
    buffer, file = _buffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    file.setOutputDevice(buffer)
    file.setResolution(POINTS_AN_INCH)
    file.setSize(QSize(round(page.width), round(page.height)))
    file.setViewBox(QRectF(0, 0, page.width, page.height))
    file.setTitle(title)
    file.setDescription("Made with Puzzle Hall")
    _paint(file, 1, draw)
    text = _content(buffer).decode()
    # Qt rounds the size to whole pixels, and names no font to fall back on.
    unit, factor = ("mm", MM_AN_INCH / POINTS_AN_INCH) if page.on_paper else ("px", 1)
    size = f'<svg width="{page.width * factor:g}{unit}" height="{page.height * factor:g}{unit}"'
    text = re.sub(r'<svg width="[^"]*" height="[^"]*"', size, text, count=1)
    text = text.replace(
        f'font-family="{FAMILY}"', f'font-family="{FAMILY}, Helvetica, Arial, sans-serif"'
    )
    return re.sub(r"<g [^>]*>\s*</g>\s*", "", text).encode()


def pdf(page: Page, title: str, draw: Drawing) -> bytes:
    buffer = _buffer()
    file = QPdfWriter(buffer)
    inches = QSizeF(page.width, page.height) / POINTS_AN_INCH
    file.setPageSize(
        QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    file.setPageMargins(QMarginsF())
    file.setResolution(PDF_DPI)
    file.setTitle(title)
    file.setCreator("Puzzle Hall")
    _paint(file, PDF_DPI / POINTS_AN_INCH, draw)
    return _content(buffer)


FORMATS = {".png": png, ".svg": svg, ".pdf": pdf}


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
