"""Reading a lecturer's own text, images and slides, and naming their faults."""

import os
import re
import struct
import subprocess
import sys
import zlib

import pytest

from puzzlehall.cli.main import main
from puzzlehall.lectures.document import Document
from puzzlehall.lectures.lecture_files import read_lecture_file
from puzzlehall_models.lectures.lecture import read_lecture
from puzzlehall_models.lectures.markdown import marked
from puzzlehall_models.lectures.script import Script
from puzzlehall_resources import SHIPPED_LECTURES
from support import load_lecture, svg_of, tool


def meaning(lecture):
    script = Script(lecture)
    cues = [
        (cue.action, cue.picture and cue.picture.name)
        for it in lecture.valid_steps
        for cue in script.cues(it)
    ]
    steps = [(step.name, step.text, step.notes, step.votes, step.ink) for step in lecture.steps]
    return lecture.title, lecture.minutes, lecture.classes, steps, cues


def test_the_sample_opens_whole(pages):
    lecture = load_lecture(pages)
    assert lecture.faults() == [] and lecture.text == pages.read_text("utf-8")
    assert [step.name for step in lecture.steps[:5]] == [
        "Goals",
        "green.png",
        "A disc",
        "Pages 2 to 4 of deck.pdf",
        "Was that fair?",
    ]
    assert [len(Script(lecture).cues(number)) for number in range(5)] == [3, 1, 1, 3, 2]
    assert (lecture.minutes, lecture.classes[0].name, len(lecture.steps[3].ink)) == (
        45,
        "Café group",
        2,
    )


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("utf-16"),
        lambda text: re.sub("(?m)^", "    ", text).encode(),
        lambda text: re.sub(r"(?m)^\w+(?= =)", lambda name: name[0].upper(), text).encode(),
        lambda text: (
            text.replace('"2-4"', '"2 – 4"').replace("2026-12-03", '"2026-12-03"').encode()
        ),
        lambda text: text.replace('"2-4"', "[2, 3, 4]").replace('"deck', '".\\\\deck').encode(),
        lambda text: text.replace(
            "later_votes = { 2 = [[3, 9]] }", "[step.later_votes]\n2 = [3, 9]"
        ).encode(),
    ],
)
def test_it_reads_alike_when_saved_in_other_ways(resave, pages):
    clean = meaning(load_lecture(pages))
    pages.write_bytes(resave(pages.read_text("utf-8")))
    lecture = load_lecture(pages)
    assert (lecture.faults(), meaning(lecture)) == ([], clean)
    voted = lecture.with_votes(4, ((1, 1),), class_number=3).with_ink(3, ())
    pages.write_text(voted.text, "utf-8")
    again = load_lecture(pages)
    assert again.faults() == [] and set(again.steps[4].votes) == {1, 2, 3}


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("It costs $1, or $2 with tax.", ()),
        ("`$x$` goes from $5 to $10", ()),
        (r"Pay \$3 for $x^2$", ("x^2",)),
        ("$a_1 * b_1 * c$ and $$y$$", ("a_1 * b_1 * c", "y")),
    ],
)
def test_only_some_dollar_signs_make_a_formula(text, formulas):
    assert marked(text).formulas == formulas


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r"$\fraq{1}{2}$", r"\fraq is not a known command"),
        (r"$\frac{1}{2$", "a { lacks its }"),
        (r"$x}$", "a } has no {"),
        (r"$\frac{1}$", "lacks an argument"),
        (r"$\left(x$", r"each \left needs one \right"),
        (r"$\begin{caes}x\end{caes}$", "Did you mean 'cases'"),
        (r"$a & b$", "& belongs within"),
        (r"It is $\frac{1}{2} of it", "a dollar sign at each end"),
        (r"$\def\a{\a\a}\a$", r"\def cannot be used"),
        (r"$\input{notes}$", r"\input is not a known command"),
        ("$" + r"\left(" * 12 + "x" + r"\right)" * 12 + "$", "at most 12 deep"),
        ("$" + r"\sqrt " * 100 + "x$", "at most 12 deep"),
        ("$" + "x+" * 600 + "x$", "at most 1,000 characters"),
        ("$x$ " * 101, "at most 100 formulas"),
        ("- An item\n" * 30, "it overflows the screen"),
        ("$$" + "x+" * 17 + "x$$", "it overflows a 4:3 screen"),
    ],
)
def test_a_fault_in_a_text_is_named(text, cause, faults_of):
    said = faults_of(f"text = '''\n{text}'''")
    assert "step 2: text: " in said and cause in said


