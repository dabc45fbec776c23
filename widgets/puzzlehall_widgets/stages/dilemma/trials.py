"""Why the best reply is best: what each of three replies makes the rival do, and what it earns."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from PySide6.QtCore import QPointF, QRectF

from puzzlehall_models.games.luck import Floats
from puzzlehall_models.puzzles.dilemma.replies import ROUNDS_SHOWN, Trial
from puzzlehall_models.puzzles.dilemma.rules import ANN, BEN, DEFECTION, C
from puzzlehall_models.roles import Tone
from puzzlehall_models.units import NUMBER
from puzzlehall_widgets.drawing.canvas import BOTTOM_LEFT, LEFT, RIGHT, TOP, Canvas
from puzzlehall_widgets.drawing.shapes import at, columns, inset, star
from puzzlehall_widgets.drawing.timeline import clamp, ease
from puzzlehall_widgets.look.fonts import BOLD, REGULAR, STRONG
from puzzlehall_widgets.stages.dilemma import tiles

KEY = "Solid: chance of defecting, by round.\nNumbers: Ann’s long-run points."


def paint_trials(
    canvas: Canvas, trials: Mapping[Fraction, Sequence[Trial]], titles: Sequence[str], grown: float
) -> None:
    """A column for each level of noise, and a band for each reply."""
    em, room = canvas.em, QRectF(canvas.rect)
    key = KEY.replace("\n", " ") if room.width() > 34 * em else KEY
    key_height = canvas.measure(key).height() + 0.2 * em
    if room.height() - key_height > 12.5 * em:
        canvas.text(key, room.bottomLeft(), BOTTOM_LEFT, Tone.MUTED)
        room.adjust(0, 0, 0, -key_height)
    lanes = columns(room.adjusted(2.4 * em, 0, 0, 0), len(trials), 0.8 * em)
    for lane, title, column in zip(lanes, titles, trials.values(), strict=True):
        canvas.text(title, at(lane, 0.5, 0), TOP, weight=BOLD, inside=room)
        pitch = (lane.height() - 1.3 * em) / len(column)
        tall = clamp((pitch - 1.6 * em) / 2, 0.3 * em, 2.2 * em)
        for number, trial in enumerate(column):
            line = QRectF(
                lane.left(), lane.top() + 1.3 * em + number * pitch, lane.width(), 1.4 * em
            )
            rows = [
                QRectF(lane.left(), line.bottom() + n * tall, lane.width(), tall) for n in (0, 1)
            ]
            if lane is lanes[0]:
                _name(canvas, trial, line, rows)
            for row, chances in zip(rows, (trial.mine, trial.theirs), strict=True):
                _paint_chances(canvas, row, chances, grown)
            with canvas.faded(ease(5 * grown - 4)):
                _paint_payoff(canvas, trial, at(line, 1, 0.5))


def _name(canvas: Canvas, trial: Trial, line: QRectF, rows: Sequence[QRectF]) -> None:
    left = canvas.rect.left()
    canvas.text(trial.reply.short, QPointF(left, line.center().y()), LEFT, ANN, weight=STRONG)
    if rows[0].height() > 0.85 * canvas.em:
        for row, name, tone in zip(rows, ("Ann", "Ben"), (ANN, BEN), strict=True):
            canvas.text(name, QPointF(left, row.center().y()), LEFT, tone)


def _paint_chances(canvas: Canvas, row: QRectF, cooperating: Floats, grown: float) -> None:
    count = int(clamp(row.width() / (1.1 * canvas.em), 2, ROUNDS_SHOWN))
    cells = [inset(it, 0.07 * canvas.em) for it in columns(row, count)]
    shown = cells[: round(clamp(1.25 * grown) * count)]
    canvas.boxes(cells[len(shown) :], tiles.fill(canvas.theme, None))
    canvas.boxes(shown, tiles.fill(canvas.theme, C))
    parts = zip(shown, cooperating.tolist(), strict=False)
    canvas.boxes([it.adjusted(0, chance * it.height(), 0, 0) for it, chance in parts], DEFECTION)


def _paint_payoff(canvas: Canvas, trial: Trial, end: QPointF) -> None:
    weight, tone = (BOLD, Tone.INK) if trial.is_best else (REGULAR, Tone.MUTED)
    box = canvas.text(NUMBER.show(trial.payoff), end, RIGHT, tone, weight=weight)
    if trial.is_best:
        spot = at(box, 0, 0.5) - QPointF(0.7 * canvas.em, 0)
        star(canvas, spot, 0.5 * canvas.em, canvas.theme.gold)
