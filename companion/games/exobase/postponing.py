"""Going on past an open question or roll. It is settled for now, and its answer is put in its place later."""

from collections.abc import Callable

from companion.games.dice import DiceRequest
from companion.games.exobase import days, keys, placement, rolls
from companion.games.exobase.agenda import Connect, DangerCheck, LookUp
from companion.games.exobase.colony import Colony
from companion.games.exobase.commands import WaivePostponed
from companion.games.exobase.questions import open_question, preference
from companion.games.exobase.state import DayPhase, Postponed
from companion.games.messages import Message, RefusalError, say

DayMoment = tuple[int, int]
"""A turn, and a phase by its place in the day."""


def moment(turn: int, phase: str) -> DayMoment:
    return turn, list(DayPhase).index(DayPhase(phase))


def now(colony: Colony) -> DayMoment:
    return moment(colony.state.turn, colony.state.phase)


def catch_up(colony: Colony, arrived: Callable[[], object], latest: DayMoment, refusal: Message) -> None:
    """Postpone whatever is open, and end phases, until a move can be made."""
    while not arrived():
        if colony.over or now(colony) > latest:
            raise RefusalError(refusal)
        if not postpone(colony):
            if now(colony) == latest:
                raise RefusalError(refusal)
            days.move_on(colony)
        days.settle(colony)


def postpone(colony: Colony) -> bool:
    """Returns whether anything was open."""
    pending = colony.pending
    if question := open_question(colony):
        choice = max(question.choices, key=lambda choice: preference(colony, choice))
        entry = Postponed(id=question.id, text=question.text, choices=question.choices, assumed=choice)
        question.answer(colony, choice)
    elif request := rolls.wanted(colony):
        entry = Postponed(id=request.id, text=request.title, request=request)
        colony.drop_pending()
        if isinstance(pending, DangerCheck):
            placement.complete(colony, pending.founder, pending.job)
    elif isinstance(pending, Connect):
        text = say("Doors of %(card)s", card=pending.site)
        entry = Postponed(id=f"doors:{pending.site}", text=text, pending=pending)
        colony.drop_pending()
    elif isinstance(pending, LookUp):
        text = say("Hazard %(totals)s", totals=pending.total)
        entry = Postponed(id=keys.hazard(colony.setup.hardcore, pending.total), text=text, pending=pending)
        colony.drop_pending()
    else:
        return False
    colony.change(postponed=(*colony.state.postponed, entry))
    return True


def next_roll(colony: Colony) -> DiceRequest | None:
    """The roll that is wanted, or else the one behind the open questions, which may be thrown early."""
    if colony.state.postponed and (request := colony.state.postponed[0].request):
        return request
    if request := rolls.wanted(colony):
        return request
    while not colony.over and postpone(colony):
        days.settle(colony)
        if request := rolls.wanted(colony):
            return request.replace(awaited=False)
    return None


def waive(colony: Colony, command: WaivePostponed) -> None:
    kept = tuple(entry for entry in colony.state.postponed if entry.id != command.postponed)
    if kept == colony.state.postponed:
        raise RefusalError(say("That question is no longer open."))
    colony.change(postponed=kept)
    colony.note(say("A roll or question was skipped, to be settled by hand"))
