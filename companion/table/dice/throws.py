"""Throws into rolls: share the new dice among the game's requests, and ask where there is doubt."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from companion.games.commands import Roll
from companion.games.dice import DiceRequest
from companion.games.messages import Message, RefusalError, say, say_count
from companion.table.dice import unannounced
from companion.table.dice.doubts import OF_UNSEEN_DICE, without_idle_doubts
from companion.table.history.pending import (
    Guess,
    PendingRoll,
    SeenDie,
    SeenThrow,
    faces_by_kind,
    possible_hits,
)
from companion.table.history.revisions import is_counted_roll
from companion.table.history.transaction import Transaction
from vision.dice import Doubt

MOST_WAITING = 50
MOST_QUERIES = 10


def receive(transaction: Transaction, seen: SeenThrow) -> None:
    pending = {die.id for query in transaction.tray.queries for die in query.dice}
    waived = tuple(die for die in transaction.tray.waived if die in pending)
    transaction.tray = transaction.tray.replace(waived=waived, unused=None)
    seen = _amend_queries(transaction, seen)
    if seen.new or seen.doubts:
        _take_or_queue(transaction, seen)
    _release(transaction)


def catch_up(transaction: Transaction) -> None:
    """After a command: drop what it has overtaken, then take the throws that waited on that."""
    rolls = (command for entry, command in transaction.played if is_counted_roll(entry))
    rolled = {die.kind for roll in rolls if isinstance(roll, Roll) for die in roll.dice}
    if transaction.tray.unused and (rolled or transaction.status.turn != transaction.first_status.turn):
        transaction.tray = transaction.tray.replace(unused=None)
    if (held := transaction.tray.held) and held == transaction.last.tray.held:
        answers = unannounced.answers(transaction.rules, transaction.state, held)
        declared = answers and answers[0].rethrow and not answers[0].announcement
        by_hand = not transaction.jumped and any(die.kind in rolled for die in held.new)
        if by_hand or declared or not answers:
            transaction.tray = transaction.tray.replace(waiting=transaction.tray.waiting[1:])
        if declared:
            share_out(transaction, held.replace(held=None))
    _release(transaction)


def share_out(transaction: Transaction, seen: SeenThrow) -> None:
    while seen.new or seen.doubts:
        if transaction.tray.blocked:
            transaction.tray = transaction.tray.replace(waiting=(seen, *transaction.tray.waiting))
            return
        query = _next_query(transaction, seen)
        if query is None:
            _pass_over(transaction, len(seen.new))
            if not seen.rolled and any(Doubt.MAYBE_NOT_A_DIE not in die.doubts for die in seen.new):
                transaction.tray = transaction.tray.replace(unused=_wrong_dice(transaction))
            return
        too_few = query.sparse and query.surplus
        if too_few and _only_knocked(query, seen):
            _leave_unused(transaction, say("Dice were moved; the roll stands"))
        elif too_few and (seen.rolled or all(Doubt.MAYBE_NOT_A_DIE in die.doubts for die in query.dice)):
            _pass_over(transaction, len(query.dice))
        else:
            seen = _uncounted_first(transaction, query, seen)
            roll_or_ask(transaction, query)
            seen = seen.replace(rolled=seen.rolled or bool(query.request.counted))
        seen = _without(seen, query.dice)
        if query.surplus or not query.request.counted:
            seen = seen.replace(doubts=())


def roll_or_ask(transaction: Transaction, query: PendingRoll, *, quietly: bool = False) -> None:
    query = _waive_idle_doubts(transaction, query)
    if query.sure and not query.dice:
        return
    if query.sure:
        try:
            play_roll(transaction, query)
        except RefusalError as refusal:
            _leave_unused(transaction, say("A throw was not used: %(why)s", why=refusal.message))
        return
    transaction.tray = transaction.tray.replace(queries=(*transaction.tray.queries, query)[-MOST_QUERIES:])
    if not quietly:
        transaction.remark(say("A throw needs checking"))


def play_roll(transaction: Transaction, query: PendingRoll) -> None:
    dice = tuple(die.id for die in query.dice)
    transaction.play(query.roll(), dice=dice, throw=query.throw)


def dice_for(request: DiceRequest, dice: Sequence[SeenDie]) -> list[SeenDie]:
    faces = faces_by_kind(request)
    return [
        die if die.doubts or die.face in faces[die.kind] else die.replace(doubts=(Doubt.FACE,))
        for die in dice
        if die.kind in faces
    ]


def open_requests(transaction: Transaction) -> Sequence[DiceRequest]:
    return transaction.rules.dice_wanted(transaction.state)


def _take_or_queue(transaction: Transaction, seen: SeenThrow) -> None:
    if not transaction.tray.blocked:
        _take(transaction, seen)
    elif len(transaction.tray.waiting) < MOST_WAITING:
        transaction.tray = transaction.tray.replace(waiting=(*transaction.tray.waiting, seen))
        transaction.remark(say("A throw is waiting until the one before it is settled"))
    else:
        transaction.remark(say("A throw was ignored: too many are waiting"))


def _release(transaction: Transaction) -> None:
    for query in transaction.tray.queries:
        if not _is_open(transaction, query):
            transaction.tray = transaction.tray.without(query)
            if transaction.jumped and query.blocking and transaction.tray.waiting:
                # They followed a roll that the game has now left, and would be taken for another turn's.
                transaction.tray = transaction.tray.replace(waiting=())
                transaction.remark(say("The throws that were waiting no longer apply"))
    while transaction.tray.waiting and not transaction.tray.blocked:
        seen, *rest = transaction.tray.waiting
        transaction.tray = transaction.tray.replace(waiting=tuple(rest))
        _take(transaction, seen)


def _amend_queries(transaction: Transaction, seen: SeenThrow) -> SeenThrow:
    """Mend an open query with a cocked die thrown again, or a missing one added. Returns the rest."""
    for query in transaction.tray.queries:
        fresh = dice_for(query.request, seen.new)
        if not fresh or not query.request.counted:
            continue
        lying = {die.id for die in seen.dice if not die.new}
        kept = {die.id: die for die in query.dice if die.id in lying}
        if not query.blocking:  # too few dice to have been taken for anything yet
            transaction.tray = transaction.tray.without(query)
            dice = tuple(kept.get(die.id, die) for die in seen.dice)
            seen = seen.replace(dice=dice, knocked=False, throw=(kept and query.throw) or seen.throw)
        elif kept or query.cocked:
            transaction.tray = transaction.tray.without(query)
            roll_or_ask(
                transaction, query.replace(dice=(*kept.values(), *fresh), doubts=seen.doubts, knocked=False)
            )
            seen = _without(seen, fresh).replace(throw=query.throw or seen.throw, rolled=True)
    return seen


def _take(transaction: Transaction, seen: SeenThrow) -> None:
    """A throw that nobody announced is paid as the likeliest thing, unless the game advises caution."""
    meanings = unannounced.interpretations(transaction.rules, transaction.state, seen)
    tray, roller = transaction.tray, transaction.status.active
    if caution := next((each.caution for each in meanings if each.caution), None):
        transaction.tray = tray.replace(waiting=(seen.replace(held=caution), *tray.waiting))
        transaction.remark(say("A throw needs checking"))
        return
    if meanings and seen.throw and roller is not None:
        transaction.tray = tray.replace(guess=Guess(throw=seen.throw, title=meanings[0].title, roller=roller))
    share_out(transaction, seen)


def _uncounted_first(transaction: Transaction, query: PendingRoll, seen: SeenThrow) -> SeenThrow:
    """Dice that count before a turn's roll are played before it, to spare a replay. Returns the others."""
    rules = transaction.rules
    opens_turn = query.sure and query.dice and rules.opens_turn(query.roll())
    rest = _next_query(transaction, _without(seen, query.dice)) if opens_turn else None
    if rest and rest.sure and rest.dice and not rest.request.counted:
        with suppress(RefusalError):
            if roll := rules.shifted(transaction.state, rest.roll(), 0 if query.request.awaited else 1):
                transaction.place(roll, dice=tuple(die.id for die in rest.dice), throw=rest.throw)
                return _without(seen, rest.dice)
    return seen


