"""Figures that the player states, corrects or strikes out."""

from companion.games.exobase import keys
from companion.games.exobase.agenda import LookUp
from companion.games.exobase.colony import Colony
from companion.games.exobase.commands import ForgetFigures, StateFigures
from companion.games.exobase.figures import (
    CORE,
    NO_LIMIT,
    AnyFigures,
    Hazard,
    Layout,
    LocationLevel,
    Space,
    TaskCard,
    Trackers,
    by_key,
)
from companion.games.exobase.state import DayPhase
from companion.games.messages import Message, RefusalError, say

MOST_FIGURES = 600


def state_figures(colony: Colony, command: StateFigures) -> None:
    stated = by_key(command.figures)
    if len(stated.keys() | colony.cards.known.keys()) > MOST_FIGURES:
        raise RefusalError(say("There is no room for more figures. Forget some first."))
    colony.change_figures(stated)
    colony.note(say("Figures stated: %(what)s", what=tuple(map(title, command.figures))))


def forget(colony: Colony, command: ForgetFigures) -> None:
    piece = colony.cards.known.get(command.figures)
    if piece is None:
        raise RefusalError(say("Those figures are already forgotten."))
    if piece.key not in forgettable(colony):
        raise RefusalError(say("Those figures are in use. Correct them instead."))
    colony.change_figures({piece.key: None})
    colony.note(say("Figures forgotten: %(what)s", what=title(piece)))


def forgettable(colony: Colony) -> set[str]:
    sites = colony.state.sites
    return colony.cards.known.keys() - {
        *_needed_to_begin(colony),
        *(keys.location(site.name) for site in sites),
        *(level.key for site in sites for level in colony.cards.levels(site.name, site.level)),
        *(keys.task(name) for pawn in colony.living for name in pawn.abilities),
    }


def missing(colony: Colony) -> list[str]:
    """The keys of the figures that play is waiting for."""
    if colony.state.phase is DayPhase.SETUP:
        return [key for key in _needed_to_begin(colony) if key not in colony.cards.known]
    if isinstance(pending := colony.pending, LookUp):
        return [keys.hazard(colony.setup.hardcore, pending.total)]
    return []


def _needed_to_begin(colony: Colony) -> list[str]:
    return [
        keys.trackers(colony.setup.hardcore),
        keys.LAYOUT,
        *map(keys.location, CORE),
        *(keys.founder(pawn.name) for pawn in colony.state.pawns),
    ]


def title(piece: AnyFigures) -> Message | str:
    match piece:
        case LocationLevel():
            return say("%(card)s, level %(level)s", card=piece.name, level=piece.number)
        case Space(task=True):
            return say("Task of %(card)s, work space %(number)s", card=piece.name, number=piece.number)
        case Space():
            return say("%(card)s, work space %(number)s", card=piece.name, number=piece.number)
        case TaskCard():
            return say("Task of %(card)s", card=piece.name)
        case Hazard():
            return say("Hazard %(totals)s", totals=_totals(piece))
        case Trackers():
            return say("Time and Production cards")
        case Layout():
            return say("Starting layout")
    return piece.name


def _totals(row: Hazard) -> str:
    if row.high == NO_LIMIT:
        return f"{row.low}+"
    return str(row.low) if row.low == row.high else f"{row.low}–{row.high}"
