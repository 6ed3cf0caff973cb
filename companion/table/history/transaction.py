"""The entries that one action adds to the log: each new move at its address, and what follows, replayed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from itertools import takewhile
from typing import Any, Self

from companion.games.commands import Address, Command, Role, Roll
from companion.games.messages import Message, RefusalError, say
from companion.games.model import Model
from companion.games.rules import Status, Step
from companion.table.commands import Actor
from companion.table.history.entries import Action, Entry, Head, Move
from companion.table.history.lines import Divergence
from companion.table.history.log import Log

UNEXPLAINED = say("Other changes")
"""The cause of whatever a game's postings leave out, so that a ledger adds up even then."""


def lapse(entry: Entry) -> Message:
    return say("No longer applies: %(what)s", what=entry.headline)


class Transaction:
    """However many moves an action makes, one undo takes back them all."""

    def __init__(self, log: Log, last: Entry, state: Any, actor: Actor) -> None:
        self.log = log
        self.rules = log.rules
        self.actor = actor
        self.state = state
        self.status: Status = self.rules.status(state)
        self.first_status = self.status
        self.head = last.head
        self.tray = last.tray
        self.last = last
        self.jumped = False
        self.action = Action()
        self.entries: dict[int, Entry] = {}
        self.played: list[tuple[Entry, Command]] = []
        """The moves that are new, as against replayed."""
        self.lapsed: list[Entry] = []
        """The moves that a replay could not keep in effect."""
        self.expected: set[int] = set()
        """The origins of the moves that the actor needs no warning of withdrawing."""
        self.overrules: Message | None = None
        """What an undo would take back, where that must be named first."""
        self.announcement: Message | None = None
        self._assuming = False
        self._read: dict[int, Entry] = {}
        self._states: dict[int, Any] = {last.head.tip: state}

    @property
    def next_id(self) -> int:
        return self.last.id + len(self.entries) + 1

    def line(self, tip: int | None = None) -> Iterator[Entry]:
        """The moves that lead to the head, or to another tip, newest first."""
        number: int | None = tip or self.head.tip
        while number is not None:
            if not (entry := self.entries.get(number) or self._read.get(number)):
                entry = self._read[number] = self.log.entry(number)
            yield entry
            number = entry.played.parent

    def since(self, turn: int) -> list[Entry]:
        """The moves from the start of a turn, oldest first, as far as they can be replayed."""

        def reached(entry: Entry) -> bool:
            return self.is_replayable(entry) and max(entry.turn, self.address_of(entry).turn) >= turn

        return list(takewhile(reached, self.line()))[::-1]

    def divergence(self) -> Divergence:
        """The line before this action, and the line now."""
        return Divergence.of(self.line(self.last.head.tip), self.line())

    def state_after(self, move: int) -> Any:
        if move not in self._states:
            self._states[move] = self.log.state(move)
        return self._states[move]

    def state_before(self, entry: Entry) -> Any:
        return self.state_after(entry.played.parent or entry.id)

    def command_of(self, entry: Entry) -> Command:
        return self.log.command(entry.played)

    def address_of(self, entry: Entry) -> Address:
        return entry.played.address or self.rules.address(self.state_before(entry), self.command_of(entry))

    def is_replayable(self, entry: Entry) -> bool:
        return entry.played.parent is not None and entry.played.rules_version == self.rules.version

    def play(self, command: Command, **details: Any) -> Entry:
        """Put a new command at its address, and replay what follows. `details` are fields of its `Move`."""
        self.actor.authorise(command)
        first, *formalities = self.rules.moves(self.state, command)
        entry = self._place(first, details)
        for formality in formalities:
            with suppress(RefusalError):
                self._place(formality, {})
        return entry

    def outcome(self, command: Command) -> Any:
        """The state that a command would lead to. Nothing is kept."""
        trial = self._fork()
        trial.play(command)
        return trial.state

    def replay(self, moves: Sequence[Entry]) -> None:
        for entry in moves:
            move, command = entry.played, self.command_of(entry)
            if move.assumed and not self._assuming:
                continue  # it is made again if its purchase still needs it
            try:
                step, void = self._paid_for(command, self.rules.reapply(self.state, command)), None
            except RefusalError as refusal:
                if command.role is not Role.FORMALITY and not move.void:
                    self.lapsed.append(entry)
                if command.role is not Role.FACT:
                    continue
                step, void = Step(self.state, entry.notes[:1]), refusal.message
            self._move(
                command, step, entry.actor, move.replace(replayed=True, origin=entry.origin, void=void)
            )

    def jump(self, head: Head) -> None:
        self.jumped = True
        self._go(head)

    def rewind_before(self, entry: Entry) -> None:
        self._go(Head(tip=entry.played.parent or entry.id, undo=self.last.id))

    def remark(self, *notes: Message) -> None:
        self._add(self.actor.name, self.status.turn, notes)

    def announce(self, summary: Message, reversal: Message | None = None) -> None:
        """Close an undo or a correction with a line that says what it did, and keep one for undoing it."""
        self.announcement = summary
        self.action = self.action.replace(summary=summary, reversal=reversal)
        self._add(self.actor.name, self.status.turn, (summary, *map(lapse, self.lapsed)))

    def finish(self) -> list[tuple[Entry, Model | None]]:
        """The entries to store. The first describes the action, and the last holds the tray as it is left."""
        if self.head == self.last.head and self.tray != self.last.tray:
            self.head = Head(tip=self.head.tip, undo=self.last.id)
        first, last = self.last.id + 1, self.next_id - 1
        self.entries[first] = self.entries[first].replace(action=self.action)
        self.entries[last] = self.entries[last].replace(tray=self.tray, head=self.head)
        return [(entry, self._states.get(number)) for number, entry in self.entries.items()]

    def _place(self, command: Command, details: Mapping[str, Any]) -> Entry:
        address = self.rules.address(self.state, command)
        moves = self.since(address.turn)
        alike = [
            place for place, entry in enumerate(moves) if command.key and entry.played.key == command.key
        ]
        if alike and command.revisable:
            later = moves[alike[-1] :]
            details = {"replaces": later[0].origin, **details}
            self.expected.add(later[0].origin)
            return self._insert(command, [later], details, outdated=1)
        places = [
            place
            for place in range(alike[-1] + 1 if alike else 0, len(moves) + 1)
            if place == len(moves) or address.precedes(self.address_of(moves[place]))
        ]
        near = (place for place in places[1:] if moves[place - 1].turn <= address.turn + 1)
        return self._insert(command, [moves[place:] for place in (places[0], *near)], details)

    def _insert(
        self,
        command: Command,
        places: Sequence[Sequence[Entry]],
        details: Mapping[str, Any],
        outdated: int = 0,
    ) -> Entry:
        """Take the first place at which the rules allow the move. A place is the moves that follow it."""
        refusals = []
        for later in places:
            before = self.state_before(later[0]) if later else self.state
            try:
                step = self.rules.apply(before, command)
            except RefusalError as refusal:
                refusals.append(refusal)
                continue
            as_it_was = self.state_after(later[0].id) if outdated else before
            if step.state == as_it_was and not (isinstance(command, Roll) or self.jumped):
                return self._add(self.actor.name, self.status.turn, step.notes)
            if later:
                self.rewind_before(later[0])
            return self._enter(command, step, details, later[outdated:])
        later = places[0][outdated:]
        informing = [entry for entry in later if self.command_of(entry).timeless]
        witnessed = isinstance(command, Roll) and (details.get("throw") or details.get("replaces"))
        if not (informing or witnessed):
            raise refusals[0]
        trial = self._fork()
        if places[0]:
            trial.rewind_before(places[0][0])
        trial.replay(informing)
        step = (self.rules.reapply if witnessed else self.rules.apply)(trial.state, command)
        vars(self).update(vars(trial))
        return self._enter(command, step, details, [each for each in later if each not in informing])

    def _enter(
        self,
        command: Command,
        step: Step[Any],
        details: Mapping[str, Any],
        later: Sequence[Entry],
    ) -> Entry:
        step, seat = self._paid_for(command, step), command.seat
        move = Move(
            command=command.model_dump(mode="json"),
            key=command.key,
            parent=None,
            rules_version=self.rules.version,
            **details,
        )
        if isinstance(command, Roll):
            asked = self.rules.request_of(self.state, command)
            move = move.replace(rethrow=asked.rethrow, incidental=not asked.counted)
            seat = self.status.active if asked.seat is None and asked.counted else asked.seat
        entry = self._move(command, step, self.actor.name, move)
        if not move.assumed:
            if not self.played and self.action.seat is None:
                self.action = self.action.replace(seat=seat)
            self.played.append((entry, command))
        self.replay(later)
        return entry

    def _paid_for(self, command: Command, step: Step[Any]) -> Step[Any]:
        """A default is not a fact: where another choice would have paid for a purchase, that was the one."""
        if not step.lacking or command.seat is None or self._assuming:
            return step
        chosen = set()
        for entry in reversed(self.since(self.status.turn - len(self.rules.names) + 1)):
            chosen.add(entry.played.key)
            if not entry.played.is_roll:
                continue
            for choice in self.rules.alternatives(self.state_after(entry.id), command.seat, step.lacking):
                trial = self._fork()
                trial._assuming = True
                with suppress(RefusalError):
                    if choice.key not in chosen and trial._place(choice, {"assumed": True}).move:
                        paid = self.rules.apply(trial.state, command)
                        if not paid.lacking and trial.lapsed == self.lapsed:
                            vars(self).update(vars(trial), _assuming=False)
                            return paid
        return step

    def _move(self, command: Command, step: Step[Any], actor: str | Message, move: Move) -> Entry:
        address = self.rules.address(self.state, command)
        before, self.state, self.status = self.status, step.state, self.rules.status(step.state)
        turn = max(before.turn, min(address.turn, self.status.turn)) if step.turn is None else step.turn
        postings = (*step.postings, *self.status.postings_since(before, UNEXPLAINED, turn, step.postings))
        move = move.replace(address=address, parent=self.head.tip, postings=postings)
        if step.command:
            move = move.replace(command=step.command.model_dump(mode="json"), key=step.command.key)
        self.head = Head(tip=self.next_id, undo=self.last.id)
        self._states[self.head.tip] = step.state
        return self._add(actor, turn, step.notes, move=move)

    def _fork(self) -> Self:
        """A copy on which to try something out."""
        trial = copy(self)
        vars(trial).update(
            (name, copy(part)) for name, part in vars(self).items() if type(part) in (dict, list, set)
        )
        return trial

    def _go(self, head: Head) -> None:
        self.head, self.state = head, self.state_after(head.tip)
        self.status = self.rules.status(self.state)

    def _add(self, actor: str | Message, turn: int, notes: Sequence[Message], **details: Any) -> Entry:
        entry = Entry(id=self.next_id, actor=actor, turn=turn, notes=tuple(notes), head=self.head, **details)
        self.entries[entry.id] = entry
        return entry
