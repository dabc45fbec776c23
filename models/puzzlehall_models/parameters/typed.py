"""The one reader of typed numbers, shared by controls, commands and files."""

import re
import unicodedata
from fractions import Fraction
from numbers import Rational

from puzzlehall_models.errors import InputError, quoted

LONGEST_TEXT = 80
LARGEST_EXPONENT = 40

_DECIMAL = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e(?P<exponent>[+-]?\d+))?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?P<mark>[., _'’])\d{3}((?P=mark)\d{3})*")
_ONE_GROUP = re.compile(r"[+-]?[1-9]\d{0,2}(?P<mark>[.,])\d{3}")


def read_number(typed: object) -> Fraction:
    """Exactly the number written: 0.3, .3, "0,3", 3/10 and 30% are all three tenths."""
    if isinstance(typed, Rational) and not isinstance(typed, bool):
        number = Fraction(int(typed.numerator), int(typed.denominator))
        if max(abs(number.numerator), number.denominator) > 10 ** (LONGEST_TEXT * 2):
            raise InputError("the number has too many digits.")
        return number
    text = _tidy(typed)
    if text.endswith("%"):
        return _plain(text[:-1].strip(), typed) / 100
    top, slash, bottom = text.partition("/")
    if not slash:
        return _plain(text, typed)
    divisor = _plain(bottom.strip(), typed)
    if divisor == 0:
        raise InputError(f"{quoted(typed)} divides by zero.")
    return _plain(top.strip(), typed) / divisor


def read_count(typed: object) -> int:
    """A whole number: 1000000, "1,000,000", "1 000 000" and 1e6 are the same."""
    if isinstance(typed, str):
        text = _tidy(typed)
        if group := _ONE_GROUP.fullmatch(text):
            if group["mark"] == ".":
                raise _ambiguous(text)
            return int(text.replace(",", ""))
        if text.endswith("%"):
            raise InputError(f"{quoted(typed)} is a percentage, not a whole number.")
    number = read_number(typed)
    if number.denominator != 1:
        raise InputError(f"{quoted(typed)} is not a whole number.")
    return number.numerator


def write_number(number: Fraction) -> str:
    """The shortest text that `read_number` reads back as exactly this number."""
    if number.denominator == 1:
        return str(number)
    decimal = repr(float(number))
    return decimal if "e" not in decimal and Fraction(decimal) == number else str(number)


def _tidy(typed: object) -> str:
    text = str(typed).strip()
    if len(text) > LONGEST_TEXT:
        raise InputError(f"a number may have at most {LONGEST_TEXT} characters.")
    # Normalising would turn 10² into 102, and 1½ into 11/2.
    if len(text) > 1 and any(unicodedata.category(letter) == "No" for letter in text):
        raise _not_a_number(typed)
    return unicodedata.normalize("NFKC", text).replace("−", "-").replace("⁄", "/").lower()


def _plain(text: str, typed: object) -> Fraction:
    if group := _ONE_GROUP.fullmatch(text):
        if group["mark"] == ",":
            raise _ambiguous(text)
    elif group := _GROUPED.fullmatch(text):
        return Fraction(text.replace(group["mark"], ""))
    decimal = _DECIMAL.fullmatch(text)
    if not decimal:
        raise _not_a_number(typed)
    if abs(int(decimal["exponent"] or 0)) > LARGEST_EXPONENT:
        raise InputError(f"{quoted(typed)} has an exponent beyond {LARGEST_EXPONENT}.")
    return Fraction(text.replace(",", "."))


def _not_a_number(typed: object) -> InputError:
    return InputError(f"{quoted(typed)} is not a number.")


def _ambiguous(text: str) -> InputError:
    whole, decimal = re.sub("[.,]", "", text), Fraction(text.replace(",", "."))
    return InputError(
        f"{quoted(text)} is ambiguous: it could mean {whole} or {write_number(decimal)}."
    )
