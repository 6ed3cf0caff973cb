"""Changing the past: undo and redo move the head, and corrections refold the moves that followed."""

from collections.abc import Callable, Sequence

from pydantic import ValidationError

from companion.games.commands import Command, Roll
from companion.games.messages import Message, RefusalError, say
from companion.table.commands import Backdate, GoBack, Redo, Replace, Retract, Undo, parse_move
from companion.table.history.entries import Entry, Move
from companion.table.history.transaction import Transaction

Moves = Sequence[tuple[Entry, Move]]


def undo(transaction: Transaction, command: Undo) -> None:
    _require_unchanged(transaction, command.tip)
    if transaction.head.undo is None:
        raise RefusalError(say("There is nothing to undo."))
    undone = transaction.log.entry(transaction.head.tip)
    earlier = transaction.log.entry(transaction.head.undo).head
    transaction.jump(earlier.replace(redo=transaction.last.id))
    if undone.move and undone.move.supersedes is None and undone.id > earlier.tip:
        transaction.announce(say("Undone: %(what)s", what=_headline(undone)))
    else:
        transaction.announce(say("The last correction was undone"))


def redo(transaction: Transaction, command: Redo) -> None:
    _require_unchanged(transaction, command.tip)
    if transaction.head.redo is None:
        raise RefusalError(say("There is nothing to redo."))
    transaction.jump(transaction.log.entry(transaction.head.redo).head)
    transaction.announce(say("Redone: %(what)s", what=_headline(transaction.log.entry(transaction.head.tip))))


def go_back(transaction: Transaction, command: GoBack) -> None:
    entry = transaction.log.entry(command.entry)
    transaction.rewind(entry.head.tip)
    transaction.announce(say("Back to: %(what)s", what=_headline(entry)))


def replace(transaction: Transaction, command: Replace) -> None:
    correction = parse_move(transaction.rules, command.command)
    transaction.actor.require(correction.seat)
    (entry, move), *later = _rewind_before(transaction, lambda entry, _: _is_named(entry, command.key))
    transaction.actor.require(move.command.get("seat"))
    same_dice = isinstance(correction, Roll) and len(correction.dice) == len(move.dice)
    transaction.play(correction, dice=move.dice if same_dice else (), supersedes=entry.id)
    corrected = _headline(transaction.entries[-1][0])
    _note_lessons(transaction, move, correction)
    transaction.announce(say("Corrected: %(what)s", what=corrected), *_refold(transaction, later))


def retract(transaction: Transaction, command: Retract) -> None:
    (entry, move), *later = _rewind_before(transaction, lambda entry, _: _is_named(entry, command.key))
    transaction.actor.require(move.command.get("seat"))
    transaction.announce(say("Taken back: %(what)s", what=_headline(entry)), *_refold(transaction, later))


def backdate(transaction: Transaction, command: Backdate) -> None:
    forgotten = parse_move(transaction.rules, command.command)
    transaction.actor.require(forgotten.seat)
    if transaction.rules.status(transaction.state).turn <= command.turn:
        raise RefusalError(say("That turn has not ended."))
    later = _rewind_before(transaction, lambda _, parent: parent.turn <= command.turn)
    transaction.play(forgotten)
    added = _headline(transaction.entries[-1][0])
    transaction.announce(
        say("Added to turn %(turn)s: %(what)s", turn=command.turn, what=added), *_refold(transaction, later)
    )


def _rewind_before(transaction: Transaction, is_first: Callable[[Entry, Entry], bool]) -> Moves:
    """Go back past the latest move that `is_first` accepts with its parent. Returns it and all since."""
    line = transaction.log.line(transaction.head.tip)
    passed = []
    entry = next(line)
    for parent in line:
        assert entry.move
        if entry.move.rules_version != transaction.rules.version:
            raise RefusalError(say("That was played under older rules. Go back to it, or adjust by hand."))
        passed.append((entry, entry.move))
        if is_first(entry, parent):
            transaction.rewind(parent.id)
            return passed[::-1]
        entry = parent
    raise RefusalError(say("That is no longer part of the game."))


def _is_named(entry: Entry, key: str) -> bool:
    """Besides its command's key, a move answers to its number, which tells two of one key apart."""
    return entry.move is not None and key in (entry.move.key, f"entry:{entry.id}")


def _refold(transaction: Transaction, moves: Moves) -> list[Message]:
    """Replay each move that is still valid, and say which were not."""
    dropped = []
    for entry, move in moves:
        try:
            transaction.replay(entry, move)
        except (RefusalError, ValidationError):
            dropped.append(say("No longer applies: %(what)s", what=_headline(entry)))
    return dropped


def _note_lessons(transaction: Transaction, move: Move, correction: Command) -> None:
    if isinstance(correction, Roll) and len(correction.dice) == len(move.dice):
        for die, before, after in zip(move.dice, move.command["dice"], correction.dice, strict=True):
            if (before["kind"], before["face"]) != (after.kind, after.face):
                transaction.lessons.append((die, after.kind, after.face))


def _require_unchanged(transaction: Transaction, tip: int | None) -> None:
    if tip not in (None, transaction.head.tip):
        raise RefusalError(say("The game has just changed. Look again first."))


def _headline(entry: Entry) -> Message:
    return entry.notes[0] if entry.notes else say("a move")
