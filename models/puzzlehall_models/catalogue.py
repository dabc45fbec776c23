"""Every puzzle, found by looking in `puzzles`, so that a new one needs no registering."""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache
from types import MappingProxyType, ModuleType
from typing import Any

from puzzlehall_models import puzzles
from puzzlehall_models.errors import match_name
from puzzlehall_models.puzzle import GROUPS, Puzzle


@cache
def catalogue() -> Mapping[str, type[Puzzle]]:
    """The puzzle classes by id, in the gallery's order."""
    names = [module.name for module in pkgutil.iter_modules(puzzles.__path__)]
    kinds = [subclass_in(puzzles, name, Puzzle) for name in names]
    kinds.sort(key=lambda kind: (GROUPS.index(kind.group), kind.rank))
    return MappingProxyType({kind.id: kind for kind in kinds})


def puzzle_named(typed: object) -> type[Puzzle]:
    return catalogue()[match_name(typed, catalogue(), "puzzle")]


def subclass_in(package: ModuleType, name: str, base: type) -> Any:
    """The one subclass of `base` that a module of this package offers."""
    members = vars(importlib.import_module(f"{package.__name__}.{name}")).values()
    (found,) = (it for it in members if isinstance(it, type) and base in it.__mro__[1:])
    return found
