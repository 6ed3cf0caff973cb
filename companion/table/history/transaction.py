"""The entries that one action adds to the log: each new move at its address, and what follows, replayed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from itertools import pairwise, takewhile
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
_COMPARED_AFTER = frozenset({*range(8), *(2**power for power in range(3, 12))})
"""Turns into a replay. A difference that outlasts a round seldom goes, and loading a state takes time."""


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
        """By move: its state, or the number of a stored move that has the same."""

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
        if isinstance(state := self._states.get(move, move), int):
            state = self._states[move] = self.log.state(state)
        return state

    def state_before(self, entry: Entry) -> Any:
        return self.state_after(entry.played.parent or entry.id)

    def command_of(self, entry: Entry) -> Command:
        return self.log.command(entry.played)

    def address_of(self, entry: Entry) -> Address:
        return entry.played.address or self.rules.address(self.state_before(entry), self.command_of(entry))

    def is_replayable(self, entry: Entry) -> bool:
        return entry.played.parent is not None and entry.played.rules_version == self.rules.version

    def play(self, command: Command, **details: Any) -> Entry:
        """Log the moves that a new command amounts to. `details` are fields of the first one's `Move`."""
        self.actor.authorise(command)
        if isinstance(command, Roll) and not self.rules.opens_turn(command):
            turn = self.rules.address(self.state, command).turn
            rolls = (self.command_of(entry) for entry in self.since(turn) if entry.played.is_roll)
            details.setdefault("ahead_of", None if any(map(self.rules.opens_turn, rolls)) else turn)
        first, *formalities = self.rules.moves(self.state, command)
        entry = self.place(first, **details)
        for formality in formalities:
            with suppress(RefusalError):
                self.place(formality)
        return entry

    def place(self, command: Command, **details: Any) -> Entry:
        """Put a move at the first point from its address on that the rules allow, and replay what follows."""
        places, outdated = self._places(command)
        if outdated:
            details = {"replaces": outdated.origin, **details}
            self.expected.add(outdated.origin)
        refusals = []
        for later in places:
            before = self.state_before(later[0]) if later else self.state
            try:
                step = self.rules.apply(before, command)
            except RefusalError as refusal:
                refusals.append(refusal)
                continue
            as_it_was = self.state_after(outdated.id) if outdated else before
            if step.state == as_it_was and not (isinstance(command, Roll) or self.jumped):
                return self._add(self.actor.name, self.status.turn, step.notes)
            self._rewind_past(later)
            return self._enter(command, step, details, later[bool(outdated) :])
        if entry := self._insist(command, details, places[0], places[0][bool(outdated) :]):
            return entry
        raise refusals[0]

    def outcome(self, command: Command) -> Any:
        """The state that a command would lead to. Nothing is kept."""
        trial = self._fork()
        trial.play(command)
        return trial.state

    def replay(self, moves: Sequence[Entry]) -> None:
        """Play logged moves again. Once a turn ends as it did before, the rest need not be worked out."""
        moves = [*self._reconsidered(moves), *moves]
        links = enumerate(pairwise(moves), 1)
        unbroken = max(
            (place for place, (entry, after) in links if after.played.parent != entry.id), default=0
        )
        for place, entry in enumerate(moves):
            due = entry.turn > moves[place - 1].turn and entry.turn - moves[0].turn in _COMPARED_AFTER
            if place > unbroken and due and self._is_as_before(entry):
                self._repeat(moves[place:])
                return
            move, command = entry.played, self.command_of(entry)
            if move.assumed and not self._assuming:
                continue  # it is made again if its purchase still needs it
            if move.parent is None and move.ahead_of and self._guess_again(entry):
                continue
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

    def remark(self, *notes: Message) -> None:
        self._add(self.actor.name, self.status.turn, notes)

    def announce(self, summary: Message, reversal: Message | None = None) -> None:
        """Close an undo or a correction with a line that says what it did, and keep one for undoing it."""
        self.announcement = summary
        self.action = self.action.replace(summary=summary, reversal=reversal)
        self._add(self.actor.name, self.status.turn, (summary, *map(lapse, self.lapsed)))

    def finish(self) -> list[tuple[Entry, Model | int | None]]:
        """The entries to store. The first describes the action, and the last holds the tray as it is left."""
        if self.head == self.last.head and self.tray != self.last.tray:
            self.head = Head(tip=self.head.tip, undo=self.last.id)
        first, last = self.last.id + 1, self.next_id - 1
        self.entries[first] = self.entries[first].replace(action=self.action)
        self.entries[last] = self.entries[last].replace(tray=self.tray, head=self.head)
        return [(entry, self._states.get(number)) for number, entry in self.entries.items()]

    def _places(self, command: Command) -> tuple[list[list[Entry]], Entry | None]:
        """Where a move may go, each as the moves that would follow it, and any move that it replaces."""
        address = self.rules.address(self.state, command)
        moves = self.since(address.turn)
        alike = [at for at, entry in enumerate(moves) if command.key and entry.played.key == command.key]
        if alike and command.revisable:
            return [moves[alike[-1] :]], moves[alike[-1]]
        first, *others = (
            at
            for at in range(alike[-1] + 1 if alike else 0, len(moves) + 1)
            if at == len(moves) or address.precedes(self.address_of(moves[at]))
        )
        near = (at for at in others if at == len(moves) or moves[at - 1].turn <= address.turn + 1)
        return [moves[at:] for at in (first, *near)], None

    def _insist(
        self, command: Command, details: Mapping[str, Any], passed: list[Entry], later: list[Entry]
    ) -> Entry | None:
        """A move may need a card that was entered after it. Dice that were seen or corrected are forced."""
        informing = [entry for entry in later if self.command_of(entry).timeless]
        witnessed = isinstance(command, Roll) and (details.get("throw") or details.get("replaces"))
        if not (informing or witnessed):
            return None
        trial = self._fork()
        trial._rewind_past(passed)
        trial.replay(informing)
        step = (self.rules.reapply if witnessed else self.rules.apply)(trial.state, command)
        vars(self).update(vars(trial))
        return self._enter(command, step, details, [entry for entry in later if entry not in informing])

    def _enter(
        self, command: Command, step: Step[Any], details: Mapping[str, Any], later: Sequence[Entry]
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
            if self.action.seat is None and self.actor.name == next(iter(self.entries.values())).actor:
                self.action = self.action.replace(seat=seat)
            self.played.append((entry, command))
        self.replay(later)
        return entry

    def _paid_for(self, command: Command, step: Step[Any]) -> Step[Any]:
        """A default is not a fact: where another choice would have paid for a purchase, that was the one."""
        if not step.lacking or command.seat is None or self._assuming:
            return step
        chosen = set()
        for entry in reversed(self._last_round()):
            chosen.add(entry.played.key)
            if not entry.played.is_roll:
                continue
            for choice in self.rules.alternatives(self.state_after(entry.id), command.seat, step.lacking):
                trial = self._fork()
                trial._assuming = True
                with suppress(RefusalError):
                    if choice.key not in chosen and trial.place(choice, assumed=True).move:
                        paid = self.rules.apply(trial.state, command)
                        if not paid.lacking and trial.lapsed == self.lapsed:
                            vars(self).update(vars(trial), _assuming=False)
                            return paid
        return step

    def _move(self, command: Command, step: Step[Any], actor: str | Message, move: Move) -> Entry:
        address, was = self.rules.address(self.state, command), move.address
        if was and was.latest and (was.turn, was.latest) == (address.turn, address.latest):
            address = address._replace(step=max(address.step, was.step))  # it still follows a withdrawn roll
        before, self.state, self.status = self.status, step.state, self.rules.status(step.state)
        turn = max(before.turn, min(address.turn, self.status.turn)) if step.turn is None else step.turn
        postings = (*step.postings, *self.status.postings_since(before, UNEXPLAINED, turn, step.postings))
        move = move.replace(address=address, parent=self.head.tip, postings=postings)
        if step.command:
            move = move.replace(command=step.command.model_dump(mode="json"), key=step.command.key)
        self.head = Head(tip=self.next_id, undo=self.last.id)
        self._states[self.head.tip] = step.state
        return self._add(actor, turn, step.notes, move=move)

    def _guess_again(self, entry: Entry) -> bool:
        """Dice that have moved along with their turn's roll may now fit only the turn before."""
        command = self.command_of(entry)
        guess, *_ = self.rules.moves(self.state, command)
        if guess == command or self.address_of(entry).turn != entry.played.ahead_of:
            return False
        (later, *_), _ = self._places(guess)
        self._rewind_past(later)
        self.replay([entry.reworded(guess, self.rules.address(self.state, guess)), *later])
        return True

    def _reconsidered(self, moves: Sequence[Entry]) -> list[Entry]:
        """Go back to any choice that was assumed for these moves' sake. Returns the moves from there on."""
        seats = set() if self._assuming else {entry.played.seat for entry in moves} - {None}
        passed = self._last_round() if seats else []
        for place, entry in enumerate(passed):
            if entry.played.assumed and entry.played.seat in seats:
                self._rewind_past([entry])
                return passed[place:]
        return []

    def _last_round(self) -> list[Entry]:
        return self.since(self.status.turn - len(self.rules.names) + 1)

    def _is_as_before(self, entry: Entry) -> bool:
        return bool(self.state == self.state_before(entry))

    def _repeat(self, moves: Sequence[Entry]) -> None:
        """Put moves on the line as they are, each with its stored state."""
        for entry in moves:
            move = entry.played.replace(parent=self.head.tip, replayed=True, origin=entry.origin)
            self.head = Head(tip=self.next_id, undo=self.last.id)
            self._states[self.head.tip] = self._states.get(entry.id, entry.id)
            self._add(entry.actor, entry.turn, entry.notes, move=move)
        self._go(self.head)

    def _fork(self) -> Self:
        """A copy on which to try something out."""
        trial = copy(self)
        vars(trial).update(
            (name, copy(part)) for name, part in vars(self).items() if type(part) in (dict, list, set)
        )
        return trial

    def _rewind_past(self, moves: Sequence[Entry]) -> None:
        if moves:
            self._go(Head(tip=moves[0].played.parent or moves[0].id, undo=self.last.id))

    def _go(self, head: Head) -> None:
        self.head, self.state = head, self.state_after(head.tip)
        self.status = self.rules.status(self.state)

    def _add(self, actor: str | Message, turn: int, notes: Sequence[Message], **details: Any) -> Entry:
        entry = Entry(id=self.next_id, actor=actor, turn=turn, notes=tuple(notes), head=self.head, **details)
        self.entries[entry.id] = entry
        return entry
