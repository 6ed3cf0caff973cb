"""The entries that one action adds to the log, gathered before any of them is stored."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from companion.games.commands import Command, Role, Roll
from companion.games.messages import Message, RefusalError, say
from companion.games.model import Model
from companion.games.pieces import Posting
from companion.games.rules import Status, Step
from companion.table.commands import Actor
from companion.table.history.entries import Action, Entry, Head, Move
from companion.table.history.ledger import unexplained
from companion.table.history.lines import Divergence
from companion.table.history.log import Log


def lapse(entry: Entry) -> Message:
    return say("No longer applies: %(what)s", what=entry.headline)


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
        self.action = Action()
        self.entries: dict[int, Entry] = {}
        self.played: list[tuple[Entry, Command]] = []
        """The moves that are new, as against replayed."""
        self.lapsed: list[Entry] = []
        """The moves that a replay could not keep in effect."""
        self.expected: set[int] = set()
        """The origins of the moves that the actor needs no warning of withdrawing."""
        self.overrules: Message | None = None
        """The action of somebody else's that this one undoes."""
        self.announcement: Message | None = None
        self._read: dict[int, Entry] = {}
        self._states: dict[int, Any] = {last.head.tip: state}
        self.first_status = self.rules.status(state)
        self._status = state, self.first_status

    @property
    def next_id(self) -> int:
        return self.last.id + len(self.entries) + 1

    @property
    def status(self) -> Status:
        if self._status[0] is not self.state:
            self._status = self.state, self.rules.status(self.state)
        return self._status[1]

    def line(self, tip: int | None = None) -> Iterator[Entry]:
        """The moves that lead to the head, or to another tip, newest first."""
        number: int | None = tip or self.head.tip
        while number is not None:
            if not (entry := self.entries.get(number) or self._read.get(number)):
                entry = self._read[number] = self.log.entry(number)
            yield entry
            number = entry.played.parent

    def divergence(self) -> Divergence:
        """The line before this action, and the line now."""
        return Divergence.of(self.line(self.last.head.tip), self.line())

    def state_after(self, move: int) -> Any:
        return self._states[move] if move in self._states else self.log.state(move)

    def play(self, command: Command, **details: Any) -> Entry:
        """Put a new command where it belongs, and replay what follows. `details` are fields of its `Move`."""
        self.actor.authorise(command)
        later, state = self._moves_after_moment(command)
        if command.revisable:
            later, state = self._ahead_of_forced_moves(command, later, state)
        if command.revisable and (since := self._moves_from_earlier_answer(command, later)):
            with suppress(RefusalError):  # it may build on something that came after the earlier answer
                step = self.rules.apply(self.state_after(since[0].played.parent or 1), command)
                self.expected.add(since[0].origin)
                return self._insert(command, step, since, since[1:], {"replaces": since[0].origin, **details})
        corrects_a_roll = isinstance(command, Roll) and "replaces" in details
        try:
            step = (self.rules.reapply if corrects_a_roll else self.rules.apply)(state, command)
        except RefusalError:
            timeless = [entry for entry in later if self.command_of(entry).timeless]
            if not timeless:
                raise
            self.rewind_before(later[0])
            self.replay(timeless)
            rest = [entry for entry in later if entry not in timeless]
            return self._insert(command, self.rules.apply(self.state, command), (), rest, details)
        return self._insert(command, step, later, later, details)

    def replay(self, moves: Sequence[Entry], *, shifted: bool = False) -> None:
        """Play logged moves again. They are `shifted` if a roll before them was added or removed."""
        for entry in moves:
            move, command = entry.played, self.command_of(entry)
            try:
                command, step = self._reapplied(command, move, shifted=shifted)
                void = None
            except RefusalError as refusal:
                if command.role is not Role.FORMALITY and not move.void:
                    self.lapsed.append(entry)
                if command.role is not Role.FACT:
                    continue
                step, void = Step(self.state, entry.notes[:1], turn=self.status.turn), refusal.message
            again = move.replace(replayed=True, origin=entry.origin, void=void)
            self._move(step.command or command, step, entry.actor, again)

    def command_of(self, entry: Entry) -> Command:
        return self.log.command(entry.played)

    def is_replayable(self, entry: Entry) -> bool:
        return entry.played.parent is not None and entry.played.rules_version == self.rules.version

    def jump(self, head: Head) -> None:
        self.jumped = True
        self._go(head)

    def rewind_before(self, entry: Entry) -> None:
        self._go(Head(tip=entry.played.parent or entry.id, undo=self.last.id))

    def remark(self, *notes: Message) -> None:
        self._add(self.actor.name, self.status.turn, notes)

    def announce(self, summary: Message) -> None:
        """Close an undo or a correction with a line that says what it did."""
        self.announcement = summary
        self.action = self.action.replace(summary=summary)
        self._add(self.actor.name, self.status.turn, (summary, *map(lapse, self.lapsed)))

    def finish(self) -> list[tuple[Entry, Model | None]]:
        """The entries to store. The first describes the action, and the last holds the tray as it is left."""
        action = self.action.replace(size=len(self.entries), turn=self.status.turn)
        first, last = self.last.id + 1, self.next_id - 1
        self.entries[first] = self.entries[first].replace(action=action)
        self.entries[last] = self.entries[last].replace(tray=self.tray)
        return [(entry, self._states.get(number)) for number, entry in self.entries.items()]

    def _moves_after_moment(self, command: Command) -> tuple[list[Entry], Any]:
        """The moves that a late command must precede, and the state before them."""
        later: list[Entry] = []
        state, line = self.state, self.line()
        while self.rules.is_late(state, command) and self.is_replayable(entry := next(line)):
            earlier = self.state_after(entry.played.parent or entry.id)
            if self.rules.asks(state, command) and not self.rules.asks(earlier, command):
                break
            later.append(entry)
            state = earlier
        return later[::-1], state

    def _ahead_of_forced_moves(
        self, command: Command, later: list[Entry], state: Any
    ) -> tuple[list[Entry], Any]:
        """A throw, or a move of the seat, that a replay had to force may have rested on this answer."""
        turn, passed = self.rules.status(state).turn, later[::-1]
        for entry in self.line(later[0].played.parent if later else None):
            if entry.turn != turn or not self.is_replayable(entry):
                break
            passed.append(entry)
            if entry.played.replayed and entry.played.seat in (None, command.seat):
                earlier = self.state_after(entry.played.parent or entry.id)
                if not self._allows(earlier, self.command_of(entry)) and self._allows(earlier, command):
                    later, state = passed[::-1], earlier
        return later, state

    def _allows(self, state: Any, command: Command) -> bool:
        try:
            self.rules.apply(state, command)
        except RefusalError:
            return False
        return True

    def _moves_from_earlier_answer(self, command: Command, later: Sequence[Entry]) -> list[Entry]:
        turn = later[0].turn if later else self.status.turn
        passed = []
        for entry in self.line():
            if entry.turn < turn - 1 or not self.is_replayable(entry):
                break
            passed.append(entry)
            if entry.played.key == command.key:
                return passed[::-1]
        return []

    def _insert(
        self,
        command: Command,
        step: Step[Any],
        passed: Sequence[Entry],
        kept: Sequence[Entry],
        details: dict[str, Any],
    ) -> Entry:
        if passed:
            self.rewind_before(passed[0])
        idle = step.state == self.state and "replaces" not in details and not kept
        if idle and not isinstance(command, Roll):
            return self._add(self.actor.name, self.status.turn, step.notes)
        move, seat = Move(command={}, parent=None, rules_version=self.rules.version, **details), command.seat
        if isinstance(command, Roll):
            for asked in self.rules.dice_wanted(self.state):
                if asked.id == command.request:
                    move = move.replace(rethrow=asked.rethrow, incidental=not asked.counted)
                    seat = self.status.active if asked.seat is None and not move.incidental else asked.seat
        if not self.played and self.action.seat is None:
            self.action = self.action.replace(seat=seat)
        entry = self._move(command, step, self.actor.name, move, passed_over=idle)
        self.played.append((entry, command))
        self.replay(kept)
        return entry

    def _reapplied(self, command: Command, move: Move, *, shifted: bool) -> tuple[Command, Step[Any]]:
        """A roll whose request has gone answers the next of its sort, if the numbering may have changed."""
        try:
            return command, self.rules.reapply(self.state, command)
        except RefusalError:
            if isinstance(command, Roll) and (shifted or move.incidental):
                for asked in self.rules.dice_wanted(self.state):
                    alike = (asked.rethrow, not asked.counted) == (move.rethrow, move.incidental)
                    if alike and {die.kind for die in command.dice} <= {need.kind for need in asked.needs}:
                        with suppress(RefusalError):
                            aimed = command.replace(request=asked.id)
                            return aimed, self.rules.reapply(self.state, aimed)
            raise

    def _move(
        self,
        command: Command,
        step: Step[Any],
        actor: str | Message,
        move: Move,
        *,
        passed_over: bool = False,
    ) -> Entry:
        """Undo passes over a roll that changed nothing, such as blank dice."""
        before, self.state = self.status, step.state
        rolled = isinstance(command, Roll)
        turn = step.turn if step.turn is not None else (self.status if rolled else before).turn
        cause = step.notes[0] if step.notes else say("a move")
        rest = [
            Posting(seat=seat, amounts=amounts, cause=cause, turn=turn, reward=min(amounts.values()) > 0)
            for seat, amounts in unexplained(step.postings, before, self.status)
        ]
        move = move.replace(
            command=command.model_dump(mode="json"),
            key=command.key,
            parent=self.head.tip,
            postings=(*step.postings, *rest),
        )
        tip = self.next_id
        self.head = self.head.replace(tip=tip) if passed_over else Head(tip=tip, undo=self.last.id)
        self._states[tip] = step.state
        return self._add(actor, turn, step.notes, move=move)

    def _go(self, head: Head) -> None:
        self.head = head
        self.state = self.state_after(head.tip)

    def _add(self, actor: str | Message, turn: int, notes: Sequence[Message], **details: Any) -> Entry:
        entry = Entry(id=self.next_id, actor=actor, turn=turn, notes=tuple(notes), head=self.head, **details)
        self.entries[entry.id] = entry
        return entry
