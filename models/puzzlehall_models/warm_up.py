"""Loading scipy takes longer than opening the window, so it happens afterwards, on a thread.

Models say `import scipy` and reach its parts as attributes, which loads each on first use.
A part that a model uses belongs in this list.
"""

import importlib

SCIPY_PARTS = ("scipy.special", "scipy.linalg", "scipy.optimize", "scipy.sparse")


def load_scipy() -> None:
    for part in SCIPY_PARTS:
        importlib.import_module(part)
