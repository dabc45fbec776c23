"""The least weight of words that must be lost: branch and bound over sets of candidates.

Four facts do the pruning.
- A letter that splits the words and cannot miss is as good as any.
- If every word with b also has a, then b is no better than a.
- Free information never hurts, so the losses of the parts of a set add up to at most its own.
- No more can be won from a part of a set than from all of it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from puzzlehall_models.puzzles.hangman.pool import Move, Pool, Set, Work
import os
R=float(os.environ.get('RR',2));B=int(os.environ.get('BB',8))

# A letter, the tree after a miss, and the tree for each class of hit. None stands for greedy.
Tree: TypeAlias = "tuple[int, Tree, Sequence[Tree]] | None"
Solution = tuple[int, Tree]  # a loss, and the tree that achieves it

EVERY_LETTER = 10**9  # a width at which nothing is left out, so that floors are proofs
MEMORY = 400_000_000  # bytes, roughly, for what is remembered
BYTES_PER_SET, BYTES_PER_WORD = 330, 8


class Solver:
    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self._unbounded = pool.words.total + 1
        # By lives and words: a floor under the loss, the width it holds for, and the best known.
        self._memo: dict[int, dict[Set, tuple[int, int, int, Tree]]] = defaultdict(dict)
        self._bytes: dict[int, int] = defaultdict(int)

    def solve(self, words: Set, lives: int, width: int, limit: int | None = None) -> Work[Solution]:
        """The best found by trying, at each turn, the `width` likeliest letters.

        A loss of `limit` or more is only a floor, and its tree means nothing.
        """
        if lives == 0:
            return self.pool.weigh(words), None
        if len(words) <= lives:  # every miss rules out a word
            return 0, None
        limit = self._unbounded if limit is None else limit
        return (yield from self._search(words, lives, width, limit, self.pool.letters))

    def after(self, letter: int, words: Set, lives: int, width: int) -> Work[Solution]:
        """The same, if this letter is guessed first."""
        loss, after_miss = yield from self.solve(self.pool.missed(words, letter), lives - 1, width)
        trees = []
        for part in self.pool.classes(words, letter):
            lost, tree = yield from self.solve(part, lives, width)
            loss += lost
            trees.append(tree)
        return loss, (letter, after_miss, trees)

    def floor(self, words: Set, lives: int, most: int) -> Work[int]:
        """A proved floor: what is lost even if misses are free until `most` words are left."""
        pool, floor, parts = self.pool, 0, [words]
        while parts:
            part = parts.pop()
            if len(part) <= most:
                floor += (yield from self.solve(part, lives, EVERY_LETTER))[0]
                continue
            _, letter = pool.moves(part, pool.weigh(part), pool.letters)[0]
            parts += [pool.missed(part, letter), *pool.classes(part, letter)]
            if pool.tired(len(part)):
                yield
        return floor

    def recall(self, words: Set, lives: int) -> Solution | None:
        """The best that any search so far has found for these words."""
        known = self._memo[lives].get(words)
        return (known[2], known[3]) if known and known[2] < self._unbounded else None

    def _search(
        self, words: Set, lives: int, width: int, limit: int, letters: Sequence[int]
    ) -> Work[Solution]:
        pool = self.pool
        floor, best, tree = 0, self._unbounded, None
        if known := self._memo[lives].get(words):
            best, tree = known[2], known[3]
            floor = known[0] if known[1] >= width else 0
            if floor >= best or floor >= limit:
                return floor, tree
        if pool.tired(len(words)):
            yield
        total = pool.weigh(words)
        moves = pool.moves(words, total, letters)
        # A word with none of the first letters guessed is lost.
        floor = max(floor, total - sum([total - move[0] for move in moves[:lives]]))
        cut, lowest, with_one_less = min(limit, best), self._unbounded, None
        if floor < cut:
            letters = [move[1] for move in moves]
        for number, (missed_weight, letter) in enumerate(moves):
            if floor >= cut:
                lowest = floor
                break
            # What a miss must lose. It is no less for any later letter.
            by_miss = missed_weight if lives == 1 else 0
            if lives > 1 and number and width == EVERY_LETTER and len(words) > B:
                with_one_less = with_one_less or (yield from self.solve(words, lives - 1, width))
                by_miss = max(0, with_one_less[0] - (total - missed_weight))
            if by_miss >= cut:
                lowest = min(lowest, by_miss)
                break
            if not number:
                tried: list[Set] = []
                tallies: list[Sequence[int]] = []
            else:
                tallies += map(pool.tally, tried[len(tallies) :])
                if not all([hits[letter] for hits in tallies]):
                    continue
            missed, after_miss = pool.missed(words, letter), None
            open_miss = 1 < lives <= len(missed)
            # Solving the smaller side first leaves a tighter limit for the larger.
            if open_miss and not (number and missed_weight > R * (total - missed_weight)):
                by_miss, after_miss = yield from self._search(missed, lives - 1, width, cut, letters)
                open_miss = False
            by_hit, trees = 0, []
            for part in pool.classes(words, letter) if by_miss < cut else ():
                after_hit = None
                if len(part) > lives:
                    room = cut - by_miss - by_hit
                    lost, after_hit = yield from self._search(part, lives, width, room, letters)
                    by_hit += lost
                    if lost >= room:
                        break
                trees.append(after_hit)
            if open_miss and by_miss + by_hit < cut:
                room = cut - by_hit
                by_miss, after_miss = yield from self._search(missed, lives - 1, width, room, letters)
            loss = by_miss + by_hit
            floor, lowest = max(floor, by_hit), min(lowest, loss)
            if loss < cut:
                cut, best, tree = loss, loss, (letter, after_miss, tuple(trees))
            tried.append(missed)
            if len(tried) == width or not missed:
                break
        floor = min(max(floor, lowest), best)
        proof = known[:2] if known and known[1] > width else (floor, width)
        self._memo[lives][words] = *proof, best, tree
        if not known:
            self._count_memory(lives, words)
        return (best if best < limit else floor), tree

    def _count_memory(self, lives: int, words: Set) -> None:
        self._bytes[lives] += BYTES_PER_SET + BYTES_PER_WORD * len(words)
        if sum(self._bytes.values()) > MEMORY:
            fullest = max(self._bytes, key=self._bytes.__getitem__)
            del self._memo[fullest], self._bytes[fullest]
