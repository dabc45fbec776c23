"""One meeting of the board, vote by vote."""

from dataclasses import dataclass

from puzzlehall_models.games.replay import Event, Game, Question, Reply
from puzzlehall_models.puzzles.board.induction import Plan
from puzzlehall_models.puzzles.board.motions import Group, Motion, majority
from puzzlehall_models.puzzles.board.payoffs import Payoff
from puzzlehall_models.roles import Reveal

BALLOT: dict[Reply, str] = {"yes": "Yes", "no": "No"}


@dataclass(frozen=True)
class Terms(Event):
    """The motion is read out. A stage learns the payoffs from this event alone."""

    shown_from = Reveal.QUESTION
    motion: Motion


@dataclass(frozen=True)
class SealedTerms(Terms):
    """The takeover is the answer to the puzzle, so even a seated audience must wait for it."""

    shown_from = Reveal.ANSWER


@dataclass(frozen=True)
class SatDown(Event):
    voter: int


@dataclass(frozen=True)
class Vote(Event):
    voter: int
    yes: bool
    count: int  # of yes votes, with this one and the proposer's
    slipped: bool = False


@dataclass(frozen=True)
class Counted(Event):
    yes: int
    passed: bool


def meeting(plan: Plan, slips: list[bool], seat: str, secret: bool) -> Game:
    """Every vote is a question, so that the audience or a what-if can cast it. Those never slip."""
    seats, chair, count = plan.seats, 0, 1
    yield (SealedTerms if secret else Terms)(plan.motion)
    if seat == "director":
        chair = yield _which_chair(seats)
        yield SatDown(chair)
    for voter, slips_now in enumerate(slips, 1):
        usual = "yes" if plan.says_yes[voter, count] != slips_now else "no"
        asked = ("board", "director") if voter == chair else ("board",)
        prompt = f"{count} yes, {voter - count} no. Director {voter} votes"
        cast = yield Question(f"vote {voter}", prompt, BALLOT, usual, asked)
        count += cast == "yes"
        yield Vote(voter, cast == "yes", count, slips_now and cast == usual and seat not in asked)
    yield Counted(count, count >= majority(seats))
    return {"passes": count >= majority(seats), "unanimous": count == seats, "count": count}


def _which_chair(seats: int) -> Question:
    chairs: dict[Reply, str] = {1: "First", majority(seats): "Midway", seats - 1: "Last"}
    return Question("chair", "When do you vote?", chairs, 1, ("director",), range(1, seats))


def planned_votes(plan: Plan) -> list[Vote]:
    steps = zip(plan.counts, plan.counts[1:], strict=False)
    return [Vote(voter, after > before, after) for voter, (before, after) in enumerate(steps, 1)]


def payout(motion: Motion, votes: list[Vote]) -> list[Payoff]:
    """What everyone gets after a complete vote, from the proposer round the table."""
    each = [motion.pays(group, len(votes) + 1, votes[-1].count) for group in Group]
    return [each[Group.PROPOSER], *(each[Group.YES if it.yes else Group.NO] for it in votes)]
