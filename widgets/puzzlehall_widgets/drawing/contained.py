"""An error that escapes while Qt is half-way through painting a scene can crash the process."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def contained() -> Iterator[None]:
    """Report an error as any other is reported, and let the painting end in order."""
    try:
        yield
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
