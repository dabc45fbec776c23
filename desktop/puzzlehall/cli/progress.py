"""Long work shows how far it is, on a terminal's standard error."""

import sys
from time import monotonic
from types import TracebackType

QUIET_SECONDS, BETWEEN_LINES = 0.3, 0.1


class Progress:
    def __init__(self) -> None:
        self._due, self._width = monotonic() + QUIET_SECONDS, 0

    def say(self, line: str) -> None:
        if sys.stderr.isatty() and monotonic() > self._due:
            self._due, self._width = monotonic() + BETWEEN_LINES, max(self._width, len(line))
            print(f"\r{line:{self._width}}", end="", file=sys.stderr, flush=True)

    def report(self, share: float, text: str) -> None:
        self.say(text)

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *ending: type[BaseException] | BaseException | TracebackType | None) -> None:
        if self._width:
            # Two more, for the ^C that a terminal echoes.
            print(f"\r{' ' * (self._width + 2)}\r", end="", file=sys.stderr, flush=True)
