"""The line as it is played, then a line of five that shows why, and back out to them all."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from PySide6.QtCore import QPointF, QRectF

from puzzlehall_models.puzzles.hats import Hats
from puzzlehall_models.puzzles.hats.charts import LOST, SAVED
from puzzlehall_models.puzzles.hats.lesson import Lesson
from puzzlehall_models.roles import Tone
from puzzlehall_widgets.drawing.canvas import CENTRE, TOP_LEFT, TOP_RIGHT, Canvas, Frame
from puzzlehall_widgets.drawing.shapes import at, inset
from puzzlehall_widgets.drawing.stage import Replying, Stage
from puzzlehall_widgets.drawing.timeline import Beat, between, clamp, ease
from puzzlehall_widgets.look.fonts import LINE_HEIGHT, STRONG
from puzzlehall_widgets.stages.hats import figures
from puzzlehall_widgets.stages.hats.close_up import CloseUp
from puzzlehall_widgets.stages.hats.crowd import Crowd
from puzzlehall_widgets.stages.hats.lamps import Lamps, paint_lamp
from puzzlehall_widgets.stages.hats.script import IN_VIEW, Moment, Script

LEAST_CLOSE_UP, LEAST_NOTE, LEAST_CROWD = 6.6, 3.9, 3.8  # heights in ems


@dataclass(frozen=True)
class Rooms:
    """From the top. In a low frame the crowd goes first, and then the note."""

    close_up: QRectF
    note: QRectF
    crowd: QRectF

    @classmethod
    def of(cls, frame: Frame, crowd: float) -> "Rooms":
        """`crowd` is how far the whole line has come into the picture, from 0 to 1."""
        room, em = frame.rect, frame.em
        spare = room.height() - LEAST_CLOSE_UP * em
        note = max(LEAST_NOTE * em, 0.2 * room.height()) if spare > LEAST_NOTE * em else 0
        below = max(LEAST_CROWD * em, 0.33 * room.height()) * crowd
        below *= spare - note > LEAST_CROWD * em
        below = min(below, max(spare - note, 0))
        tall = min(room.height() - note - below, 0.47 * room.width() + 2 * em)
        gap = (room.height() - note - below - tall) / 3
        close_up = QRectF(room.left(), room.top() + gap, room.width(), tall)
        middle = QRectF(room.left(), close_up.bottom(), room.width(), note + gap)
        return cls(
            close_up, middle, QRectF(room.left(), room.bottom() - below, room.width(), below)
        )


class HatsStage(Stage[Hats]):
    poster = 1.0

    @cached_property
    def _game(self) -> Script:
        return Script(self.scene.game.events, self.puzzle.philosophers, "game")

    @cached_property
    def _lesson(self) -> Script:
        lesson: Lesson = self.scene.argument
        return Script(lesson.events, len(lesson.line) - 1, "lesson")

    @property
    def _is_long(self) -> bool:
        return self.puzzle.philosophers >= IN_VIEW

    @property
    def _is_parity(self) -> bool:
        return self.puzzle.strategy == "parity"

    def beats(self) -> Iterator[Beat]:
        yield Beat("ready", 0.3, "A ghost wears the spare hat. Nobody sees it.", 0.9)
        yield from self._game.beats()
        if self._game.end:
            yield Beat("game end", 0.6, self._outcome(), 1.4)
        if self.scene.argument is not None and not (self.scene.seat or self.scene.label):
            yield from self._argument_beats()

    def _outcome(self) -> str:
        end, you = self._game.end, self._game.you
        assert end
        if end.repeated is not None:
            return f"{end.repeated} was called twice, so all are lost."
        tally = f"{end.survivors:,} of {self.puzzle.philosophers:,} called right."
        return tally if you is None else f"You wore {end.line[you + 1]}. {tally}"

    def _argument_beats(self) -> Iterator[Beat]:
        lesson: Lesson = self.scene.argument
        yield Beat(
            "lesson", 1.0, f"To see why, follow this line of {len(lesson.line) - 1}.", 1, True
        )
        if self._is_parity:
            count = f"Pairs out of order: {len(lesson.out_of_order)}. The line is odd."
            yield Beat("count", 2.5, count, 1.5, True)
            yield Beat("swap", 2.0, "Swap any two hats, and odd turns even.", 1.8, True)
        yield from self._lesson.beats(is_argument=True)
        end = self._lesson.end
        assert end
        moral = f"Here {end.survivors} of {self._lesson.philosophers} called right."
        if self._is_parity:
            moral = "All call one even line. Only the 1st can err."
        yield Beat("lesson end", 0.8, moral, 2.2, True)
        if self._is_long:
            size, sure = self.puzzle.philosophers, self.scene.answers["guaranteed"].value or 0
            caption = f"Of {size:,}, at least {sure:,.0f} are right every time."
            if not sure:
                caption = f"Of {size:,}, every one can be wrong."
            yield Beat("zoom out", 2.4, caption, 0.6, True)

    def paint(self, canvas: Canvas, time: float) -> None:
        changed, game = self.timeline.progress("lesson", time), self._game
        moment = game.moment(self.timeline, time)
        if changed < 0.5:
            rooms = Rooms.of(canvas, self._is_long)
            with canvas.faded(1 - ease(2 * changed)):
                close_up = CloseUp(canvas.within(rooms.close_up), game, moment)
                close_up.paint(canvas)
                self._paint_note(canvas.within(rooms.note), self._note(time))
                slots = close_up.figures
                self._paint_crowd(
                    canvas.within(rooms.crowd), moment, 1, range(min(slots), max(slots) + 1)
                )
            return
        drawn_back = self.timeline.progress("zoom out", time)
        rooms = Rooms.of(canvas, ease(drawn_back / 0.3))
        with canvas.faded(ease(2 * changed - 1)):
            self._paint_lesson(canvas, rooms, time)
        if drawn_back > 0.3:
            with canvas.faded(ease((drawn_back - 0.3) / 0.1)):
                self._paint_crowd(
                    canvas.within(rooms.crowd), moment, ease((drawn_back - 0.4) / 0.6)
                )

    def _note(self, time: float) -> str:
        game = self._game
        waiting = self.scene.game.pending and time >= self.timeline.duration
        if waiting and game.you in game.reasons:
            return f"By the plan: “{game.reasons[game.you or 0]}”"
        if self._is_parity and self.scene.argument is None:
            return "They have agreed on a plan. What could it be?"
        return self.puzzle.plan.rule

    def _paint_note(self, canvas: Canvas, text: str) -> None:
        room = canvas.rect
        if canvas.measure(text, width=room.width()).height() < room.height() + 0.2 * canvas.em:
            canvas.text(text, room.center(), CENTRE, Tone.MUTED, width=room.width())

    def _paint_lesson(self, canvas: Canvas, rooms: Rooms, time: float) -> None:
        script, timeline, room = self._lesson, self.timeline, QRectF(rooms.close_up)
        moment = script.moment(timeline, time)
        if not self._is_parity:
            CloseUp(canvas.within(room), script, moment).paint(canvas)
            self._paint_note(canvas.within(rooms.note), self.puzzle.plan.rule)
            return
        column = room.width() / (len(script.line) + 1)
        CloseUp(canvas.within(room.adjusted(0, 0, -column, 0)), script, moment).paint(canvas)
        counted, swapped = timeline.progress("count", time), timeline.progress("swap", time)
        room.setLeft(room.right() - column)
        with canvas.faded(ease(8 * counted - 7)):
            paint_lamp(canvas, figures.Figure(room, canvas.em), ease(8 * swapped - 7))
        if rooms.note.height() >= LEAST_NOTE * canvas.em:
            Lamps(canvas.within(rooms.note), self.scene.argument).paint(counted, swapped, moment)

    def _crowd(self, frame: Frame, zoom: float = 1) -> Crowd:
        above_tally = frame.rect.adjusted(0, 0.15 * frame.em, 0, -LINE_HEIGHT * frame.em)
        return Crowd(Frame(above_tally, frame.em), self.puzzle.philosophers, zoom)

    def _paint_crowd(
        self, canvas: Canvas, moment: Moment, zoom: float, in_view: range = range(0)
    ) -> None:
        if canvas.rect.isEmpty():
            return
        crowd = self._crowd(canvas, zoom)
        with canvas.clipped(inset(canvas.rect, -canvas.stroke)):
            fates = crowd.paint(canvas, self._game, moment)
        crowd.outline(canvas, range(max(in_view.start - 1, 0), in_view.stop - 1))
        size = self.puzzle.philosophers
        with canvas.faded(clamp(10 * zoom - 9)):
            y = crowd.bottom + 0.1 * canvas.em
            left, right = (
                QPointF(canvas.rect.center().x() + it * canvas.em, y) for it in (-0.5, 0.5)
            )
            if (self._game.you is not None and moment.ended <= 0.5) or not moment.made:
                words = f"{int(moment.made):,} of {size:,} have called"
                canvas.text(words, between(left, right, 0.5), (0.5, 0), Tone.MUTED)
                return
            canvas.text(f"{fates.count(True):,} right", left, TOP_RIGHT, SAVED, weight=STRONG)
            canvas.text(f"{fates.count(False):,} wrong", right, TOP_LEFT, LOST, weight=STRONG)

    def press(self, frame: Frame, point: QPointF, time: float) -> Replying | None:
        """Point at a philosopher to take his place, and at a hat or a call to call that colour."""
        if not self.scene.game.pending:
            return None
        rooms, moment = Rooms.of(frame, self._is_long), self._game.moment(self.timeline, time)
        close_up = CloseUp(replace(frame, rect=rooms.close_up), self._game, moment)
        if self._game.you is not None:
            reply = close_up.colour_at(point) if time >= self.timeline.duration else None
        elif rooms.crowd.contains(point):
            reply = self._crowd(replace(frame, rect=rooms.crowd)).place_at(point)
        else:
            reply = close_up.place_at(point)
        return None if reply is None else Replying(reply)

    @staticmethod
    def emblem(canvas: Canvas) -> None:
        for colour, (left, top) in enumerate(((0.02, 0.54), (0.54, 0.54), (0.28, 0.08))):
            rect = QRectF(at(canvas.rect, left, top), at(canvas.rect, left + 0.44, top + 0.36))
            corners = (
                (0.2, 0),
                (0.8, 0),
                (0.88, 0.8),
                (1, 0.8),
                (1, 1),
                (0, 1),
                (0, 0.8),
                (0.12, 0.8),
            )
            tone = (Tone.FIRST, Tone.THIRD, Tone.SECOND)[colour]
            canvas.shape([at(rect, *it) for it in corners], tone)
