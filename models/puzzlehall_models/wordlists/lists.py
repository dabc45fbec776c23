"""Lists of up to a million words that are cheap to hash, compare and hand to another process."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlehall_models.wordlists.letters import MARKS, alphabetical

MOST_WORDS = 1_000_000
Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Words:
    """Words of one length, end to end in one string. No weights means equal weights."""

    length: int
    text: str = field(repr=False)
    weights: tuple[int, ...] = field(default=(), repr=False, hash=False)

    @classmethod
    def of(cls, weighted: Mapping[str, int]) -> "Words":
        words, divisor = sorted(weighted), math.gcd(*weighted.values())
        equal = max(weighted.values()) == divisor
        weights = () if equal else tuple(weighted[word] // divisor for word in words)
        return cls(len(words[0]), "".join(words), weights)

    def __reduce__(self) -> tuple[Any, ...]:
        return Words, (self.length, self.text, self.weights)  # without what is cached

    def __len__(self) -> int:
        return len(self.text) // self.length

    def word(self, row: int) -> str:
        return self.text[row * self.length : (row + 1) * self.length]

    def spelled(self, rows: Iterable[int] | None = None) -> list[str]:
        return [self.word(row) for row in (range(len(self)) if rows is None else rows)]

    @cached_property
    def codes(self) -> NDArray[np.uint32]:
        """A row of code points for each word."""
        return np.frombuffer(self.text.encode("utf-32-le"), "<u4").reshape(-1, self.length)

    @cached_property
    def alphabet(self) -> tuple[str, ...]:
        used = np.zeros(int(self.codes.max()) + 1, bool)
        used[self.codes] = True
        letters = set(map(chr, np.flatnonzero(used))).difference(MARKS)
        return tuple(sorted(letters, key=alphabetical))

    @cached_property
    def total(self) -> int:
        return sum(self.weights) or len(self)

    @cached_property
    def _exact_weights(self) -> NDArray[Any]:
        exact = np.int64 if self.total < 2**63 else object
        return np.array(self.weights, exact) if self.weights else np.ones(len(self), exact)

    @cached_property
    def chances(self) -> NDArray[np.float64]:
        return (self._exact_weights / self.total).astype(float)

    def weigh(self, rows: Rows | NDArray[np.bool_]) -> int:
        return int(self._exact_weights[rows].sum())

    def only(self, rows: Rows) -> "Words":
        weights = tuple(self._exact_weights[rows].tolist()) if self.weights else ()
        return Words(self.length, self.codes[rows].tobytes().decode("utf-32-le"), weights)


@dataclass(frozen=True)
class WordList:
    """Two lists are equal if their names and digests are."""

    name: str
    digest: bytes = field(repr=False)
    by_length: Mapping[int, Words] = field(compare=False, repr=False)
    remarks: tuple[str, ...] = field(default=(), compare=False)  # what the reader merged or skipped
    ships: bool = False

    @classmethod
    def of(
        cls, name: str, groups: Iterable[Words], remarks: Iterable[str] = (), ships: bool = False
    ) -> "WordList":
        by_length = {words.length: words for words in sorted(groups, key=lambda it: it.length)}
        digest = blake2b(digest_size=16)
        for words in by_length.values():
            digest.update(f"{words.length}:{words.text}:{words.weights}".encode())
        return cls(name, digest.digest(), by_length, tuple(remarks), ships)

    @property
    def commonest_length(self) -> int:
        return max(self.by_length, key=lambda length: len(self.by_length[length]))

    @property
    def summary(self) -> str:
        """What was read: "1,204 words, 3 duplicates merged"."""
        count = sum(map(len, self.by_length.values()))
        weighted = " with weights" * any(words.weights for words in self.by_length.values())
        return ", ".join([f"{count:,} word{'s' * (count != 1)}{weighted}", *self.remarks])


def by_length(weighted: Mapping[str, int]) -> list[Words]:
    groups: dict[int, dict[str, int]] = defaultdict(dict)
    for word, weight in weighted.items():
        groups[len(word)][word] = weight
    return [Words.of(group) for group in groups.values()]
