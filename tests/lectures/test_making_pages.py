"""A lecturer's own pages, in the editor and in handouts."""

import re

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from puzzlehall.cli.main import main
from puzzlehall_models.lectures.content import Page, Slides
from puzzlehall_models.lectures.cues import Pane
from puzzlehall_models.lectures.lecture import read_lecture
from puzzlehall_models.lectures.place import Place
from puzzlehall_models.lectures.script import Script
from puzzlehall_models.lectures.slide import slide_at
from puzzlehall_models.views.exhibit import Exhibit
from puzzlehall_widgets.lectures.step_editor import StepEditor
from support import answer_box, choose_file, click, drop, finish_tasks, press, tool, write_deck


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
