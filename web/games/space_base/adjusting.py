"""The sheets that make the tracker agree with the real table."""

from flask import abort

from companion.games.space_base.cards.card import SECTOR_13, CardId
from companion.games.space_base.model.allocation import AnySector
from companion.games.space_base.model.dice import supply
from web.games.pages import At, Context
from web.games.space_base.explaining import meanings
from web.games.space_base.seats import Seated
from web.games.space_base.site import pages


@pages.sheet
def adjust(at: At) -> Context:
    return {"supply": supply(Seated.of(at).game.rules)}


@pages.sheet
def adjust_table(at: At) -> Context:
    return {}


@pages.sheet
def adjust_track(at: At) -> Context:
    return {}


@pages.sheet
def sector(at: At, number: AnySector) -> Context:
    me = at.view.me or abort(404)
    shown = None if number == SECTOR_13 else me.sectors[number - 1]
    held = [*filter(None, [shown.station]), *shown.deployed] if shown else me.upgrades
    sides = [(each.card, each.deployed) for each in held]
    return {"number": number, "sector": shown, "held": held, "meanings": meanings(sides)}


@pages.sheet
def edit_sector(at: At, number: AnySector) -> Context:
    return sector(at, number)


@pages.sheet
def find_card(at: At, sector: AnySector, held: CardId | None = None) -> Context:
    """A card to put in a sector, or to stand in place of one that is held."""
    cards = [
        card
        for card in Seated.of(at).game.in_play.values()
        if not card.unknown and (card.kind == "upgrade") == (sector == SECTOR_13)
    ]
    return {"cards": sorted(cards, key=lambda card: card.sector != sector), "sector": sector, "held": held}
