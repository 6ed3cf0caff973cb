"""Winning, losing and giving up."""

from companion.games.exobase.agenda import HazardRoll
from companion.games.exobase.colony import Colony
from companion.games.exobase.commands import EndColony
from companion.games.exobase.questions import open_question
from companion.games.exobase.state import DayPhase
from companion.games.messages import Message, RefusalError, say


def is_calm(colony: Colony) -> bool:
    """Whether nothing is half done. The hazard roll has not begun until it is thrown."""
    return colony.pending in (None, HazardRoll()) and not open_question(colony)


def may_claim(colony: Colony) -> bool:
    playing = colony.state.turn > 0 and not colony.over
    return playing and is_calm(colony) and colony.may_win


def finish(colony: Colony, command: EndColony) -> None:
    if command.ending == "won" and not may_claim(colony):
        raise RefusalError(say("The base is not ready yet."))
    colony.change(ending=command.ending)


def judge(colony: Colony) -> None:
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
