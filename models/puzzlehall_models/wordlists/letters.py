"""What counts as a letter, in any alphabet, and how letters are written."""

import re
import unicodedata
from functools import cache

MARKS = " -'"  # in a phrase, these show from the start
BLANK = "."
LONGEST_WORD = 40

_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_PLAIN = {
    **dict.fromkeys(_INVISIBLE, ""),
    **dict.fromkeys("\u00a0\u2009\u202f\u3000", " "),
    **dict.fromkeys("‘’ʼ", "'"),
    **dict.fromkeys("“”„«»", '"'),
    **dict.fromkeys("‐‑–−", "-"),
    **dict.fromkeys("，、،", ","),
    "İ": "i",  # its lower case would be two characters
}
_UNUSUAL = re.compile(f"[{''.join(_PLAIN)}]")


def plain(text: str) -> str:
    """One spelling, whatever the letter case, the normal form and the style of quotes."""
    if text.isascii():
        return text.lower()
    text = _UNUSUAL.sub(lambda found: _PLAIN[found[0]], unicodedata.normalize("NFC", text))
    return unicodedata.normalize("NFC", text.lower().replace("ς", "σ"))


@cache
def is_letter(character: str) -> bool:
    """Vowel signs count too, where a script writes them as characters of their own."""
    return unicodedata.category(character)[0] in "LM"


def is_word(text: str) -> bool:
    if text.isalpha():
        return True
    letters = set(text).difference(MARKS)
    return bool(letters) and all(map(is_letter, letters))


def alphabetical(letter: str) -> str:
    """The key that sorts é between e and f."""
    return unicodedata.normalize("NFD", letter)


def capitals(text: str) -> str:
    """Letter for letter, so ß stays ß."""
    return "".join(it.upper() if len(it.upper()) == 1 else it for it in text)
