"""Throws into rolls: share the new dice among the game's requests, and ask where there is doubt."""

from collections import Counter
from collections.abc import Sequence

from companion.games.dice import DiceRequest
from companion.games.messages import RefusalError, say, say_count
from companion.table.commands import AcceptThrow, IdentifyDie, IgnoreThrow
from companion.table.dice.doubts import OF_UNSEEN_DICE, without_idle_doubts
from companion.table.history.pending import (
    PendingRoll,
    SeenDie,
    SeenThrow,
    faces_by_kind,
    possible_hits,
)
from companion.table.history.revisions import withdraw_throw
from companion.table.history.transaction import Transaction
from vision.dice import Doubt

MOST_WAITING = 50
MOST_QUERIES = 10


def receive(transaction: Transaction, sighting: SeenThrow) -> None:
    pending = {die.id for query in transaction.tray.queries for die in query.dice}
    waived = tuple(die for die in transaction.tray.waived if die in pending)
    transaction.tray = transaction.tray.replace(waived=waived)
    sighting = _amend_queries(transaction, sighting)
    if not (sighting.new or sighting.doubts):
        return
    if not transaction.tray.blocked:
        _share_out(transaction, sighting)
    elif len(transaction.tray.waiting) < MOST_WAITING:
        transaction.tray = transaction.tray.replace(waiting=(*transaction.tray.waiting, sighting))
        transaction.remark(say("A throw is waiting until the one before it is settled"))
    else:
        transaction.remark(say("A throw was ignored: too many are waiting"))


def catch_up(transaction: Transaction) -> None:
    """Drop the queries that play has overtaken, then take the throws that waited on them."""
    for query in transaction.tray.queries:
        if _open_request(transaction, query) is None:
            transaction.tray = transaction.tray.without(query)
            if transaction.jumped and query.blocking and transaction.tray.waiting:
                # They followed a roll that the game has now left, and would be taken for another turn's.
                transaction.tray = transaction.tray.replace(waiting=())
                transaction.remark(say("The throws that were waiting no longer apply"))
    while transaction.tray.waiting and not transaction.tray.blocked:
        sighting, *rest = transaction.tray.waiting
        transaction.tray = transaction.tray.replace(waiting=tuple(rest))
        _share_out(transaction, sighting)


def identify(transaction: Transaction, command: IdentifyDie) -> None:
    query = _take_query(transaction, command.query)
    dice = {die.id: die for die in query.dice}
    if shows := command.shows:
        requests = (query.request, *transaction.rules.dice_wanted(transaction.state))
        if not any(shows.face in faces_by_kind(request).get(shows.kind, ()) for request in requests):
            raise RefusalError(say("That face is not part of this roll."))
        zone = dice[command.die].zone if command.die in dice else None
        dice[command.die] = SeenDie(id=command.die, kind=shows.kind, face=shows.face, zone=zone)
    else:
        dice.pop(command.die, None)
    transaction.remark(say("A doubtful die was settled"))
    if shows and shows.kind not in faces_by_kind(query.request):
        # It belongs to another roll, and so may the dice that were thrown with it.
        receive(transaction, SeenThrow(dice=tuple(dice.values()), throw=query.throw))
    elif dice:
        _put(transaction, query.replace(dice=tuple(dice.values()), doubts=(), knocked=False), quietly=True)


def accept(transaction: Transaction, command: AcceptThrow) -> None:
    query = _take_query(transaction, command.query)
    faces = faces_by_kind(query.request)
    if query.surplus or any(die.face not in faces[die.kind] for die in query.dice):
        raise RefusalError(say("Say what each die shows first."))
    if query.dice:
        _roll(transaction, query)
    else:
        transaction.remark(say("No hit was missed"))


def ignore(transaction: Transaction, command: IgnoreThrow) -> None:
    throw = _take_query(transaction, command.query).throw
    transaction.remark(say("A doubtful throw was ignored"))
    withdraw_throw(transaction, throw)


def _amend_queries(transaction: Transaction, sighting: SeenThrow) -> SeenThrow:
    """Mend an open query with a cocked die thrown again, or a missing one added. Returns the rest."""
    for query in transaction.tray.queries:
        fresh = _dice_for(query.request, sighting.new)
        if not fresh or not query.request.counted:
            continue
        lying = {die.id for die in sighting.dice if not die.new}
        kept = [die for die in query.dice if die.id in lying]
        if kept or query.cocked or not query.blocking:
            transaction.tray = transaction.tray.without(query)
            mended = query.replace(dice=(*kept, *fresh), doubts=sighting.doubts, knocked=False)
            _put(transaction, mended)
            sighting = _without(sighting, fresh).replace(throw=query.throw or sighting.throw)
    return sighting


def _share_out(transaction: Transaction, sighting: SeenThrow) -> None:
    while sighting.new or sighting.doubts:
        if transaction.tray.blocked:
            transaction.tray = transaction.tray.replace(waiting=(sighting, *transaction.tray.waiting))
            return
        query = _next_query(transaction, sighting)
        if query is None:
            _pass_over(transaction, len(sighting.new))
            return
        stray = query.sparse and query.surplus
        if stray and _only_knocked(query, sighting):
            transaction.remark(say("Dice were moved; the roll stands"))
        elif stray and (sighting.rolled or all(Doubt.MAYBE_NOT_A_DIE in die.doubts for die in query.dice)):
            _pass_over(transaction, len(query.dice))
        else:
            _put(transaction, query)
            sighting = sighting.replace(rolled=sighting.rolled or bool(query.request.counted))
        sighting = _without(sighting, query.dice)
        if query.surplus or not query.request.counted:
            sighting = sighting.replace(doubts=())


