"""pyqtgraph works with the classes of Qt that it asks for, and builds no others."""

import subprocess
import sys

PROBE = """
from PySide6 import QtWidgets
from puzzlehall_widgets.charts.graphing import pg
assert "QWizard" not in vars(QtWidgets), "it was built without being asked for"
assert pg.QtWidgets.QWizard is QtWidgets.QWizard
assert "QWizard" in vars(QtWidgets) and "QCalendarWidget" in dir(QtWidgets)
"""


def test_a_class_is_built_only_when_it_is_asked_for():
    done = subprocess.run([sys.executable, "-c", PROBE], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
