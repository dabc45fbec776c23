"""pyqtgraph, imported so that it does not make PySide build every class of Qt.

PySide builds a class when it is first named. pyqtgraph names all of them as it starts, to copy
them into modules of its own, and that is a sixth of our launch. So we hand it modules that fetch
a class when it is asked for, and list no classes while it starts.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from types import ModuleType
from typing import Any

from PySide6 import QtCore, QtGui, QtWidgets

__all__ = ["SYMBOLS", "pg"]

QT_MODULES = {"QtCore": QtCore, "QtGui": QtGui, "QtWidgets": QtWidgets}


def _fetch(source: ModuleType, copy: ModuleType, name: str) -> Any:
    setattr(copy, name, member := getattr(source, name))
    return member


@contextmanager
def _classes_on_demand() -> Iterator[None]:
    listings = {source: vars(source).get("__dir__") for source in QT_MODULES.values()}
    for name, source in QT_MODULES.items():
        copy = ModuleType(f"pyqtgraph.Qt.{name}")
        vars(copy)["__getattr__"] = partial(_fetch, source, copy)
        sys.modules.setdefault(copy.__name__, copy)
        vars(source)["__dir__"] = list
    try:
        yield
    finally:
        for source, listing in listings.items():
            del vars(source)["__dir__"]
            if listing:  # an older PySide has none of its own
                vars(source)["__dir__"] = listing


with _classes_on_demand():
    import pyqtgraph as pg
    from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols as SYMBOLS
