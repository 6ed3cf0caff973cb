"""Throws into rolls: share the new dice among the game's requests, and ask where there is doubt."""

from collections.abc import Sequence

from companion.games.dice import DiceRequest
from companion.games.messages import RefusalError, say, say_count
from companion.table.commands import AcceptThrow, Identify, IgnoreThrow
from companion.table.draft import Draft
from companion.table.queries import Query, SeenDie, Sighting, dice_counted, faces_by_kind
from vision.dice import Doubt

MOST_WAITING = 50
MOST_QUERIES = 10


def receive(draft: Draft, sighting: Sighting) -> None:
    sighting = _amend_queries(draft, sighting)
    if not sighting.new:
        return
    if not draft.tray.blocked:
        _share_out(draft, sighting)
    elif len(draft.tray.waiting) < MOST_WAITING:
        draft.tray = draft.tray.but(waiting=(*draft.tray.waiting, sighting))
        draft.remark(say("A throw is waiting until the one before it is settled"))
    else:
        draft.remark(say("A throw was ignored: too many are waiting"))


def catch_up(draft: Draft) -> None:
    """Drop the queries that play has overtaken, then take the throws that waited on them."""
    for query in draft.tray.queries:
        if _open_request(draft, query) is None:
            draft.tray = draft.tray.without(query)
            if draft.jumped and query.blocking and draft.tray.waiting:
                # They followed a roll that the game has now left, and would be taken for another turn's.
                draft.tray = draft.tray.but(waiting=())
                draft.remark(say("The throws that were waiting no longer apply"))
    while draft.tray.waiting and not draft.tray.blocked:
        sighting, *rest = draft.tray.waiting
        draft.tray = draft.tray.but(waiting=tuple(rest))
        _share_out(draft, sighting)


def identify(draft: Draft, command: Identify) -> None:
    query = _take_query(draft, command.query)
    dice = {die.id: die for die in query.dice}
    if shows := command.shows:
        if shows.face not in faces_by_kind(query.request).get(shows.kind, ()):
            raise RefusalError(say("That face is not part of this roll."))
        seen = dice.get(command.die)
        if seen and Doubt.COCKED not in seen.doubts:
            draft.lessons.append((seen.id, shows.kind, shows.face))
        zone = seen.zone if seen else None
        dice[command.die] = SeenDie(id=command.die, kind=shows.kind, face=shows.face, zone=zone)
    else:
        dice.pop(command.die, None)
    draft.remark(say("A doubtful die was settled"))
    if dice:
        _put(draft, query.but(dice=tuple(dice.values()), doubts=(), knocked=False), quietly=True)


def accept(draft: Draft, command: AcceptThrow) -> None:
    query = _take_query(draft, command.query)
    faces = faces_by_kind(query.request)
    if query.surplus or any(die.face not in faces[die.kind] for die in query.dice):
        raise RefusalError(say("Say what each die shows first."))
    _roll(draft, query)


def ignore(draft: Draft, command: IgnoreThrow) -> None:
    _take_query(draft, command.query)
    draft.remark(say("A doubtful throw was ignored"))


def _amend_queries(draft: Draft, sighting: Sighting) -> Sighting:
    """Mend an open query with a cocked die thrown again, or a missing one added. Returns the rest."""
    for query in draft.tray.queries:
        fresh = _dice_for(query.request, sighting.new)
        if not fresh or not dice_counted(query.request):
            continue
        lying = {die.id for die in sighting.dice if not die.new}
        kept = [die for die in query.dice if die.id in lying]
        if kept or query.cocked or not query.blocking:
            draft.tray = draft.tray.without(query)
            _put(draft, query.but(dice=(*kept, *fresh), doubts=sighting.doubts, knocked=False))
            sighting = _without(sighting, fresh)
    return sighting


