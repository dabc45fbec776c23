"""A rally on a tilted table, and probability flowing over the grid of scores."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from PySide6.QtCore import QPointF, QRectF

from puzzlehall_models.puzzles.pingpong.puzzle import PingPong, Rally, Switched, TookEnd
from puzzlehall_models.puzzles.pingpong.rules import ANN, BEN, last_switch_point
from puzzlehall_models.roles import Tone
from puzzlehall_models.units import CHANCE
from puzzlehall_widgets.drawing.canvas import (
    BOTTOM,
    BOTTOM_LEFT,
    BOTTOM_RIGHT,
    CENTRE,
    LEFT,
    RIGHT,
    TOP,
    Canvas,
    Frame,
)
from puzzlehall_widgets.drawing.shapes import at, inset, person
from puzzlehall_widgets.drawing.stage import Setting, Stage
from puzzlehall_widgets.drawing.timeline import Beat, between, clamp, ease
from puzzlehall_widgets.look.fonts import BOLD, STRONG

SWITCH = Tone.THIRD


class _Grid:
    """Ann's points run to the right, and Ben's upwards. Scores are the centres of cells."""

    def __init__(self, room: QRectF, em: int, target: int) -> None:
        self.target, self.side = target, target + 1
        self.rect = room.adjusted(3.0 * em, 1.4 * em, -3.9 * em, -2.6 * em)
        width = min(self.rect.width(), 1.9 * self.rect.height())
        height = min(self.rect.height(), 1.15 * width)
        centre = self.rect.center()
        self.rect.setRect(0, 0, max(width, em), max(height, em))
        self.rect.moveCenter(centre)
        self._step = self.rect.width() / self.side, self.rect.height() / self.side
        first = QRectF(self.point(-0.5, 0.5), self.point(0.5, -0.5))
        self._first = inset(first, 0.065 * min(self._step))
        self.rounding = min(0.2, min(self._step) / em / 7) if target <= 25 else 0

    def point(self, ann: float, ben: float) -> QPointF:
        return at(self.rect, (ann + 0.5) / self.side, 1 - (ben + 0.5) / self.side)

    def cell(self, ann: int, ben: int) -> QRectF:
        return self._first.translated(ann * self._step[0], -ben * self._step[1])

    def score_at(self, point: QPointF) -> tuple[float, float]:
        ann = (point.x() - self.rect.left()) / self.rect.width() * self.side - 0.5
        return ann, (self.rect.bottom() - point.y()) / self.rect.height() * self.side - 0.5


class PingPongStage(Stage[PingPong]):
    poster = 0.8

    @cached_property
    def _rallies(self) -> list[Rally]:
        return list(self.scene.game.all(Rally))

    @cached_property
    def _switch(self) -> Switched | None:
        return self.scene.game.first(Switched)

    def beats(self) -> Iterator[Beat]:
        yield Beat(
            "ready", 0.3, f"First to {self.puzzle.target}. Each point is a step on the grid.", 0.4
        )
        caption = ""
        for event in self.scene.game.events:
            if isinstance(event, TookEnd):
                caption = f"You are {'Ann' if event.as_ann else 'Ben'}."
            elif isinstance(event, Switched):
                yield Beat("switch", 1.1, f"They switch ends at {event.ann}–{event.ben}.", 0.4)
            elif isinstance(event, Rally):
                played = event.ann + event.ben
                yield Beat(f"rally {played}", 0.9 if played <= 2 else 0.3, caption)
                caption = ""
                if max(event.ann, event.ben) == self.puzzle.target:
                    winner, scores = (
                        "Ann" if event.ann_won else "Ben",
                        sorted((event.ann, event.ben)),
                    )
                    yield Beat("result", 0.4, f"{winner} wins, {scores[1]}–{scores[0]}.", 1.0)
        if self.scene.argument is not None and not (self.scene.seat or self.scene.label):
            yield Beat("spread", 0.8, "Every game at once: bolder is likelier.", 0.0, True)
            yield Beat("flow", 4.0, "", 0.0, True)
            yield Beat("sum", 0.6, "", 0.4, True)

    def _rooms(self, frame: Frame, time: float) -> tuple[QRectF | None, _Grid]:
        """The table goes above the grid, or beside it on a wide stage, and then makes way."""
        room, em, target = frame.rect, frame.em, self.puzzle.target
        kept = 1 - self.timeline.eased("spread", time)
        if room.width() > 1.7 * room.height() and room.width() > 29 * em:
            table = room.adjusted(0, 0, -0.62 * room.width(), 0)
            return table, _Grid(room.adjusted(kept * table.width(), 0, 0, 0), em, target)
        if room.height() < 12.5 * em:
            return None, _Grid(room, em, target)
        table = QRectF(room)
        table.setHeight(clamp(0.23 * room.height(), 3.6 * em, 9 * em))
        return table, _Grid(room.adjusted(0, kept * table.height(), 0, 0), em, target)

    def _played(self, time: float) -> float:
        """Points played so far, counting the one under way in part."""
        return sum(
            self.timeline.progress(f"rally {n + 1}", time) for n in range(len(self._rallies))
        )

    def paint(self, canvas: Canvas, time: float) -> None:
        (table, grid), played = self._rooms(canvas, time), self._played(time)
        flowing = self.timeline.progress("flow", time)
        receded = ease(2.5 * self.timeline.progress("spread", time))
        if table and receded < 1:
            with canvas.faded(1 - receded):
                self._paint_table(canvas.within(table), played, time)
        self._paint_cells(canvas, grid, flowing * 2 * self.puzzle.target)
        self._paint_axes(canvas, grid, self.timeline.eased("sum", time))
        self._paint_switch_line(canvas, grid)
        self._paint_path(canvas, grid, played, receded)

    @staticmethod
    def emblem(canvas: Canvas) -> None:
        rect = canvas.rect
        canvas.line([at(rect, 0, 0.68), at(rect, 1, 0.9)], SWITCH, 1.5)
        canvas.line([at(rect, 0.5, 0.78), at(rect, 0.55, 0.53)], Tone.INK, 0.9)
        canvas.disc(at(rect, 0.25, 0.2), 0.16 * rect.width(), BEN)

    def press(self, frame: Frame, point: QPointF, time: float) -> Setting | None:
        movable = "at" in self.puzzle.relevant() and self.scene.seat != "umpire"
        return (
            self.drag(frame, point, time)
            if movable and self._rooms(frame, time)[1].rect.contains(point)
            else None
        )

    def drag(self, frame: Frame, point: QPointF, time: float) -> Setting:
        puzzle, (ann, ben) = self.puzzle, self._rooms(frame, time)[1].score_at(point)
        score = ann + ben if puzzle.rule == "total" else max(ann, ben)
        return Setting(
            "at", int(clamp(round(score + 0.5), 0, last_switch_point(puzzle.rule, puzzle.target)))
        )

    def _paint_table(self, canvas: Canvas, played: float, time: float) -> None:
        em, room, theme = canvas.em, canvas.rect, canvas.theme
        tall = min(room.height(), 0.4 * room.width(), 11 * em)
        beside = room.width() > 4.2 * tall or room.width() > 19 * em
        half = min(0.5 * room.width() - 0.42 * tall - (3.6 if beside else 0.3) * em, 1.45 * tall)
        floor = room.center().y() + tall / 2 - 0.15 * em
        body, middle = 0.74 * tall, room.center().x()
        drop = 0.3 * body * (0.15 + abs(float(self.puzzle.q) - 0.5) * 1.4) * (self.puzzle.q != 0.5)
        drop = math.copysign(drop, self.puzzle.q - 0.5)

        def surface(across: float) -> QPointF:
            """From −1 at the good end to 1 at the other."""
            return QPointF(middle + across * half, floor - 0.46 * body + across * drop)

        for leg in -0.8, 0.8:
            canvas.line(
                [surface(leg), QPointF(surface(leg).x(), floor)], theme.tint(Tone.MUTED, 0.6), 1.5
            )
        canvas.line([surface(0), surface(0) - QPointF(0, 0.2 * body)], Tone.MUTED, 1.3)
        canvas.line([surface(-1), surface(1)], Tone.INK, 2.6)
        good = QPointF(surface(-1).x(), room.center().y() - tall / 2)
        canvas.text("good side", good, (0, 0), Tone.MUTED)

        whole, part = int(played + 1e-9), played % 1
        scored = whole + (part > 0.85)
        score = (self._rallies[scored - 1].ann, self._rallies[scored - 1].ben) if scored else (0, 0)
        swap = self.timeline.eased("switch", time)
        for name, points, tone, start in ("Ann", score[0], ANN, -1), ("Ben", score[1], BEN, 1):
            side = start * math.cos(math.pi * swap)
            feet = QPointF(middle + side * (half + 0.3 * body + 0.2 * em), floor)
            person(canvas, feet, body, tone)
            with canvas.faded(abs(side) ** 8):
                if beside:
                    spot = feet + QPointF(math.copysign(0.3 * body + 1.5 * em, side), -0.5 * body)
                    box = canvas.text(
                        str(points),
                        spot + QPointF(0, 0.55 * em),
                        CENTRE,
                        tone,
                        size=1.6,
                        weight=BOLD,
                    )
                    canvas.text(name, at(box, 0.5, 0.12), BOTTOM, tone, weight=STRONG)
                else:
                    canvas.text(
                        f"{name} {points}",
                        feet + QPointF(0, 0.2 * em),
                        TOP,
                        tone,
                        weight=BOLD,
                        inside=room.adjusted(0, 0, 0, 2 * em),
                    )
        if 0 < part < 1 and whole < len(self._rallies):
            # The winner's last shot bounces on the far side and gets past the loser.
            direction = 1 if self._rallies[whole].ann_won == (swap < 0.5) else -1
            across = direction * between(-1.05, 1.2, part)
            hop = abs(math.sin(math.pi * (0.14 + 1.25 * part)))
            ball = surface(across) - QPointF(0, 0.3 * em + 0.55 * body * hop)
            with canvas.faded(ease(8 * min(part, 1 - part))):
                canvas.disc(ball, 0.3 * em, theme.gold, Tone.INK, 0.6)

    def _paint_cells(self, canvas: Canvas, grid: _Grid, front: float) -> None:
        """Scores up to `front` points are shaded by their chance. The newest ones fade in."""
        target, theme, flow = grid.target, canvas.theme, self.scene.argument
        peak = max(flow[target].max(), flow[:, target].max()) if front else 1

        def paint_diagonals(canvas: Canvas, diagonals: Iterable[int], shown: float) -> None:
            shades: dict[tuple[Tone, float], list[QRectF]] = defaultdict(list)
            for played in diagonals:
                for ann in range(max(0, played - target), min(played, target) + 1):
                    ben, chance = played - ann, float(flow[ann, played - ann]) if shown else 0
                    if max(ann, ben) < target:
                        tone, strength = Tone.INK, 0.06 + 0.94 * shown * chance**0.55
                    else:
                        tone, strength = (
                            ANN if ann > ben else BEN,
                            0.16 + 0.84 * shown * chance / peak,
                        )
                    shades[tone, round(strength, 2)].append(grid.cell(ann, ben))
            for (tone, strength), cells in shades.items():
                canvas.boxes(cells, theme.tint(tone, strength, theme.floor), grid.rounding)

        def paint_all(canvas: Canvas, shown: float) -> None:
            paint_diagonals(canvas, range(2 * target), shown)

        if front >= 2 * target or not front:
            canvas.within(grid.rect).layer(
                "cells", bool(front), lambda it: paint_all(it, bool(front))
            )
            return
        # Two finished pictures and one moving diagonal cost far less than every cell each frame.
        edge = int(front)
        canvas.within(grid.rect).layer("cells", False, lambda it: paint_all(it, 0))
        behind = [grid.point(-0.5, -0.5), grid.point(edge - 0.5, -0.5)]
        for ann in range(edge - 1, -1, -1):
            behind += [
                grid.point(ann + 0.5, edge - ann - 0.5),
                grid.point(ann - 0.5, edge - ann - 0.5),
            ]
        with canvas.clipped(behind):
            canvas.within(grid.rect).layer("flow", True, lambda it: paint_all(it, 1))
        paint_diagonals(canvas, [edge], front - edge)

    def _paint_axes(self, canvas: Canvas, grid: _Grid, summed: float) -> None:
        em, rect, target = canvas.em, grid.rect, grid.target
        marked = [0, target]
        if self.puzzle.rule == "leader":
            clear = 1.3 * em * grid.side / rect.height()
            marked += [self.puzzle.at] if clear < self.puzzle.at < target - clear else []
        for score in marked:
            canvas.text(
                str(score), QPointF(grid.point(score, 0).x(), rect.bottom()), TOP, Tone.MUTED
            )
            canvas.text(
                str(score),
                QPointF(rect.left() - 0.3 * em, grid.point(0, score).y()),
                RIGHT,
                Tone.MUTED,
            )
        canvas.text("Ann’s points", at(rect, 0.5, 1) + QPointF(0, 1.25 * em), TOP, Tone.MUTED)
        canvas.upright_text("Ben’s points", at(rect, 0, 0.5) - QPointF(2.3 * em, 0))
        ann, ben = "Ann\nwins", "Ben wins"
        if summed:
            answer = self.scene.answers["starter_wins"]
            ann, ben = f"{ann}\n{answer.show(CHANCE)}", f"{ben} {answer.opposite().show(CHANCE)}"
        corner = grid.point(target - 0.5, target + 0.5) - QPointF(0, 0.1 * em)
        canvas.text(ben, corner, BOTTOM_RIGHT, BEN, weight=BOLD, inside=canvas.rect)
        beside = QPointF(rect.right() + 0.35 * em, grid.point(0, 0.62 * target).y())
        canvas.text(
            ann, beside, LEFT, ANN, weight=BOLD, inside=canvas.rect.adjusted(0, 0, 0.6 * em, 0)
        )

    def _paint_path(self, canvas: Canvas, grid: _Grid, played: float, receded: float) -> None:
        corners = [grid.point(0, 0), *(grid.point(it.ann, it.ben) for it in self._rallies)]
        whole = int(played + 1e-9)
        head = corners[whole]
        if whole < len(self._rallies):
            head = between(head, corners[whole + 1], ease((played - whole - 0.55) / 0.45))
        with canvas.faded(1 - receded):
            if receded < 1:
                canvas.line([*corners[: whole + 1], head], Tone.INK, 1.7)
                canvas.disc(head, 0.36 * canvas.em, canvas.theme.gold, Tone.INK, 1.1)

    def _paint_switch_line(self, canvas: Canvas, grid: _Grid) -> None:
        """The border between the scores before the switch and the scores after it."""
        puzzle, em = self.puzzle, canvas.em
        if self.scene.seat == "umpire" or self.scene.label:
            if self._switch:
                spot = grid.point(self._switch.ann, self._switch.ben)
                canvas.disc(spot, 0.5 * em, None, SWITCH, 2)
                canvas.text("switch", spot + QPointF(0.8 * em, 0.6 * em), LEFT, SWITCH, weight=BOLD)
            return
        borders = puzzle.switch_borders()
        for border in borders:
            canvas.line(
                [grid.point(*corner) for corner in border], SWITCH, 2 if len(borders) == 1 else 1.3
            )
        if not borders:
            return
        if "at" in puzzle.relevant():
            grip = grid.point(*borders[0][len(borders[0]) // 2])
            canvas.disc(grip, 0.42 * em, canvas.theme.paper, SWITCH, 2)
        start = grid.point(*borders[-1][0]) + QPointF(0.3 * em, -0.25 * em)
        if start.y() - 1.6 * em < grid.point(0, grid.target - 0.5).y():
            start = grid.point(*borders[0][-1]) + QPointF(-4.2 * em, -0.2 * em)
        canvas.text(
            "switch",
            start,
            BOTTOM_LEFT,
            SWITCH,
            weight=BOLD,
            backing=canvas.theme.veil(canvas.theme.floor, 0.75),
        )
