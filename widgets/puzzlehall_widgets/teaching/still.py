"""A slide at rest, drawn whole: for paper, and for the console's look at what comes next."""

from puzzlehall_models.games.run import Run
from puzzlehall_models.lectures.cues import Pane
from puzzlehall_models.lectures.script import Slide
from puzzlehall_models.views.exhibit import Exhibit
from puzzlehall_widgets.charts.plot import print_chart
from puzzlehall_widgets.drawing.answers import paint_strip
from puzzlehall_widgets.drawing.canvas import Canvas
from puzzlehall_widgets.drawing.stage import duration_of, render_stages, stages_of
from puzzlehall_widgets.teaching.slide import lay_out, paint_words


def paint_still(canvas: Canvas, slide: Slide, exhibit: Exhibit, run: Run) -> None:
    layout = lay_out(canvas, slide, exhibit)
    canvas.painter.fillRect(canvas.rect, canvas.theme.paper)
    paint_words(canvas, layout, slide, exhibit)
    if room := layout.panes.get(Pane.STAGE):
        stages = stages_of(exhibit)
        render_stages(canvas.within(room), stages, duration_of(stages))
    if layout.figures:
        figures = [it for it in exhibit.figures(run) if not it.measure.minor]
        paint_strip(canvas.within(layout.figures), figures, exhibit.view.puzzle.game_noun)
    if (room := layout.panes.get(Pane.CHART)) and exhibit.view.puzzle.ready:
        print_chart(canvas.within(room), exhibit.chart(run))
