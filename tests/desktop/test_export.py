"""Exported files, read back by other programs."""

import csv
import errno
import os
import re
import shlex
from collections import Counter
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

from puzzlehall.cli.main import main
from puzzlehall.export.command import command_line, command_words
from puzzlehall.export.content import content
from puzzlehall.export.figure import Figure
from puzzlehall.export.request import Request, Subject
from puzzlehall.export.shells import Shell
from puzzlehall_models import estimate, search
from puzzlehall_models.charts.data import Zoom
from puzzlehall_models.puzzles.hangman import Hangman
from puzzlehall_models.puzzles.monty import Monty
from puzzlehall_models.puzzles.pingpong import PingPong
from puzzlehall_models.roles import Reveal
from puzzlehall_models.views.record import to_record
from puzzlehall_models.views.view import ViewState
from puzzlehall_widgets.look.theme import DARK, LIGHT
from support import presets, tool, view_in

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture
def export(tmp_path):
    def write(name, flags):
        assert main(["export", *flags.split(), "-o", str(tmp_path / name)]) == 0
        return tmp_path / name

    return write


def pixels(path):
    """The file as a printer would set it, at 600 dpi."""
    picture = path.with_name("printed.png")
    if path.suffix == ".pdf":
        tool("pdftoppm", "-r", "600", "-png", "-singlefile", path, picture.with_suffix(""))
    elif path.suffix == ".svg":
        tool("rsvg-convert", "-d", "600", "-p", "600", "-o", picture, path)
    with Image.open(picture if picture.exists() else path) as image:
        return np.asarray(image.convert("RGB"), dtype=int)


@pytest.mark.parametrize("suffix", ["png", "pdf", "svg"])
def test_page_and_lines_have_their_true_size_at_8_cm(suffix, export):
    image = pixels(export(f"chart.{suffix}", "monty --width 8cm --dpi 600 --trials 0"))
    assert image.shape[1] / 600 * 2.54 == pytest.approx(8, abs=0.02)
    column = image[:, image.shape[1] // 2]
    blue = np.abs(column - LIGHT.series[0].getRgb()[:3]).sum(axis=1) < 150
    assert blue.sum() / 600 * 72 == pytest.approx(1.5, abs=0.15), "an exact line is 1.5 pt wide"


@pytest.mark.parametrize("subject", ["--stage", "--chart map", "--chart switch"])
def test_the_three_formats_show_the_same_picture(subject, export):
    flags = f"pingpong {subject} --width 8cm --dpi 600"
    images = [pixels(export(f"x.{suffix}", flags)) for suffix in ("png", "pdf", "svg")]
    coarse = [
        np.asarray(Image.fromarray(it.astype("uint8")).resize((80, 60)), int) for it in images
    ]
    assert max(np.abs(coarse[0] - other).mean() for other in coarse[1:]) < 4


def test_a_pdf_has_real_text(export):
    path = export("chart.pdf", "pingpong --width 8cm")
    text = tool("pdftotext", path, "-")
    assert "Chance that Ann wins" in text and "42.1%" in text and "75%" in text
    assert len(tool("pdfimages", "-list", path).splitlines()) == 2, "nothing is a bitmap"


def test_an_svg_has_real_text_of_readable_size(export):
    path = export("stage.svg", "monty --stage --width 8cm")
    texts = list(ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text"))
    assert "93 of 300 games" in [it.text for it in texts]
    assert min(float(it.get("font-size")) for it in texts) * 72 / 96 >= 7
    assert not re.search("<image|non-scaling-stroke", path.read_text("utf-8"))


def test_an_svg_has_no_empty_path(export):
    file = export("stage.svg", "hangman --stage")
    paths = list(ElementTree.parse(file).iter("{http://www.w3.org/2000/svg}path"))
    assert paths and all(path.get("d") for path in paths)


def test_size_theme_and_moment(export):
    with Image.open(
        export("a.PNG", "smuggler --stage --size 800x600 --theme dark --at 0.3")
    ) as early:
        assert early.size == (800, 600) and early.getpixel((0, 0)) == DARK.paper.getRgb()[:3]
        with Image.open(export("b.png", "smuggler --stage --size 800x600 --theme dark")) as late:
            assert early.tobytes() != late.tobytes()


def test_csv_holds_the_numbers_of_the_same_seed(export):
    with export("x.csv", "monty --trials 777 --seed 3").open(encoding="utf-8-sig") as file:
        header, *_, last = csv.reader(file)
    found = estimate(Monty(), 777, 3)["switch"]
    assert last[:2] == ["Switch wins", "estimate"]
    assert list(map(float, last[2:])) == [777, found.value, found.low, found.high, 777, 3]
    assert header[-2:] == ["Games", "Seed"]


def test_an_export_respects_the_reveal(export):
    assert "42.1" not in export("x.svg", "pingpong --reveal question").read_text("utf-8")
    assert "42.1" in export("x.svg", "pingpong").read_text("utf-8")


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch, capsys):
    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "old.csv"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    assert main(["export", "monty", "-o", str(path)]) == 2
    assert "no space left" in capsys.readouterr().err
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("suffix", ["png", "svg", "pdf", "webp"])
def test_a_picture_reopens_to_the_same_view(suffix, export):
    flags = "monty --set doors=7 --set opened=2 --seed 5 --trials 321 --chart doors --size 320x240"
    view = view_in(export(f"x.{suffix}", flags + " --duration 1" * (suffix == "webp")))
    assert view == ViewState(
        Monty(doors=7, opened=2), 5, 321, charts=("doors",), reveal=Reveal.ANSWER
    )


@pytest.mark.parametrize("suffix", ["png", "svg", "pdf"])
def test_the_sample_pictures_reopen(suffix):
    view = view_in(Path(__file__).parents[1] / f"samples/origin-1.{suffix}")
    assert view == ViewState(
        Monty(doors=7, opened=2), 5, 321, charts=("doors",), reveal=Reveal.ANSWER
    )


def test_other_programs_read_the_origin_as_metadata(export):
    with Image.open(export("x.png", "monty --size 320x240")) as image:
        image.load()
        assert '"puzzle": "monty"' in "".join(ElementTree.fromstring(image.info["xmp"]).itertext())
    assert '"puzzle": "monty"' in tool("pdfinfo", "-meta", export("x.pdf", "monty"))


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("puzzlehall:view", "other", "no record of its origin"),
        ('"doors": 3', '"doors": 3000', "doors: '3000' is out of range"),
        ('"format": 1', '"format": 3', "needs a newer Puzzle Hall"),
        ('"seed"', "seed", "damaged"),
        ('"seed": 1', '"seed": ' + "[" * 100_000, "damaged"),
    ],
    ids=["none", "range", "newer", "cut", "deep"],
)
def test_an_origin_is_checked_like_a_typed_value(old, new, reason, export, capsys):
    path = export("x.svg", "monty")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    assert main(["open", str(path)]) == 2
    assert reason in capsys.readouterr().err


