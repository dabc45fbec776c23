"""Finds the words and weights in a text, however they are laid out."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from puzzlehall_models.errors import InputError, quoted
from puzzlehall_models.wordlists.letters import LONGEST_WORD
from puzzlehall_models.wordlists.weights import NUMBER

Line = tuple[int, str]
Entry = tuple[int, str, str]  # a line's number, a word, and its weight as written, if it has one

SAMPLED, MOST_HEADINGS, MOST_LINES_IN_CELL = 400, 10, 100  # lines
SEPARATORS = "\t;|,"
WORD_HEADINGS = re.compile(
    "words?|word ?list|terms?|phrases?|lemma|token|wort|wörter|wortliste|mots?|palabras?|parola|"
    "woord|слово"
)
WEIGHT_HEADINGS = re.compile(r".*(count|weight|freq|fréq|frec|prob|häufig|anzahl|gewicht).*|n")
_NUMBER = re.compile(NUMBER)
_WEIGHT_LAST = re.compile(rf"(.*?[^\d\s.,']):? +({NUMBER})")
_WEIGHT_FIRST = re.compile(r"(\d+) +(\D+)")
_BULLET = re.compile(r"(?:\d+[.)]|[-*•·]) +")
_OPENS_CELL = re.compile(rf'(?:^|[{SEPARATORS}]) *"(?:[^"]|"")++$')
_CLOSES_CELL = re.compile(rf'(?:[^"]|"")*+" *(?:[{SEPARATORS}]|$)')
_BEFORE_COMMENT = re.compile(r'(?:"[^"]*"|[^ ]| (?!#))*+')
_QUOTED = re.compile('"[^"]*"')
_AROUND = ' \t"[]'


class Layout(NamedTuple):
    entries: Iterator[Entry]
    separator: str = ""
    headings: int = 0  # lines above the list


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def texts(self) -> list[str]:
        return [cell for cell in self.cells if cell and not _NUMBER.fullmatch(cell)]

    @property
    def weighted(self) -> bool:
        return 0 < len(self.texts) < len(self.cells) - self.cells.count("")


def lay_out(text: str) -> Layout:
    lines = [
        (number, line)
        for number, raw in enumerate(_unbroken(text.splitlines()), 1)
        if (line := _uncommented(raw).strip(" ")).strip() and not line.lstrip().startswith("#")
    ]
    if lines and lines[0][1].strip('"').startswith("sep="):  # a spreadsheet's note to itself
        del lines[0]
    if _is_hunspell(lines):
        return Layout((n, re.split(r"[/\t]| \w\w:", line)[0].strip(), "") for n, line in lines[1:])
    sample = lines[:: len(lines) // SAMPLED + 1]
    separator = _separator([line.strip()[:1000] for _, line in sample])

    def rows(some: list[Line]) -> Iterator[Row]:
        return (Row(number, _cells(line, separator)) for number, line in some)

    top = list(rows(lines[: MOST_HEADINGS + 1]))
    weighted = 2 * sum(row.weighted for row in rows(sample) if len(row.cells) < 99) >= len(sample)
    headings = _headings(top, weighted)
    header = top[headings - 1].cells if headings else []
    body = rows(lines[headings:])
    if sum(map(bool, header)) > 1:
        entries = _by_columns(body, *_columns(header, top[headings:]))
    else:
        entries = _in_order(body, _is_numbered(top[headings:]), weighted)
    return Layout(entries, separator, headings)


def _uncommented(line: str) -> str:
    kept = _BEFORE_COMMENT.match(line) if " #" in line else None
    return kept[0] if kept else line


def _unbroken(lines: list[str]) -> list[str]:
    """A spreadsheet quotes a cell that holds a line break. Its parts go on the first line."""
    quoting = [place for place, line in enumerate(lines) if '"' in line.replace('""', "")]
    start = None  # of the row in which a cell is open
    for place in quoting:
        if start is not None and _CLOSES_CELL.match(lines[place]):
            joined = " ".join(filter(None, lines[start : place + 1]))
            if not set(SEPARATORS) & set(_QUOTED.sub("", joined)):
                start = None  # a cell that stands alone holds a list
                continue
            if place - start >= MOST_LINES_IN_CELL:
                raise InputError(
                    f"line {start + 1:,}: the row runs over {MOST_LINES_IN_CELL} lines. "
                    "Is a quotation mark missing?"
                )
            lines[start : place + 1] = [joined] + [""] * (place - start)
        else:
            start = place
        row = _uncommented(f" {lines[start]}").lstrip(" ")
        if not (row.count('"') % 2 and _OPENS_CELL.search(row)):
            start = None
    return lines


def _is_hunspell(lines: list[Line]) -> bool:
    """A count, and then a word on each line, with flags after a slash."""
    return (
        len(lines) > 1
        and lines[0][1].strip().isdecimal()
        and not any(re.search(r"[,;\t ]\d+$", line) for _, line in lines[1:3] if "/" not in line)
    )


def _separator(lines: list[str]) -> str:
    """A space parts words only where they cannot be phrases. "" leaves it to part off weights."""
    bare = [_QUOTED.sub("q", line) for line in lines]
    counts = Counter(mark for line in bare for mark in SEPARATORS if mark in line)
    # In "four 0,5" the comma belongs to the number.
    counts[","] -= sum(bool(re.fullmatch(r"[^,]* [\d.]+(,\d+)+", line)) for line in bare)
    best = max(SEPARATORS, key=lambda mark: counts[mark] * (1 if mark == "," else 2))
    if counts[best] > 0:
        return best
    running = sum(len(line) > LONGEST_WORD and " " in line for line in lines)
    lone = len(lines) == 1 and not _WEIGHT_LAST.fullmatch(lines[0])
    return " " if lone or 2 * running > len(lines) else ""


def _cells(line: str, separator: str) -> list[str]:
    if line.isalpha():
        return [line]
    if bullet := _BULLET.match(line):
        line = line[bullet.end() :]
    cells = line.split(separator) if separator else [line]
    if separator and '"' in line:
        try:
            cells = next(csv.reader([line.strip("[]")], delimiter=separator, skipinitialspace=True))
        except (csv.Error, ValueError):
            cells = line.split(separator)
    cells = [cell if cell.isalnum() else _bare(cell) for cell in cells]
    if len(cells) == 1 and len(cells[0]) < 100:
        parts = _WEIGHT_LAST.fullmatch(cells[0]) or _WEIGHT_FIRST.fullmatch(cells[0])
        return [_bare(part) for part in parts.groups()] if parts else cells
    return cells


def _bare(cell: str) -> str:
    cell = " ".join(cell.strip(_AROUND).split())
    return cell[1:-1] if len(cell) > 2 and cell[0] == cell[-1] == "'" else cell


def _headings(top: list[Row], weighted: bool) -> int:
    """How many of the first lines are a title, or the names of columns."""
    if weighted:
        above = next((count for count, row in enumerate(top) if row.weighted), 0)
        for count, row in enumerate(top[:above], 1):
            if len(row.texts) > 1 and _names_columns(row.texts):
                return count
        if above and (len(top[above - 1].texts) > 1 or top[above].line > top[above - 1].line + 1):
            return above
    last = top[-1].texts if top else []
    if len(last) == 2 and WORD_HEADINGS.fullmatch(last[0]) and WEIGHT_HEADINGS.fullmatch(last[1]):
        return len(top)
    count = 0
    for row, below in pairwise(top):
        texts = row.texts
        names = texts[0].split() if weighted and len(texts) == 1 else texts
        if len(names) < 9 and _names_columns(names):
            if len(texts) > 1:
                return count + 1
        elif len(texts) != 1 or not (texts[0].endswith(":") or _stands_out(row, below, top)):
            break
        count += 1
    return count


def _names_columns(names: list[str]) -> bool:
    if any(map(WEIGHT_HEADINGS.fullmatch, names)):
        return any(map(WORD_HEADINGS.fullmatch, names))
    return any(map(WORD_HEADINGS.fullmatch, [*names[:1], " ".join(names)]))


def _stands_out(row: Row, below: Row, top: list[Row]) -> bool:
    """A line that a gap or a header follows, and that is unlike the words further down."""
    apart = below.line > row.line + 1 or _names_columns(below.texts)
    return apart and " " in row.texts[0] and not any(" " in "".join(it.texts) for it in top[-3:])


def _columns(header: list[str], rows: list[Row]) -> tuple[int, int | None]:
    """Which holds the words and which the weights: by their names, or else by their contents."""
    places = range(len(header))
    numeric = [
        place
        for place in places
        if any(_NUMBER.fullmatch("".join(row.cells[place : place + 1])) for row in rows)
    ]
    texts = [place for place in places if header[place] and place not in numeric] or [0]
    word = next((place for place in texts if WORD_HEADINGS.fullmatch(header[place])), texts[0])
    named = [place for place in numeric if WEIGHT_HEADINGS.fullmatch(header[place])]
    after = [place for place in numeric if place > word and header[place] not in ("rank", "id")]
    return word, next(iter(named + after), None)


def _is_numbered(rows: list[Row]) -> bool:
    firsts = [row.cells[0] for row in rows]
    return any(firsts == [str(start + step) for step in range(len(rows))] for start in (0, 1))


def _by_columns(rows: Iterator[Row], word: int, weight: int | None) -> Iterator[Entry]:
    for line, cells in rows:
        if word < len(cells) and cells[word]:
            written = cells[weight] if weight is not None and weight < len(cells) else ""
            if written and not _NUMBER.fullmatch(written):
                raise _no_number(line, written)
            yield line, cells[word], written


def _in_order(rows: Iterator[Row], numbered: bool, weighted: bool) -> Iterator[Entry]:
    """With no header, a weight belongs to the word before it, or else to the only one."""
    for line, cells in rows:
        if len(cells) == 1:
            if cells[0]:
                yield line, cells[0], ""
            continue
        cells = [cell for cell in cells[numbered:] if cell]
        numbers = [not cell.isalpha() and bool(_NUMBER.fullmatch(cell)) for cell in cells]
        if numbers == [True, False]:
            yield line, cells[1], cells[0]
        elif weighted and numbers == [False, False]:
            raise _no_number(line, cells[1])
        elif numbers == [False, True, True]:
            raise InputError(
                f"line {line:,} has two numbers after its word. Put a weight such as 0,5 in "
                "quotes, or name the columns in a first line."
            )
        else:
            for place, cell in enumerate(cells):
                if numbers[place + 1 : place + 2] == [True] and not numbers[place]:
                    yield line, cell, cells[place + 1]
                elif not (numbers[place] and place and not numbers[place - 1]):
                    yield line, cell, ""


def _no_number(line: int, written: str) -> InputError:
    return InputError(f"line {line:,}: the weight {quoted(written)} is not a number.")
