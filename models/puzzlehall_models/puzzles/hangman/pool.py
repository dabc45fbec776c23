"""Tables that make it cheap to count the letters in a set of words, and to split it by one."""

import struct
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Sequence
from itertools import filterfalse
from operator import itemgetter
from typing import TypeAlias, TypeVar

import numpy as np

from puzzlehall_models.puzzles.hangman.candidates import Candidates
from puzzlehall_models.wordlists.lists import Words

T = TypeVar("T")
Work: TypeAlias = Generator[None, None, T]  # pauses now and then, so that it can be stopped
Set = tuple[int, ...]  # rows of the list, in rising order
Move = tuple[int, int]  # the weight that a letter misses, and its place in the alphabet

EFFORT_PER_PAUSE = 40_000  # words looked at
EFFORT_PER_SET = 40
LARGEST_PACKED_ALPHABET = 80


class _Sparse(dict[int, int]):
    def __missing__(self, row: int) -> int:
        return 0


class Pool:
    def __init__(self, words: Words) -> None:
        self.words, self.alphabet = words, words.alphabet
        self.letters = range(len(self.alphabet))
        self.shapes = [tuple(it.rows.tolist()) for it in Candidates.among(words).shapes()]
        self.weigh: Callable[[Sequence[int]], int] = self._weigh if words.weights else len
        self._effort = 0
        # For each letter and word: where the one is in the other, as the bits of a number.
        self._places: list[Callable[[int], int]] = []
        # Each word's weight, once in the field of each of its letters. Adding words counts them all.
        self._packed: list[int] = []
        field = next((it for it in "HIQ" if words.total < 256 ** struct.calcsize(f"<{it}")), "")
        self._dense = len(self.alphabet) <= LARGEST_PACKED_ALPHABET
        self._fields = struct.Struct(f"<{len(self.alphabet)}{field}") if field and self._dense else None
        self._numbers = {letter: number for number, letter in enumerate(self.alphabet)}

    def prepare(self) -> Work["Pool"]:
        everything, columns = Candidates.among(self.words), []
        for letter in self.alphabet:
            places = everything.places(letter)
            if self._dense:
                self._places.append(places.tolist().__getitem__)
                columns.append(places != 0)
            else:
                rows = np.flatnonzero(places)
                sparse = _Sparse(zip(rows.tolist(), places[rows].tolist(), strict=True))
                self._places.append(sparse.__getitem__)
            if self.tired(len(places) // 4):
                yield
        if self._fields:
            size, weights = self._fields.size, self.words.weights
            for start in range(0, len(self.words), 10_000):
                rows_now = slice(start, start + 10_000)
                has = np.column_stack([column[rows_now] for column in columns])
                table = has.astype(f"<u{size // len(self.alphabet)}")
                if weights:
                    table *= np.array(weights[rows_now], table.dtype)[:, None]
                self._packed += [int.from_bytes(row, "little") for row in table.view(f"V{size}").ravel().tolist()]
                if self.tired(4 * len(table)):
                    yield
        return self

    def tired(self, effort: int) -> bool:
        """Effort is counted and never timed, so pauses fall at the same places on any machine."""
        self._effort += effort + EFFORT_PER_SET
        if self._effort < EFFORT_PER_PAUSE:
            return False
        self._effort = 0
        return True

    def tally(self, words: Set) -> Sequence[int]:
        """For each letter, the weight of the words that have it."""
        if self._fields and len(words) > 1:
            packed = sum(itemgetter(*words)(self._packed))
            return self._fields.unpack(packed.to_bytes(self._fields.size, "little"))
        hits = [0] * len(self.alphabet)
        for row in words:
            weight = self.weigh((row,))
            for letter in self._numbers.keys() & self.words.word(row):
                hits[self._numbers[letter]] += weight
        return hits

    def moves(self, words: Set, total: int, letters: Iterable[int]) -> list[Move]:
        """Those of the letters that split the words, likeliest first, then alphabetically."""
        hits = self.tally(words)
        moves = [(total - hits[letter], letter) for letter in letters if hits[letter]]
        moves.sort()
        while moves and not moves[0][0] and len(set(map(self._places[moves[0][1]], words))) == 1:
            del moves[0]
        return moves

    def missed(self, words: Set, letter: int) -> Set:
        return tuple(filterfalse(self._places[letter], words))

    def classes(self, words: Set, letter: int) -> list[Set]:
        """The words that have a letter, split by where they have it."""
        places, parts = self._places[letter], defaultdict(list)
        for row in filter(places, words):
            parts[places(row)].append(row)
        return list(map(tuple, parts.values()))

    def _weigh(self, words: Sequence[int]) -> int:
        return sum(map(self.words.weights.__getitem__, words))


def finished(work: Work[T]) -> T:
    """The result of some work, done without a pause."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: T = end.value
            return result
