"""Phones in a lecture that is given in the window."""

import shutil
import socket
from multiprocessing import active_children
from pathlib import Path

import pytest
from PySide6.QtTest import QTest

from phone_support import LOOPBACK, phone_at, replies_on
from puzzlehall import startup
from puzzlehall.cli.main import main
from puzzlehall.lectures.recovery import Draft
from puzzlehall.phones.address import Address
from puzzlehall.phones.dialog import NetworkDialog
from puzzlehall.phones.store import ROOMS, RoomStore
from puzzlehall_models.lectures.place import Place
from puzzlehall_models.lectures.room_slides import Invitation
from puzzlehall_models.phones.messages import Totals
from puzzlehall_models.roles import Reveal
from puzzlehall_resources import LESSONS
from puzzlehall_widgets.lectures import phones_bar
from support import click, faults, go_to, key, load_lecture, texts_on

PATIENCE = 60_000


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(Path(__file__).parents[1] / "samples/room-1/lecture.toml", tmp_path))


def let_join(show, qtbot):
    click(show.phones.bar.switch)
    dialog = next(one for one in show.console.findChildren(NetworkDialog) if one.isVisible())
    dialog.network.show_choice("127.0.0.1")
    with qtbot.waitSignal(show.phones.listening, timeout=PATIENCE) as listening:
        QTest.keyClicks(dialog.port, "0\r")
    show.console.activateWindow()
    qtbot.waitUntil(show.console.isActiveWindow)
    return listening.args[0]


def wait_for_page(phone, kind, qtbot):
    qtbot.waitUntil(lambda: qtbot.wait(100) or phone.look()["kind"] == kind, timeout=PATIENCE)


def vote(phone, option, qtbot):
    """The server hears of the question a moment after it has begun to listen."""
    wait_for_page(phone, "vote", qtbot)
    assert phone.reply(option) == 200


def on_screen(show):
    texts = texts_on(show.audience)
    assert not faults(texts, show.audience.width(), show.audience.height())
    return " ".join(text.text for text in texts)


def test_a_class_joins_votes_and_plays(present, path, qtbot, monkeypatch):
    monkeypatch.setattr(phones_bar, "LONELY_MS", 1)
    others = set(active_children())
    _, show = present(path, rehearsal=True)
    assert set(active_children()) <= others, "it is off until it is asked for"
    show.audience.resize(1024, 768)
    link, bar, talk = let_join(show, qtbot), show.phones.bar, show.presenter.talk
    (server,) = set(active_children()) - others
    assert isinstance(talk.slide.room, Invitation) and link[-14:-9] in on_screen(show)
    assert "show of hands" in bar.advice.text()
    key("PgDown")
    phones = [phone_at(link) for _ in range(3)]
    for phone, option in zip(phones, (0, 1, 1), strict=True):
        vote(phone, option, qtbot)
    qtbot.waitUntil(lambda: "A 1  ·  B 2" in bar.votes.text())
    assert (
        "3 of 3 voted" in on_screen(show) and "%" not in on_screen(show) and not bar.advice.text()
    )

    server.kill()
    qtbot.waitUntil(lambda: show.phones._status is None, timeout=PATIENCE)
    qtbot.waitUntil(lambda: show.phones._status is not None, timeout=PATIENCE)
    assert phones[0].look()["chosen"] == 0, "it is back at the same address"
    click(bar.shown)
    assert "67%" in on_screen(show)
    qtbot.waitUntil(lambda: load_lecture(path).steps[0].poll.votes == ((1, 2),), timeout=PATIENCE)

    key("End")
    key("PgDown")
    wait_for_page(phones[0], "play", qtbot)
    for phone in phones:
        for _ in range(2):
            phone.reply(replies_on(phone.look())[0])
    qtbot.waitUntil(lambda: show.phones.moderator.games == 3)
    assert "Stayed" in on_screen(show)
    assert "33.3%" not in on_screen(show).replace("(33.3%)", "")
    key("R")
    assert "Exact" in on_screen(show)
    show.end()
    qtbot.waitUntil(lambda: set(active_children()) <= others)


