"""Carries out a request, for the window and the command line alike."""

from puzzlehall import startup
from puzzlehall.export.request import Request
from puzzlehall.files import write_whole
from puzzlehall_models.charts.table import chart_csv
from puzzlehall_models.games.run import Run
from puzzlehall_models.views.exhibit import Exhibit
from puzzlehall_models.views.view import View


def save(request: Request, view: View, run: Run) -> None:
    if request.suffix == ".csv":
        text = chart_csv(Exhibit(view).chart(run))
        # Without the mark, Excel reads anything beyond ASCII in a local code page.
        content = text.encode("ascii" if text.isascii() else "utf-8-sig")
    else:
        startup.application(display=False)
        from puzzlehall.export.pictures import picture

        content = picture(request, view, run)
    write_whole(request.path, content)
