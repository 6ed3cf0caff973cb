"""The entries that one action adds to the log, gathered before any of them is stored."""

from collections.abc import Sequence
from typing import Any

from companion.games.commands import Command, Roll
from companion.games.dice import DiceRequest
from companion.games.messages import Message
from companion.games.model import Model
from companion.games.rules import Step
from companion.table.commands import Actor
from companion.table.dice.pending import dice_counted
from companion.table.history.entries import Entry, Head, Move
from companion.table.history.log import Log


class Transaction:
    """However many moves an action makes, one undo takes back them all."""

    def __init__(self, log: Log, last: Entry, state: Any, actor: Actor) -> None:
        self.log = log
        self.rules = log.rules
        self.actor = actor
        self.state = state
        self.head = last.head
        self.tray = last.tray
        self.last = last
        self.jumped = False
        self.entries: list[tuple[Entry, Model | None]] = []
        self.played: list[tuple[Command, Model]] = []
        self.lessons: list[tuple[str, str, str]] = []
        """The id, kind and face of each die that a player corrected."""
        self._status = self.rules.status(state)

    def play(self, command: Command, *, dice: Sequence[str] = (), supersedes: int | None = None) -> None:
        step = self.rules.apply(self.state, command)
        if step.state == self.state and supersedes is None:
            self.remark(*step.notes)  # such as blank dice, which an undo should pass over
            return
        self._move(command, step, self.actor.name, dice=tuple(dice), supersedes=supersedes)
        self.played.append((command, step.state))

    def replay(self, entry: Entry, move: Move) -> None:
        command = self.log.command(move)
        step = self.rules.apply(self.state, command)
        self._move(command, step, entry.actor, dice=move.dice, supersedes=entry.id, replayed=True)

    def jump(self, head: Head) -> None:
        self.jumped = True
        self.head = head
        self.state = self.log.state(head.tip)

    def rewind(self, tip: int) -> None:
        self.jump(Head(tip=tip, undo=self.last.id))

    def remark(self, *notes: Message) -> None:
        self._add(self.actor.name, notes)

    def announce(self, *notes: Message) -> None:
        """A remark that tells each seat how it stands compared with before this action."""
        changes = self.rules.status(self.state).changes_since(self._status)
        self._add(self.actor.name, notes, changes=changes)

    def finish(self) -> list[tuple[Entry, Model | None]]:
        """The entries to store, the last of which holds the tray as this action leaves it."""
        entry, state = self.entries[-1]
        return [*self.entries[:-1], (entry.replace(tray=self.tray), state)]

    @property
    def next_id(self) -> int:
        return self.last.id + len(self.entries) + 1

    def _move(self, command: Command, step: Step[Any], actor: str | Message, **details: Any) -> None:
        asked = self._request_for(command) if isinstance(command, Roll) else None
        move = Move(
            command=command.model_dump(mode="json"),
            key=command.key,
            parent=self.head.tip,
            rules_version=self.rules.version,
            rethrow=asked is not None and asked.rethrow,
            incidental=asked is not None and not dice_counted(asked),
            **details,
        )
        self.state = step.state
        self.head = Head(tip=self.next_id, undo=self.last.id)
        self._add(actor, step.notes, move=move)

    def _request_for(self, roll: Roll) -> DiceRequest | None:
        return next((asked for asked in self.rules.dice_wanted(self.state) if asked.id == roll.request), None)

    def _add(self, actor: str | Message, notes: Sequence[Message], **details: Any) -> None:
        turn = self.rules.status(self.state).turn
        entry = Entry(id=self.next_id, actor=actor, turn=turn, notes=tuple(notes), head=self.head, **details)
        self.entries.append((entry, self.state if entry.move else None))
