"""The two ways of scoring. Ann is the better player, and whoever wins a rally serves the next."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from puzzlehall_models.roles import Tone

ANN, BEN = Tone.FIRST, Tone.SECOND
SERVES = {"toss": "Toss", "better": "Ann", "weaker": "Ben"}
ANN_SERVES_FIRST = {"toss": Fraction(1, 2), "better": Fraction(1), "weaker": Fraction(0)}
LONGEST_CHARTED = 60  # rallies; an English game has no longest


class Board(NamedTuple):
    ann: int
    ben: int
    ann_serves: bool

    @property
    def lead(self) -> int:
        return self.ann - self.ben


@dataclass(frozen=True)
class Scoring:
    name: str
    target: int
    only_server_scores: bool
    tone: Tone

    @property
    def label(self) -> str:
        return self.name.capitalize()

    def is_over(self, board: Board) -> bool:
        return self.target in (board.ann, board.ben)

    def after(self, board: Board, ann_won: bool) -> Board:
        """The board one rally later. A finished game stays as it is."""
        if self.is_over(board):
            return board
        scores = ann_won == board.ann_serves or not self.only_server_scores
        return Board(
            board.ann + (scores and ann_won), board.ben + (scores and not ann_won), ann_won
        )


AMERICAN = Scoring("american", 15, False, Tone.THIRD)
ENGLISH = Scoring("english", 9, True, Tone.FOURTH)
SCORINGS = {it.name: it for it in (AMERICAN, ENGLISH)}