@pytest.mark.parametrize("subject", [Subject.CHART, Subject.STAGE])
def test_the_copied_command_makes_the_same_file(kind, subject, tmp_path):
    puzzle, path = search(presets(kind)[-1], steps=1), tmp_path / "it's a $figure.png"
    view = ViewState(puzzle, 9, 40, 3, moment=0.37, pinned=kind(), reveal=Reveal.ANSWER)
    view = replace(view, charts=(list(kind.chart_makers)[-1],), other_scale=True)
    request = Request(
        ".png", subject, width="8cm", height="7cm", dpi="96", theme="grey", title=True
    )
    words = command_words(request, view, path)
    assert shlex.split(command_line(request, view, path, Shell())) == command_words(
        request, view, path, Shell()
    )
    assert main(words[1:]) == 0
    assert path.read_bytes() == content(Figure.of(request, view))
    assert to_record(view_in(path)) == to_record(view)
    red, green, blue = np.moveaxis(pixels(path), 2, 0)
    assert (red == green).all() and (green == blue).all(), "grey has no colour in it"


@pytest.mark.parametrize("suffix", ["gif", "webp"])
def test_an_animation_has_its_length_and_ends_on_the_still(suffix, export):
    flags = "smuggler --stage --size 400x300"
    with Image.open(export(f"x.{suffix}", flags + " --duration 2")) as film:
        frames = [(it.convert("RGB"), it.info["duration"]) for it in ImageSequence.Iterator(film)]
    assert 35 < len(frames) <= 50 and sum(ms for _, ms in frames) == 49 * 40 + 1500
    still = pixels(export("x.png", flags))
    first, last = (np.abs(np.asarray(frames[it][0], int) - still).mean() for it in (0, -1))
    assert last < 0.5 and first > 1.5
    assert frames[0][0].getpixel((0, 0)) == LIGHT.paper.getRgb()[:3]


@pytest.mark.parametrize("suffix", ["gif", "webp"])
@pytest.mark.parametrize("subject", ["--stage", ""])
def test_every_puzzle_can_be_animated(kind, subject, suffix, export, monkeypatch):
    monkeypatch.setattr("puzzlehall.export.film.FRAME_MS", 250)
    monkeypatch.setattr("puzzlehall.export.animations.SAMPLES", 2)
    flags = f"{kind.id} {subject} --size 400x300 --duration 1 --trials 50 --steps 1"
    with Image.open(export(f"x.{suffix}", flags)) as film:
        assert film.size == (400, 300) and (film.n_frames > 1 or not subject)