def _pass_over(transaction: Transaction, dice: int) -> None:
    if dice:
        transaction.remark(
            say_count("%(num)s die ignored: not expected now", "%(num)s dice ignored: not expected now", dice)
        )


def _leave_unused(transaction: Transaction, why: Message) -> None:
    transaction.remark(why)
    transaction.tray = transaction.tray.replace(unused=why)


def _wrong_dice(transaction: Transaction) -> Message:
    """It names only the dice that are wanted, since others may be a spoiler."""
    counted = (request for request in open_requests(transaction) if request.counted)
    if (wanted := max(counted, key=lambda request: request.awaited, default=None)) is None:
        return say("That throw did not count: no dice are wanted now.")
    titles = tuple(kind.title for kind in transaction.rules.dice if kind.id in faces_by_kind(wanted))
    return say("Those are the wrong dice. Throw: %(dice)s", dice=titles)


def _next_query(transaction: Transaction, seen: SeenThrow) -> PendingRoll | None:
    """Counted requests go first, since such a roll may start the turn that the other dice belong to."""
    requests = sorted(open_requests(transaction), key=lambda request: not request.counted)
    dice = [_as_wanted(die, requests, seen) for die in seen.dice]
    for request in requests:
        mine = dice_for(request, dice)
        if any(die.new for die in mine) or (seen.doubts and possible_hits(request)):
            return PendingRoll(
                id=f"throw:{transaction.next_id}",
                request=request,
                dice=tuple(die for die in mine if die.new or request.rethrow),
                doubts=seen.doubts,
                knocked=seen.knocked and not request.rethrow and not request.awaited,
                throw=seen.throw,
                turn=transaction.status.turn,
            )
    return None


