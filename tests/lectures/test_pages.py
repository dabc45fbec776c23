"""A lecturer's own text, images and slides: reading them, showing them and making them."""

import os
import re
import struct
import subprocess
import sys
import zlib

import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from puzzlehall.cli.main import main
from puzzlehall.lectures.document import Document
from puzzlehall.lectures.lecture_files import read_lecture_file
from puzzlehall_models.lectures.content import Page, Slides
from puzzlehall_models.lectures.cues import Pane
from puzzlehall_models.lectures.lecture import read_lecture
from puzzlehall_models.lectures.markdown import marked
from puzzlehall_models.lectures.place import Place
from puzzlehall_models.lectures.script import Script
from puzzlehall_models.lectures.slide import slide_at
from puzzlehall_models.views.exhibit import Exhibit
from puzzlehall_resources import SHIPPED_LECTURES
from puzzlehall_widgets.lectures import pdf, pictures
from puzzlehall_widgets.lectures.pictures import darkroom
from puzzlehall_widgets.lectures.step_editor import StepEditor
from support import (
    answer_box,
    choose_file,
    click,
    color_at,
    drop,
    faults,
    finish_tasks,
    go_to,
    key,
    load_lecture,
    press,
    texts_on,
    tool,
    words,
    write_deck,
)

RED, GREEN, BLUE = (1, 0, 0), (0, 1, 0), (0, 0, 1)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"'
SVG += ' viewBox="0 0 9 9">{}</svg>'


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
            lambda at: SVG.format('<image x:href="green.png"/>').encode(),
            "needs another file",
        ),
        (
            'image = "x.svg"',
            lambda at: (
                b'<!DOCTYPE a [<!ENTITY e SYSTEM "birds.txt">]>'
                + SVG.format("<text>&e;</text>").encode()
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


def shows(qtbot, widget, color, **where):
    qtbot.waitUntil(lambda: color_at(widget, **where) == color)


def test_the_room_sees_each_kind_of_page(present, pages, qtbot):
    _, show = present(pages)
    audience, said = show.audience, []
    for _ in range(3):
        said.append(words(audience))
        texts = texts_on(audience)
        assert min(it.pixels for it in texts) >= audience.height() / 30
        assert faults(texts, audience.width(), audience.height()) == []
        key("PgDown")
    assert said == [
        "Goals",
        "Goals Solve a game backwards",
        "Goals Solve a game backwards A duel is worth",
    ]
    shows(qtbot, audience, GREEN)
    key("PgDown")
    shows(qtbot, audience, BLUE, across=0.27)
    go_to(show, Place(0, 2))
    assert "a over (a plus b minus a b)" in audience.slide_view.accessibleDescription()
    go_to(show, Place(4))
    key("R", "W", "H")
    assert (
        show.presenter.talk.slide.poll.correct is None
        and words(audience) == "Was that fair? A Yes B No"
    )
    key("PgDown")
    assert show.presenter.talk.slide.poll.correct == 1


def test_html_stays_text_and_loads_nothing(present, pages):
    typed = '<img src="green.png"> <b>x</b> ![a](green.png) [b](http://127.0.0.1/)'
    pages.write_text(f"format = 2\n[[step]]\ntext = '{typed}'")
    _, show = present(pages)
    assert words(show.audience).replace(" ", "") == typed.replace(" ", "")


def test_an_svg_loads_no_style_sheet(present, pages, qtbot):
    (sheet := pages.with_name("red.css")).write_text("rect { fill: red }")
    link = f'<?xml-stylesheet type="text/css" href="{sheet}"?>'
    pages.with_name("x.svg").write_text(
        link + SVG.format('<rect width="9" height="9" fill="blue"/>')
    )
    pages.write_text('format = 2\n[[step]]\nimage = "x.svg"')
    shows(qtbot, present(pages)[1].audience, BLUE)


@pytest.mark.parametrize("path", ['<path d=""/>', '<path id="space"/>'])
def test_an_svg_with_an_empty_path_shows_without_a_warning(path, present, pages, qtbot, qtlog):
    pages.with_name("x.svg").write_text(SVG.format(f'{path}<path d="M0 0H9V9H0z" fill="blue"/>'))
    pages.write_text('format = 2\n[[step]]\nimage = "x.svg"')
    shows(qtbot, present(pages)[1].audience, BLUE)
    assert not [it.message for it in qtlog.records if "path" in it.message]


def test_a_photo_that_was_taken_on_its_side_stands_upright(present, pages, qtbot):
    photo, exif = Image.new("RGB", (80, 40), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 40, 40))
    exif[0x0112] = 6
    photo.save(pages.with_name("x.jpg"), exif=exif)
    pages.write_text('format = 2\n[[step]]\nimage = "x.jpg"')
    audience = present(pages)[1].audience
    shows(qtbot, audience, RED, down=0.2)
    assert color_at(audience, down=0.8) == BLUE and color_at(audience, across=0.1) == (1, 1, 1)


def test_the_next_page_is_drawn_ahead_and_few_are_kept(present, tmp_path, qtbot, monkeypatch):
    write_deck(tmp_path / "x.pdf", ["red", "lime", "blue"] * 5)
    (tmp_path / "x.toml").write_text('format = 2\n[[step]]\nslides = "x.pdf"')
    audience = present(tmp_path / "x.toml")[1].audience
    monkeypatch.setattr(pictures, "KEPT_BYTES", 4 * 4 * audience.width() * audience.height())
    for color in [GREEN, BLUE, RED] * 4:
        qtbot.wait(10)
        qtbot.waitUntil(lambda: darkroom().is_idle)
        key("PgDown")
        assert color_at(audience) == color
    assert len(darkroom()._kept) < 10


def test_a_closed_lecture_keeps_no_pages_in_memory(present, pages, qtbot):
    window, show = present(pages)
    while not (picture := show.presenter.talk.slide.picture) or not picture.page:
        key("PgDown")
    qtbot.waitUntil(lambda: darkroom().is_idle and bool(darkroom()._kept))
    show.end()
    window.workspace.close()
    assert not darkroom()._kept and not pdf._loaded.cache_info().currsize


def test_the_show_follows_a_pdf_that_is_rebuilt(present, tmp_path, qtbot):
    deck = write_deck(tmp_path / "x.pdf", ["red", "red"])
    (tmp_path / "x.toml").write_text('format = 2\n[[step]]\nslides = "x.pdf"\npages = "2-"')
    window, show = present(tmp_path / "x.toml")
    shows(qtbot, show.audience, RED)
    deck.write_bytes(deck.read_bytes()[:100])
    window.workspace._follow_named_files()
    assert color_at(show.audience) == RED, "it waits while the file is half written"
    write_deck(deck, ["red", "blue", "lime"])
    shows(qtbot, show.audience, BLUE)
    key("PgDown")
    shows(qtbot, show.audience, GREEN)
    assert not window.workspace.document.modified


def test_a_dropped_pdf_becomes_steps_with_room_between(open_window, tmp_path, qtbot):
    window = open_window()
    deck = write_deck(tmp_path / "week 3 é.pdf", ["red", "lime", "blue"])
    drop(window, deck)
    workspace = window.workspace
    window.go_to("monty")
    workspace.add_view()
    lecture = workspace.document.lecture
    assert [isinstance(step.content, Slides) for step in lecture.steps] == [True, False, True, True]
    qtbot.waitUntil(
        lambda: (
            (picture := workspace.dock.steps.picture(lecture.steps[2]))
            and picture.toImage().pixelColor(90, 50).green()
            > 200
            > picture.toImage().pixelColor(90, 50).red()
        )
    )
    workspace.save()
    choose_file(window, tmp_path / "talk.toml")
    text = (tmp_path / "talk.toml").read_text("utf-8")
    assert text.startswith("format = 2") and text.count('slides = "week 3 é.pdf"') == 3
    write_deck(deck, ["red"] * 5)
    qtbot.waitUntil(lambda: len(workspace.document.lecture.steps[-1].content.pages) == 3)
    drop(window, tmp_path / "deck.pptx")
    assert "Save it as one" in answer_box(window, "OK")


def test_a_page_is_made_in_the_editor_and_undone(open_window, pages, qtbot):
    window = open_window()
    window.opener.open(pages)
    finish_tasks(qtbot, window)
    before = window.workspace.document.lecture
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    press(window, "Ctrl+Shift+P")
    editor = window.findChild(StepEditor)
    form = editor.form
    QTest.keyClicks(form.title, "Odds")
    form.text.setPlainText("- It's $\\fraq12$\n- two")
    qtbot.waitUntil(lambda: "not a known command" in editor.error.text())
    form.text.setPlainText("- item\n" * 40)
    qtbot.waitUntil(lambda: "overflows" in editor.error.text())
    form.text.setPlainText("- It's $\\frac12$\n- two")
    click(form.one_by_one, QPoint(8, form.one_by_one.height() // 2))
    QTest.keyClicks(form.file, "green.png")
    qtbot.waitUntil(lambda: editor.clicks.count() == 3 and not editor.error.text())
    QTest.keyClick(form.title, Qt.Key.Key_Return)
    step = window.workspace.document.lecture.steps[1]
    assert isinstance(step.content, Page) and step.content.image.name == "green.png"
    assert "$\\frac12$" in step.source and step.one_by_one
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    press(window, "Ctrl+Z")
    assert window.workspace.document.lecture == before


def test_editing_keeps_every_class_and_the_ink(open_window, pages, qtbot):
    window = open_window()
    window.opener.open(pages)
    finish_tasks(qtbot, window)
    dock = window.workspace.dock

    def edit(number, change):
        dock.steps.choose(number)
        dock.edit_step()
        (editor,) = (it for it in window.findChildren(StepEditor) if it.isVisible())
        change(editor.form)
        editor.buttons.accepted.emit()
        return read_lecture(window.workspace.document.lecture.text).steps[number]

    step = edit(4, lambda form: form.options.setPlainText("Maybe\nNo\nYes"))
    assert step.votes == {1: (((0, 8, 12), (0, 15, 5)),), 2: (((0, 9, 3),),)}
    assert len(edit(3, lambda form: form.pages.setText("1-")).ink) == 2
    script = Script(window.workspace.document.lecture)
    assert [len(script.ink_at(place, 0)) for place in script.places(3)] == [0, 0, 1, 0, 0, 0]
    assert edit(5, lambda form: form.title.setText("Three")).votes_of(2, 1) == ((1, 2, 3),)


def test_text_beside_a_puzzle_keeps_its_reveal(open_window, tmp_path):
    (tmp_path / "x.toml").write_text(
        'format = 1\n[[step]]\npuzzle = "monty"\nshow = ["stage", "running"]'
    )
    window = open_window()
    window.opener.open(tmp_path / "x.toml")
    window.workspace.dock.edit_step()
    editor = window.findChild(StepEditor)
    editor.form.text.setPlainText("Watch the host.")
    editor.buttons.accepted.emit()
    lecture = window.workspace.document.lecture
    assert lecture.faults() == []
    assert [(cue.is_revealed, cue.view.count) for cue in Script(lecture).cues(0)] == [
        (False, 1),
        (False, 1000),
        (True, 1000),
    ]
    script, last = Script(lecture), Place(0, 2)
    slide = slide_at(script, last, Exhibit(script.cue(last).view))
    assert (slide.panes, slide.text) == ((Pane.CHART, Pane.TEXT), "Watch the host.")


@pytest.mark.parametrize("flags", [[], ["--questions"], ["--slides"], ["--clicks"]])
def test_every_handout_has_the_pages(flags, pages, qapp):
    output = pages.with_name("out.pdf")
    assert main(["handout", str(pages), *flags, "-o", str(output)]) == 0
    text = " ".join(tool("pdftotext", output, "-").split())
    assert "Solve a game backwards" in text and "A disc" in text and "Was that fair?" in text
    assert "Only the speaker" not in text and ("First vote" in text) == (flags != ["--questions"])
    images = [line for line in tool("pdfimages", "-list", output).splitlines() if " image " in line]
    assert len(images) == 4, "the PNG and three slides; the SVG and the formula are vectors"


def test_the_questions_leave_out_pages_that_follow_an_answer(tmp_path, qapp):
    steps = 'text = "Goals"', 'puzzle = "monty"', 'text = "So switch"', 'ask = "Fair?"'
    (tmp_path / "x.toml").write_text("\n[[step]]\n".join(["format = 2", *steps]))
    assert (
        main(["handout", str(tmp_path / "x.toml"), "--questions", "-o", str(tmp_path / "x.pdf")])
        == 0
    )
    text = tool("pdftotext", tmp_path / "x.pdf", "-")
    assert "Goals" in text and "Fair?" in text and "So switch" not in text


def test_a_long_text_runs_on_over_the_pages_of_a_handout(tmp_path, qapp):
    typed = [f"word{number}" for number in range(1500)]
    (tmp_path / "x.toml").write_text(f"format = 2\n[[step]]\ntext = '{' '.join(typed)}'")
    assert main(["handout", str(tmp_path / "x.toml"), "-o", str(tmp_path / "x.pdf")]) == 0
    text = tool("pdftotext", tmp_path / "x.pdf", "-")
    assert list(dict.fromkeys(re.findall(r"word\d+", text))) == typed and text.count("\f") > 1


def test_the_example_that_ships_has_no_faults_and_a_copy_finds_its_pdf(qapp, tmp_path):
    assert main(["check", "example"]) == 0
    document = Document(None)
    document.start(read_lecture_file(SHIPPED_LECTURES["example"]))
    document.save(tmp_path / "mine.toml")
    assert load_lecture(tmp_path / "mine.toml").faults() == []
