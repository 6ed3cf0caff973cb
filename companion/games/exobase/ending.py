"""Winning, losing and giving up."""

from companion.games.exobase.agenda import HazardRoll
from companion.games.exobase.colony import Colony
from companion.games.exobase.commands import EndColony
from companion.games.exobase.questions import open_question
from companion.games.messages import Message, RefusalError, say


def may_claim(colony: Colony) -> bool:
    """The win can be taken whenever nothing is half done: before the hazard roll, too."""
    calm = colony.pending in (None, HazardRoll()) and not open_question(colony)
    return calm and colony.state.turn > 0 and not colony.over and colony.may_win


def finish(colony: Colony, command: EndColony) -> None:
    if command.ending == "won" and not may_claim(colony):
        raise RefusalError(say("The base is not ready yet."))
    colony.change(ending=command.ending)


def verdict(colony: Colony) -> Message | None:
    if colony.state.ending == "won":
        return say("The base will stand. You win with %(score)s points.", score=colony.score)
    if colony.state.ending == "resigned":
        return say("You gave up the base.")
    if not colony.living:
        return say("Every founder has died. The game is lost.")
    return say("Time has run out. The game is lost.") if colony.over else None
