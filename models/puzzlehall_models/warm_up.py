"""Loading scipy takes longer than opening the window, so it happens afterwards, on a thread.

Models say `import scipy` and reach its parts as attributes, which loads each on first use.
A part that a model uses belongs in this list.
"""

import gc
import importlib
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event

from puzzlehall_models.background.task import Report
from puzzlehall_models.catalogue import catalogue
from puzzlehall_models.explaining.formulas import in_words, typeset
from puzzlehall_models.wordlists.shipped import shipped

SCIPY_PARTS = ("scipy.special", "scipy.linalg", "scipy.optimize", "scipy.sparse")


def load_scipy() -> None:
    for part in SCIPY_PARTS:
        importlib.import_module(part)


def keep_what_is_loaded() -> None:
    """Modules and fonts stay for good. Searching them for garbage would cost whole frames."""
    gc.freeze()


@contextmanager
def loading_for_good() -> Iterator[None]:
    """A launch makes next to no garbage, and looking for it would take a tenth of the time."""
    gc.disable()
    try:
        yield
    finally:
        keep_what_is_loaded()
        gc.enable()


def warm_up(report: Report, after: Event) -> None:
    after.wait()
    load_scipy()
    keep_what_is_loaded()


def load_lessons(report: Report) -> None:
    """What a learner's first clicks would otherwise wait for."""
    typeset("1 + 1")
    in_words("1 + 1")
    from puzzlehall_models.lectures.markdown import marked

    marked("1 + 1")
    shipped("english")
    for name in catalogue():
        report(0, None)
        importlib.import_module(f"puzzlehall_models.puzzles.{name}.proof")
    keep_what_is_loaded()
