"""Why the answer is true: one example run of rallies under each scoring, and what it grows into."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from puzzlehall_models.puzzles.squash.argument import Account, Comparison
from puzzlehall_models.puzzles.squash.rules import ANN, BEN
from puzzlehall_models.roles import Tone
from puzzlehall_models.units import CHANCE
from puzzlehall_widgets.drawing.canvas import BOTTOM_LEFT, LEFT, RIGHT, Canvas, Frame
from puzzlehall_widgets.drawing.shapes import at, columns, inset
from puzzlehall_widgets.drawing.timeline import clamp
from puzzlehall_widgets.look.fonts import BOLD, LINE_HEIGHT, STRONG

PLAYERS = (True, "Ann", ANN), (False, "Ben", BEN)
GAP, PAD, NAMES = 0.35, 0.45, 2.3  # ems
SHADE = 0.36


def paint_accounts(canvas: Canvas, comparison: Comparison, shown: Sequence[float]) -> None:
    """`shown` says how far the lost points, the share of points and that of games have come in."""
    room, em, rallies = QRectF(canvas.rect), canvas.em, comparison.rallies
    if room.height() > 15.5 * em:
        words = f"The same {len(rallies)} rallies, as an example"
        box = canvas.text(words, room.bottomLeft(), BOTTOM_LEFT, Tone.MUTED)
        room.setBottom(box.top() - 0.1 * em)
    height = (room.height() - GAP * em) / 2
    for number, account in enumerate(comparison.accounts):
        rect = QRectF(room.left(), room.top() + number * (height + GAP * em), room.width(), height)
        card, voided = Card(Frame(rect, em)), shown[0] * account.scoring.only_server_scores
        draw = partial(card.paint_example, account=account, rallies=rallies, voided=voided)
        canvas.within(rect).layer("example", voided, draw)
        card.paint_bars(canvas, account, shown[1:])


class Card:
    """A title, a lane of rallies for each player, and two bars."""

    def __init__(self, frame: Frame) -> None:
        em = frame.em
        room = frame.rect.adjusted(PAD * em, 0.1 * em, -PAD * em, -0.3 * em)
        line = room.height() / 5.1
        self.size = clamp(min(line / LINE_HEIGHT / em, room.width() / em / 28), 1, 1.3)
        self.wide = room.width() > 25 * self.size * em
        self.title, *self.lanes = (
            QRectF(room.left(), room.top() + top * line, room.width(), tall * line)
            for top, tall in ((0, 1.05), (1.05, 0.92), (1.97, 0.92))
        )
        self.bars = [
            QRectF(room.left(), room.top() + top * line, room.width(), line) for top in (3, 4.1)
        ]

    def paint_example(
        self, canvas: Canvas, account: Account, rallies: Sequence[bool], voided: float
    ) -> None:
        theme, em, size = canvas.theme, self.size * canvas.em, self.size
        canvas.box(inset(canvas.rect, 1), theme.card, theme.rule, canvas.hairline, 0.45)
        self._paint_title(canvas, account, voided)
        for lane, (ann, name, tone) in zip(self.lanes, PLAYERS, strict=True):
            canvas.text(name, at(lane, 0, 0.5), LEFT, tone, size=size, weight=STRONG)
            track = lane.adjusted(NAMES * em, 0, -(5.5 if self.wide else 1.5) * em, 0)
            cells = columns(track, len(rallies))
            radius = min(0.46 * cells[0].width(), 0.42 * lane.height())
            for cell, winner, scored in zip(cells, rallies, account.scored, strict=True):
                if winner == ann:
                    _paint_rally(canvas, cell.center(), radius, tone, voided * (not scored))
            won, points = rallies.count(ann), account.example_points[not ann]
            tally = str(points if voided > 0.5 else won)
            with canvas.faded(abs(1 - 2 * voided)):
                box = canvas.text(tally, at(lane, 1, 0.5), RIGHT, tone, size=size, weight=BOLD)
                if self.wide and voided > 0.5:
                    sum_ = f"{won} − {won - points} = "
                    canvas.text(sum_, at(box, 0, 0.5), RIGHT, Tone.MUTED, size=size)

    def _paint_title(self, canvas: Canvas, account: Account, voided: float) -> None:
        scoring, row, em = account.scoring, self.title, canvas.em
        canvas.text(scoring.label, at(row, 0, 0.5), LEFT, scoring.tone, size=self.size, weight=BOLD)
        server_only = scoring.only_server_scores
        rule = "wins only the serve" if server_only else "every rally scores"
        with canvas.faded(voided if server_only else 1):
            box = canvas.text(rule, at(row, 1, 0.5), RIGHT, Tone.MUTED)
            spot = at(box, 0, 0.5) - QPointF(0.6 * em, 0)
            _paint_rally(canvas, spot, 0.33 * em, Tone.MUTED, voided)

    def paint_bars(self, canvas: Canvas, account: Account, shown: Sequence[float]) -> None:
        theme, target = canvas.theme, account.scoring.target
        points = "of points" + " in the long run" * self.wide
        bars = (
            (account.points, CHANCE.show(account.points), points),
            (account.games.value or 0, account.games.show(CHANCE), f"of games to {target}"),
        )
        for row, (share, number, words), grown in zip(self.bars, bars, shown, strict=True):
            bar, pad = row.adjusted(NAMES * self.size * canvas.em, 0, 0, 0), 0.3 * canvas.em
            with canvas.faded(grown):
                canvas.text("Ann", at(row, 0, 0.5), LEFT, ANN, size=self.size, weight=STRONG)
                canvas.box(bar, theme.tint(Tone.INK, 0.07, theme.card))
                filled = QRectF(bar.topLeft(), at(bar, share * grown, 1))
                canvas.box(filled, theme.tint(ANN, SHADE, theme.card))
                start = at(bar, 0, 0.5) + QPointF(pad, 0)
                box = canvas.text(number, start, LEFT, size=self.size, weight=BOLD)
                canvas.text(f" {words}", at(box, 1, 0.5), LEFT, size=self.size)


def _paint_rally(canvas: Canvas, centre: QPointF, radius: float, tone: Tone, hollow: float) -> None:
    canvas.disc(centre, radius, tone)
    if hollow:
        canvas.disc(centre, hollow * max(radius - canvas.stroke, 0.6 * radius), canvas.theme.card)
