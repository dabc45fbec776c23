"""The one process that searches. On a thread, pure Python would halve the window's frame rate."""

import atexit
import multiprocessing
import threading
from contextlib import suppress
from dataclasses import replace
from itertools import count
from multiprocessing.connection import Connection
from queue import SimpleQueue

from puzzlehall_models.searching.jobs import Order, Report, serve

DIED = "the process that searches was ended"


class Ticket:
    """One order's latest report, with its latest finding. It can be read at any time."""

    def __init__(self, worker: "Worker", number: int) -> None:
        self.report = Report()
        self._worker, self._number = worker, number

    def cancel(self) -> None:
        self._worker.cancel(self._number)


class Worker:
    """Threads do all the talking, so that no call waits for the process."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        their_orders, orders = context.Pipe(duplex=False)
        reports, their_reports = context.Pipe(duplex=False)
        self._theirs = their_orders, their_reports
        self.process = context.Process(target=serve, args=self._theirs, daemon=True)
        self.alive = True
        self._numbers, self._lock = count(), threading.Lock()
        self._tickets: dict[int, Ticket] = {}
        self._outbox: SimpleQueue[tuple[int, Order | None] | None] = SimpleQueue()
        threading.Thread(target=self._send, args=(orders,), name="orders", daemon=True).start()
        threading.Thread(target=self._receive, args=(reports,), name="reports", daemon=True).start()

    def submit(self, order: Order) -> Ticket:
        number = next(self._numbers)
        ticket = Ticket(self, number)
        with self._lock:
            if self.alive:
                self._tickets[number] = ticket
                self._outbox.put((number, order))
            else:
                ticket.report = Report(stopped=True, failure=DIED)
        return ticket

    def cancel(self, number: int) -> None:
        with self._lock:
            if self._tickets.pop(number, None):
                self._outbox.put((number, None))

    def close(self) -> None:
        with self._lock:
            self.alive = False
            self._outbox.put(None)
            if self.process.pid:
                self.process.kill()

    def _send(self, orders: Connection) -> None:
        with orders, suppress(OSError):
            try:
                with self._lock:
                    if self.alive:
                        self.process.start()
            finally:
                # With our copies closed, the end of the process shows as the end of its pipe.
                for end in self._theirs:
                    end.close()
            while message := self._outbox.get():
                if message[1] is None or message[0] in self._tickets:
                    orders.send(message)

    def _receive(self, reports: Connection) -> None:
        with reports, suppress(EOFError, OSError):
            while True:
                self._deliver(*reports.recv())
        self.close()
        for number in list(self._tickets):
            self._deliver(number, Report(stopped=True, failure=DIED))

    def _deliver(self, number: int, report: Report) -> None:
        if ticket := self._tickets.get(number):
            ticket.report = replace(report, found=report.found or ticket.report.found)
        if report.stopped:
            self._tickets.pop(number, None)


_current: Worker | None = None


def worker() -> Worker:
    """It starts on first use, and again if it has been killed."""
    global _current
    if _current is None or not _current.alive:
        _current = Worker()
    return _current


@atexit.register
def dismiss_worker() -> None:
    if _current:
        _current.close()
