"""Figures that the player states, corrects or strikes out."""

from companion.games.exobase import keys
from companion.games.exobase.agenda import LookUp
from companion.games.exobase.cards import FigureIndex
from companion.games.exobase.colony import Colony
from companion.games.exobase.commands import ForgetFigures, StateFigures
from companion.games.exobase.figures import (
    CORE,
    Hazard,
    by_key,
    title,
)
from companion.games.exobase.state import DayPhase
from companion.games.messages import RefusalError, say

MOST_FIGURES = 600


def state_figures(colony: Colony, command: StateFigures) -> None:
    stated = by_key(command.figures)
    if len(stated.keys() | colony.cards.known.keys()) > MOST_FIGURES:
        raise RefusalError(say("There is no room for more figures. Forget some first."))
    colony.change_figures(stated)
    colony.note(say("Figures stated: %(what)s", what=tuple(map(title, command.figures))))


def require_separate_rows(cards: FigureIndex, command: StateFigures) -> None:
    """Only for new statements: earlier releases stored rows that overlap."""
    after = cards.changed(by_key(command.figures))
    for row in (piece for piece in command.figures if isinstance(piece, Hazard)):
        for other in after.hazards(row.hardcore):
            if other.low != row.low and other.low <= row.high and row.low <= other.high:
                raise RefusalError(
                    say("%(row)s covers some of those totals. Correct or forget it first.", row=title(other))
                )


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
