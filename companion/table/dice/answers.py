"""What players say about a throw that the table asked about, or guessed at."""

from companion.games.commands import Command, Role
from companion.games.messages import RefusalError, say
from companion.table.commands import AcceptThrow, Actor, IdentifyDie, IgnoreThrow, InterpretThrow, Retract
from companion.table.dice import unannounced
from companion.table.dice.throws import dice_for, open_requests, play_roll, receive, roll_or_ask, share_out
from companion.table.history.pending import (
    PendingRoll,
    SeenDie,
    SeenThrow,
    faces_by_kind,
)
from companion.table.history.revisions import retract, withdraw_throw
from companion.table.history.transaction import Transaction


def identify(transaction: Transaction, command: IdentifyDie) -> None:
    query = _take_query(transaction, command.query)
    dice = {die.id: die for die in query.dice}
    if shows := command.shows:
        requests = (query.request, *open_requests(transaction))
        if not any(shows.face in faces_by_kind(request).get(shows.kind, ()) for request in requests):
            raise RefusalError(say("That face is not part of this roll."))
        alike = query.showing_the_same(command.die)
        for id_ in (command.die, *alike):
            zone = dice[id_].zone if id_ in dice else None
            dice[id_] = SeenDie(id=id_, kind=shows.kind, face=shows.face, zone=zone)
        transaction.tray = transaction.tray.replace(waived=(*transaction.tray.waived, *alike))
    else:
        dice.pop(command.die, None)
    transaction.remark(say("A doubtful die was settled"))
    if shows and shows.kind not in faces_by_kind(query.request):
        # It belongs to another roll, and so may the dice that were thrown with it.
        receive(transaction, SeenThrow(dice=tuple(dice.values()), throw=query.throw))
    elif dice:
        roll_or_ask(
            transaction, query.replace(dice=tuple(dice.values()), doubts=(), knocked=False), quietly=True
        )


def accept(transaction: Transaction, command: AcceptThrow) -> None:
    query = _take_query(transaction, command.query)
    faces = faces_by_kind(query.request)
    if query.surplus or any(die.face not in faces[die.kind] for die in query.dice):
        raise RefusalError(say("Say what each die shows first."))
    if query.dice:
        play_roll(transaction, query)
    else:
        transaction.remark(say("No hit was missed"))


def ignore(transaction: Transaction, command: IgnoreThrow) -> None:
    throw = _take_query(transaction, command.query).throw
    transaction.remark(say("A doubtful throw was ignored"))
    withdraw_throw(transaction, throw)


def interpret(transaction: Transaction, command: InterpretThrow) -> None:
    if (held := transaction.tray.held) and held.throw == command.throw:
        _settle_held(transaction, held.replace(held=None, knocked=False), command.meaning)
    elif (guess := transaction.tray.guess) and guess.throw == command.throw:
        _take_back_guess(transaction, guess.throw, command.meaning)
    else:
        raise RefusalError(say("That throw has already been settled."))
    # That a roll's choices go with it needs no second tap.
    choices = (entry for entry in transaction.lapsed if transaction.command_of(entry).role is Role.CHOICE)
    transaction.expected |= {entry.origin for entry in choices}


def _settle_held(transaction: Transaction, seen: SeenThrow, meaning: str) -> None:
    answers = {each.id: each for each in unannounced.answers(transaction.rules, transaction.state, seen)}
    transaction.tray = transaction.tray.replace(waiting=transaction.tray.waiting[1:])
    if meaning == unannounced.IDLE:
        transaction.remark(say("A throw was ignored: it was not a roll"))
    elif meaning not in answers:
        raise RefusalError(say("The game has just changed. Look again first."))
    elif meaning == unannounced.AGAIN:
        _in_place_of_last(transaction, seen)
    else:
        if announcement := answers[meaning].announcement:
            _as_the_table(transaction, announcement)
        if any(dice_for(request, seen.new) for request in open_requests(transaction) if request.counted):
            share_out(transaction, seen)


def _take_back_guess(transaction: Transaction, throw: str, meaning: str) -> None:
    latest = unannounced.latest_roll(transaction.line())
    if not (latest and latest.played.throw == throw and meaning in (unannounced.AGAIN, unannounced.IDLE)):
        raise RefusalError(say("The game has just changed. Look again first."))
    doubtful = [die for query in transaction.tray.queries if query.throw == throw for die in query.dice]
    seen = SeenThrow(dice=(*unannounced.dice_of(transaction.line(), throw), *doubtful), throw=throw)
    withdraw_throw(transaction, throw, announce=meaning == unannounced.IDLE)
    transaction.tray = transaction.tray.replace(guess=None)
    if meaning == unannounced.AGAIN:
        _in_place_of_last(transaction, seen)


def _in_place_of_last(transaction: Transaction, seen: SeenThrow) -> None:
    """Of the throw before, the kinds of dice that were not thrown again still count."""
    kinds = frozenset(die.kind for die in seen.new)
    earlier = unannounced.latest_roll(transaction.line(), kinds=kinds)
    if earlier is None:
        raise RefusalError(say("That is no longer part of the game."))
    kept = [
        die for die in unannounced.dice_of(transaction.line(), earlier.played.throw) if die.kind not in kinds
    ]
    retract(transaction, Retract(key=f"entry:{earlier.origin}"))
    transaction.expected.add(earlier.origin)
    if not any(request.id == earlier.played.key for request in open_requests(transaction)):
        raise RefusalError(say("That turn has been played. Correct its dice in the log."))
    title = unannounced.thrown_again(transaction.rules, transaction.status.active or 0).title
    share_out(transaction, seen.replace(dice=(*seen.dice, *kept)))
    transaction.announce(title)


def _as_the_table(transaction: Transaction, command: Command) -> None:
    """Whoever saw the throw may say what it was, though that is a move of the roller's."""
    actor, transaction.actor = transaction.actor, Actor(transaction.actor.name)
    transaction.play(command)
    transaction.actor = actor


def _take_query(transaction: Transaction, query_id: str) -> PendingRoll:
    for query in transaction.tray.queries:
        if query.id == query_id:
            transaction.tray = transaction.tray.without(query)
            return query
    raise RefusalError(say("That throw has already been settled."))
