"""What goes on the page of an exported picture."""

from dataclasses import replace

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QRectF, Qt
from PySide6.QtGui import QPainter

from puzzlehall.export.formats import FORMATS
from puzzlehall.export.request import Request, Subject
from puzzlehall_models.games.run import Run
from puzzlehall_models.views.exhibit import Exhibit
from puzzlehall_models.views.view import View
from puzzlehall_widgets.charts.plot import print_chart
from puzzlehall_widgets.control.controller import Controller
from puzzlehall_widgets.drawing.canvas import Canvas
from puzzlehall_widgets.drawing.shapes import inset
from puzzlehall_widgets.drawing.stage import duration_of, render_stages, stages_of
from puzzlehall_widgets.look.style import style_sheet
from puzzlehall_widgets.look.theme import THEMES
from puzzlehall_widgets.panel import Panel

PANEL_WIDTH = 1280  # a panel for paper is laid out at this width and then scaled


def picture(request: Request, view: View, run: Run) -> bytes:
    page, theme, exhibit = request.page, THEMES[request.theme], Exhibit(view)

    def draw(painter: QPainter) -> None:
        whole = Canvas(QRectF(0, 0, page.width, page.height), page.em, painter, theme)
        painter.fillRect(inset(whole.rect, -1), theme.paper)
        canvas = whole.within(inset(whole.rect, 0.5 * page.em))
        if request.subject == Subject.CHART:
            print_chart(canvas, exhibit.chart(run))
        elif request.subject == Subject.STAGE:
            stages = stages_of(exhibit)
            render_stages(canvas, stages, view.moment * duration_of(stages))
        else:
            _print_panel(whole, view, run, PANEL_WIDTH if page.on_paper else round(page.width))

    return FORMATS[request.suffix](page, exhibit.headline, draw)


def _print_panel(canvas: Canvas, view: View, run: Run, width: int) -> None:
    controller = Controller(replace(view, count=0), canvas.theme)
    controller.show(replace(view, count=run.count), run)
    panel, scale = Panel(controller), canvas.rect.width() / width
    try:
        panel.setStyleSheet(style_sheet(canvas.theme))
        panel.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        panel.resize(width, round(canvas.rect.height() / scale))
        panel.show()
        # Each pass settles one level of nested layouts.
        for _ in range(6):
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        canvas.painter.scale(scale, scale)
        panel.render(canvas.painter, QPoint())
    finally:
        panel.hide()
        panel.release()
