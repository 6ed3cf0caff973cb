"""Comparing two lines of moves in one log."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.table.history.entries import Entry


@dataclass(frozen=True)
class Divergence:
    """Two lines, from the last move that they share. Both lists are oldest first."""

    shared: Entry
    old: list[Entry]
    new: list[Entry]

    @classmethod
    def of(cls, old_line: Iterator[Entry], new_line: Iterator[Entry]) -> "Divergence":
        old, new = [next(old_line)], [next(new_line)]
        while old[-1].id != new[-1].id:
            if old[-1].id > new[-1].id:  # a parent is always older than its child
                old.append(next(old_line))
            else:
                new.append(next(new_line))
        return cls(old[-1], old[-2::-1], new[-2::-1])

    @property
    def left(self) -> list[Entry]:
        """The moves that only the old line has, even allowing for replays."""
        kept = {entry.origin for entry in self.new}
        return [entry for entry in self.old if entry.origin not in kept]

    @property
    def entered(self) -> list[Entry]:
        return Divergence(self.shared, self.new, self.old).left
