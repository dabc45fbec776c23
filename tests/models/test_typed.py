from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlehall_models import InputError
from puzzlehall_models.parameters.typed import read_count, read_number, write_number
from puzzlehall_models.puzzles.monty import Monty
from puzzlehall_models.puzzles.pingpong import PingPong
from puzzlehall_models.puzzles.smuggler import Smuggler


@pytest.mark.parametrize(
    "typed",
    ["0.3", ".3", "0,3", "3/10", "30%", "30 %", " 3 / 10 ", "30\u202f%", "0,300", "3e-1", 0.3],
)
def test_three_tenths_exactly(typed):
    assert read_number(typed) == F(3, 10)


@pytest.mark.parametrize(
    "typed",
    ["1000000", "1,000,000", "1 000 000", "1\u00a0000\u00a0000", "1.000.000", "1e6", "1E6", 1e6],
)
def test_a_million(typed):
    assert read_count(typed) == 10**6


@pytest.mark.parametrize(
    ("read", "typed", "reason"),
    [
        (read_number, "1,500", "ambiguous: it could mean 1500 or 1.5"),
        (read_count, "1.000", "ambiguous"),
        (read_count, "2.5", "not a whole number"),
        (read_count, "300%", "percentage"),
        (read_number, "1/0", "divides by zero"),
        (read_number, "1e999999999", "exponent"),
        (read_number, "9" * 5000, "at most 80 characters"),
        *(
            (read_number, it, "not a number")
            for it in ("", "nan", "inf", "1,2,3", "10²", "1½", True)
        ),
    ],
)
def test_refusals_give_the_reason(read, typed, reason):
    with pytest.raises(InputError, match=reason):
        read(typed)


@given(st.text(max_size=12) | st.text("0123456789.,/%e- ", max_size=10))
def test_any_text_is_read_or_refused(text):
    try:
        number = read_number(text)
    except InputError:
        return
    assert read_number(write_number(number)) == number


def test_names_ignore_case_and_outer_spaces():
    assert Monty.from_typed({" Host ": "BLIND "}) == Monty(host="blind")


def test_a_control_reads_back_what_it_shows():
    puzzle = Smuggler(speed="7/3", delay=0.25)
    assert Smuggler(speed=puzzle.shown("speed"), delay=puzzle.shown("delay")) == puzzle
    assert Smuggler(speed="2x", delay="1h") == Smuggler(speed=2)


def test_commands_refuse_where_controls_clamp():
    with pytest.raises(InputError, match=r"opened: .* from 1 to 2"):
        Monty(doors=4, opened=8)
    with pytest.raises(InputError, match="only when host is biased"):
        Monty(bias=0.7)
    many = Monty(doors=10, opened=8)
    assert many.adjusted({"doors": 4}) == Monty(doors=4, opened=2)
    assert many.adjusted({"host": "biased"}) == Monty(host="biased")


def test_a_default_follows_what_it_depends_on():
    assert PingPong(target=11).at == 6
    assert PingPong().adjusted({"target": 11}).at == 6
    assert PingPong(at=13).adjusted({"target": 15}).at == 13
