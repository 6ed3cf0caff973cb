"""The sheets that a seat opens during play, other than for shopping or adjusting."""

from companion.games.commands import Label
from companion.games.space_base.cards.card import SECTOR_13, CardId
from companion.games.space_base.model.allocation import AnySector
from companion.games.space_base.model.commands import Pick
from companion.games.space_base.views.extras import extras_on_offer
from companion.games.space_base.views.odds import odds as odds_of
from companion.games.space_base.views.ways import ways as every_way
from web.games.pages import At, Context
from web.games.space_base.seats import Seated, shopper
from web.games.space_base.site import pages


@pages.sheet
def ways(at: At, roll: Label) -> Context:
    return {"ways": every_way(*Seated.of(at), roll)}


@pages.sheet
def extras(at: At) -> Context:
    at = shopper(at)
    return {"view": at.view, "extras": extras_on_offer(*Seated.of(at))}


@pages.sheet
def move_cube(at: At) -> Context:
    return extras(at)


@pages.sheet
def odds(at: At, card: CardId | None = None, sector: AnySector | None = None) -> Context:
    """With a card, before and after buying it."""
    seated = Seated.of(at)
    pick = Pick(card=card, sector=None if sector == SECTOR_13 else sector)
    return {"before": odds_of(*seated), "after": odds_of(*seated, pick) if card else None}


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
