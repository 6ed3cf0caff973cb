"""Corrections: change, add or take back a move, and replay those that followed."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from companion.games.commands import Role, Roll
from companion.games.messages import RefusalError, say
from companion.table.commands import GoBack, Insert, Replace, Retract, parse_move
from companion.table.history.entries import Entry, Head
from companion.table.history.pending import PendingRoll
from companion.table.history.transaction import Transaction

_LONGEST_THROW = 3
"""Over how many turns the rolls of one throw can be spread, when one of them was asked about."""


def go_back(transaction: Transaction, command: GoBack) -> None:
    entry, present = transaction.log.entry(command.entry), next(transaction.line())
    transaction.jump(Head(tip=entry.head.tip, undo=transaction.last.id))
    transaction.announce(
        say("Back to: %(what)s", what=entry.headline), say("Back to: %(what)s", what=present.headline)
    )


def replace(transaction: Transaction, command: Replace) -> None:
    correction = parse_move(transaction.rules, command.command)
    entry, *later = _rewind(transaction, find_move(transaction.line(), command.key))
    move = entry.played
    transaction.actor.require(move.seat)
    transaction.expected.add(entry.origin)
    rolled = isinstance(correction, Roll) and move.is_roll
    same_dice = isinstance(correction, Roll) and len(correction.dice) == len(move.dice)
    played = transaction.play(
        correction,
        dice=move.dice if same_dice else (),
        throw=move.throw if rolled else None,
        ahead_of=move.ahead_of,
        replaces=entry.origin,
    )
    transaction.replay(later)
    transaction.action = transaction.action.replace(seat=correction.seat)
    transaction.announce(
        say("Corrected: %(what)s", what=played.headline), say("Back to: %(what)s", what=entry.headline)
    )


def retract(transaction: Transaction, command: Retract) -> None:
    entry = find_move(transaction.line(), command.key)
    transaction.actor.require(entry.played.seat)
    if entry.played.throw:
        withdraw_throw(transaction, entry.played.throw)
    else:
        _withdraw(transaction, [entry])
    if is_counted_roll(entry) and entry.turn < transaction.first_status.turn:
        transaction.expected.remove(entry.origin)  # a whole turn was played on it, so show that first


def withdraw_throw(transaction: Transaction, throw: str | None, *, announce: bool = True) -> None:
    """Take back every roll that one throw made, if it made any."""
    rolls: list[Entry] = []
    for entry in transaction.line():
        if rolls and entry.turn < rolls[0].turn - _LONGEST_THROW:
            break
        if throw and entry.played.throw == throw:
            rolls.append(entry)
    transaction.tray = transaction.tray.without_throw(throw)
    if rolls:
        _withdraw(transaction, rolls[::-1], announce=announce)


def insert(transaction: Transaction, command: Insert) -> None:
    rules, forgotten = transaction.rules, parse_move(transaction.rules, command.command)
    following = find_move(transaction.line(), command.before)
    address = rules.address(transaction.state_before(following), forgotten)
    turns = transaction.since(address.turn)
    if rules.opens_turn(forgotten) and any(entry.played.key == forgotten.key for entry in turns):
        # What was done by hand before the turn's first dice comes before the missed ones too.
        rolls = (entry for entry in turns if entry.played.is_roll)
        first = next(entry for entry in rolls if transaction.address_of(entry).turn == address.turn)
        moves = _shifted(transaction, _rewind(transaction, first), address.turn, 1)
        later = [entry for entry in moves if address.precedes(transaction.address_of(entry))]
        transaction.replay([entry for entry in moves if entry not in later])
    else:
        later = [] if forgotten.revisable else _rewind(transaction, following)
    added = transaction.play(forgotten)
    transaction.replay(later)
    transaction.announce(
        say("Added to turn %(turn)s: %(what)s", turn=added.turn, what=added.headline),
        say("Undone: %(what)s", what=added.headline),
    )


def find_move(line: Iterator[Entry], key: str) -> Entry:
    """The latest move with this key. A move also answers to its number, which tells two of one key apart."""
    for entry in line:
        if entry.played.parent and key in (entry.played.key, f"entry:{entry.id}", f"entry:{entry.origin}"):
            return entry
    raise RefusalError(say("That is no longer part of the game."))


def is_counted_roll(entry: Entry) -> bool:
    return entry.move is not None and entry.move.is_roll and not entry.move.incidental


def _rewind(transaction: Transaction, first: Entry) -> list[Entry]:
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


def _withdraw(transaction: Transaction, moves: list[Entry], *, announce: bool = True) -> None:
    origins = {entry.origin for entry in moves}
    transaction.expected |= origins
    main = next(filter(is_counted_roll, moves), moves[0])
    later = [entry for entry in _rewind(transaction, moves[0]) if entry.origin not in origins]
    if transaction.rules.opens_turn(transaction.command_of(main)):
        later = _without_turn(transaction, later, transaction.address_of(main).turn)
    transaction.replay(later)
    transaction.action = transaction.action.replace(seat=main.played.seat)
    if announce:
        transaction.announce(
            say("Taken back: %(what)s", what=main.headline), say("Put back: %(what)s", what=main.headline)
        )


def _without_turn(transaction: Transaction, moves: list[Entry], turn: int) -> list[Entry]:
    """The next throw takes a withdrawn roll's place, unless its player had ended the turn before that."""
    rules, kept, ended = transaction.rules, [], False
    for entry in moves:
        command, own_turn = transaction.command_of(entry), transaction.address_of(entry).turn == turn
        if (
            own_turn
            and command.role is Role.CHOICE
            and rules.shifted(transaction.state_before(entry), command, 0)
        ):
            transaction.lapsed.append(entry)  # or it would be taken for a choice of the next roll
            continue
        kept.append(entry)
        if own_turn and rules.status(transaction.state_after(entry.id)).turn > turn:
            following = (each.origin for each in moves if rules.opens_turn(transaction.command_of(each)))
            ended = entry.origin < next(following, 0)
    return kept if ended else _shifted(transaction, kept, turn + 1, -1)


