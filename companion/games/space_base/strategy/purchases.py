"""What a seat would hold after taking a roll, or getting a card."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from companion.games.space_base.allocation.option import Option
from companion.games.space_base.cards.card import SECTOR_13, Card
from companion.games.space_base.cards.effects import GOODS, Effect, Icon
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.evaluation.holdings import Evaluator, Holding
from companion.games.space_base.model.fleet import Spot
from companion.games.space_base.model.hands import hand_of
from companion.games.space_base.model.saga import Rule
from companion.games.space_base.model.setup import GOAL
from companion.games.space_base.model.state import Task
from companion.games.space_base.play import buying
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.strategy.chances import with_income


class Offer(NamedTuple):
    """A card, one place for it, and its price: in income for an upgrade, or else in credits."""

    card: Card
    spot: Spot
    price: int
    hand: bool = False
    token: bool = False

    def short(self, goods: Goods) -> int:
        """How much of the price is lacking."""
        return max(0, self.price - (goods.income if self.card.kind == "upgrade" else goods.credits))


def offers(
    game: RulesContext, seat: int, ids: Iterable[str], tokens: Collection[str] = (), task: Task | None = None
) -> Iterator[Offer]:
    """Each place on the seat's console for each of these cards that is complete, and can still be had."""
    console, owners, in_play = game.seat(seat).console, game.owners(), game.in_play
    hand = hand_of(game.state.hands, seat) if Rule.HAND in game.rules and not buying.is_free(task) else []
    too_late = any(other.goods.vp > GOAL for other in game.state.seats)
    may_deploy = task is not None and task.effect.icon is not Icon.BUY
    for name in dict.fromkeys(ids):
        card = in_play.get(name)
        if card is None or name in owners or card.missing or not buying.suits(card, task):
            continue
        if too_late and any(effect.icon is Icon.PROLONG for effect in card.station.ongoing):
            continue
        price = buying.price_of(card, task, hand=name in hand)
        token = name in tokens and name not in hand and buying.may_have_token(game, card, task)
        for sector in buying.sectors_for(card, task):
            if sector == SECTOR_13 or console.is_open(sector, game.cards):
                yield Offer(card, Spot(sector), price, name in hand, token)
            elif may_deploy and card.is_ship and sector in console.overrun:
                yield Offer(card, Spot(sector, deployed=True), price, name in hand, token)


def holding_after(option: Option, holding: Holding, prize: Goods) -> Holding:
    """With sector 13 collected for this prize, each time that it is reached."""
    position, console = option.search.position, holding.console.with_cubes(option.charges)
    goods, owed = holding.goods.plus(option.goods).plus(option.ability_goods), option.follow_ups
    if option.green:
        console = console.replace(green=console.green[len(option.green) :])
    if visits := option.sector_13:
        upgrades = [position.cards[card].station for card in console.upgrades]
        goods = goods.plus(prize, visits).plus(
            Goods.of(each for side in upgrades for each in side.rewards), visits
        )
        owed += [follow_up for side in upgrades for follow_up in side.follow_ups] * visits
        console = console.with_cubes(dict.fromkeys(console.upgrades, visits))
        console = console.fitted(position.cards, position.players)
    if option.forecast and len(console.forecast) > 1:
        console = console.replace(forecast=console.forecast[1:])
    owed += [Effect(icon=Icon.MANUAL)] * option.by_hand if option.by_hand else []
    return holding._replace(console=console, goods=goods, owed=(*holding.owed, *owed))


def with_card(evaluator: Evaluator, holding: Holding, offer: Offer) -> Holding:
    """After paying its exact price, or as much of it as there is."""
    card, once = offer.card, offer.card.station.once
    console = holding.console.with_card(card.id, offer.spot).fitted(evaluator.cards, evaluator.timing.players)
    paid = Goods.only(
        "income" if card.kind == "upgrade" else "credits", offer.price - offer.short(holding.goods)
    )
    sold = (card.cost, Goods.of(once).vp) if card.kind == "colony" else None
    return holding._replace(
        console=console,
        goods=holding.goods.minus(paid).plus(Goods.of(once)).plus(Goods(tokens=offer.token)),
        colonies=tuple(each for each in holding.colonies if each != sold) if sold else holding.colonies,
        owed=(*holding.owed, *(effect for effect in once if effect.icon not in GOODS)),
    )


def after_turn(evaluator: Evaluator, holding: Holding, offer: Offer | None) -> Holding:
    """After the turn's purchase, which takes all the credits, or after saving up; and then income."""
    if offer:
        spent = holding.goods if offer.card.kind == "upgrade" else holding.goods._replace(credits=offer.price)
        holding = with_card(evaluator, holding._replace(goods=spent), offer)
    return holding._replace(goods=with_income(holding.goods))
