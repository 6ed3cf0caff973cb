"""Zones are offered once in each game, when somebody first owns a die that a zone would place."""

from companion.games.model import Versioned
from companion.table.history.snapshot import GameSnapshot
from companion.table.storage.documents import Documents

_DOCUMENT = "zone-offer"


class ZoneOffer(Versioned):
    answered_in: int | None = None
    """The latest game in which the offer was taken or declined."""


def could_use_zones(game: GameSnapshot) -> bool:
    return len(game.rules.names) > 1 and any(need.owned for asked in game.requests for need in asked.needs)


def zones_are_on_offer(documents: Documents, game: GameSnapshot) -> bool:
    """Zones from an earlier game are offered too, since people may now sit elsewhere."""
    if game.practice or not could_use_zones(game):
        return False
    return documents.load(_DOCUMENT, ZoneOffer).answered_in != game.id


def close_zone_offer(documents: Documents, game: GameSnapshot) -> None:
    documents.save(_DOCUMENT, ZoneOffer(answered_in=game.id))
