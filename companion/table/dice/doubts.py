"""Which of the reader's doubts are worth a question: those whose answer could change a reward."""

from collections.abc import Callable, Sequence
from itertools import islice, product

from companion.games.commands import Face, Roll
from companion.games.messages import RefusalError
from companion.table.history.pending import PendingRoll, SeenDie, faces_by_kind, possible_hits
from vision.dice import UNKNOWN_FACE, Doubt

OF_UNSEEN_DICE = (Doubt.HIDDEN, Doubt.MAYBE_MISSED_A_DIE)
_ANY_FACE = {Doubt.COCKED, Doubt.DARK, Doubt.GLARE, Doubt.HIDDEN}
_MAYBE_NO_PART = {Doubt.MAYBE_NOT_A_DIE, Doubt.MAYBE_NOT_THROWN}
_MOST_READINGS = 16


def without_idle_doubts(query: PendingRoll, outcome: Callable[[Roll], object]) -> PendingRoll:
    """`outcome` gives the state that a roll would lead to."""
    if not query.request.counted:
        dice = (_unless_a_hit(query, die) for die in query.dice)
        doubts = query.doubts if possible_hits(query.request) else ()
        return query.replace(dice=tuple(filter(None, dice)), doubts=doubts)
    complete = query.replace(dice=tuple(die for die in query.dice if _MAYBE_NO_PART.isdisjoint(die.doubts)))
    if not complete.surplus:
        query = complete
    if query.surplus:
        return query
    # With every die accounted for, one that was missed belongs to another roll.
    query = query.replace(doubts=tuple(doubt for doubt in query.doubts if doubt not in OF_UNSEEN_DICE))
    if _all_alike(query, outcome):
        return query.replace(dice=tuple(die.replace(doubts=()) for die in query.dice))
    return query


def _unless_a_hit(query: PendingRoll, die: SeenDie) -> SeenDie | None:
    """The die without its doubts if no reading of it pays, or `None` if it may not be one at all."""
    if not die.doubts or set(_plausible(query, die)) & set(possible_hits(query.request)):
        return die
    known = die.face in faces_by_kind(query.request)[die.kind]
    return die.replace(doubts=()) if known and Doubt.MAYBE_NOT_A_DIE not in die.doubts else None


def _plausible(query: PendingRoll, die: SeenDie) -> Sequence[Face]:
    unnamed = any(face.face == UNKNOWN_FACE for face in die.readings)
    unexplained = Doubt.FACE in die.doubts and (unnamed or not die.runners_up)
    if unexplained or _ANY_FACE.intersection(die.doubts):
        return list(dict.fromkeys([*die.readings, *query.choices(die)]))
    return die.readings if die.doubts else die.readings[:1]


def _all_alike(query: PendingRoll, outcome: Callable[[Roll], object]) -> bool:
    """Whether the game would stand the same, whichever way the doubtful faces are read."""
    doubts = {doubt for die in query.dice for doubt in die.doubts}
    readings = list(islice(product(*(_plausible(query, die) for die in query.dice)), _MOST_READINGS + 1))
    if not doubts or not doubts <= {Doubt.FACE, Doubt.GLARE} or len(readings) > _MOST_READINGS:
        return False
    try:
        states = (outcome(Roll(request=query.request.id, dice=dice)) for dice in readings)
        first = next(states)
        return all(state == first for state in states)
    except RefusalError:
        return False