def _as_wanted(die: SeenDie, requests: Sequence[DiceRequest], seen: SeenThrow) -> SeenDie:
    """A die of doubtful kind is taken for one that an awaited or begun roll lacks, or else for any wanted."""
    if Doubt.KIND not in die.doubts:
        return die.replace(runners_up=tuple(face for face in die.runners_up if face.kind == die.kind))
    plain = Counter(other.kind for other in seen.new if Doubt.KIND not in other.doubts)
    due = [request for request in requests if request.awaited or plain.keys() & faces_by_kind(request)]
    lacking = {need.kind for request in due for need in request.needs if plain[need.kind] < (need.count or 0)}
    wanted = {need.kind for request in requests for need in request.needs}
    best = min(die.readings, key=lambda face: (face.kind not in lacking, face.kind not in wanted))
    others = tuple(face for face in die.readings if face != best and face.kind in wanted)
    return die.replace(kind=best.kind, face=best.face, runners_up=others)


def _only_knocked(query: PendingRoll, seen: SeenThrow) -> bool:
    rest_still_lie = any(not die.new for die in dice_for(query.request, seen.dice))
    return seen.knocked or (rest_still_lie and not query.request.awaited)


def _without(seen: SeenThrow, used: Sequence[SeenDie]) -> SeenThrow:
    """The other dice. Of the doubts about the whole picture, only that of a missed die concerns them too."""
    ids = {die.id for die in used}
    return seen.replace(
        dice=tuple(die for die in seen.dice if die.id not in ids),
        doubts=tuple(doubt for doubt in seen.doubts if doubt in OF_UNSEEN_DICE),
    )


def _waive_idle_doubts(transaction: Transaction, query: PendingRoll) -> PendingRoll:
    if query.sure:
        return query
    settled = without_idle_doubts(query, transaction.outcome)
    _pass_over(transaction, len(query.dice) - len(settled.dice))
    if waived := [die.id for die in settled.dice if die not in query.dice]:
        transaction.tray = transaction.tray.replace(waived=(*transaction.tray.waived, *waived))
    return settled


def _is_open(transaction: Transaction, query: PendingRoll) -> bool:
    """Dice that nobody counts go to the turn that they were thrown in, however late they are named."""
    if not query.request.counted:
        return query.turn <= transaction.status.turn
    return any(request.id == query.request.id for request in transaction.rules.dice_wanted(transaction.state))