@pytest.mark.parametrize("suffix", ["png", "svg"])
def test_a_transparent_background(suffix, export):
    path = export(f"x.{suffix}", "monty --transparent --size 400x300")
    if suffix == "svg":
        tool("rsvg-convert", "-o", path.with_suffix(".png"), path)
    with Image.open(path.with_suffix(".png")) as image:
        assert image.getpixel((0, 0))[3] == 0 and image.getchannel("A").getextrema() == (0, 255)


def test_a_title_and_a_height(export):
    path = export("x.pdf", "monty --title --width 10cm --height 5cm")
    assert Monty().verdict() in tool("pdftotext", path, "-")
    size = re.search(r"([\d.]+) x ([\d.]+) pts", tool("pdfinfo", path)).groups()
    assert [float(it) / 72 * 2.54 for it in size] == pytest.approx([10, 5], abs=0.02)


def test_a_panel_is_the_same_as_a_vector(export):
    flags = "monty --panel --width 10cm --dpi 600"
    images = [pixels(export(f"x.{suffix}", flags)) for suffix in ("png", "pdf", "svg")]
    coarse = [
        np.asarray(Image.fromarray(it.astype("uint8")).resize((80, 60)), int) for it in images
    ]
    assert max(np.abs(coarse[0] - other).mean() for other in coarse[1:]) < 2


@pytest.mark.parametrize(
    ("flags", "name", "reason"),
    [
        ("--transparent", "x.gif", "Use .webp"),
        ("--panel", "x.gif", "unknown file type for a panel"),
        ("--size 9000x9000", "x.gif", "too large"),
        ("--trials 0", "x.gif", "Run some first"),
        ("--duration 3", "x.png", "only an animation"),
        ("--duration 1e9", "x.gif", "out of range"),
        ("--height 5cm", "x.png", "goes with a width"),
        ("--record [", "x.png", "must be a JSON object"),
    ],
)
def test_what_cannot_be_exported_is_refused(flags, name, reason, tmp_path, capsys):
    assert main(["export", "monty", *flags.split(), "-o", str(tmp_path / name)]) == 2
    assert reason in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_the_zoom_is_drawn_recorded_and_repeated(tmp_path):
    whole = ViewState(PingPong(), reveal=Reveal.ANSWER)
    zoomed, request = replace(whole, zoom=Zoom((0.45, 0.65), (0.3, 0.55))), Request(".svg")
    assert main(command_words(request, zoomed, path := tmp_path / "x.svg")[1:]) == 0
    assert view_in(path) == zoomed
    assert ">45%<" in path.read_text("utf-8") and b">45%<" not in content(Figure.of(request, whole))


def test_a_pinned_curve_from_a_search_comes_back(tmp_path, open_panel, qtbot):
    pinned = search(Hangman(words="colours", lives=2))
    view = ViewState(search(Hangman()), pinned=pinned, reveal=Reveal.ANSWER)
    (path := tmp_path / "x.svg").write_bytes(content(Figure.of(Request(".svg"), view)))
    assert main(command_words(Request(".svg"), view, again := tmp_path / "y.svg")[1:]) == 0
    assert "pinned<" in path.read_text("utf-8") and again.read_bytes() == path.read_bytes()
    controller = open_panel(**vars(view_in(path))).controller
    qtbot.waitUntil(lambda: controller.view.pinned == pinned, timeout=30_000)


@pytest.mark.parametrize("size", ["800x450", "240x240", "2000x300", "400x900"])
def test_a_small_panel_is_scaled_and_not_cropped(size, export):
    path = export("x.pdf", f"monty --panel --size {size}")
    assert {"Presets", "Reset", "Why", "Question"} <= set(tool("pdftotext", path, "-").split())


def test_in_grey_each_curve_has_dashes_of_its_own_and_its_label_a_sample(export):
    svg = export("x.svg", "pingpong --theme grey --trials 0").read_text("utf-8")
    patterns = Counter(re.findall(r'stroke-dasharray="([\d.,]+)"', svg))
    assert len(patterns) == 4 and min(patterns.values()) >= 2, "three curves and the guide"


def test_the_command_searches_a_pin_to_its_stored_step(tmp_path):
    record = '{"pinned": {"words": "animals"}, "pinned_step": 3}'
    words = ["export", "hangman", "--record", record, "-o", str(tmp_path / "pin.csv")]
    assert main(words) == 0 and "pinned" in (tmp_path / "pin.csv").read_text("utf-8")


def test_a_panel_is_exported_with_its_hints(qapp):
    view = ViewState(Hangman(), seat="hints", reveal=Reveal.PLAY)
    assert b"It hits" in content(Figure.of(Request(".svg", Subject.PANEL), view))
