"""GIF and WebP, a frame at a time. Pillow's usual way holds every frame in memory."""

import io
from collections.abc import Iterator

from PIL import GifImagePlugin, Image, ImageChops

from puzzlehall.export.film import Film
from puzzlehall.export.origin import xmp
from puzzlehall.export.progress import Report

SAMPLES = 9  # frames from which a GIF's colours are chosen


def gif(film: Film, report: Report) -> bytes:
    parts: list[bytes] = []
    for patch, corner, milliseconds in _changes(film, report):
        if not parts:
            parts += GifImagePlugin.getheader(patch, info={"loop": 0, "optimize": False})[0]
        parts += GifImagePlugin.getdata(patch, corner, duration=milliseconds, disposal=1)
    return b"".join([*parts, b";"])


def _changes(film: Film, report: Report) -> Iterator[tuple[Image.Image, tuple[int, int], int]]:
    """The part of each frame that differs from the one before, and how long it stays."""
    palette, shown = _palette(film), film.frame(0)
    box, stays = (0, 0, *shown.size), 0

    def patch() -> tuple[Image.Image, tuple[int, int], int]:
        return shown.crop(box).quantize(palette=palette, dither=Image.Dither.NONE), box[:2], stays

    for number, milliseconds in enumerate(film.durations):
        report(number / film.length, f"Frame {number + 1} of {film.length}")
        frame = film.frame(number)
        if changed := ImageChops.difference(frame, shown).getbbox():
            yield patch()
            shown, box, stays = frame, changed, 0
        stays += milliseconds
    yield patch()


def _palette(film: Film) -> Image.Image:
    """One for all frames, so that no colour flickers."""
    sheet = Image.new("RGB", (640, 360 * SAMPLES))
    for row in range(SAMPLES):
        frame = film.frame(round(row / (SAMPLES - 1) * (film.length - 1)))
        sheet.paste(frame.resize((640, 360), Image.Resampling.NEAREST), (0, 360 * row))
    return sheet.quantize(256, Image.Quantize.MEDIANCUT)


class _Reel(Image.Image):
    """Poses as a file of many frames, which Pillow's WebP writer reads one by one."""

    def __init__(self, film: Film, report: Report) -> None:
        super().__init__()
        self._film, self._report, self.n_frames = film, report, film.length
        self.seek(0)

    def seek(self, frame: int) -> None:
        self._report(frame / self.n_frames, f"Frame {frame + 1} of {self.n_frames}")
        image = self._film.frame(frame)
        self.im, self._mode, self._size = image.im, image.mode, image.size


def webp(film: Film, report: Report) -> bytes:
    file, origin = io.BytesIO(), xmp(film.exhibit.view).encode()
    # With lossless, quality is the effort spent on making the file small.
    options = {"lossless": True, "quality": 20, "method": 1, "kmin": 100, "kmax": 101}
    _Reel(film, report).save(
        file, "WEBP", save_all=True, duration=film.durations, loop=0, xmp=origin, **options
    )
    return file.getvalue()


ANIMATIONS = {".gif": gif, ".webp": webp}
