"""From a new process to its first painted window, beside a bare pyqtgraph window."""

import os
import subprocess
import sys
import tempfile
from time import perf_counter

import numpy as np

TITLE = "Start-up, median of 7"
HEADER = "First window", "Seconds", "Against bare pyqtgraph", "Until a stage is painted"

# Prints a line when the first window has been painted in full, and another when a stage has.
UNTIL_PAINTED = """
import os
from PySide6.QtWidgets import QApplication
def has_painted_stage():
    parts = QApplication.allWidgets()
    return any(getattr(it, "_recording", None) or getattr(it, "pictured", 0) for it in parts)
def until_painted(*_):
    QApplication.processEvents()
    QApplication.processEvents()
    shown = [it for it in QApplication.topLevelWidgets() if it.isVisible()]
    assert any(it.windowHandle().isExposed() for it in shown)
    print(flush=True)
    if QApplication.applicationName() == "puzzlehall":
        while not has_painted_stage():
            QApplication.processEvents()
        QApplication.processEvents()
        print(flush=True)
    os._exit(0)
QApplication.exec = until_painted
"""
# Each imports what it would before Qt, since PySide slows every import that comes after it.
BARE = f"""
import pyqtgraph
{UNTIL_PAINTED}
app = pyqtgraph.mkQApp()
plot = pyqtgraph.PlotWidget()
plot.plot([1, 3, 2])
plot.resize(1500, 900)
plot.show()
app.exec()
"""
APP = f"from puzzlehall.cli.main import main\n{UNTIL_PAINTED}\nmain({{}})"
CASES = {
    "bare pyqtgraph": BARE,
    "the gallery": APP.format([]),
    "`open smuggler`": APP.format(["open", "smuggler"]),
    "`learn smuggler`": APP.format(["learn", "smuggler"]),
}


def seconds(script):
    with tempfile.TemporaryDirectory() as folder:
        start, environment = perf_counter(), os.environ | {"PUZZLEHALL_SETTINGS": folder}
        # pip has compiled pyqtgraph, so the app may keep its bytecode too.
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        command = [sys.executable, "-c", script]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
            times = [perf_counter() - start for _ in process.stdout]
        assert times, "the window was not painted"
        return times


def measure():
    rounds = [[seconds(script) for script in CASES.values()] for _ in range(7)]
    medians = [np.median(column, axis=0) for column in zip(*rounds, strict=True)]
    for name, (window, *stage) in zip(CASES, medians, strict=True):
        ratio = window / medians[0][0]
        yield name, f"{window:.2f}", f"{ratio:.2f}×", f"{stage[0]:.2f}" if stage else ""
