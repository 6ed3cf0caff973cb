"""Which card a player means, and where it may go."""

from companion.games.messages import RefusalError, say
from companion.games.space_base.cards.card import SECTOR_13, SECTORS, UNKNOWN_PREFIX, Card
from companion.games.space_base.model.commands import Pick
from companion.games.space_base.play.context import RulesContext

UNKNOWN_NAME = "Unknown card"


def card_of(game: RulesContext, index: int, pick: Pick) -> Card:
    """The card, with any figures that it lacks taken from the pick. The game keeps those figures."""
    if pick.card is None:
        return _stand_in(game, index, pick)
    card = game.in_play.get(pick.card)
    if card is None or card.kind == "start":
        raise RefusalError(say("There is no such card in this game."))
    require_unowned(game, card)
    completed = card.replace(
        sector=card.sector or pick.sector,
        level=card.level or pick.level or 0,
        cost=pick.cost if card.cost is None else card.cost,
    )
    if completed != card:
        game.define(completed)
    return completed


def require_unowned(game: RulesContext, card: Card) -> None:
    owners = game.owners()
    if card.id in owners:
        raise RefusalError(
            say("%(name)s already has %(card)s.", name=game.name(owners[card.id]), card=card.short_name)
        )


def printed_sectors(card: Card) -> range:
    if card.kind == "upgrade":
        return range(SECTOR_13, SECTOR_13 + 1)
    if card.sector is None:
        return range(0)
    return range(card.sector, SECTORS.stop if card.variable else card.sector + 1)


def sector_of(pick: Pick, allowed: range) -> int:
    if SECTOR_13 in allowed:
        return SECTOR_13
    if pick.sector is None and len(allowed) != 1:
        raise RefusalError(say("Say which sector the card goes in."))
    if pick.sector is not None and pick.sector not in allowed:
        raise RefusalError(say("That card cannot go in sector %(sector)s.", sector=pick.sector))
    return pick.sector or allowed[0]


def _stand_in(game: RulesContext, index: int, pick: Pick) -> Card:
    prefix = f"{UNKNOWN_PREFIX}{game.turn.number}-{index}-"
    card = Card(
        id=f"{prefix}{1 + sum(other.id.startswith(prefix) for other in game.state.cards)}",
        name=UNKNOWN_NAME,
        kind=pick.kind,
        level=pick.level or 0,
        sector=None if pick.kind == "upgrade" else pick.sector,
        cost=pick.cost,
    )
    game.define(card)
    return card
