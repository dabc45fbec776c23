"""The sea below a straight coast. Places are complex numbers, in hours of his sailing."""

import math
from copy import copy

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor

from puzzlehall_models.games.luck import Floats
from puzzlehall_models.puzzles.shore.mixtures import Headings, Patrols
from puzzlehall_models.puzzles.shore.voyage import Places, Voyage, bearing
from puzzlehall_models.puzzles.smuggler.words import GUARD, SMUGGLER
from puzzlehall_models.roles import Tone
from puzzlehall_models.units import CHANCE, HOURS
from puzzlehall_widgets.drawing.canvas import BOTTOM_RIGHT, Canvas, Frame
from puzzlehall_widgets.look.theme import Paint
from puzzlehall_widgets.stages.smuggler.sea import Sea

LAND, BELOW_DROP = 2.2, 1.7  # ems


def percent(chance: float) -> str:
    return CHANCE.show(chance).replace(".0%", "%")


def fit_view(frame: Frame, distance: float, half_width: float) -> tuple[QPointF, float]:
    """The drop point and the pixels to an hour, with at least so much sea on each side."""
    rect, em = frame.rect, frame.em
    depth = max(rect.height() - (LAND + BELOW_DROP) * em, em)
    # A view narrower than the distance is as deep as it is wide, and leaves the shore out of sight.
    ahead = min(distance, half_width)
    scale = min(depth / ahead, max(rect.width() / 2 - em, em) / half_width)
    # Room that is left over is shared between the land and the open sea.
    top = rect.top() + LAND * em + 0.45 * (depth - scale * ahead)
    return QPointF(rect.center().x(), top + scale * ahead), scale


