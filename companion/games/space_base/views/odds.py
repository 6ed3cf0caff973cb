"""What the dice are likely to pay a seat."""

from collections.abc import Iterable
from dataclasses import replace

from companion.games.space_base.allocation.default import default_option
from companion.games.space_base.allocation.outlook import Outlook
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.routes import Routes
from companion.games.space_base.allocation.scale import goods_in
from companion.games.space_base.cards.card import SECTORS
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model.chances import CHANCES, ROLLS
from companion.games.space_base.model.commands import Pick
from companion.games.space_base.model.fleet import Spot
from companion.games.space_base.play import picks
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.play.outlook import outlook
from companion.games.space_base.views.sheet_types import Average, Odds, SectorOdds


def odds(game: RulesContext, index: int, pick: Pick | None = None) -> Odds:
    """For the console as it is, or as it would be with this card stationed."""
    if pick:
        game = game.fork()
        card = picks.card_of(game, index, pick)
        chosen = pick.sector if card.kind != "upgrade" else None  # an ability may ignore the printed one
        sector = chosen or picks.sector_of(pick, picks.printed_sectors(card))
        console = game.seat(index).console
        game.rearrange(
            index, console.with_card(card.id, Spot(sector, not console.is_open(sector, game.cards)))
        )
    prospects = outlook(game, index)
    own, other = (
        replace(game.position(index, (1, 1)), active=active, own_dice=None) for active in (True, False)
    )
    on_own, on_other = _average(own, prospects), _average(other, prospects)
    return Odds(
        sectors=tuple(
            SectorOdds(sector, CHANCES[sector], station, deployed)
            for sector, station, deployed in zip(SECTORS, sector_goods(own), sector_goods(other), strict=True)
        ),
        own_turn=on_own,
        other_turn=on_other,
        per_turn=Average(
            *((a + b * (game.players - 1)) / game.players for a, b in zip(on_own, on_other, strict=True))
        ),
    )


def sector_goods(position: Position) -> Iterable[Goods]:
    """The most that each sector pays with its arrows, spending nothing."""
    routes = Routes(position, ())
    return [
        max((goods_in(chain.gain) for chain in routes.chains(sector, 0)), key=lambda goods: goods.worth)
        for sector in SECTORS
    ]


def _average(position: Position, prospects: Outlook) -> Average:
    paid = {dice: default_option(replace(position, dice=dice), prospects).goods for dice in ROLLS}
    return Average(
        *(sum(ROLLS[dice] * goods[part] for dice, goods in paid.items()) for part in range(len(Goods())))
    )
