"""Actions go in, time advances, and the session says what has changed."""

import atexit
import multiprocessing
import os
import time
from functools import partial

import pytest

from puzzlehall_models import InputError, catalogue, model
from puzzlehall_models.background.processes import TaskFailed, in_own_process, in_worker
from puzzlehall_models.background.task import Task, in_thread, window_is_free
from puzzlehall_models.roles import Reveal
from puzzlehall_models.session import actions
from puzzlehall_models.session.session import Session
from puzzlehall_models.session.snapshot import Change
from puzzlehall_models.views.view import ViewState
from slow_puzzle import count_for_ever, fail_with

Monty, Hangman, Hats = (catalogue()[name] for name in ("monty", "hangman", "hats"))
everywhere = pytest.mark.parametrize("start", [in_thread, in_worker, in_own_process])


def wait_until(holds, meanwhile=lambda: None):
    due = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < due
        meanwhile()
        time.sleep(0.002)


def advance_until(session, holds):
    wait_until(lambda: holds(session.snapshot()), lambda: session.advance(0.1))
    return session.snapshot()


def test_each_change_is_named():
    session = Session(ViewState(Monty()))
    assert session.advance(1) == session.apply(actions.set_seed, 1) == Change.NOTHING
    assert session.apply(actions.set_speed, 2) == Change.ACTIVITY
    assert session.apply(actions.toggle_scale) == Change.EXHIBIT | Change.TIME
    assert Change.CHECKPOINT | Change.ACTIVITY in session.apply(actions.new_game)
    assert session.advance(0.25) == Change.TIME and session.snapshot().time == 0.5


def test_what_was_asked_for_waits_for_the_results():
    loading = Task()
    session = Session(ViewState(Monty(), count=500, reveal=Reveal.ANSWER), loading=loading)
    now = session.snapshot()
    assert (now.view.reveal, now.view.count) == (Reveal.ANSWER, 500)
    assert (now.exhibit.headline, now.run.count, now.waiting) == (Monty.question, 0, True)
    loading.end(None)
    now = advance_until(session, lambda now: now.run.count == 500)
    assert now.exhibit.headline == Monty().verdict() and not now.waiting


@pytest.mark.parametrize(
    ("view", "has_come"),
    [
        (
            ViewState(Hangman(), pinned=Hangman(words="english", length=4), reveal=Reveal.ANSWER),
            lambda now: now.view.pinned.found,
        ),
        (
            ViewState(Hats(philosophers=731, strategy="guess"), reveal=Reveal.PLAY),
            lambda now: now.view.puzzle.found,
        ),
    ],
    ids=["a pin", "a chart"],
)
def test_no_search_runs_in_this_process(view, has_come, monkeypatch):
    monkeypatch.setattr(model, "first_finding", lambda _: pytest.fail("the window would freeze"))
    session = Session(view)
    now = session.snapshot()
    now.exhibit.chart(now.run)
    now = advance_until(session, has_come)
    now.exhibit.chart(now.run)
    session.pause_work()


@pytest.mark.parametrize("in_a_frame", [False, True])
def test_new_games_are_waited_for_only_between_frames(in_a_frame, monkeypatch):
    session, waits = Session(ViewState(Monty())), []
    monkeypatch.setattr(Task, "wait", lambda _, seconds: waits.append(seconds))
    window_is_free.clear() if in_a_frame else window_is_free.set()
    session.apply(Session.jump, ViewState(Monty(), count=100))
    window_is_free.set()
    assert bool(waits) != in_a_frame
    advance_until(session, lambda now: now.run.count == 100)


def test_hints_come_after_the_move_is_shown():
    session = Session(ViewState(Hangman(words="colours"), seat="hints", reveal=Reveal.PLAY))
    first = advance_until(session, lambda now: now.exhibit.scenes[0].advice)
    best = first.exhibit.scenes[0].advice[0].letter
    session.apply(actions.reply, best)
    second = advance_until(session, lambda now: not now.waiting)
    assert best not in [hint.letter for hint in second.exhibit.scenes[0].advice]


@everywhere
def test_a_task_shows_progress_and_can_be_cancelled(start):
    task = start(count_for_ever)
    wait_until(lambda: task.news and task.news > 3)
    assert task.share == 0.5 and not task.done
    task.cancel()
    assert task.wait(60)


@everywhere
def test_a_task_reports_its_failure(start):
    task = start(partial(fail_with, InputError("no such list.")))
    assert task.wait(60) and isinstance(task.failure, InputError)
    assert str(task.failure) == "no such list."


@pytest.mark.parametrize("start", [in_worker, in_own_process])
def test_a_lost_process_is_a_failure_and_is_replaced(start):
    task = start(partial(fail_with, partial(os._exit, 1)))
    assert task.wait(60) and isinstance(task.failure, TaskFailed)
    again = start(partial(fail_with, ZeroDivisionError("again")))
    assert again.wait(60) and "again" in str(again.failure)


def test_a_process_of_its_own_ends_without_taking_python_apart(tmp_path):
    others = set(multiprocessing.active_children())
    task = in_own_process(partial(fail_with, partial(atexit.register, (tmp_path / "late").touch)))
    assert task.wait(60) and "its process was ended" not in str(task.failure)
    for process in set(multiprocessing.active_children()) - others:
        process.join(60)
    assert not (tmp_path / "late").exists()
