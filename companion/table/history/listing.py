"""The log as players read it: each entry once, with what has become of it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from companion.table.history.entries import Entry


@dataclass(frozen=True)
class LogLine:
    entry: Entry
    """For a move that has been replayed, its latest replay."""
    status: Literal["stands", "void", "replaced", "undone"]


def log_lines(newest_first: Iterable[Entry], line: Iterator[Entry]) -> list[LogLine]:
    entries = [entry for entry in newest_first if not entry.replayed]
    moves = list(takewhile(lambda move: bool(entries) and move.id >= entries[-1].id, line))
    standing = {move.origin: move for move in moves}
    replaced = {move.played.replaces for move in (*moves, *entries) if move.move}
    lines = []
    for entry in entries:
        if now := standing.get(entry.id):
            lines.append(LogLine(now, "void" if now.played.void else "stands"))
        elif entry.move:
            lines.append(LogLine(entry, "replaced" if entry.id in replaced else "undone"))
        else:
            lines.append(LogLine(entry, "stands"))
    return lines
