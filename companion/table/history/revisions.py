"""Corrections: change, add or take back a move, and replay those that followed."""

from collections.abc import Iterator

from companion.games.commands import Roll
from companion.games.messages import RefusalError, say
from companion.table.commands import GoBack, Insert, Replace, Retract, parse_move
from companion.table.history.entries import Entry, Head
from companion.table.history.transaction import Transaction

_LONGEST_THROW = 3
"""Over how many turns the rolls of one throw can be spread, when one of them was asked about."""


def go_back(transaction: Transaction, command: GoBack) -> None:
    entry = transaction.log.entry(command.entry)
    transaction.jump(Head(tip=entry.head.tip, undo=transaction.last.id))
    transaction.announce(say("Back to: %(what)s", what=entry.headline))


def replace(transaction: Transaction, command: Replace) -> None:
    correction = parse_move(transaction.rules, command.command)
    entry, *later = rewind(transaction, find_move(transaction.line(), command.key))
    move = entry.played
    transaction.actor.require(move.seat)
    transaction.expected.add(entry.origin)
    rolled = isinstance(correction, Roll) and move.is_roll
    same_dice = isinstance(correction, Roll) and len(correction.dice) == len(move.dice)
    played = transaction.play(
        correction.in_place_of(transaction.command_of(entry)),
        dice=move.dice if same_dice else (),
        throw=move.throw if rolled else None,
        replaces=entry.origin,
    )
    transaction.replay(later)
    transaction.action = transaction.action.replace(seat=correction.seat)
    transaction.announce(say("Corrected: %(what)s", what=played.headline))


def retract(transaction: Transaction, command: Retract) -> None:
    entry = find_move(transaction.line(), command.key)
    transaction.actor.require(entry.played.seat)
    if entry.played.throw:
        withdraw_throw(transaction, entry.played.throw)
    else:
        _withdraw(transaction, [entry])
    if is_counted_roll(entry) and entry.turn < transaction.first_status.turn:
        transaction.expected.remove(entry.origin)  # a whole turn was played on it, so show that first


def withdraw_throw(transaction: Transaction, throw: str | None) -> None:
    """Take back every roll that one throw made, if it made any."""
    rolls: list[Entry] = []
    for entry in transaction.line():
        if rolls and entry.turn < rolls[0].turn - _LONGEST_THROW:
            break
        if throw and entry.played.throw == throw:
            rolls.append(entry)
    transaction.tray = transaction.tray.without_throw(throw)
    if rolls:
        _withdraw(transaction, rolls[::-1])


def insert(transaction: Transaction, command: Insert) -> None:
    forgotten = parse_move(transaction.rules, command.command)
    later = rewind(transaction, find_move(transaction.line(), command.before))
    outdated = [entry for entry in later if forgotten.revisable and entry.played.key == forgotten.key]
    transaction.expected |= {entry.origin for entry in outdated}
    later = [entry for entry in later if entry not in outdated]
    added = transaction.play(forgotten)
    transaction.replay(later, shifted=is_counted_roll(added))
    transaction.announce(say("Added to turn %(turn)s: %(what)s", turn=added.turn, what=added.headline))


def find_move(line: Iterator[Entry], key: str) -> Entry:
    """The latest move with this key. A move also answers to its number, which tells two of one key apart."""
    for entry in line:
        if entry.played.parent and key in (entry.played.key, f"entry:{entry.id}", f"entry:{entry.origin}"):
            return entry
    raise RefusalError(say("That is no longer part of the game."))


def rewind(transaction: Transaction, first: Entry) -> list[Entry]:
    """Go back to just before a move. Returns it and all since, oldest first."""
    passed = []
    for entry in transaction.line():
        if not transaction.is_replayable(entry):
            raise RefusalError(say("That was played under older rules. Go back to it, or adjust by hand."))
        passed.append(entry)
        if entry.id == first.id:
            break
    transaction.jump(Head(tip=first.played.parent or first.id, undo=transaction.last.id))
    return passed[::-1]


def is_counted_roll(entry: Entry) -> bool:
    return entry.move is not None and entry.move.is_roll and not entry.move.incidental


def _withdraw(transaction: Transaction, moves: list[Entry]) -> None:
    origins = {entry.origin for entry in moves}
    transaction.expected |= origins
    later = [entry for entry in rewind(transaction, moves[0]) if entry.origin not in origins]
    transaction.replay(later, shifted=any(map(is_counted_roll, moves)))
    transaction.action = transaction.action.replace(seat=moves[0].played.seat)
    transaction.announce(say("Taken back: %(what)s", what=moves[0].headline))
