"""What the worker process does: it gives each job a step in turn, and reports on them."""

import os
import signal
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing import parent_process
from multiprocessing.connection import Connection
from time import monotonic

from puzzlehall_models.searching.search import Finding, Problem, Search

REPORT_EVERY = 0.2  # seconds
KEPT_SEARCHES, KEPT_SECONDS = 2, 300  # a stopped search can be resumed, but holds its memory


@dataclass(frozen=True)
class Order:
    problem: Problem
    seconds: float
    last_step: int | None = None
    known_step: int = 0  # steps up to here are a repeat, and take none of the time


@dataclass(frozen=True)
class Report:
    step: int = 0
    share: float = 0.0  # of the time or the steps that were ordered
    found: Finding | None = None  # only when it is new
    stopped: bool = False
    finished: bool = False  # no further search can do better
    failure: str = ""


@dataclass
class _Job:
    order: Order
    search: Search
    spent: float = 0.0
    reported: Finding | None = None
    due: float = field(default_factory=monotonic)

    def work(self) -> Report | None:
        order, search, start = self.order, self.search, monotonic()
        if search.wants_more(self.spent, order.seconds, order.last_step):
            search.advance()
        if search.step > order.known_step:
            self.spent += monotonic() - start
        stopped = not search.wants_more(self.spent, order.seconds, order.last_step)
        news = search.found if search.found != self.reported else None
        if not (stopped or monotonic() >= self.due or (news and not self.reported)):
            return None
        self.reported, self.due = search.found, monotonic() + REPORT_EVERY
        share = search.step / order.last_step if order.last_step else self.spent / order.seconds
        return Report(search.step, min(share, 1), news, stopped, search.finished)


def serve(orders: Connection, reports: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the window's business
    threading.Thread(target=_follow_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)
    with suppress(EOFError, OSError):
        _Desk(orders, reports).run()


def _follow_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)


class _Desk:
    def __init__(self, orders: Connection, reports: Connection) -> None:
        self._orders, self._reports = orders, reports
        self._jobs: dict[int, _Job] = {}
        self._kept: dict[Problem, Search] = {}

    def run(self) -> None:
        while True:
            if not self._jobs and not self._orders.poll(KEPT_SECONDS):
                self._kept.clear()
            while self._orders.poll():
                self._take(*self._orders.recv())
            for number in list(self._jobs):
                self._work(number)

    def _take(self, number: int, order: Order | None) -> None:
        if order is None:
            self._put_aside(number)
            return
        search = self._kept.pop(order.problem, None)
        if search is None or search.step > (order.last_step or search.step):
            search = Search(order.problem)
        self._jobs[number] = _Job(order, search)

    def _work(self, number: int) -> None:
        try:
            report = self._jobs[number].work()
        except Exception as error:  # one job's fault must not end the others
            report = Report(stopped=True, failure=f"{type(error).__name__}: {error}")
            del self._jobs[number]
        if report:
            self._reports.send((number, report))
            if report.stopped:
                self._put_aside(number)

    def _put_aside(self, number: int) -> None:
        job = self._jobs.pop(number, None)
        if job and not job.search.finished:
            kept = [*self._kept.items(), (job.order.problem, job.search)]
            self._kept = dict(kept[-KEPT_SEARCHES:])