def test_other_faults_in_a_text(faults_of):
    assert r"\frac has lost its backslash" in faults_of(r'text = "$\frac{1}{2}$"')
    beside = 'puzzle = "monty"\ntext = """\n' + "- A rather long item in a list\n" * 15 + '"""'
    assert "overflows the screen beside the puzzle" in faults_of(beside)
    assert faults_of(r"text = '$\text{a < b \& 5%} + \binom{\binom{n}{2}}{k}$'") == ""
    assert "needs format = 2" in read_lecture('format = 1\n[[step]]\nask = "Why?"').faults()[0]


def huge_png():
    def chunk(kind, content):
        return (
            struct.pack(">I", len(content))
            + kind
            + content
            + struct.pack(">I", zlib.crc32(kind + content))
        )

    head = struct.pack(">IIBBBBB", 10_000, 10_000, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", b"") + chunk(b"IEND", b"")


@pytest.mark.parametrize(
    ("step", "content", "cause"),
    [
        ('image = "x.png"', None, "x.png is missing"),
        ('image = "x.png"', lambda at: (at / "green.png").read_bytes()[:60], "x.png is damaged"),
        ('image = "x.jpg"', lambda at: b"", "x.jpg is damaged"),
        ('image = "x.png"', lambda at: huge_png(), "over 60 million pixels"),
        ('image = "x.svg"', lambda at: b"<svg><g></svg>", "x.svg is damaged"),
        (
            'image = "x.svg"',
            lambda at: svg_of('<image x:href="green.png"/>').encode(),
            "needs another file",
        ),
        (
            'image = "x.svg"',
            lambda at: (
                b'<!DOCTYPE a [<!ENTITY e SYSTEM "birds.txt">]>'
                + svg_of("<text>&e;</text>").encode()
            ),
            "x.svg is damaged",
        ),
        ('image = "deck.pdf"', None, "Name it with slides"),
        ('slides = "x.pdf"', None, "x.pdf is missing"),
        ('slides = "x.pdf"', lambda at: (at / "deck.pdf").read_bytes()[:9000], "x.pdf is damaged"),
        ('slides = "x.pptx"', None, "Save it as one"),
        ('slides = "deck.pdf"\npages = "5-7"', None, "step 2: pages: deck.pdf has no page 7"),
        ('slides = "deck.pdf"\npages = 0', None, "has no page 0"),
        ('slides = "deck.pdf"\npages = "4-2"', None, "runs backwards"),
        ('slides = "deck.pdf"\npages = "two"', None, "'two' is no page"),
        ('slides = "deck.pdf"\nask = "Why?"', None, "a step of slides has only"),
    ],
)
def test_a_fault_in_a_picture_is_named(step, content, cause, pages, faults_of):
    if content:
        (pages.parent / step.split('"')[1]).write_bytes(content(pages.parent))
    assert cause in faults_of(step)
    assert load_lecture(pages).valid_steps == [0]


def test_a_pdf_with_a_password_is_named(pages, faults_of):
    tool(
        "qpdf",
        "--encrypt",
        "a",
        "a",
        "256",
        "--",
        pages.with_name("deck.pdf"),
        pages.with_name("x.pdf"),
    )
    assert "x.pdf has a password" in faults_of('slides = "x.pdf"')


def test_checking_format_1_loads_no_qt(sample):
    script = f"""
import sys
from puzzlehall.cli.main import main
assert main(['check', {str(sample)!r}]) == 0 and 'PySide6' not in sys.modules"""
    subprocess.run(
        [sys.executable, "-c", script],
        check=True,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )


def test_the_example_that_ships_has_no_faults_and_a_copy_finds_its_pdf(qapp, tmp_path):
    assert main(["check", "example"]) == 0
    document = Document(None)
    document.start(read_lecture_file(SHIPPED_LECTURES["example"]))
    document.save(tmp_path / "mine.toml")
    assert load_lecture(tmp_path / "mine.toml").faults() == []