def _share_out(draft: Draft, sighting: Sighting) -> None:
    rolled = False
    while sighting.new:
        if draft.tray.blocked:
            draft.tray = draft.tray.but(waiting=(sighting, *draft.tray.waiting))
            return
        query = _next_query(draft, sighting)
        if query is None:
            count = len(sighting.new)
            draft.remark(
                say_count(
                    "%(num)s die ignored: not expected now", "%(num)s dice ignored: not expected now", count
                )
            )
            return
        if query.sparse and query.surplus and (rolled or _only_knocked(query, sighting)):
            draft.remark(say("Dice were moved; the roll stands"))
        else:
            _put(draft, query)
            rolled = rolled or bool(dice_counted(query.request))
        sighting = _without(sighting, query.dice)


def _next_query(draft: Draft, sighting: Sighting) -> Query | None:
    """Counted requests go first, since such a roll may start the turn that the other dice belong to."""
    requests = sorted(draft.rules.dice_wanted(draft.state), key=lambda request: not dice_counted(request))
    wanted = {need.kind for request in requests for need in request.needs}
    dice = [_as_wanted(die, wanted) for die in sighting.dice]
    for request in requests:
        mine = _dice_for(request, dice)
        if any(die.new for die in mine):
            return Query(
                id=f"throw:{draft.next_id}",
                request=request,
                dice=tuple(die for die in mine if die.new or request.rethrow),
                doubts=sighting.doubts,
                knocked=sighting.knocked and not request.rethrow and not request.awaited,
            )
    return None


def _as_wanted(die: SeenDie, kinds: set[str]) -> SeenDie:
    """A die of doubtful kind is worth asking about if it may be of a kind that the game wants."""
    if die.kind not in kinds and Doubt.KIND in die.doubts:
        for guess in die.runners_up:
            if guess.kind in kinds:
                return die.but(kind=guess.kind, face=guess.face)
    return die


def _dice_for(request: DiceRequest, dice: Sequence[SeenDie]) -> list[SeenDie]:
    faces = faces_by_kind(request)
    return [
        die if die.doubts or die.face in faces[die.kind] else die.but(doubts=(Doubt.FACE,))
        for die in dice
        if die.kind in faces
    ]


def _only_knocked(query: Query, sighting: Sighting) -> bool:
    rest_still_lie = any(not die.new for die in _dice_for(query.request, sighting.dice))
    return sighting.knocked or (rest_still_lie and not query.request.awaited)


def _without(sighting: Sighting, used: Sequence[SeenDie]) -> Sighting:
    """The other dice. Doubts about the whole picture have been asked once, which is enough."""
    ids = {die.id for die in used}
    return sighting.but(dice=tuple(die for die in sighting.dice if die.id not in ids), doubts=())


def _put(draft: Draft, query: Query, *, quietly: bool = False) -> None:
    if query.sure:
        try:
            _roll(draft, query)
        except RefusalError as refusal:
            draft.remark(say("A throw was not used: %(why)s", why=refusal.message))
        return
    draft.tray = draft.tray.but(queries=(*draft.tray.queries, query)[-MOST_QUERIES:])
    if not quietly:
        draft.remark(say("A throw needs checking"))


def _roll(draft: Draft, query: Query) -> None:
    request = _open_request(draft, query) or query.request
    draft.play(query.but(request=request).roll(), dice=[die.id for die in query.dice])


def _open_request(draft: Draft, query: Query) -> DiceRequest | None:
    """The query's request, or for uncounted dice whichever request has taken its place."""
    requests = draft.rules.dice_wanted(draft.state)
    same = [request for request in requests if request.id == query.request.id]
    if not same and not dice_counted(query.request):
        same = [request for request in requests if request.needs == query.request.needs]
    return same[0] if same else None


def _take_query(draft: Draft, query_id: str) -> Query:
    for query in draft.tray.queries:
        if query.id == query_id:
            draft.tray = draft.tray.without(query)
            return query
    raise RefusalError(say("That throw has already been settled."))
