"""One game with curtains, and then a crowd of games sorted by where the prize was."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from puzzlehall_models.puzzles.monty import (
    CROWD,
    STAY,
    SWITCH,
    Crowd,
    Monty,
    Opened,
    Picked,
    Settled,
    Unveiled,
)
from puzzlehall_models.roles import Tone
from puzzlehall_models.units import CHANCE
from puzzlehall_widgets.drawing.canvas import BOTTOM, CENTRE, TOP, Canvas, Frame
from puzzlehall_widgets.drawing.shapes import at, columns, inset, person, star
from puzzlehall_widgets.drawing.stage import Replying, Stage
from puzzlehall_widgets.drawing.timeline import Beat, between, clamp, ease
from puzzlehall_widgets.look.fonts import BOLD, STRONG
from puzzlehall_widgets.look.theme import Paint

CURTAIN = Tone.FOURTH
FOLDS = 4
TALLNESS = 1.45


class MontyStage(Stage[Monty]):
    poster = 1.0

    @cached_property
    def _game(self) -> tuple[Picked | None, Opened | None, Settled | None, Unveiled | None]:
        game = self.scene.game
        return game.first(Picked), game.first(Opened), game.first(Settled), game.first(Unveiled)

    def beats(self) -> Iterator[Beat]:
        picked, opened, settled, unveiled = self._game
        yield Beat("hide", 0.4, "One of these curtains hides the prize.", 0.3)
        if picked and opened:
            yield Beat("pick", 0.6, f"You pick curtain {picked.door + 1}.", 0.5)
            which = (
                f"curtain {opened.doors[0] + 1}"
                if len(opened.doors) == 1
                else f"{len(opened.doors)} curtains"
            )
            shown = "No prize." if opened.prize_shown is None else "The prize! Game spoiled."
            yield Beat("open", 0.9 if len(opened.doors) < 4 else 2, f"The host opens {which}.")
            yield Beat("look", 0.3, f"The host opens {which}. {shown}", 0.8)
        if picked and settled and unveiled:
            stayed, won = settled.door == picked.door, settled.door == unveiled.prize
            choice = "stay with" if stayed else "switch to"
            yield Beat("settle", 0.7, f"You {choice} curtain {settled.door + 1}.", 0.6)
            yield Beat("unveil", 0.9)
            yield Beat(
                "result",
                0.4,
                f"You {'stayed' if stayed else 'switched'}, and {'won' if won else 'lost'}.",
                1.2,
            )
        if self.scene.argument and not (self.scene.seat or self.scene.label):
            yield Beat(
                "crowd", 1.4, f"{CROWD} games, your pick first. Gold is the prize.", 1.4, True
            )
            yield Beat("sort", 2.4, "Sort them by where the prize was.", 1.0, True)
            if self.puzzle.host == "blind":
                yield Beat("spoil", 1.8, "Games where he showed it fall away.", 0.8, True)
            yield Beat("count", 0.8, self._moral(), 0.5, True)

    def _moral(self) -> str:
        if self.puzzle.host == "blind":
            return "Only wrong picks were spoiled, so it is even."
        if self.puzzle.opened == self.puzzle.doors - 2:
            return "Switching wins if your pick was wrong."
        return "Each curtain left closed beats your pick."

    def paint(self, canvas: Canvas, time: float) -> None:
        crowding = self.timeline.progress("crowd", time)
        if crowding < 0.35:
            with canvas.faded(1 - ease(crowding / 0.35)):
                self._paint_game(canvas, time)
        else:
            _CrowdPicture(self, canvas, time).paint()

    @staticmethod
    def emblem(canvas: Canvas) -> None:
        left, middle, right = columns(canvas.rect, 3, canvas.rect.width() / 12)
        for rect, paint in (left, CURTAIN), (middle, canvas.theme.gold), (right, CURTAIN):
            canvas.box(rect, paint, radius=0.08)

    def press(self, frame: Frame, point: QPointF, time: float) -> Replying | None:
        question = self.scene.game.pending
        for door, rect in enumerate(self._doors(frame)):
            if question and rect.contains(point) and question.accepts(door):
                return Replying(door)
        return None

    def _doors(self, frame: Frame) -> list[QRectF]:
        """As large as they can be: one row with the player beneath it, or a grid."""
        room, doors, em = frame.rect, self.puzzle.doors, frame.em
        if doors <= 5:
            below = max(0.27 * room.height(), 3.6 * em)
            width = min(room.width() / doors, (room.height() - below) / 1.05)
            height = min(room.height() - below, TALLNESS * width)
            block = QRectF(0, 0, width * doors, height + below)
            across, pad = doors, 0.06 * width
        else:

            def size(across: int) -> float:
                return min(room.width() / across, room.height() / math.ceil(doors / across) / 1.2)

            across = max(range(1, doors + 1), key=size)
            width = min(room.width() / across, 1.25 * size(across))
            height = min(room.height() / math.ceil(doors / across), TALLNESS * width)
            block, pad = (
                QRectF(0, 0, width * across, height * math.ceil(doors / across)),
                0.07 * width,
            )
        block.moveCenter(room.center())
        return [
            inset(
                QRectF(
                    block.left() + door % across * width,
                    block.top() + door // across * height,
                    width,
                    height,
                ),
                pad,
            )
            for door in range(doors)
        ]

    def _paint_game(self, canvas: Canvas, time: float) -> None:
        picked, opened, settled, unveiled = self._game
        timeline, doors = self.timeline, self._doors(canvas)
        openness = dict.fromkeys(range(len(doors)), timeline.eased("unveil", time))
        prize = unveiled.prize if unveiled else opened.prize_shown if opened else None
        if opened:
            # Many curtains open in a wave, from left to right.
            wave, count = timeline.progress("open", time), len(opened.doors)
            for place, door in enumerate(sorted(opened.doors)):
                openness[door] = ease(wave if count == 1 else 3 * wave - 2 * place / (count - 1))

        def paint_doors(canvas: Canvas, moving: bool) -> None:
            for door, rect in enumerate(doors):
                if (0 < openness[door] < 1) == moving:
                    _curtain(canvas, rect, door, openness[door], door == prize)

        still = tuple(share if share in (0, 1) else None for share in openness.values())
        if len(doors) > 5:
            canvas.layer("doors", still, lambda layer: paint_doors(layer, moving=False))
        else:
            paint_doors(canvas, moving=False)
        paint_doors(canvas, moving=True)
        if picked:
            self._paint_player(canvas, doors, picked.door, settled.door if settled else None, time)

    def _paint_player(
        self, canvas: Canvas, doors: list[QRectF], pick: int, final: int | None, time: float
    ) -> None:
        timeline, em = self.timeline, canvas.em
        arrived, moved = timeline.eased("pick", time), timeline.eased("settle", time)
        start, end = doors[pick], doors[pick if final is None else final]
        choice = STAY if final == pick else SWITCH
        paint = canvas.theme.tint(choice, moved, canvas.theme.ink)
        frame = start.translated((end.topLeft() - start.topLeft()) * moved)
        with canvas.faded(arrived):
            canvas.box(inset(frame, -min(0.3 * em, 0.06 * frame.width())), None, paint, 2.2, 0.45)
        if len(doors) > 5:
            return
        height = min(canvas.rect.bottom() - start.bottom() - 2.0 * em, 0.42 * start.height())
        middle = (doors[0].left() + doors[-1].right()) / 2
        feet = QPointF(
            between(middle, frame.center().x(), arrived), start.bottom() + 0.7 * em + height
        )
        person(canvas, feet, height, paint)
        name = "You" if moved < 0.5 else "You stay" if final == pick else "You switch"
        canvas.text(name, feet + QPointF(0, 0.15 * em), TOP, paint, weight=STRONG)


def _curtain(canvas: Canvas, rect: QRectF, door: int, openness: float, prize: bool) -> None:
    theme, width = canvas.theme, rect.width()
    radius = min(0.35, width / canvas.em / 12)
    large = width > 3.5 * canvas.em
    if openness:
        canvas.box(
            rect,
            theme.tint(theme.gold, 0.25, theme.card) if prize else theme.card,
            theme.rule,
            0.6,
            radius,
        )
        centre = at(rect, 0.5, 0.58)
        if prize:
            star(canvas, centre, (0.27 if large else 0.34) * width, theme.gold)
        elif large:
            size = min(1.3, width / canvas.em / 7)
            canvas.text(f"{door + 1}\nempty", centre, CENTRE, Tone.MUTED, size=size)
    drawn = between(0.5, 0.13 if large else 0.0, openness) * width
    shades = theme.color(CURTAIN), theme.tint(CURTAIN, 0.84)
    for edge, inwards in (rect.left(), 1), (rect.right(), -1):
        folds = FOLDS if large else 1
        for fold in range(folds if drawn else 0):
            near, far = (edge + inwards * drawn * share / folds for share in (fold, fold + 1))
            # Each fold overlaps the next a little, or the ground would show between them.
            strip = QRectF(QPointF(near, rect.top()), QPointF(far + inwards * 0.7, rect.bottom()))
            canvas.box(strip.normalized(), shades[fold % 2], radius=radius if large else 0)
    if large:
        _valance(canvas, rect)
    number = str(door + 1)
    size = clamp(width / canvas.em / 4.2, 1, 3.2)
    if (
        openness < 0.5
        and canvas.measure(number, size, BOLD).width() < width
        and rect.height() > canvas.em
    ):
        with canvas.faded(1 - 2 * openness):
            canvas.text(number, at(rect, 0.5, 0.55), CENTRE, theme.paper, size=size, weight=BOLD)


def _valance(canvas: Canvas, rect: QRectF) -> None:
    drop, scallop = 0.11 * rect.width(), rect.width() / 4
    outline = QPainterPath(rect.topRight())
    outline.lineTo(rect.topLeft())
    outline.lineTo(rect.left(), rect.top() + drop)
    for number in range(4):
        left = rect.left() + number * scallop
        outline.quadTo(left + scallop / 2, rect.top() + 2 * drop, left + scallop, rect.top() + drop)
    outline.closeSubpath()
    canvas.shape(outline, canvas.theme.color(CURTAIN).darker(135))


class _CrowdPicture:
    """Each game is three little curtains: the pick, and the two places beside it."""

    def __init__(self, stage: MontyStage, canvas: Canvas, time: float) -> None:
        self.stage, self.canvas = stage, canvas
        self.crowd: Crowd = stage.scene.argument
        self.progress = {
            name: stage.timeline.progress(name, time)
            for name in ("crowd", "sort", "spoil", "count")
        }
        em = canvas.em
        self.room = canvas.rect.adjusted(0, 3.0 * em, 0, -2.9 * em)
        self.piles = columns(self.room, 3, 0.9 * em)
        tallest = int(np.bincount(self.crowd.prize).max())
        pile = self.piles[0]
        self.across = max(
            range(1, 40),
            key=lambda n: min(pile.width() / n / 1.9, pile.height() / math.ceil(tallest / n)),
        )
        self.cell = (
            pile.width() / self.across,
            min(pile.height() / math.ceil(tallest / self.across), pile.width() / self.across / 1.4),
        )

    def paint(self) -> None:
        canvas, crowd, theme = self.canvas, self.crowd, self.canvas.theme
        x, y = self._places()
        width, height = 0.8 * self.cell[0] / 3, 0.76 * self.cell[1]
        arrived = np.arange(CROWD) < CROWD * (self.progress["crowd"] - 0.35) / 0.65
        counted = ease(self.progress["count"])
        stay = crowd.prize == 0
        groups: list[tuple[np.ndarray[tuple[int], np.dtype[np.bool_]], Paint, float]] = [
            (stay, STAY, 1),
            (crowd.switch_wins, SWITCH, 1),
            (~stay & ~crowd.switch_wins & ~crowd.spoiled, Tone.MUTED, 1),
            (crowd.spoiled, theme.gold, 1 - ease(2 * self.progress["spoil"] - 0.7)),
        ]
        for members, winner, opacity in groups:
            bright = theme.tint(winner, counted, theme.gold)
            closed = theme.tint(theme.tint(winner, counted, theme.color(CURTAIN)), 0.3, theme.floor)
            rects: dict[str, list[QRectF]] = {"prize": [], "closed": [], "open": []}
            for game in np.flatnonzero(members & arrived) if opacity else ():
                for place in range(3):
                    state = (
                        "prize"
                        if place == crowd.prize[game]
                        else "open"
                        if place == crowd.opened[game]
                        else "closed"
                    )
                    # An open curtain is rolled up to a sliver.
                    tall = 0.22 * height if state == "open" else height
                    rects[state].append(
                        QRectF(x[game] + place * width, y[game], 0.86 * width, tall)
                    )
            with canvas.faded(opacity):
                canvas.boxes(rects["closed"] + rects["open"], closed)
                canvas.boxes(rects["prize"], bright)
        with canvas.faded(ease(3 * self.progress["sort"] - 2)):
            self._name_piles()
        with canvas.faded(counted):
            self._name_winners()

    def _places(self) -> tuple[list[float], list[float]]:
        crowd, (width, height), games = self.crowd, self.cell, np.arange(CROWD)
        whole = self.canvas.rect
        across = math.ceil(math.sqrt(CROWD * whole.width() / width / (whole.height() / height)))
        start_x = whole.left() + (games % across + 0.5) * whole.width() / across - 0.4 * width
        start_y = whole.top() + (games // across + 0.15) * whole.height() / math.ceil(
            CROWD / across
        )
        # Spoiled games go on top of their pile, so that the rest need not move when they fall.
        order = np.lexsort((games, crowd.spoiled, crowd.prize))
        rank = np.empty(CROWD, dtype=int)
        rank[order] = games - np.searchsorted(crowd.prize[order], crowd.prize[order])
        end_x = (
            np.array([pile.left() for pile in self.piles])[crowd.prize]
            + (rank % self.across + 0.1) * width
        )
        end_y = self.room.bottom() - (rank // self.across + 1) * height
        moved = np.array([ease(2.2 * self.progress["sort"] - 1.2 * game / CROWD) for game in games])
        fall = (
            crowd.spoiled
            * self.progress["spoil"] ** 2
            * self.room.height()
            * (0.7 + games % 7 / 10)
        )
        return (start_x + (end_x - start_x) * moved).tolist(), (
            start_y + (end_y - start_y) * moved + fall
        ).tolist()

    def _name_piles(self) -> None:
        canvas, crowd = self.canvas, self.crowd
        three = self.stage.puzzle.doors == 3
        names = (
            ("your pick", "left other", "right other")
            if three
            else ("your pick", "the switch", "elsewhere")
        )
        kept = ~crowd.spoiled if self.progress["spoil"] > 0.5 else np.ones(CROWD, bool)
        for place, (pile, name) in enumerate(zip(self.piles, names, strict=True)):
            canvas.line([pile.bottomLeft(), pile.bottomRight()], Tone.MUTED, 0.7)
            games = int(np.sum(kept & (crowd.prize == place)))
            box = canvas.text(
                name, at(pile, 0.5, 1) + QPointF(0, 0.25 * canvas.em), TOP, weight=STRONG
            )
            canvas.text(f"{games} games", at(box, 0.5, 1), TOP, Tone.MUTED)

    def _name_winners(self) -> None:
        canvas, em, answers = self.canvas, self.canvas.em, self.stage.scene.answers
        switching = self.piles[1].united(self.piles[2 if self.stage.puzzle.doors == 3 else 1])
        for name, span, tone in ("stay", self.piles[0], STAY), ("switch", switching, SWITCH):
            left, right = (
                span.topLeft() - QPointF(0, 0.35 * em),
                span.topRight() - QPointF(0, 0.35 * em),
            )
            drop = QPointF(0, 0.3 * em)
            canvas.line([left + drop, left, right, right + drop], tone, 1.3)
            chance = answers[name].show_fraction() or answers[name].show(CHANCE)
            text = f"{name.capitalize()} wins {chance}"
            size = (
                1.3
                if canvas.measure("Switch wins 99/100", 1.3, BOLD).width() < self.piles[0].width()
                else 1
            )
            canvas.text(
                text,
                (left + right) / 2 - QPointF(0, 0.15 * em),
                BOTTOM,
                tone,
                size=size,
                weight=BOLD,
                width=span.width() + 0.6 * em,
            )
