import csv

import pytest

from puzzlehall.cli.main import main


@pytest.fixture
def sweep(tmp_path):
    def run(flags):
        assert main(["sweep", *flags.split(), "-o", str(tmp_path / "x.csv")]) == 0
        with (tmp_path / "x.csv").open(encoding="utf-8-sig") as file:
            return list(csv.DictReader(file))

    return run


def test_steps_are_exact_and_reach_the_end(sweep):
    rows = sweep("pingpong --set at=13 --vary q=60%:0,9:.1")
    assert [row["q (0 to 1)"] for row in rows] == ["0.6", "0.7", "0.8", "0.9"]
    chances = [float(row["starter_wins (0 to 1)"]) for row in rows]
    assert chances == pytest.approx([0.517182, 0.357148, 0.108434, 0.003592], abs=1e-6)


def test_values_that_do_not_go_together_get_a_note(sweep):
    rows = sweep("monty --vary doors=4:3:-1 --vary opened=1:2:1")
    assert [row["switch (0 to 1)"] for row in rows] == ["0.375", "0.75", repr(2 / 3), ""]
    assert [bool(row["note"]) for row in rows] == [False, False, False, True]


def test_what_is_infinite_is_empty_and_explained(sweep):
    slow, fast = sweep("smuggler --vary speed=1:2:1")
    assert slow["worst_capture (hours)"] == "" and slow["note"]
    assert float(fast["worst_capture (hours)"]) == pytest.approx(75.24473)


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--vary door=3:5:1", "Did you mean 'doors'"),
        ("--vary host=1:2:1", "only a number"),
        ("--vary doors=3:5", "FROM:TO:STEP"),
        ("--vary doors=3:5:0", "does not lead"),
        ("--vary doors=5:3:1", "does not lead"),
        ("--vary doors=3:5:0.5", "not a whole number"),
        ("--vary doors=3:101:1", "out of range"),
        ("--vary doors=99:101:1 --vary opened=1:2:1", "out of range"),
        ("--vary bias=0:1:1e-30", "at most 50,000 rows"),
        ("--vary doors=3:5:1 --set doors=4", "given twice"),
        ("--vary doors=3:5:1 --vary opened=1:1:1 --vary bias=0:1:1", "one or two"),
    ],
)
def test_a_bad_range_is_refused(flags, reason, tmp_path, capsys):
    assert main(["sweep", "monty", *flags.split(), "-o", str(tmp_path / "x.csv")]) == 2
    assert reason in capsys.readouterr().err and not list(tmp_path.iterdir())
