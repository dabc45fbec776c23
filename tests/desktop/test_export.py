"""Exported files, read back by other programs."""

import csv
import errno
import os
import re
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from puzzlehall.cli.main import main
from puzzlehall_models import estimate
from puzzlehall_models.puzzles.monty import Monty
from puzzlehall_widgets.look.theme import DARK, LIGHT

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture
def export(tmp_path):
    def write(name, flags):
        assert main(["export", *flags.split(), "-o", str(tmp_path / name)]) == 0
        return tmp_path / name

    return write


def tool(*command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    return subprocess.run(command, check=True, capture_output=True).stdout.decode()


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
    assert "your pick" in [it.text for it in texts]
    assert min(float(it.get("font-size")) for it in texts) * 72 / 96 >= 7
    assert not re.search("<image|non-scaling-stroke", path.read_text("utf-8"))


def test_size_theme_and_moment(export):
    with Image.open(
        export("a.PNG", "smuggler --stage --size 800x600 --theme dark --at 0.3")
    ) as early:
        assert early.size == (800, 600) and early.getpixel((0, 0)) == DARK.paper.getRgb()[:3]
        with Image.open(export("b.png", "smuggler --stage --size 800x600 --theme dark")) as late:
            assert early.tobytes() != late.tobytes()


def test_csv_holds_the_numbers_of_the_same_seed(export):
    with export("x.csv", "monty --trials 777 --seed 3").open(encoding="utf-8-sig") as file:
        *_, last = csv.reader(file)
    found = estimate(Monty(), 777, 3)["switch"]
    assert last[:2] == ["Switch wins", "estimate"]
    assert list(map(float, last[2:])) == [777, found.value, found.low, found.high, 777]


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
