"""The end of the log, as the table screen shows it."""

from typing import NamedTuple

from companion.table.history.entries import Entry
from companion.table.history.snapshot import GameSnapshot

_SHOWN = 8


class RecentEntry(NamedTuple):
    entry: Entry
    stands: bool
    """False for a move that has been undone, or replaced by one that reads differently."""


def recent_entries(game: GameSnapshot) -> list[RecentEntry]:
    """Newest first. A replay is listed only if it changed what was said."""
    by_id, standing = {entry.id: entry for entry in game.recent}, []
    move = by_id.get(game.head.tip)
    while move and move.move:
        standing.append((move.turn, move.notes))
        move = by_id.get(move.move.parent or 0)
    told = [(entry.turn, entry.notes) for entry in game.recent if not entry.replayed]
    listed = [
        RecentEntry(entry, entry.move is None or (entry.turn, entry.notes) in standing)
        for entry in game.recent
        if entry.notes and not (entry.replayed and (entry.turn, entry.notes) in told)
    ]
    return listed[:_SHOWN]
