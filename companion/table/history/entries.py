"""What the log holds.

Moves form a tree: each names its parent and stores the state after it. The game as it stands is the line
from the head's tip back to the opening, so undoing and correcting add entries and never change one.
"""

from typing import Any

from companion.games.commands import Address, Command
from companion.games.messages import Message, say
from companion.games.model import Model, Versioned
from companion.games.outline import Outline
from companion.games.pieces import Posting
from companion.table.history.migrations import entry_to_format_2, entry_to_format_3
from companion.table.history.patches import Edit
from companion.table.history.pending import PendingThrows


class Head(Model):
    tip: int
    """The move whose state is the game's."""
    undo: int | None = None
    """The entry just before the action that an undo takes back."""
    redo: int | None = None


class Move(Model):
    command: dict[str, Any]
    key: str | None = None
    address: Address | None = None
    """`None` in a game older than addresses."""
    parent: int | None
    rules_version: int
    replayed: bool = False
    origin: int | None = None
    """For a replayed move, the entry in which it was first played."""
    replaces: int | None = None
    """The origin of the move that this one corrects."""
    assumed: bool = False
    """Whether the table made this choice, to pay for a purchase that the default could not."""
    void: Message | None = None
    """Why this fact has no effect. Every later replay tries it again."""
    postings: tuple[Posting, ...] | None = None
    """All that it did to the counters, or `None` in a game older than the ledger."""
    taught: tuple[Edit, ...] = ()
    """What it changed in the library."""
    dice: tuple[str, ...] = ()
    """For a roll from the camera, the reader's id of each die, so that it can learn from a correction."""
    throw: str | None = None
    """The camera's throw, which may have made several rolls."""
    rethrow: bool = False
    """Whether this roll takes the place of the dice of its kinds that were thrown last."""
    incidental: bool = False
    """Whether this roll could have had any number of dice, as Plutonium can."""
    ahead_of: int | None = None
    """For dice that came before a turn's own roll, that turn. They may have been taken for the last one's."""

    @property
    def seat(self) -> int | None:
        return self.command.get("seat")

    @property
    def is_roll(self) -> bool:
        return self.command.get("type") == "roll"


class Action(Model):
    """One tap or throw, as undo sees it. It is stored with the first of its entries."""

    seat: int | None = None
    summary: Message | None = None
    """What it did, where the first entry's headline does not say."""
    reversal: Message | None = None
    """What undoing it does, where "Undone" would not say."""


class Entry(Versioned):
    migrations = (entry_to_format_2, entry_to_format_3)

    id: int
    actor: str | Message
    turn: int
    notes: tuple[Message, ...]
    head: Head
    tray: PendingThrows = PendingThrows()
    move: Move | None = None
    """`None` for a remark, an undo, or the announcement of a correction."""
    action: Action = Action()

    @property
    def replayed(self) -> bool:
        return self.move is not None and self.move.replayed

    @property
    def origin(self) -> int:
        """A move's identity, which it keeps through replays."""
        return (self.move and self.move.origin) or self.id

    @property
    def headline(self) -> Message:
        return self.notes[0] if self.notes else say("a move")

    @property
    def played(self) -> Move:
        """The move of an entry that is known to hold one."""
        assert self.move
        return self.move

    def reworded(self, command: Command, address: Address, **changes: Any) -> "Entry":
        """The move for another turn. It has no parent, as it no longer follows from the one before it."""
        fields = {"command": command.model_dump(mode="json"), "key": command.key, "address": address}
        return self.replace(move=self.played.replace(parent=None, **fields, **changes))


class GameSummary(Versioned):
    """A game as the list of past games shows it."""

    names: tuple[str, ...]
    started: str
    """The date by the Pi's clock, which may be wrong: nothing is ordered by it."""
    began: int = 0
    """Unix time by the same clock, or 0 if it was not kept."""
    practice: bool = False
    turn: int = 0
    over: bool = False
    winners: tuple[int, ...] = ()
    outline: Outline | None = None
    seconds: int = 0
    """Time spent playing, without long pauses."""
