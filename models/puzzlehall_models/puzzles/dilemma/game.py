"""One game, round by round, and the tapes that record it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from puzzlehall_models.games.luck import Floats, GameLuck, Ints
from puzzlehall_models.games.replay import Event
from puzzlehall_models.puzzles.dilemma.rules import ANGRY, CALM, CHOICE, PAYOFF, Strategy

SIDES = "Ann", "Ben"  # they also name the sources of luck
MOST_CLICKS = 40
Click = tuple[int, int]  # a side and a round, both from 0


@dataclass(frozen=True)
class Tape:
    """One player's moves, a byte for each round."""

    strategy: str
    chose: bytes
    did: bytes
    seen: bytes
    provoked: bytes  # the other chose to defect next, and would not have on seeing the opposite


@dataclass(frozen=True)
class Began(Event):
    rounds: int


@dataclass(frozen=True)
class Glimpse(Event):
    """All that the audience knows of a round that it has just played."""

    chose: int
    did: int
    saw: int


@dataclass(frozen=True)
class Played(Event):
    """The whole truth. It is one event, so that 10,000 rounds cost little."""

    tapes: tuple[Tape, Tape]
    clicks: tuple[Click, ...] = ()

    @cached_property
    def moves(self) -> Ints:
        return np.array([np.frombuffer(it.did, np.uint8) for it in self.tapes], np.int64)

    @cached_property
    def mistakes(self) -> Ints:
        pairs = [[np.frombuffer(row, np.uint8) for row in (it.chose, it.seen)] for it in self.tapes]
        return np.array([chose != seen for chose, seen in pairs], np.int64)

    @cached_property
    def points(self) -> Ints:
        return np.array(PAYOFF)[self.moves, self.moves[::-1]]

    @cached_property
    def means(self) -> Floats:
        """Each side's points a round so far, after each round."""
        return np.asarray(self.points.cumsum(axis=1) / np.arange(1, self.points.shape[1] + 1))

    def first_mistake(self, clicks: Sequence[Click] = ()) -> Click | None:
        """The earliest one, as it would be with these clicks taken back."""
        mistakes = self.mistakes.copy()
        for click in clicks:
            mistakes[click] ^= 1
        numbers, sides = np.nonzero(mistakes.T)
        return (int(sides[0]), int(numbers[0])) if len(numbers) else None

    def in_stretches(self, most: int) -> tuple[Floats, Floats]:
        """Each side's share of defections, and of mistakes, in up to so many equal stretches."""
        rounds = self.moves.shape[1]
        edges = np.linspace(0, rounds, min(most, rounds) + 1).round().astype(int)
        defections, mistakes = (
            np.add.reduceat(it, edges[:-1], axis=1) / np.diff(edges)
            for it in (self.moves, self.mistakes)
        )
        return defections, mistakes


class Clicks:
    """Mistakes put in by hand, as a reply: "a3 b7" flips Ann's third move and Ben's seventh."""

    KEY = "mistakes"

    def __contains__(self, reply: object) -> bool:
        pattern = rf"([ab][1-9][0-9]{{0,4}} ?){{0,{MOST_CLICKS}}}"
        return isinstance(reply, str) and re.fullmatch(pattern, reply) is not None

    @staticmethod
    def read(reply: str, rounds: int) -> tuple[Click, ...]:
        found = [("ab".index(side), int(n) - 1) for side, n in re.findall(r"([ab])(\d+)", reply)]
        return tuple(click for click in found if click[1] < rounds)

    @staticmethod
    def write(clicks: Sequence[Click]) -> str:
        return " ".join(f"{'ab'[side]}{number + 1}" for side, number in clicks[-MOST_CLICKS:])


class _Player:
    """A strategy with its luck for one game."""

    def __init__(self, strategy: Strategy, side: str, luck: GameLuck, noise: float, rounds: int):
        self.mistakes = [draw < noise for draw in luck.block(f"{side}'s mistakes", rounds)]
        tosses = strategy.whole > 1
        self.whims = luck.block(f"{side}'s whims", rounds) if tosses else [0.0] * rounds
        self.first_mood = CALM if luck.uniform(f"{side}'s opening") < strategy.opening else ANGRY
        self.rule = {
            case: (float(chance), strategy.kind_mood(case[2]))
            for case, chance in strategy.chances.items()
        }

    def react(self, number: int, mood: int, did: int, saw: int) -> tuple[int, bool]:
        """Its next mood, and whether what it saw is what made it angry."""
        (chance, kind_mood), whim = self.rule[mood, did, saw], self.whims[number]
        if whim < chance:
            return kind_mood, False
        return ANGRY, whim < self.rule[mood, did, 1 - saw][0]


def play_out(
    strategies: tuple[Strategy, Strategy],
    kind: str,
    noise: float,
    rounds: int,
    luck: GameLuck,
    clicks: tuple[Click, ...] = (),
    script: Sequence[int] = (),
) -> Played:
    """A `script` takes the place of the first strategy, and the game stops where it does."""
    ann, ben = (
        _Player(it, side, luck, noise, rounds) for it, side in zip(strategies, SIDES, strict=True)
    )
    for side, number in clicks:
        (ann, ben)[side].mistakes[number] ^= True
    a, b, misplayed, record = ann.first_mood, ben.first_mood, kind == "execution", bytearray()
    for number in range(len(script) or rounds):
        chose_a, chose_b = script[number] if script else CHOICE[a], CHOICE[b]
        seen_a, seen_b = chose_a ^ ann.mistakes[number], chose_b ^ ben.mistakes[number]
        did_a, did_b = (seen_a, seen_b) if misplayed else (chose_a, chose_b)
        a, a_provoked = ann.react(number, a, did_a, seen_b)
        b, b_provoked = ben.react(number, b, did_b, seen_a)
        record.extend((chose_a, did_a, seen_a, b_provoked))
        record.extend((chose_b, did_b, seen_b, a_provoked and not script))
    rows = [bytes(record[row::8]) for row in range(8)]
    tapes = Tape(strategies[0].name, *rows[:4]), Tape(strategies[1].name, *rows[4:])
    return Played(tapes, clicks)
