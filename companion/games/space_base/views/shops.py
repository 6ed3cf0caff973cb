"""Cards on offer, and the buttons that confirm a purchase."""

from collections.abc import Iterator
from itertools import product

from companion.games.messages import Message, RefusalError, say
from companion.games.space_base import words
from companion.games.space_base.cards.card import SECTOR_13, SECTORS, Card
from companion.games.space_base.cards.catalogue import base_cards
from companion.games.space_base.commands import Buy, Pick
from companion.games.space_base.console import Spot
from companion.games.space_base.play import buying, picks
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.play.dispatch import refusal_of
from companion.games.space_base.saga import Rule
from companion.games.space_base.state import Task, Turn
from companion.games.space_base.views.offers import offers, unowned
from companion.games.space_base.views.sheet_types import Deal, Offer, Quote, Shop

_ANY_SHIP = Card(id="any", name="any", cost=0)


def as_last_turn_ended(game: RulesContext, index: int) -> RulesContext:
    """Near enough to list a forgotten purchase. Backdating then checks it against the real past."""
    last = game.seat(index).last_turn
    if last is None or last.bought:
        raise RefusalError(say("No purchase is missing from your last turn."))
    past = game.fork()
    past.update(turn=Turn(number=last.turn, active=index, dice=(1, 1)), winners=(), held=())
    past.update_seat(index, goods=last.goods)
    return past


def shop(game: RulesContext, index: int, task_id: str | None = None) -> Shop:
    task = buying.task_of(game, index, task_id)

    def offer(card: Card, sector: int) -> Offer:
        # Only ships that the story has dealt out can be in a hand.
        hand = _may_be_in_hand(game, card, task) and card.id not in base_cards()
        try:
            buying.terms(game, index, card, sector, task, hand=hand)
        except RefusalError as refusal:
            return Offer(card, sector, buying.price_of(card, task, hand=False), refusal.message)
        return Offer(card, sector, buying.price_of(card, task, hand=False), None)

    cards = [card for card in unowned(game) if buying.suits(card, task)]
    console = game.seat(index).console
    return Shop(
        title=say("You may: %(effect)s", effect=words.effect(task.effect)) if task else say("Buy a card"),
        goods=game.seat(index).goods,
        offers=offers(cards, lambda card: buying.sectors_for(card, task), offer),
        closed=tuple(
            sector
            for sector in SECTORS
            if not console.is_open(sector, game.cards)
            and offer(_ANY_SHIP.replace(sector=sector), sector).refusal
        ),
    )


def quote(
    game: RulesContext, index: int, pick: Pick, task_id: str | None = None, *, forgotten: bool = False
) -> Quote:
    task = buying.task_of(game, index, task_id)
    card = picks.card_of(game.fork(), index, pick)
    sector = picks.sector_of(pick, buying.sectors_for(card, task))
    hands = (False, True) if _may_be_in_hand(game, card, task) else (False,)
    tokens = (False, True) if buying.may_have_token(game, card, task) else (False,)
    base = Buy(seat=index, turn=game.turn.number, pick=pick, task=task_id)
    may_end = not forgotten and game.is_active(index) and game.turn.dice is not None
    displaced = game.seat(index).console.at(Spot(sector)) if sector != SECTOR_13 else ()
    return Quote(
        card=card,
        sector=sector,
        displaces=next((game.cards[held] for held in displaced if game.cards[held].is_ship), None),
        deals=tuple(
            _deal(game, card, task, base.replace(hand=hand, token=token), may_end=may_end)
            for hand, token in product(hands, tokens)
            if not (hand and token)
        ),
        warnings=tuple(_warnings(game, index, card, task)),
    )


def _may_be_in_hand(game: RulesContext, card: Card, task: Task | None) -> bool:
    return Rule.HAND in game.rules and card.kind == "ship" and not buying.is_free(task)


def _deal(game: RulesContext, card: Card, task: Task | None, buy: Buy, *, may_end: bool) -> Deal:
    price = buying.price_of(card, task, hand=buy.hand)
    takes_all = task is None and card.kind != "upgrade" and not game.setup.dice_only
    ending = buy.replace(end_turn=True)
    return Deal(
        hand=buy.hand,
        token=buy.token,
        price=price,
        lost=max(0, game.seat(buy.seat).goods.credits - price) if takes_all else 0,
        more=buy,
        end_turn=ending if may_end else None,
        refusal=refusal_of(game, buy),
    )


def _warnings(game: RulesContext, index: int, card: Card, task: Task | None) -> Iterator[Message]:
    seat = game.seat(index)
    spare = seat.goods.credits - (card.cost or 0)
    if task is None and card.kind != "upgrade" and any(cost <= spare for cost in seat.cube_slots):
        yield say("Your spare credits would buy a forecast cube, if you buy that first.")
    if card.doubt:
        yield say("Check our figures against the card: %(doubt)s.", doubt=card.doubt)
    if card.reminder:
        yield say("Settle by hand: %(reminder)s", reminder=card.reminder)
