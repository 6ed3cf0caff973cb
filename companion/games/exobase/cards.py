"""Looking up whatever figures have been stated."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import Any, TypeVar

from companion.games.exobase import keys
from companion.games.exobase.figures import (
    NO_LIMIT,
    AnyFigures,
    Founder,
    Hazard,
    Location,
    LocationLevel,
    Space,
    TaskCard,
    Trackers,
)

FiguresT = TypeVar("FiguresT", bound=AnyFigures)


class FigureIndex:
    def __init__(self, known: Mapping[str, AnyFigures]) -> None:
        self.known = known
        self.levels = cache(self._levels)  # every reading of energy or production asks for each location's

    def changed(self, changes: Mapping[str, AnyFigures | None]) -> "FigureIndex":
        """`None` strikes a piece out."""
        if not changes:
            return self
        return FigureIndex({key: piece for key, piece in {**self.known, **changes}.items() if piece})

    @cached_property
    def _by_shape(self) -> Mapping[type, list[Any]]:
        groups = defaultdict(list)
        for piece in self.known.values():
            groups[type(piece)].append(piece)
        return groups

    def find(self, shape: type[FiguresT], key: str) -> FiguresT | None:
        found = self.known.get(key)
        return found if found and isinstance(found, shape) else None

    def every(self, shape: type[FiguresT]) -> list[FiguresT]:
        return self._by_shape.get(shape, [])

    def location(self, name: str) -> Location:
        return self.find(Location, keys.location(name)) or Location(name=name)

    def level(self, name: str, number: int) -> LocationLevel | None:
        return self.find(LocationLevel, keys.level(name, number))

    def _levels(self, name: str, up_to: int) -> Sequence[LocationLevel]:
        return [level for number in range(1, up_to + 1) if (level := self.level(name, number))]

    def spaces(self, name: str, *, task: bool) -> list[Space]:
        found = [space for space in self.every(Space) if space.name == name and space.task == task]
        return sorted(found, key=lambda space: (space.level, space.number))

    def next_space(self, name: str, *, task: bool) -> str:
        """The key for one more work space."""
        taken = {space.number for space in self.spaces(name, task=task)}
        return keys.space(name, min(set(range(1, 100)) - taken, default=99), task)

    def task(self, name: str) -> TaskCard:
        return self.find(TaskCard, keys.task(name)) or TaskCard(name=name)

    def founder(self, name: str) -> Founder:
        return self.find(Founder, keys.founder(name)) or Founder(name=name)

    def trackers(self, hardcore: bool) -> Trackers | None:
        return self.find(Trackers, keys.trackers(hardcore))

    def hazards(self, hardcore: bool) -> list[Hazard]:
        rows = [row for row in self.every(Hazard) if row.hardcore == hardcore]
        return sorted(rows, key=lambda row: row.low)

    def hazard(self, hardcore: bool, total: int) -> Hazard | None:
        """Where rows overlap, the narrowest is taken as the exception to the others."""
        rows = [row for row in self.hazards(hardcore) if row.low <= total <= row.high]
        return min(rows, key=lambda row: row.high - row.low, default=None)

    def next_hazard(self, hardcore: bool) -> str | None:
        """The key for a row that starts at the lowest total not yet covered. A die and a day make 2."""
        uncovered = (total for total in range(2, NO_LIMIT) if not self.hazard(hardcore, total))
        return next((keys.hazard(hardcore, total) for total in uncovered), None)

    def spelling(self, name: str) -> str:
        """A name as it was first stated, so that other capitals do not make a second card."""
        names = (getattr(piece, "name", "") for piece in self.known.values())
        return next((known for known in names if known.casefold() == name.casefold()), name)
