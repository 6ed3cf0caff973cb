"""The order of a day, and how the game ends."""

from companion.games.exobase import hazards, keys, placement
from companion.games.exobase.agenda import HazardRoll, LookUp, TargetRoll
from companion.games.exobase.colony import Colony
from companion.games.exobase.commands import ChooseOption, EndColony, EndPhase
from companion.games.exobase.figures import Layout
from companion.games.exobase.goods import in_words
from companion.games.exobase.learning import missing
from companion.games.exobase.questions import open_question
from companion.games.exobase.state import DayPhase, Pawn
from companion.games.messages import Message, RefusalError, say


def settle(colony: Colony) -> None:
    """Carry on until the player is needed."""
    while not colony.over and _advance(colony):
        pass
    colony.spill()


def _advance(colony: Colony) -> bool:
    if question := open_question(colony):
        if len(question.choices) > 1:
            return False
        question.answer(colony, next(iter(question.choices), None))
        return True
    match pending := colony.pending:
        case LookUp() if row := colony.cards.hazard(colony.setup.hardcore, pending.total):
            colony.drop_pending()
            hazards.suffer(colony, row)
        case TargetRoll() if not hazards.can_be_hit(colony):
            colony.drop_pending()
        case None if colony.state.phase is DayPhase.HAZARD:
            colony.change(phase=DayPhase.NIGHT)
        case None if colony.state.phase is DayPhase.PLACEMENT and all(pawn.placed for pawn in colony.living):
            _start_hazard(colony)
        case _:
            return False
    return True


def busy(colony: Colony) -> bool:
    return bool(colony.pending or open_question(colony))


def require_settled(colony: Colony) -> None:
    if busy(colony):
        raise RefusalError(say("Settle the open roll or question first."))


def answer(colony: Colony, command: ChooseOption) -> None:
    question = open_question(colony)
    if question is None or question.id != command.question or command.choice not in question.choices:
        raise RefusalError(say("That question is no longer open."))
    question.answer(colony, command.choice)


def end_phase(colony: Colony, command: EndPhase) -> None:
    if command.phase != colony.state.phase:
        raise RefusalError(say("That phase is over."))
    require_settled(colony)
    move_on(colony)


def move_on(colony: Colony) -> None:
    """End the phase."""
    if colony.state.phase is DayPhase.SETUP:
        _begin(colony)
    elif colony.state.phase is DayPhase.PLACEMENT:
        colony.note(say("Placement ends. The other founders stay in the Hab."))
        _start_hazard(colony)
    else:
        colony.change(day=colony.state.day + 1)
        if not colony.over:
            _morning(colony)


def _begin(colony: Colony) -> None:
    layout = colony.cards.find(Layout, keys.LAYOUT)
    if missing(colony) or layout is None:
        raise RefusalError(say("State the missing figures first."))
    placement.lay_out_the_square(colony, layout)
    _morning(colony)


def _morning(colony: Colony) -> None:
    home = tuple(
        Pawn(name=p.name, health=p.health, used=p.used, abilities=p.abilities, last_task=p.task)
        for p in colony.state.pawns
    )
    colony.change(turn=colony.state.turn + 1, phase=DayPhase.PLACEMENT, pawns=home, hazard=None)
    made = colony.production
    colony.note(say("Day %(day)s. Morning production: %(goods)s", day=colony.state.day, goods=in_words(made)))
    colony.store(made, say("Morning production"))


def _start_hazard(colony: Colony) -> None:
    colony.change(phase=DayPhase.HAZARD, agenda=(HazardRoll(),))


def is_settled(colony: Colony) -> bool:
    """Whether nothing is half done. The hazard roll has not begun until it is thrown."""
    return colony.pending in (None, HazardRoll()) and not open_question(colony)


def may_claim(colony: Colony) -> bool:
    playing = colony.state.turn > 0 and not colony.over
    return playing and is_settled(colony) and colony.may_win


def finish(colony: Colony, command: EndColony) -> None:
    if command.ending == "won" and not may_claim(colony):
        raise RefusalError(say("The base is not ready yet."))
    colony.change(ending=command.ending)


def check_win(colony: Colony) -> None:
    """A win lasts only while the base is ready, and a ready base wins when the last night ends."""
    state, trackers = colony.state, colony.trackers
    ready = bool(colony.living) and colony.may_win
    if state.ending == "won" and not ready:
        colony.change(ending=None)
        colony.note(say("The base is no longer ready, so the game goes on."))
    elif (
        ready
        and trackers
        and (state.ending, state.phase, state.day) == (None, DayPhase.NIGHT, trackers.last_day + 1)
    ):
        colony.change(ending="won", day=trackers.last_day)


def verdict(colony: Colony) -> Message | None:
    if colony.state.ending == "won":
        return say("The base will stand. You win with %(score)s points.", score=colony.score)
    if colony.state.ending == "resigned":
        return say("You gave up the base.")
    if not colony.living:
        return say("Every founder has died. The game is lost.")
    return say("Time has run out. The game is lost.") if colony.over else None