def test_a_vote_in_the_last_moment_is_kept_and_a_new_class_gets_a_new_room(present, path, qtbot):
    window, show = present(path, rehearsal=True)
    link = let_join(show, qtbot)
    vote(phone_at(link), 1, qtbot)
    assert main(["results", str(path), "-o", str(table := path.with_suffix(".csv"))]) == 0
    assert table.read_text().splitlines()[-1].endswith(",1,1,Switch,1")
    show.end()
    assert load_lecture(path).steps[0].poll.votes == ((0, 1),)
    with qtbot.waitSignal(window.workspace.classroom.listening, timeout=PATIENCE) as again:
        window.workspace.present(rehearsal=True)
    assert again.args[0].endswith(link[-14:]), "Esc and F5 keep the room"
    show = window.workspace.show
    assert show.presenter.talk.slide.poll.votes == ()
    with qtbot.waitSignal(show.phones.listening, timeout=PATIENCE) as second:
        show.console.class_bar.begin_class()
    assert second.args[0][-14:] != link[-14:]
    vote(phone_at(second.args[0]), 0, qtbot)
    show.end()
    step = load_lecture(path).steps[0]
    assert (step.votes_of(1), step.votes_of(2)) == (((0, 1),), ((1, 0),))


def test_the_room_follows_a_lecture_that_is_saved_under_another_name(present, path, qtbot):
    window, show = present(path, rehearsal=True)
    phone = phone_at(link := let_join(show, qtbot))
    vote(phone, 1, qtbot)
    show.end()
    window.workspace._write(other := path.with_name("other.toml"), lambda: None)
    with qtbot.waitSignal(window.workspace.classroom.listening, timeout=PATIENCE) as again:
        window.workspace.present(rehearsal=True)
    assert again.args[0] == link
    vote(phone, 0, qtbot)
    window.workspace.show.end()
    assert load_lecture(other).steps[0].poll.votes == ((1, 0),)


def test_a_restored_draft_gets_the_last_votes_and_clearing_them_stands(open_window, path):
    room = RoomStore(startup.settings_folder() / ROOMS, path).journal.parent
    shutil.copytree(Path(__file__).parents[1] / "samples/room-1", room)
    workspace, draft = open_window().workspace, load_lecture(path).titled("Unsaved")
    workspace.open(path)
    workspace._restore(Draft(draft, path, 0, ""))
    assert workspace.document.lecture.steps[0].poll.votes == ((11, 2),)
    workspace.clear_votes()
    workspace.present(rehearsal=True)
    workspace.show.end()
    assert not workspace.document.lecture.classes


def test_a_single_screen_says_why_the_server_cannot_start(present, path, qtbot):
    _, show = present(path)
    assert not show.console.isVisible()
    with socket.create_server((LOOPBACK.host, 0)) as taken:
        show.phones.start(Address(*taken.getsockname()))
        qtbot.waitUntil(lambda: show.phones.address is None, timeout=PATIENCE)
    assert "phones cannot join at 127.0.0.1" in on_screen(show)


def test_the_clicker_goes_on_past_the_network_dialog(present, path, qtbot):
    _, show = present(path)
    key("Q")
    dialog = show.audience.findChild(NetworkDialog)
    qtbot.waitUntil(dialog.isActiveWindow)
    QTest.keySequence(dialog.focusWidget(), "PgDown")
    assert not dialog.isVisible() and show.presenter.talk.place == Place(0, 1)
    assert show.phones.address is None


@pytest.mark.parametrize("rehearsal", [False, True])
def test_hangman_keeps_its_letters_and_the_results_can_still_be_switched(present, qtbot, rehearsal):
    _, show = present(LESSONS["hangman"], rehearsal)
    talk, moderator = show.presenter.talk, show.phones.moderator
    moderator.invitation = Invitation("link", "address", "BCDFG", (b"\1",))
    go_to(show, Place(2))
    moderator.totals = Totals(1, {}, {moderator.offer.results_key: {"Began with G": (1, 1)}})
    show.presenter.phones_changed.emit()
    key("R")
    assert talk.slide.room and talk.session.view.reveal == Reveal.PLAY
    assert not talk.session.view.replies
    key("T")
    assert not talk.slide.room
    key("F8")
    assert talk.slide.room


def test_long_medians_stay_on_the_screen(present, path):
    numbers = [[1, 2_000_000.5, 3_000_000.5, 9**9]] * 2
    step = f'puzzle = "monty"\nshow = "question"\nask = "How many?"\nvotes = {numbers}'
    path.write_text(f"format = 2\n[[step]]\n{step}", "utf-8")
    _, show = present(path, rehearsal=True)
    show.console.class_bar.go_on_with_last_class()
    show.audience.resize(1024, 768)
    assert "median" in on_screen(show)
