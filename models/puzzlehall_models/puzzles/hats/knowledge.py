"""What a philosopher may know: the hats ahead of him, and what everybody has heard.

Places count from 0 at the rear. With N philosophers the colours are 0 to N.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from puzzlehall_models.games.replay import Event


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if number % 100 in (11, 12, 13) else ending}"


@dataclass(frozen=True)
class Call(Event):
    place: int
    colour: int
    heard_wrong: bool = False  # only where the strategy counts on a mistake being audible
    song: int | None = None


class Heard:
    """The calls so far, and what follows from them alone. Whoever has called has left the line."""

    def __init__(self, philosophers: int) -> None:
        self.colours = philosophers + 1
        self.calls: list[Call] = []
        self.called: list[int] = []  # their colours
        self.uncalled = set(range(self.colours))
        self.lowest = 0  # of the uncalled colours
        self.was_lowest = True  # whether the last call took that one
        self.standing = list(range(philosophers))
        self.gone: set[int] = set()
        self.in_front: dict[int, int | None] = {it: it + 1 for it in self.standing[:-1]}

    def add(self, call: Call) -> None:
        self.calls.append(call)
        self.called.append(call.colour)
        self.uncalled.remove(call.colour)
        self.was_lowest = call.colour == self.lowest
        while self.lowest not in self.uncalled:
            self.lowest += 1
        index = self.standing.index(call.place)
        if index:
            self.in_front[self.standing[index - 1]] = self.in_front.get(call.place)
        del self.standing[index]
        self.gone.add(call.place)


@dataclass(frozen=True, slots=True)
class Sight:
    """All that a strategy is handed."""

    place: int
    wearers: Mapping[int, int]  # the place of each colour ahead, nearest first
    heard: Heard
    coin: bool

    @property
    def is_rearmost(self) -> bool:
        return self.place == self.heard.standing[0]

    def sees(self, colour: int) -> bool:
        return colour in self.wearers and self.wearers[colour] not in self.heard.gone

    def ahead(self) -> list[int]:
        if self.place == len(self.heard.gone) and self.is_rearmost:
            return list(self.wearers)  # only those behind have left
        return [colour for colour, place in self.wearers.items() if place not in self.heard.gone]

    def free(self) -> list[int]:
        """The colours neither seen nor called, lowest first. There are always at least two."""
        return sorted(self.heard.uncalled.difference(self.ahead()))
