"""What an action would do to the moves of others, for its sender to agree to first."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from companion.games.commands import Role
from companion.games.messages import Message, RefusalError, say
from companion.table.history.entries import Entry
from companion.table.history.revisions import is_counted_roll
from companion.table.history.transaction import Transaction


@dataclass(frozen=True)
class Preview:
    overrules: Message | None
    """Another player's action that an undo would take back."""
    withdrawn: list[Entry]
    shifted: list[tuple[Entry, int]]
    """The rolls that would fall in another turn, each with that turn."""
    counters: dict[int, dict[str, int]]
    """By seat, how far each counter would move."""
    forgotten: Sequence[Message | str]
    """What the library would lose."""

    @classmethod
    def of(cls, transaction: Transaction, forgotten: Sequence[Message | str]) -> "Preview":
        lines = transaction.divergence()
        standing = {entry.origin: entry for entry in lines.new if not entry.played.void}
        affected = [
            entry
            for entry in lines.old
            if not (entry.played.void or entry.played.assumed or entry.origin in transaction.expected)
        ]
        return cls(
            transaction.overrules,
            [
                entry
                for entry in affected
                if entry.origin not in standing and transaction.command_of(entry).role is not Role.FORMALITY
            ],
            [
                (entry, standing[entry.origin].turn)
                for entry in filter(is_counted_roll, affected)
                if standing.get(entry.origin, entry).turn != entry.turn
            ],
            transaction.status.changes_since(transaction.first_status),
            forgotten,
        )

    def __bool__(self) -> bool:
        return bool(self.overrules or self.withdrawn or self.shifted or self.forgotten)

    @property
    def token(self) -> int:
        """Stays the same while play goes on, unless something else would be affected."""
        moves = [entry.origin for entry in (*self.withdrawn, *(entry for entry, _ in self.shifted))]
        return zlib.crc32(f"{self.overrules}{moves}{self.forgotten}".encode())


class UnconfirmedError(RefusalError):
    """The command would affect more than its sender has agreed to."""

    def __init__(self) -> None:
        super().__init__(say("That would change other moves too. Look at them first."))
