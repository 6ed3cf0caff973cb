"""Undo takes back the last thing that happened, whole: its moves, and what it did to the tray."""

from companion.games.messages import Message, RefusalError, say
from companion.table.commands import Redo, Undo
from companion.table.history.entries import Entry
from companion.table.history.revisions import is_counted_roll
from companion.table.history.transaction import Transaction


def undo(transaction: Transaction, command: Undo) -> None:
    log, head, actor = transaction.log, transaction.head, transaction.actor
    _require_unchanged(transaction, command.tip)
    if head.undo is None:
        raise RefusalError(say("There is nothing to undo."))
    before, first = log.entry(head.undo), log.entry(head.undo + 1)
    transaction.jump(before.head.replace(redo=transaction.last.id))
    transaction.tray = before.tray
    moves = transaction.divergence()
    # A throw is its thrower's. An answer may also have let other throws through, which nobody expects to go.
    own = actor.seats is None or first.actor == actor.name or first.action.seat in actor.seats
    throw = next((entry.played.throw for entry in moves.left if entry.actor == first.actor), None)
    transaction.expected |= {
        entry.origin
        for entry in moves.old
        if entry.replayed or entry.actor == first.actor or entry.played.throw == throw
    }
    what = first.action.summary or _headline(first, moves.left)
    if not own:
        transaction.overrules = say("%(name)s: %(what)s", name=first.actor, what=what)
    transaction.announce(first.action.reversal or say("Undone: %(what)s", what=what))


def redo(transaction: Transaction, command: Redo) -> None:
    log, head = transaction.log, transaction.head
    _require_unchanged(transaction, command.tip)
    if head.redo is None:
        raise RefusalError(say("There is nothing to redo."))
    target = log.entry(head.redo)
    first = log.entry((target.head.undo or 0) + 1)
    transaction.jump(target.head)
    transaction.tray = target.tray
    moves = transaction.divergence()
    transaction.expected |= {entry.origin for entry in moves.old}
    transaction.announce(
        first.action.summary or say("Redone: %(what)s", what=_headline(first, moves.entered))
    )


def _headline(first: Entry, moves: list[Entry]) -> Message:
    """A throw is known by its counted roll, whatever other dice came before that."""
    thrown = (entry for entry in moves if first.move and entry.played.throw and is_counted_roll(entry))
    return next(thrown, first).headline


def _require_unchanged(transaction: Transaction, tip: int | None) -> None:
    if tip not in (None, transaction.head.tip):
        raise RefusalError(say("The game has just changed. Look again first."))