def _shifted(transaction: Transaction, moves: Sequence[Entry], first: int, by: int) -> list[Entry]:
    """From a turn on, throws and their answers move to other turns. What a player did in theirs stays."""
    rules, placed, following = transaction.rules, [], {entry.id for entry in moves}
    if ahead := [entry for entry in transaction.since(first - 1) if (entry.played.ahead_of or 0) >= first]:
        moves = [*_rewind(transaction, ahead[0]), *moves]
    guesses = _open_guesses(transaction, moves, first)
    reached = accumulate(map(transaction.address_of, moves), max)  # an answer may follow what led to it
    for entry, place in zip(moves, reached, strict=True):
        address, guessed = transaction.address_of(entry), entry.id in guesses
        turns, ahead_of = by + guessed, entry.played.ahead_of
        command = rules.shifted(transaction.state_before(entry), transaction.command_of(entry), turns)
        if command and (guessed or (address.turn >= first and entry.id in following)):
            address, place = (each._replace(turn=each.turn + turns) for each in (address, place))
            entry = entry.reworded(command, address, ahead_of=ahead_of and ahead_of + by)
        placed.append((place, entry))
    queries = (
        _moved(transaction, query, by) if query.turn >= first and not query.request.counted else query
        for query in transaction.tray.queries
    )
    transaction.tray = transaction.tray.replace(queries=tuple(queries))
    return [entry for _, entry in sorted(placed, key=lambda pair: pair[0])]


def _open_guesses(transaction: Transaction, moves: Sequence[Entry], first: int) -> set[int]:
    """Dice that came ahead of a turn and were taken for the last one's, unless somebody has acted on that."""
    by_turn: dict[int, set[int]] = {}
    for entry in sorted(moves, key=lambda entry: entry.origin):
        turn = transaction.address_of(entry).turn
        guessed = (entry.played.ahead_of or 0) > max(turn, first - 1)
        by_turn[turn] = {*by_turn.get(turn, ()), entry.id} if guessed else set()
    return set().union(*by_turn.values())


def _moved(transaction: Transaction, query: PendingRoll, by: int) -> PendingRoll:
    roll = transaction.rules.shifted(
        transaction.state, Roll.model_construct(request=query.request.id, dice=()), by
    )
    return query.replace(turn=query.turn + by, request=query.request.replace(id=roll.key)) if roll else query
