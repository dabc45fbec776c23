"""Makes the pictures in the docs: .venv/bin/python tests/pictures.py"""

import tempfile
from pathlib import Path

from contact_sheet import full_screen
from puzzlehall import startup
from puzzlehall.window.main_window import MainWindow
from puzzlehall.window.session import SessionFile
from puzzlehall_models.games.run import Run
from puzzlehall_models.puzzles.pingpong import PingPong
from puzzlehall_models.puzzles.smuggler import Smuggler
from puzzlehall_models.roles import Reveal
from puzzlehall_models.views.view import View

FOLDER = Path(__file__).parents[1] / "docs/pictures"

app = startup.application(display=False)
with tempfile.TemporaryDirectory() as scratch:
    window = MainWindow(SessionFile(Path(scratch, "settings.json")))
    window.resize(1600, 900)
    window.show()
    window.desk.open(View(PingPong()))
    dock = window.desk.open(View(Smuggler(), 4, 120, moment=0.5, reveal=Reveal.ANSWER))
    while not window.desk.awake or dock.controller.simulation.busy:
        app.processEvents()
    for _ in range(10):
        app.processEvents()
    window.grab().save(str(FOLDER / "desk.png"))
    window.desk.release()
room = full_screen(View(PingPong(), reveal=Reveal.ANSWER), Run(PingPong()), (1600, 900))
room.save(FOLDER / "full-screen.png", optimize=True)
