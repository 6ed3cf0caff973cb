"""Undo and redo. Undo takes back the actor's own last action, and keeps what others have done since."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from companion.games.messages import Message, RefusalError, say
from companion.table.commands import Actor, Redo, Undo
from companion.table.history.entries import Entry, Head
from companion.table.history.lines import Divergence
from companion.table.history.log import Log
from companion.table.history.pending import PendingThrows
from companion.table.history.revisions import is_counted_roll, rewind
from companion.table.history.transaction import Transaction

T = TypeVar("T")


@dataclass(frozen=True)
class PastAction:
    before: Entry
    """The last entry before it."""
    first: Entry
    head: Head
    """As it left the game."""

    @property
    def summary(self) -> Message:
        return self.first.action.summary or self.first.headline

    def is_by(self, actor: Actor) -> bool:
        """A throw is its thrower's, as well as the camera's."""
        return actor.seats is None or self.first.actor == actor.name or self.first.action.seat in actor.seats


def next_to_undo(log: Log, head: Head, turn: int, actor: Actor) -> PastAction | None:
    """The actor's own last action of this turn or the one before, or else the table's."""
    undone: set[int | None] = set()
    for action in _actions(log, head):
        if action.first.action.turn < turn - 1:
            break
        if action.first.id in undone:
            continue
        if undoes := action.first.action.undoes:
            undone.add(undoes)
        elif action.is_by(actor):
            return action
    return next(_actions(log, head), None)


def undo(transaction: Transaction, command: Undo) -> None:
    log, head, actor = transaction.log, transaction.head, transaction.actor
    action = next_to_undo(log, head, transaction.status.turn, actor)
    if action is None:
        raise RefusalError(say("There is nothing to undo."))
    if command.tip is not None and command.tip != head.tip:
        seen = next_to_undo(log, log.entry(command.tip).head, transaction.status.turn, actor)
        if seen is None or seen.first.id != action.first.id:
            raise RefusalError(say("The game has just changed. Look again first."))
    done = Divergence.of(log.line(action.before.head.tip), log.line(action.head.tip))
    if action.is_by(actor):
        transaction.expected |= {entry.origin for entry in (*done.old, *done.new)}
    else:
        transaction.overrules = say("%(name)s: %(what)s", name=action.first.actor, what=action.summary)
    if action.head == head:
        transaction.jump(action.before.head.replace(redo=transaction.last.id))
    else:
        _take_out(transaction, done)
        transaction.head = transaction.head.replace(undo=transaction.last.id, redo=transaction.last.id)
        transaction.action = transaction.action.replace(undoes=action.first.id)
    end = log.entry(action.before.id + action.first.action.size)
    transaction.tray = _reverted(transaction.tray, end.tray, action.before.tray)
    transaction.announce(say("Undone: %(what)s", what=action.summary))


def redo(transaction: Transaction, command: Redo) -> None:
    log, head = transaction.log, transaction.head
    if command.tip not in (None, head.tip):
        raise RefusalError(say("The game has just changed. Look again first."))
    if head.redo is None:
        raise RefusalError(say("There is nothing to redo."))
    target, undoing = log.entry(head.redo), log.entry(head.redo + 1)
    transaction.jump(target.head)
    transaction.expected |= {entry.origin for entry in transaction.divergence().old}
    end = log.entry(target.id + undoing.action.size)
    transaction.tray = _reverted(transaction.tray, end.tray, target.tray)
    what = (undoing.action.summary or undoing.headline).values.get("what")
    transaction.announce(say("Redone: %(what)s", what=what or log.entry(target.head.tip).headline))


def _actions(log: Log, head: Head) -> Iterator[PastAction]:
    """The actions that stand, newest first."""
    while head.undo is not None:
        before = log.entry(head.undo)
        yield PastAction(before, log.entry(head.undo + 1), head)
        head = before.head


def _take_out(transaction: Transaction, done: Divergence) -> None:
    """Withdraw the moves that an action added, and put back those that it withdrew."""
    since = Divergence.of(transaction.line(done.shared.id), transaction.line())
    added, restored = {entry.origin for entry in done.entered}, {entry.origin for entry in done.left}
    wanted = [entry for entry in since.new if entry.origin not in added]
    anchor = done.shared.origin
    for entry in done.old:
        origins = [each.origin for each in wanted]
        if entry.origin in origins:
            anchor = entry.origin
        elif entry.origin in restored:
            wanted.insert(origins.index(anchor) + 1 if anchor in origins else 0, entry)
            anchor = entry.origin
    if since.new:
        rewind(transaction, since.new[0])
    rolls = (sum(map(is_counted_roll, moves)) for moves in (wanted, since.new))
    transaction.replay(wanted, shifted=len(set(rolls)) > 1)


def _reverted(tray: PendingThrows, after: PendingThrows, before: PendingThrows) -> PendingThrows:
    """The tray without what one action put in it, and with what that action settled."""
    return tray.replace(
        queries=_merged(tray.queries, after.queries, before.queries),
        waiting=_merged(tray.waiting, after.waiting, before.waiting),
    )


def _merged(now: Sequence[T], after: Sequence[T], before: Sequence[T]) -> tuple[T, ...]:
    settled = [item for item in before if item not in after and item not in now]
    return *settled, *(item for item in now if item in before or item not in after)
