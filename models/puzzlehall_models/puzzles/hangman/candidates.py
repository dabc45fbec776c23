"""The words that fit what has been seen, for the one game on stage."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from puzzlehall_models.wordlists.letters import BLANK, MARKS
from puzzlehall_models.wordlists.lists import Rows, Words


def showing(word: str, letters: str) -> str:
    """The word as it looks once these letters have been guessed."""
    return "".join(it if it in letters or it in MARKS else BLANK for it in word)


@dataclass(frozen=True, eq=False)
class Candidates:
    words: Words
    rows: Rows

    @classmethod
    def among(cls, words: Words) -> "Candidates":
        return cls(words, np.arange(len(words)))

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def first(self) -> str:
        return self.words.word(int(self.rows[0]))

    @property
    def chance(self) -> Fraction:
        return Fraction(self.words.weigh(self.rows), self.words.total)

    def sample(self, most: int) -> tuple[str, ...]:
        """The likeliest first. Among equals, a fixed shuffle keeps it from being all A's."""
        rows = self.rows
        if len(rows) > most:
            shuffle = (rows * 0.6180339887 % 1) * 1e-9
            order = -self.words.chances[rows] * (1 + shuffle)
            best = np.argpartition(order, most)[:most]
            return tuple(self.words.spelled(rows[best[np.argsort(order[best])]]))
        order = np.argsort(-self.words.chances[rows], kind="stable")
        return tuple(self.words.spelled(rows[order]))

    def fitting(self, pattern: str, letters: str) -> "Candidates":
        """Those that have each of these letters just where the pattern has it."""
        left = self
        for letter in letters:
            wanted = sum(1 << place for place, it in enumerate(pattern) if it == letter)
            if wanted or letter in self.words.text:
                left = Candidates(self.words, left.rows[left.places(letter) == wanted])
        return left

    def split(self, letter: str) -> list["Candidates"]:
        """By where the letter is. Words without it come first."""
        places = self.places(letter)
        order = np.argsort(places, kind="stable")
        cuts = np.flatnonzero(np.diff(places[order])) + 1
        return [Candidates(self.words, rows) for rows in np.split(self.rows[order], cuts)]

    def shapes(self) -> list["Candidates"]:
        """By where the spaces, hyphens and apostrophes are."""
        shapes = [self]
        for mark in MARKS:
            if mark in self.words.text:
                shapes = [part for shape in shapes for part in shape.split(mark)]
        return shapes

    def places(self, letter: str) -> NDArray[np.int64]:
        """For each word, the places of a letter as the bits of a number."""
        codes = self.words.codes
        codes = codes if len(self) == len(codes) else codes[self.rows]
        found = np.flatnonzero(codes == ord(letter))
        row, place = np.divmod(found, self.words.length)
        return np.bincount(row, 2.0**place, len(self)).astype(np.int64)
