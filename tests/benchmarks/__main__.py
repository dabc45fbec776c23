"""Measures the app's speed and prints tables: python3 run.py benchmark [PUZZLE ...]"""

import os
import platform
import sys
import tempfile

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from puzzlehall_models.catalogue import catalogue

from . import games, start, window


def table(title, header, rows):
    print(f"\n{title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


kinds = [catalogue()[name] for name in sys.argv[1:] or catalogue()]
print(platform.system(), platform.machine(), f"with {os.cpu_count()} cores,", end=" ")
print(f"Python {platform.python_version()}, Qt platform {os.environ['QT_QPA_PLATFORM']}")
with tempfile.TemporaryDirectory() as folder:
    os.environ["PUZZLEHALL_SETTINGS"] = folder
    table("Games, without a window", games.HEADER, map(games.measure, kinds))
    table("The window at 1920×1080, in ms", window.HEADER, window.measure_all(kinds))
    if not sys.argv[1:]:
        table("Start-up, median of 7", start.HEADER, start.measure())
