"""A lecturer's own text, images and slides, as the room sees them."""

import pytest
from PIL import Image

from puzzlehall_models.lectures.place import Place
from puzzlehall_widgets.lectures import pdf, pictures
from puzzlehall_widgets.lectures.pictures import darkroom
from support import color_at, faults, go_to, key, svg_of, texts_on, words, write_deck

RED, GREEN, BLUE = (1, 0, 0), (0, 1, 0), (0, 0, 1)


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
    pages.with_name("x.svg").write_text(link + svg_of('<rect width="9" height="9" fill="blue"/>'))
    pages.write_text('format = 2\n[[step]]\nimage = "x.svg"')
    shows(qtbot, present(pages)[1].audience, BLUE)


@pytest.mark.parametrize("path", ['<path d=""/>', '<path id="space"/>'])
def test_an_svg_with_an_empty_path_shows_without_a_warning(path, present, pages, qtbot, qtlog):
    pages.with_name("x.svg").write_text(svg_of(f'{path}<path d="M0 0H9V9H0z" fill="blue"/>'))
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