def _pass_over(transaction: Transaction, dice: int) -> None:
    if dice:
        transaction.remark(
            say_count("%(num)s die ignored: not expected now", "%(num)s dice ignored: not expected now", dice)
        )


def _next_query(transaction: Transaction, sighting: SeenThrow) -> PendingRoll | None:
    """Counted requests go first, since such a roll may start the turn that the other dice belong to."""
    requests = sorted(
        transaction.rules.dice_wanted(transaction.state), key=lambda request: not request.counted
    )
    dice = [_as_wanted(die, requests, sighting) for die in sighting.dice]
    for request in requests:
        mine = _dice_for(request, dice)
        if any(die.new for die in mine) or (sighting.doubts and possible_hits(request)):
            return PendingRoll(
                id=f"throw:{transaction.next_id}",
                request=request,
                dice=tuple(die for die in mine if die.new or request.rethrow),
                doubts=sighting.doubts,
                knocked=sighting.knocked and not request.rethrow and not request.awaited,
                throw=sighting.throw,
            )
    return None


def _as_wanted(die: SeenDie, requests: Sequence[DiceRequest], sighting: SeenThrow) -> SeenDie:
    """A die of doubtful kind is taken for one that an awaited or begun roll lacks, or else for any wanted."""
    if Doubt.KIND not in die.doubts:
        return die.replace(runners_up=tuple(face for face in die.runners_up if face.kind == die.kind))
    plain = Counter(other.kind for other in sighting.new if Doubt.KIND not in other.doubts)
    due = [request for request in requests if request.awaited or plain.keys() & faces_by_kind(request)]
    lacking = {need.kind for request in due for need in request.needs if plain[need.kind] < (need.count or 0)}
    wanted = {need.kind for request in requests for need in request.needs}
    best = min(die.readings, key=lambda face: (face.kind not in lacking, face.kind not in wanted))
    others = tuple(face for face in die.readings if face != best and face.kind in wanted)
    return die.replace(kind=best.kind, face=best.face, runners_up=others)


def _dice_for(request: DiceRequest, dice: Sequence[SeenDie]) -> list[SeenDie]:
    faces = faces_by_kind(request)
    return [
        die if die.doubts or die.face in faces[die.kind] else die.replace(doubts=(Doubt.FACE,))
        for die in dice
        if die.kind in faces
    ]


def _only_knocked(query: PendingRoll, sighting: SeenThrow) -> bool:
    rest_still_lie = any(not die.new for die in _dice_for(query.request, sighting.dice))
    return sighting.knocked or (rest_still_lie and not query.request.awaited)


def _without(sighting: SeenThrow, used: Sequence[SeenDie]) -> SeenThrow:
    """The other dice. Of the doubts about the whole picture, only that of a missed die concerns them too."""
    ids = {die.id for die in used}
    return sighting.replace(
        dice=tuple(die for die in sighting.dice if die.id not in ids),
        doubts=tuple(doubt for doubt in sighting.doubts if doubt in OF_UNSEEN_DICE),
    )


def _put(transaction: Transaction, query: PendingRoll, *, quietly: bool = False) -> None:
    query = _waive_idle_doubts(transaction, query)
    if query.sure and not query.dice:
        return
    if query.sure:
        try:
            _roll(transaction, query)
        except RefusalError as refusal:
            transaction.remark(say("A throw was not used: %(why)s", why=refusal.message))
        return
    transaction.tray = transaction.tray.replace(queries=(*transaction.tray.queries, query)[-MOST_QUERIES:])
    if not quietly:
        transaction.remark(say("A throw needs checking"))


def _waive_idle_doubts(transaction: Transaction, query: PendingRoll) -> PendingRoll:
    if query.sure:
        return query
    settled = without_idle_doubts(query, lambda roll: transaction.rules.apply(transaction.state, roll).state)
    _pass_over(transaction, len(query.dice) - len(settled.dice))
    if waived := [die.id for die in settled.dice if die not in query.dice]:
        transaction.tray = transaction.tray.replace(waived=(*transaction.tray.waived, *waived))
    return settled


def _roll(transaction: Transaction, query: PendingRoll) -> None:
    request = _open_request(transaction, query) or query.request
    dice = tuple(die.id for die in query.dice)
    transaction.play(query.replace(request=request).roll(), dice=dice, throw=query.throw)


def _open_request(transaction: Transaction, query: PendingRoll) -> DiceRequest | None:
    """The query's request, or for uncounted dice whichever request has taken its place."""
    requests = transaction.rules.dice_wanted(transaction.state)
    same = [request for request in requests if request.id == query.request.id]
    if not same and not query.request.counted:
        same = [request for request in requests if _kinds(request) == _kinds(query.request)]
    return same[0] if same else None


def _kinds(request: DiceRequest) -> set[tuple[str, int | None]]:
    return {(need.kind, need.count) for need in request.needs}


def _take_query(transaction: Transaction, query_id: str) -> PendingRoll:
    for query in transaction.tray.queries:
        if query.id == query_id:
            transaction.tray = transaction.tray.without(query)
            return query
    raise RefusalError(say("That throw has already been settled."))
