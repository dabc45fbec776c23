"""The text of a file, in whichever encoding its editor saved it."""

import codecs
import re

from puzzlehall_models.errors import InputError

MARKS = (  # the mark of UTF-32 begins like that of UTF-16
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
SNIFFED = 4096  # bytes
_CONTROLS = re.compile("[\0-\x08\x0e-\x19]")


def decoded(data: bytes) -> str:
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if not _CONTROLS.search(text):
            if encoding == "cp1252":
                _check_western(text[:SNIFFED])
            return text.removesuffix("\x1a")  # old programs end a file with this
    raise InputError("it is not a text file. Save it as plain text, in UTF-8.")


def _check_western(text: str) -> None:
    """Russian or Greek in an old encoding would read as long runs of accented Latin letters."""
    in_runs = sum(map(len, re.findall("[\xa1-\xff]{3,}", text)))
    if 3 * in_runs > sum(map(str.isalpha, text)):
        raise InputError("it is in an old encoding that cannot be recognised. Save it in UTF-8.")


def _encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return (encoding,)
    start = data[:SNIFFED]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > max(10 * min(even, odd), 1, len(start) // 100):
        return ("utf-16-be" if even > odd else "utf-16-le",)
    return "utf-8", "cp1252"
