"""The manual's examples run, its links lead somewhere, and it covers every puzzle."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from puzzlehall.cli.main import main
from puzzlehall_models.lectures.lecture import read_lecture

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
RUNNABLE = "solve|explain|simulate|export|list|sweep|check|handout|results|pack"
COMMAND = rf"^(?:python3 run\.py|puzzlehall) ((?:{RUNNABLE}) .*)$"


@each_page
def test_examples_run(page, qapp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for command in re.findall(COMMAND, page.read_text("utf-8"), re.MULTILINE):
        assert main(shlex.split(command, comments=True)) == 0, command
    assert not doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed


@each_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", prose):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings
            ]


@each_page
def test_no_table_is_empty(page):
    assert not re.search(r"^\|---.*\n(?!\|)", page.read_text("utf-8"), re.MULTILINE)


def test_the_example_lecture_has_no_faults():
    text, _ = re.findall(
        r"```toml\n(.*?)```", (ROOT / "docs/formats.md").read_text("utf-8"), re.DOTALL
    )
    lecture = read_lecture(text)
    assert (len(lecture.valid_steps), lecture.faults()) == (2, [])


def test_the_example_figure_is_drawn(qapp, tmp_path):
    (text,) = re.findall(
        r"```toml\n(.*?)```", (ROOT / "docs/exporting.md").read_text("utf-8"), re.DOTALL
    )
    (file := tmp_path / "figure.toml").write_text(text, "utf-8")
    assert main(["figure", str(file), "-o", str(tmp_path / "figure.pdf")]) == 0


def test_the_readme_lists_every_puzzle(kind):
    assert f"docs/puzzles/{kind.id}.md" in PAGES[0].read_text("utf-8")


def test_every_puzzle_has_a_page_that_names_its_parts(kind):
    page = (ROOT / f"docs/puzzles/{kind.id}.md").read_text("utf-8")
    for name in *kind.parameters(), *kind.chart_makers, *kind().measures_by_name:
        assert f"`{name}`" in page
