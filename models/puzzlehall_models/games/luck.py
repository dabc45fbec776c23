"""Luck as a table: a random number has an address (seed, source of chance, draw, game).

No number depends on which others were asked for. So the size of a batch never changes a result,
and changing one decision leaves the luck of everyone else alone.
"""

from dataclasses import dataclass
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

LARGEST_SEED = 2**32 - 1


@dataclass(frozen=True)
class Luck:
    """The luck of consecutive games, one row each."""

    seed: int
    games: range

    def block(self, source: str, width: int, draw: int = 0) -> Floats:
        """`width` uniform numbers per game. Long games take these: a stream costs 20 µs to open."""
        stream = np.random.PCG64([self.seed, crc32(source.encode()), draw])
        stream.advance(self.games.start * width)
        return np.random.Generator(stream).random((len(self.games), width))

    def uniform(self, source: str, draw: int = 0) -> Floats:
        return self.block(source, 1, draw)[:, 0]

    def pick(self, source: str, options: int, draw: int = 0) -> Ints:
        return (self.uniform(source, draw) * options).astype(np.int64)


class GameLuck:
    """One row of the same table."""

    def __init__(self, seed: int, game: int) -> None:
        self._row = Luck(seed, range(game, game + 1))

    def block(self, source: str, width: int, draw: int = 0) -> list[float]:
        return [float(number) for number in self._row.block(source, width, draw)[0]]

    def uniform(self, source: str, draw: int = 0) -> float:
        return float(self._row.uniform(source, draw)[0])

    def pick(self, source: str, options: int, draw: int = 0) -> int:
        return int(self._row.pick(source, options, draw)[0])
