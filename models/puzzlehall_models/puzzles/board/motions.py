"""A motion says who gets what if it passes. The charter says who gets what if it fails."""

from dataclasses import dataclass
from enum import IntEnum

from puzzlehall_models.errors import InputError
from puzzlehall_models.parameters.kinds import When
from puzzlehall_models.parameters.table import Cells, Table
from puzzlehall_models.puzzles.board.payoffs import (
    AS_YES,
    COMPANY,
    NOTHING,
    SHARE,
    Award,
    Cell,
    Payoff,
    write_payoff,
)
from puzzlehall_models.roles import Tone

YES_TONE, NO_TONE, TIE_TONE, PROPOSER_TONE = Tone.FIRST, Tone.SECOND, Tone.THIRD, Tone.FOURTH

# Unanimous: proposer | yes voters. Any other majority: proposer | yes voters | no voters.
TERMS = {
    "takeover": "100% | $1; 0 | 100% | 0",
    "dollar-for-all": "100% | $1; 100% | $1 | as yes",
    "dollar-for-yes": "100% | $1; 100% | $1 | 0",
}
PROPOSER_SHARES = "100% | $1; as yes | 100% | 0"
CHARTER: tuple[Cell, ...] = (NOTHING, NOTHING, COMPANY)


class Group(IntEnum):
    """The columns of a motion. The proposer is not counted among the yes voters."""

    PROPOSER = 0
    YES = 1
    NO = 2


def majority(seats: int) -> int:
    return seats // 2 + 1


@dataclass(frozen=True)
class Motion:
    terms: Cells

    @property
    def singles_out_unanimity(self) -> bool:
        unanimous, otherwise = self.terms
        no_voters_are_paid = otherwise[Group.NO] not in (NOTHING, AS_YES)
        return no_voters_are_paid or unanimous != otherwise[: Group.NO]

    def row(self, seats: int, yes: int) -> tuple[Cell, ...]:
        """The terms that apply to a final count of `yes`, which includes the proposer."""
        unanimous, otherwise = self.terms
        return unanimous if yes == seats else otherwise if yes >= majority(seats) else CHARTER

    def pays(self, group: Group, seats: int, yes: int) -> Payoff:
        """What each member of a group gets."""
        row, sizes = self.row(seats, yes), (1, yes - 1, seats - yes)
        if sizes[group] <= 0:
            return NOTHING
        pool = [it for it, cell in enumerate(row) if it == Group.YES or cell == AS_YES]
        sharing = pool if group in pool else [group]
        award = row[Group.YES if group in pool else group]
        assert isinstance(award, Payoff)
        return award.split(sum(sizes[it] for it in sharing))

    def in_words(self, seats: int, yes: int) -> str:
        row = self.row(seats, yes)
        names = "the proposer", _pool_name(row), "the no voters"
        clauses = [
            f"{name} {'takes' if group == Group.PROPOSER else 'split'} {_prize(cell)}"
            for group, (name, cell) in enumerate(zip(names, row, strict=False))
            if isinstance(cell, Payoff) and cell != NOTHING
        ]
        return "; ".join(clauses) or "nobody gets anything"


def _pool_name(row: tuple[Cell, ...]) -> str:
    with_proposer = row[Group.PROPOSER] == AS_YES
    if len(row) <= Group.NO or row[Group.NO] == AS_YES:
        return "all" if with_proposer else "the rest"
    return "all yes voters" if with_proposer else "the other yes voters"


def _prize(award: Payoff) -> str:
    return "the firm" if award == COMPANY else write_payoff(award)


def _check_shares(row: tuple[Cell, ...]) -> None:
    total = sum(cell.share for cell in row if isinstance(cell, Payoff))
    if total > 1:
        raise InputError(f"its shares add up to {SHARE.show(total)}. Use 100% at most.")


def _cell(help: str, may_join: bool) -> Award:
    return Award(default=NOTHING, label="", help=help, may_join=may_join)


_PROPOSER = _cell("What the proposer gets.", True)
_YES = _cell("What the yes voters split equally.", False)
_NO = _cell("What the no voters split equally.", True)
_SHAPE = {"Unanimous": (_PROPOSER, _YES), "Majority": (_PROPOSER, _YES, _NO)}
OWN_PAYOFFS = Table(
    # The table is on show before the reveal, so it must not start from the takeover.
    default=lambda earlier: OWN_START,
    label="Payoffs",
    help="Who gets what if your motion passes. Any share of the firm beats any cash.",
    when=When("motion", ("own",)),
    columns=("Proposer", "Yes voters", "No voters"),
    rows=_SHAPE,
    check_row=_check_shares,
)
OWN_START: Cells = OWN_PAYOFFS.read("50% | 50%; 50% | 50% | as yes", None)
MOTIONS = {name: Motion(OWN_PAYOFFS.read(terms, None)) for name, terms in TERMS.items()}
