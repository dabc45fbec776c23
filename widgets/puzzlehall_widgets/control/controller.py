"""The one owner of a running experiment. A panel and the full screen are two views of it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QUndoStack

from puzzlehall_models.games.replay import Question, Reply
from puzzlehall_models.games.run import MOST_GAMES, Run
from puzzlehall_models.puzzle import Preset
from puzzlehall_models.roles import Reveal
from puzzlehall_models.views.exhibit import Exhibit
from puzzlehall_models.views.view import View
from puzzlehall_widgets.control.playhead import Playhead
from puzzlehall_widgets.control.runner import yield_to_frame
from puzzlehall_widgets.control.searcher import Searcher
from puzzlehall_widgets.control.simulation import Simulation
from puzzlehall_widgets.control.undo import Swap
from puzzlehall_widgets.drawing.stage import Stage, duration_of, stages_of
from puzzlehall_widgets.look.theme import LIGHT, Theme

FRAME_MS = 16
MOST_RERUN = 1_000_000  # games that are played again when a parameter or the seed changes
UNDO_STEPS = 200
FRAMES_OF_NEWS = 5  # in which new games have reached every view


class Controller(QObject):
    changed = Signal()  # anything but what is below
    counted = Signal()  # more games are in the tally: for charts
    charted = Signal()  # it is the charts' turn to show them
    tallied = Signal()  # the same, at a pace at which numbers can be read
    moved = Signal()  # the time of the animation
    stirred = Signal()  # playing or running began or ended

    _view: View
    exhibit: Exhibit
    stages: list[Stage[Any]]

    def __init__(self, view: View, theme: Theme = LIGHT, awake: bool = True) -> None:
        """Until scipy has loaded and any search has a result, only the question is shown."""
        super().__init__()
        self.theme, self._has_scipy = theme, awake
        self._play_when_awake = False
        self.searcher = Searcher(self)
        self.history = QUndoStack(self)
        self.history.setUndoLimit(UNDO_STEPS)
        self.playhead = Playhead()
        self.simulation = Simulation(Run(view.puzzle, view.seed))
        self._watchers: set[int] = set()
        self._activity, self._turn, self._news = (False, False), 0, 0
        self.timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(self.tick)
        self.show(view)
        self.searcher.progressed.connect(self._adopt_finding)

    # What is on show

    @property
    def view(self) -> View:
        """The record of this very moment."""
        if not self.awake:
            return self._view
        simulation = self.simulation
        count = simulation.run.count if simulation.asked_for else simulation.goal
        return replace(self._view, count=count, moment=self.time / self.duration)

    @property
    def intended(self) -> View:
        """The view once the run that is under way has ended, if it has an end."""
        view, goal = self.view, self.simulation.goal
        return replace(view, count=goal) if self.awake and goal < MOST_GAMES else view

    @property
    def awake(self) -> bool:
        return self._has_scipy and self._view.puzzle.ready

    @property
    def run(self) -> Run:
        return self.simulation.run

    @property
    def time(self) -> float:
        return self.playhead.time

    @property
    def duration(self) -> float:
        return duration_of(self.stages)

    @property
    def game_over(self) -> bool:
        return self.time >= self.stages[0].timeline.game_over - 1e-6

    @property
    def question(self) -> Question | None:
        return self.exhibit.scenes[0].game.pending

    def show(self, view: View, known: Run | None = None) -> None:
        """Go to a view, without a step of undo."""
        with QSignalBlocker(self.searcher):
            view = self.searcher.follow(view)
        self._exhibit(view)
        self.simulation.follow(view if self.awake else replace(view, count=0), known)
        self.playhead.time = view.moment * self.duration
        if not self.awake:
            self._play_when_awake |= self.playhead.playing
            self.playhead.playing = False
        self._announce()
        if self.awake and self._play_when_awake:
            self._play_when_awake = False
            self._play_on()

    def perform(
        self, view: View, games: int, animated: bool = False, start: float | None = None
    ) -> None:
        """Move to a view from so many games, and from a time, by default the end of the game."""
        self.playhead.playing = self._play_when_awake = False
        self.show(replace(view, count=min(games, view.count)))
        if not self.awake:
            self._view = replace(self._view, count=view.count)
        elif view.count > games:
            self.simulation.add(view.count - games)
        if self.awake and animated:
            game_over = self.stages[0].timeline.game_over
            self.playhead.time = min(game_over if start is None else start, self.duration)
            self._play_on()
        self.moved.emit()
        self._settle()

    def wake(self) -> None:
        if not self._has_scipy:
            view, self._has_scipy = self.view, True
            self.show(view)

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.changed.emit()

    def watch(self, watcher: object, watching: bool) -> None:
        """Time passes and games are played only while some view is in sight."""
        if not self._watchers:
            self.playhead.resume()
        (self._watchers.add if watching else self._watchers.discard)(id(watcher))
        self.searcher.watch(bool(self._watchers))
        self._settle()

    def close(self) -> None:
        self._watchers.clear()
        self.searcher.watch(False)
        self._settle()
        self.history.clear()

    # Changes that can be undone

    def set_parameters(self, changes: Mapping[str, object], continuing: bool = False) -> bool:
        """Returns whether anything changed. A drag that is `continuing` adds no step of undo."""
        view = self.view
        puzzle = view.puzzle.adjusted(changes)
        if puzzle == view.puzzle:
            return False
        self._rerun(None if continuing else "change of setting", view.with_puzzle(puzzle))
        return True

    def use_preset(self, preset: Preset) -> None:
        self._rerun("preset", self.view.with_puzzle(self._view.puzzle.from_typed(preset.settings)))

    def set_seed(self, seed: int) -> None:
        if seed != self._view.seed:
            self._rerun("change of seed", self.view.with_seed(seed))

    def set_reveal(self, reveal: Reveal) -> None:
        before = self._view.reveal
        if reveal != before:
            self._carry_on(
                "reveal" if reveal > before else "hide", replace(self._view, reveal=reveal)
            )
            if before < Reveal.ANSWER and reveal > before:
                self._play_on()

    def take_seat(self, seat: str) -> None:
        if seat != self._view.seat:
            self._start("change of player", self.view.with_seat(seat))

    def reply(self, reply: Reply) -> None:
        if (question := self.question) and question.accepts(reply):
            self._carry_on("move", self._view.with_reply(question.key, reply))
            self._play_on()

    def revise(self, key: str, reply: Reply, beat: str) -> None:
        """Change a reply that the app gave, and play on from that beat."""
        self._carry_on("change of move", self._view.with_reply(key, reply))
        timeline = self.stages[0].timeline
        self.seek(timeline.stops[[it.name for it in timeline.beats].index(beat)])
        self._play_on()

    def compare(self, what_if: str) -> None:
        """Replay the game beside its twin with one decision changed, or with "", alone again."""
        if what_if:
            self._start("comparison", replace(self.view, what_if=what_if, moment=0.0))
        else:
            self._carry_on("end of comparison", replace(self._view, what_if=""))
            self._play_on()

    def new_game(self) -> None:
        self._start("new game", self.view.next_game())

    def run_games(self, games: int | None) -> None:
        """Add so many games to the tally, or with None, keep running."""
        self._remember("run")
        if not self.awake:
            count = min(self._view.count + (games or MOST_RERUN), MOST_GAMES)
            self._carry_on(None, replace(self._view.at_least(Reveal.PLAY), count=count))
            return
        if self.simulation.goal == MOST_GAMES:
            self.simulation.stop()
        self.simulation.add(games)
        self._carry_on(None, self._view.at_least(Reveal.PLAY))

    def stop_running(self) -> None:
        self.simulation.stop()
        self._announce_games()
        self._settle()

    def erase(self) -> None:
        self._remember("erase")
        self.playhead.playing = False
        self.show(self.view.erased())
        if self._view.seat:
            self._play_on()

    def reset(self) -> None:
        self._remember("reset")
        self.playhead.playing = False
        self.show(View(type(self._view.puzzle)()))

    # Ways of looking, which are not undone

    def show_chart(self, name: str) -> None:
        reveal = min(self._view.reveal, Reveal.ANSWER)
        self._carry_on(None, replace(self._view, charts=(name,), other_scale=False, reveal=reveal))

    def toggle_scale(self) -> None:
        self._carry_on(None, replace(self._view, other_scale=not self._view.other_scale))

    def toggle_pin(self) -> None:
        view = self._view
        self._carry_on(None, replace(view, pinned=None if view.pinned else view.puzzle))

    def search_further(self) -> None:
        if self._view.step:
            self._show_still_running(replace(self.view, step=None))
        self.searcher.go_further()

    # The animation

    def toggle_play(self) -> None:
        if self.playhead.playing:
            self.seek(self.time)
        elif self._view.reveal == Reveal.QUESTION:
            self.set_reveal(Reveal.PLAY)
            if not self.playhead.playing:
                self.seek(0)
                self._play_on()
        else:
            self.seek(0 if self.time >= self.duration else self.time)
            self._play_on()

    def step(self, forwards: bool) -> None:
        """Play the next beat, or go back to the start of this one."""
        if forwards and self._view.reveal == Reveal.QUESTION and self.time >= self.duration:
            self.set_reveal(Reveal.PLAY)
        stops = self._stops
        if forwards:
            self.playhead.play(next((it for it in stops if it > self.time + 1e-6), self.duration))
            self._settle()
        else:
            self.seek(max((stop for stop in stops if stop < self.time - 1e-6), default=0))

    def seek(self, time: float) -> None:
        self.playhead.playing, self.playhead.time = False, min(time, self.duration)
        self._count_watched_game()
        self.moved.emit()
        self._settle()

    def set_speed(self, speed: float) -> None:
        self.playhead.speed = speed
        self.stirred.emit()

    def tick(self) -> None:
        """One frame."""
        yield_to_frame()
        if self.playhead.playing:
            self.playhead.advance(self._stops)
            self._count_watched_game()
            self.moved.emit()
        if self.simulation.busy:
            self._news = FRAMES_OF_NEWS if self.simulation.advance() else self._news - 1
            if self._news > 0:
                self._announce_games()
        self._settle()

    # Inner workings

    @property
    def _stops(self) -> list[float]:
        return max((stage.timeline for stage in self.stages), key=lambda it: it.duration).stops

    def _announce_games(self) -> None:
        """Working out a chart, drawing it and writing the figures take turns, a frame each."""
        turns = self.counted, self.charted, self.counted, self.charted, self.tallied
        self._turn = (self._turn + 1) % len(turns)
        for signal in (turns[self._turn],) if self.simulation.busy else turns[2:]:
            signal.emit()

    def _adopt_finding(self) -> None:
        """A better result restarts the tally. A game that the audience has begun keeps its own."""
        if self.searcher.has_better_than(self._view) and not (self.awake and self._view.replies):
            self._rerun(None, self.view)

    def _count_watched_game(self) -> None:
        view = self.exhibit.view
        if view.reveal >= Reveal.PLAY and not view.seat and self.game_over:
            self.simulation.goal = max(self.simulation.goal, view.game + 1)

    def _remember(self, step: str | None) -> None:
        if step:
            self.history.push(Swap(step, self))

    def _start(self, step: str, view: View) -> None:
        self._remember(step)
        self._show_still_running(view)
        self._play_on()

    def _rerun(self, step: str | None, view: View) -> None:
        self._remember(step)
        count = min(view.count, MOST_RERUN)
        game = view.game if view.seat else min(view.game, count)
        self._show_still_running(replace(view, count=count, game=game))

    def _show_still_running(self, view: View) -> None:
        simulation = self.simulation
        goal = simulation.goal if simulation.asked_for else 0
        self.show(view)
        if goal > view.count:
            simulation.add(None if goal == MOST_GAMES else goal - view.count)
            self._settle()

    def _carry_on(self, step: str | None, view: View) -> None:
        """A change that leaves the tally and the animation where they are."""
        self._remember(step)
        self._exhibit(view)
        self.playhead.time = min(self.time, self.duration)
        self._announce()

    def _play_on(self) -> None:
        if not self.awake:
            self._play_when_awake = True
        elif self.time < self.duration:
            self.playhead.play()
        self._settle()

    def _exhibit(self, view: View) -> None:
        self._view = view
        self.exhibit = Exhibit(view if self.awake else replace(view, reveal=Reveal.QUESTION))
        self.stages = stages_of(self.exhibit)

    def _announce(self) -> None:
        self.changed.emit()
        self.moved.emit()
        self._settle()

    def _settle(self) -> None:
        """Run the timer only while there is something to do and someone to see it."""
        activity = self.playhead.playing, self.simulation.busy
        if not (any(activity) and self._watchers):
            self.timer.stop()
            self.simulation.rest()
        elif not self.timer.isActive():
            self.timer.start()
        if activity != self._activity:
            self._activity = activity
            self.stirred.emit()
