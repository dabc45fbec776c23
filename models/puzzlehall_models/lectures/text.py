"""A lecture's text, cut into one piece of TOML for each step.

Each piece is read and edited alone. So a slip spoils one step, and comments move with their step.
"""

import re
import tomllib
from collections.abc import Mapping
from typing import Any

from puzzlehall_models.errors import InputError, quoted

DEEPEST = 20
STEP_HEADER = "[[step]]\n"

_TEXT_OR_COMMENT = "|".join(
    [
        r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{3,5}',
        r"'''(?:[^']++|'(?!''))*+'{3,5}",
        r'"(?:[^"\\\n]++|\\.)*+"?',
        r"'[^'\n]*+'?",
        r"#.*",
    ]
)
_HEADER = r"^[ \t]*+\[\[[ \t]*+(?:step|\"step\")[ \t]*+\]\]"
_PIECES = re.compile(f"(?P<header>{_HEADER})|{_TEXT_OR_COMMENT}", re.MULTILINE | re.IGNORECASE)
_STEP_INSIDE = re.compile(_HEADER, re.MULTILINE | re.IGNORECASE)
_OPENS_TEXT = re.compile(r"""[ \t]*+\w++[ \t]*+=[ \t]*+["']{3}""")
_SUBTABLE = re.compile(
    r"^[ \t]*+\[[ \t]*+(?:step\.)?(?=(?:set|pinned|replies)[ \t]*+[].])",
    re.MULTILINE | re.IGNORECASE,
)
_LONG_KEY = re.compile(rf"(?:\.[\w \t-]++){{{DEEPEST}}}")


class Unreadable(InputError):
    """A piece that is not TOML, and the line of it that is at fault."""

    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


def tidied(text: str) -> str:
    """Without what pasting from a page leaves behind: a code fence, or no-break spaces."""
    text = re.sub(r"\r\n?", "\n", text)
    if fenced := re.match(r"\s*+```\w*+\n", text):
        text = text[fenced.end() :].rstrip().removesuffix("```")
    return (
        re.sub(f"({_TEXT_OR_COMMENT})|\xa0", lambda it: it[1] or " ", text)
        if "\xa0" in text
        else text
    )


def split(text: str, most: int) -> list[str]:
    """What comes before the first step, and then each step with the comments just above it."""
    starts, place = [0], 0
    while found := _PIECES.search(text, place):
        place = _swallowed_step(found[0], found.start()) or found.end()
        if found["header"]:
            if len(starts) > most:
                raise InputError(f"a lecture may have at most {most:,} steps.")
            starts.append(_comments_above(text, found.start(), starts[-1]))
    pieces = [text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
    return [piece if piece.endswith("\n") or not piece else piece + "\n" for piece in pieces]


def _swallowed_step(token: str, start: int) -> int | None:
    """Where the next step begins, if a long text lacks its end and runs on to the next text."""
    if _OPENS_TEXT.match(token, token.rfind("\n") + 1) and (inside := _STEP_INSIDE.search(token)):
        return start + inside.start()
    return None


def nested(piece: str) -> str:
    """With a table such as [set] or [Step.set] put inside the step, however that is spelled."""
    if not _SUBTABLE.search(piece):
        return piece
    header = next(it["header"] for it in _PIECES.finditer(piece) if it["header"])
    inside = "[" + header.strip("[] \t") + "."
    tokens = f"({_TEXT_OR_COMMENT})|{_SUBTABLE.pattern}"
    return re.sub(tokens, lambda it: it[1] or inside, piece, flags=_SUBTABLE.flags)


def _comments_above(text: str, start: int, floor: int) -> int:
    while start > floor:
        above = text.rfind("\n", 0, start - 1) + 1
        line = text[above:start].strip()
        # The last line of a long text may begin with # too.
        if not line.startswith("#") or '"""' in line or "'''" in line:
            break
        start = above
    return start


def parse(piece: str) -> dict[str, Any]:
    _check_depth(piece)
    try:
        return lowered(tomllib.loads(piece))
    except InputError:
        raise
    except ValueError as error:
        problem, _, place = str(error).partition(" (at ")
        line = re.search(r"line (\d+)", place)
        number = int(line[1]) if line else piece.rstrip().count("\n") + 1
        typed = piece.split("\n")[number - 1]
        curly = any(mark in typed for mark in "“”‘’„")
        advice = 'Text goes in straight quotes, as in "this".' if curly or '"' not in typed else ""
        if not line and problem in ("Unterminated string", "Expected \"'''\""):
            raise Unreadable("a long text lacks the three quotes that end it.", number) from None
        message = f"{problem[:1].lower()}{problem[1:80]} in {quoted(typed)}. {advice}"
        raise Unreadable(message.strip(), number) from None


def _check_depth(piece: str) -> None:
    bare, depth = re.sub(_TEXT_OR_COMMENT, "x", piece), 0
    for bracket in re.findall(r"[][{}]", bare):
        depth += 1 if bracket in "[{" else -1
        if depth > DEEPEST:
            break
    if depth > DEEPEST or _LONG_KEY.search(bare):
        raise Unreadable(f"lists and tables may be nested at most {DEEPEST} deep.")


def lowered(table: Mapping[str, Any]) -> dict[str, Any]:
    """Names ignore letter case and outer spaces."""
    result: dict[str, Any] = {}
    for name, value in table.items():
        if (key := name.strip().casefold()) in result:
            raise Unreadable(f"{quoted(key)} is given twice.")
        result[key] = value
    return result


def patched(piece: str, changes: Mapping[str, object], in_step: bool) -> str:
    """The piece with these entries set, or with None removed, and all else as it was typed."""
    import tomlkit  # only to write: every launch would pay for it

    try:
        document = tomlkit.parse(piece.rstrip() + "\n")
    except tomlkit.exceptions.TOMLKitError:
        raise InputError("this part of the file cannot be edited until it is mended.") from None
    table: Any = next(iter(document.values()))[0] if in_step else document
    for name, value in changes.items():
        _set(table, name, value)
    return tomlkit.dumps(document).strip("\n") + "\n\n"


def _set(table: Any, name: str, value: object) -> None:
    key = next((it for it in table if it.strip().casefold() == name), name)
    if value is None:
        table.pop(key, None)
    elif isinstance(value, Mapping) and isinstance(table.get(key), Mapping):
        for inner in {*(it.strip().casefold() for it in table[key]), *value}:
            _set(table[key], inner, value.get(inner))
    elif key not in table or table[key] != value:
        table[key] = _item(value)


def _item(value: object) -> Any:
    import tomlkit

    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update(value)
        return table
    # TOML drops a line break that comes straight after the opening quotes.
    if isinstance(value, str) and "\n" in value and "\r" not in value and value[0] != "\n":
        return tomlkit.string(value, multiline=True)
    return value
