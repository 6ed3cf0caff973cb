"""A purchase written by hand, as `companion advise` reads it."""

from pydantic import Field, StrictBool

from companion.games.space_base.allocation.outlook import colonies_for
from companion.games.space_base.allocation.what_if import Count, WrittenSeat, look_up
from companion.games.space_base.cards.card import SECTOR_13, Card, Cards
from companion.games.space_base.cards.catalogue import base_cards
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.evaluation.holdings import Evaluator, Holding, Timing
from companion.games.space_base.evaluation.network import final_merit
from companion.games.space_base.model.fleet import Spot
from companion.games.space_base.play.picks import printed_sectors
from companion.games.space_base.strategy.advice import rank
from companion.games.space_base.strategy.purchases import Offer

_NEW = ".new"
"""Ends the id of a card on offer, since a what-if may hold a copy of it already."""


class WrittenPurchase(WrittenSeat):
    shipyard: tuple[str, ...] = Field(max_length=1000)
    income: Count = 0
    last_turn: StrictBool = False

    def ranking(self, catalogue: Cards) -> list[tuple[str | None, float]]:
        """Passing and each card that can be bought, with values. Raises `ValueError` for a bad position."""
        console, held = self.console(catalogue)
        for_sale = tuple(_on_offer(catalogue, name) for name in dict.fromkeys(self.shipyard))
        cards = {**held, **{card.id: card for card in for_sale}}
        open_sectors = console.fleet(cards).open_sectors
        places = {*open_sectors, SECTOR_13} if self.mode == "terra-proxima" else open_sectors
        goods = Goods(self.credits, self.income, self.vp)
        on_offer = [
            offer
            for card in for_sale
            for sector in printed_sectors(card)
            if sector in places and not (offer := Offer(card, Spot(sector), card.cost or 0)).short(goods)
        ]
        listed = any(card.kind == "colony" for card in for_sale)
        colonies = colonies_for(open_sectors, for_sale if listed else tuple(base_cards().values()))
        prize = self.prizes[0] if self.prizes else Goods()
        timing = Timing(self.players, self.players, self.players - 1, True, False, patrol=bool(self.prizes))
        holding = Holding(console, goods, colonies)
        ranked = rank(
            Evaluator(cards, timing, self.rival_vp, prize).against_twins(holding), holding, on_offer
        )
        if self.last_turn or self.last_roll:
            values = [(each.card, final_merit(self.vp + each.vp_now - self.rival_vp)) for each in ranked]
            values.sort(key=lambda each: (-each[1], each[0] is not None))
        else:
            values = [(each.card, each.value) for each in ranked]
        return [(card and card.removesuffix(_NEW), value) for card, value in values]


def _on_offer(catalogue: Cards, name: str) -> Card:
    card = look_up(catalogue, name, "shipyard")
    if card.kind == "start":
        raise ValueError(f"shipyard: {name} is a starting ship, which is never for sale")
    return card.replace(id=name + _NEW)