class Coast(Sea):
    def __init__(self, canvas: Canvas, distance: float, half_width: float) -> None:
        self.drop, scale = fit_view(canvas, distance, half_width)
        super().__init__(canvas, scale, self.drop)
        self.distance = distance
        self.shoreline = max(self.point(1j * distance).y(), canvas.rect.top())
        self.water = QRectF(canvas.rect)
        self.water.setTop(self.shoreline)
        # Qt is slow to draw lines that end far outside the picture.
        self.horizon = math.hypot(canvas.rect.width() / 1.8, canvas.rect.height()) / scale

    def on(self, canvas: Canvas) -> "Coast":
        """The same view, for painting a layer."""
        twin = copy(self)
        twin.canvas = canvas
        return twin

    def landfall(self, headings: Floats) -> Places:
        hours = np.minimum(self.distance / np.cos(headings), self.horizon)
        return np.asarray(hours * bearing(headings))

    def backing(self, box: QRectF) -> QColor | None:
        """Words need none on the land, where nothing else is drawn."""
        on_land = box.bottom() < self.shoreline + 0.3 * self.canvas.em
        return None if on_land else super().backing(box)

    def land(self) -> None:
        canvas, theme, rect = self.canvas, self.canvas.theme, self.canvas.rect
        if self.shoreline == rect.top():
            return
        sand = theme.tint(theme.gold, 0.3, theme.floor)
        land = QRectF(rect.topLeft(), QPointF(rect.right(), self.shoreline))
        canvas.box(land, sand, radius=0.4)
        canvas.box(land.adjusted(0, land.height() / 2, 0, 0), sand)
        edge = QLineF(land.bottomLeft(), land.bottomRight())
        canvas.segments([edge], theme.tint(theme.gold, 0.85, theme.ink), 1.2)

    def name_the_shore(self) -> None:
        rect, em = self.canvas.rect, self.canvas.em
        in_sight = self.shoreline > rect.top() + 1.4 * em
        text = "shore" if in_sight else f"shore: {HOURS.show(self.distance)} ahead"
        y = (rect.top() + self.shoreline) / 2 if in_sight else self.shoreline + em
        for x in 0, 2.2 * em - rect.width() / 2, rect.width() / 2 - 2.2 * em:
            if self.write(text, complex(x, self.drop.y() - y) / self.radius, Tone.MUTED):
                return

    def fan(self, guard: Patrols) -> None:
        """Each heading, shaded by its chance of capture."""
        canvas = self.canvas
        edges, weights = guard.profile
        chances, least = weights / guard.total, float(guard.low)
        sea = QRectF(self.water.topLeft(), QPointF(self.water.right(), self.drop.y()))
        canvas.boxes([sea], self._shade(least))
        # A searched mixture has hundreds of wedges, and most are too thin or too faint to see.
        seen = np.flatnonzero((chances > least + 0.02) & (np.diff(edges) > 0.003)).tolist()
        rim = self.points(1.5 * self.horizon * bearing(edges))
        middles = self.points(1.5 * self.horizon * bearing((edges[:-1] + edges[1:]) / 2))
        with canvas.clipped(sea), canvas.smoothed(len(seen) < 8):
            for number in seen:
                wedge = [self.drop, rim[number], middles[number], rim[number + 1]]
                canvas.shape(wedge, self._shade(chances[number]))

    def _shade(self, chance: float) -> QColor:
        theme = self.canvas.theme
        strength = 0.45 if theme.water.lightnessF() > 0.5 else 0.3  # paths must stand out on it
        return theme.tint(Tone.THIRD, strength * chance, theme.water)

    def fan_key(self) -> None:
        """In the corner below the fan, if there is room."""
        canvas, em = self.canvas, self.canvas.em
        for text in "chance of capture", "caught":
            box = canvas.measure(text).adjusted(-1.3 * em, 0, 0, 0)
            box.moveBottomRight(canvas.rect.bottomRight())
            # A name close before the swatch would seem to belong to it.
            if not any(map(box.adjusted(-1.5 * em, 0, 0, 0).intersects, self.taken)):
                canvas.text(text, box.bottomRight(), BOTTOM_RIGHT, Tone.MUTED)
                swatch = QRectF(box.left(), box.center().y() - 0.45 * em, 0.9 * em, 0.9 * em)
                canvas.box(swatch, self._shade(1), radius=0.2)
                self.taken.append(box)
                return

    def fan_labels(self, guard: Patrols) -> None:
        edges, weights = guard.profile
        depth = (self.drop.y() - self.shoreline) / self.radius
        reach = self.canvas.rect.width() / 2 / self.radius
        for left, right, weight in zip(edges, edges[1:], weights, strict=False):
            middle = (left + right) / 2
            far = min(depth / math.cos(middle), reach / max(abs(math.sin(middle)), 1e-9))
            if (right - left) * far * self.radius > 4 * self.canvas.em:
                text = percent(weight / guard.total)
                spots = (
                    share * far * complex(bearing(middle + turn * (right - left)))
                    for turn in (0, 0.2, -0.2)
                    for share in (0.75, 0.85, 0.6, 0.45)
                )
                any(self.write(text, spot, Tone.INK, bold=True) for spot in spots)

    def path(
        self, voyage: Voyage, hours: float, paint: Paint, width: float, runs: bool = True
    ) -> None:
        """Spirals are solid. Runs that catch nobody are thin and dashed."""
        for stretch in voyage.stretches:
            sweeping = stretch.kind == "spiral"
            if (sweeping or runs) and stretch.start < min(hours, 1.5 * self.horizon):
                places = voyage.between(stretch.start, min(stretch.end, hours, 3 * self.horizon))
                thickness = width if sweeping else min(width, 1)
                self.canvas.line(self.points(places), paint, thickness, dashed=not sweeping)

    def ring(self, hours: float, headings: Places, landed: Places) -> None:
        """The smugglers who could still be at sea, and those who would be ashore."""
        size = min(0.36 * self.canvas.em, 0.05 * hours * self.radius)
        self.fleet(hours * headings, size, self.canvas.theme.tint(SMUGGLER, 0.7))
        for point in self.points(landed):
            self.canvas.disc(point, 0.17 * self.canvas.em, self.canvas.theme.tint(SMUGGLER, 0.7))

    def headings(self, smuggler: Headings, grown: float) -> None:
        """A ray for each heading that he may take, thicker for a likelier one."""
        stride = 1 + len(smuggler.options) // 100  # more than that merge into one
        ends = self.landfall(np.array(smuggler.options[::stride]))
        shares = smuggler.chances[::stride] / smuggler.chances.max()
        thickest = 2.2 if len(ends) < 12 else 1
        paint = self.canvas.theme.veil(SMUGGLER, 1 if len(ends) < 12 else 0.6)
        for end, share in zip(self.points(grown * ends), shares.tolist(), strict=True):
            self.canvas.segments([QLineF(self.drop, end)], paint, max(1, thickest * share))
            if len(ends) < 40:
                self.canvas.disc(end, (0.15 + 0.17 * share) * self.canvas.em, SMUGGLER)

    def guard(self, wake: Places) -> None:
        moves = np.diff(wake)[::-1].tolist()
        course = next((move for move in moves if abs(move) > 1e-9 * abs(wake[-1])), 1j)
        self.pursuer(complex(wake[-1]), course, GUARD)
