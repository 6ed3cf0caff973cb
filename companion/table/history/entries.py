"""What the log holds.

Moves form a tree: each names its parent and stores the state after it. The game as it stands is the line
from the head's tip back to the opening, so undoing and correcting add entries and never change one.
"""

from typing import Any

from companion.games.messages import Message
from companion.games.model import Model
from companion.table.dice.pending import PendingThrows
from companion.table.history.migrations import entry_to_format_2


class Head(Model):
    tip: int
    """The move whose state is the game's."""
    undo: int | None = None
    """The entry whose head an undo returns to."""
    redo: int | None = None


class Move(Model):
    command: dict[str, Any]
    key: str | None = None
    parent: int | None
    rules_version: int
    supersedes: int | None = None
    """The move that this one replays or corrects."""
    replayed: bool = False
    dice: tuple[str, ...] = ()
    """For a roll from the camera, the reader's id of each die, so that it can learn from a correction."""
    rethrow: bool = False
    """Whether this roll takes the place of the dice of its kinds that were thrown last."""
    incidental: bool = False
    """Whether this roll could have had any number of dice, as Plutonium can."""


class Entry(Model):
    migrations = (entry_to_format_2,)

    id: int
    actor: str | Message
    turn: int
    notes: tuple[Message, ...]
    head: Head
    tray: PendingThrows = PendingThrows()
    move: Move | None = None
    """`None` for a remark, an undo, or the announcement of a correction."""
    changes: dict[int, dict[str, int]] | None = None
    """Set on the announcement of an undo or a correction: by seat, how far it moved each counter."""

    @property
    def replayed(self) -> bool:
        return self.move is not None and self.move.replayed


class GameSummary(Model):
    """A game as the list of past games shows it."""

    names: tuple[str, ...]
    started: str
    """The date by the Pi's clock, which may be wrong: nothing is ordered by it."""
    practice: bool = False
    turn: int = 0
    over: bool = False
    winners: tuple[int, ...] = ()
