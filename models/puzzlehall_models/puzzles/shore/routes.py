"""The guard's best reply to a finite mixture of headings, by dynamic programming.

A route is an order in which to catch some of the headings, by chords. A label is a route so far:
where it is, when, what it has won, and which headings are still open to it.
"""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from puzzlehall_models.games.luck import Floats, Ints
from puzzlehall_models.puzzles.shore.waters import MARGIN, Waters

Sets = NDArray[np.uint64]  # one set of headings in each row, as bits
CHUNK = 60_000  # moves tried between two pauses


@dataclass(frozen=True)
class Labels:
    place: Ints
    time: Floats
    won: Ints
    parent: Ints
    free: Ints
    open: Sets

    def __len__(self) -> int:
        return len(self.place)

    def __getitem__(self, rows):
        return Labels(self.place[rows], self.time[rows], self.won[rows], self.parent[rows], self.free[rows], self.open[rows])

    @staticmethod
    def joined(parts):
        return Labels(*(np.concatenate([getattr(it, name) for it in parts]) for name in Labels.__annotations__))

    def undominated(self):
        order = np.lexsort((-self.won, self.time, self.place, self.free, *self.open.T))
        it = self[order]
        fresh = np.r_[True, (it.place[1:] != it.place[:-1]) | (it.free[1:] != it.free[:-1]) | (it.open[1:] != it.open[:-1]).any(1)]
        rank = it.won + (np.cumsum(fresh) << 32)
        return it[np.r_[True, rank[1:] > np.maximum.accumulate(rank)[:-1]]]


def _sets(members):
    padding = [(0, 0)] * (members.ndim - 1) + [(0, -members.shape[-1] % 64)]
    return np.packbits(np.pad(members, padding), axis=-1, bitorder="little").view(np.uint64)


def search(waters, headings, weights, floor, outward, most=10**9, keep=8):
    n = len(headings)
    index = np.arange(n)
    chord = 2 * np.arcsinh(np.sin(np.abs(headings[:, None] - headings) / 2) / waters.spare)
    latest = waters.lead + MARGIN - np.log(np.cos(headings)) - chord
    latest[index, index] = -1
    order = np.argsort(-latest, axis=1)
    reach = np.zeros((n, n + 1, (n + 63) // 64), np.uint64)
    single = _sets(np.eye(n, dtype=bool))
    reach[:, 1:] = np.bitwise_or.accumulate(single[order], axis=1)
    keys = (index[:, None] * 1000 - np.take_along_axis(latest, order, 1)).ravel()
    below = np.bitwise_or.accumulate(single, axis=0)
    nearer = _sets(np.abs(headings) < np.abs(headings)[:, None])
    nb = (n + 7) // 8
    bits = (np.arange(256)[:, None] >> np.arange(8)) & 1
    table = np.pad(weights, (0, -n % 8)).reshape(-1, 8) @ bits.T
    def worth(sets):
        b = sets.view(np.uint8)
        return sum(table[i][b[:, i]] for i in range(nb))
    def reachable(place, time):
        return reach[place, np.searchsorted(keys, place * 1000 - time, "right") - place * n]
    st = index[headings >= 0]
    pool = Labels(st, np.zeros(len(st)), weights[st], np.full(len(st), -1), np.full(len(st), not outward), reachable(st, np.zeros(len(st))))
    size = np.bitwise_count(pool.open).sum(1)
    done, count = [], 0
    best = floor
    while len(pool):
        top = size == size.max()
        layer, pool, size = pool[top].undominated(), pool[~top], size[~top]
        done.append(layer)
        members = np.unpackbits(layer.open.view(np.uint8), axis=1, count=n, bitorder="little")
        rows, to = np.nonzero(members)
        at = layer.place[rows]
        time = layer.time[rows] + chord[at, to]
        opened = layer.open[rows] & reachable(to, time)
        free = (layer.free & (layer.open & nearer[layer.place]).any(1))[rows]
        opened[~free] &= ~(below[at] ^ below[to])[~free]
        won = layer.won[rows] + weights[to]
        if not outward:
            best = max(best, layer.won.max())
        kids = Labels(to, time, won, rows + count, free, opened)[won + worth(opened) > best]
        count += len(layer)
        if count > most: return None, count, []
        pool = Labels.joined([pool, kids])
        size = np.r_[size, np.bitwise_count(kids.open).sum(1)]
    al = Labels.joined(done)
    ends = np.flatnonzero((al.won > floor) & ~al.open.any(1))
    ends = ends[np.lexsort((al.time[ends], -al.won[ends]))][:keep]
    routes = []
    for e in ends:
        r = []
        while e >= 0:
            r.append(int(al.place[e])); e = al.parent[e]
        routes.append(r[::-1])
    return max(floor, int(al.won.max())), count, routes
