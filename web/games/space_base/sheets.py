"""The sheets that a seat opens during play, other than for shopping or adjusting."""

from companion.games.commands import Label
from companion.games.space_base.allocation.allocation import AnySector
from companion.games.space_base.cards.card import SECTOR_13, CardId
from companion.games.space_base.commands import Pick
from web.games.pages import At, Context
from web.games.space_base.seats import Seated
from web.games.space_base.site import pages


@pages.sheet
def ways(at: At, roll: Label) -> Context:
    seated = Seated.of(at)
    return {"ways": seated.rules.ways(seated.state, seated.seat, roll)}


@pages.sheet
def extras(at: At) -> Context:
    seated = Seated.of(at)
    return {"extras": seated.rules.extras(seated.state, seated.seat)}


@pages.sheet
def move_cube(at: At) -> Context:
    return extras(at)


@pages.sheet
def odds(at: At, card: CardId | None = None, sector: AnySector | None = None) -> Context:
    """With a card, before and after buying it."""
    seated = Seated.of(at)
    pick = Pick(card=card, sector=None if sector == SECTOR_13 else sector)
    return {
        "before": seated.rules.odds(seated.state, seated.seat),
        "after": seated.rules.odds(seated.state, seated.seat, pick) if card else None,
    }


@pages.sheet
def turn(at: At) -> Context:
    Seated.of(at)
    return {}


@pages.sheet
def setup(at: At) -> Context:
    return {}


@pages.sheet
def standings(at: At) -> Context:
    return {}
