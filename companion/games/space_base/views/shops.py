"""Cards on offer, and the buttons that confirm a purchase."""

from collections.abc import Iterator
from itertools import product

from companion.games.messages import Message, RefusalError, say
from companion.games.space_base.cards.card import SECTOR_13, SECTORS, Card
from companion.games.space_base.cards.catalogue import base_cards
from companion.games.space_base.cards.doubts import doubt_of
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.model import words
from companion.games.space_base.model.commands import Buy, Pick
from companion.games.space_base.model.fleet import Spot
from companion.games.space_base.model.hands import hand_of
from companion.games.space_base.model.saga import Rule
from companion.games.space_base.model.state import Task
from companion.games.space_base.play import buying, paying, picks, shipyard
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.play.dispatch import refusal_of
from companion.games.space_base.views.offers import claim_for, offers, unowned
from companion.games.space_base.views.sheet_types import Deal, Offer, Quote, Shop

_ANY_SHIP = Card(id="any", name="any", cost=0)


def shop(game: RulesContext, index: int, task_id: str | None = None) -> Shop:
    game, task = _with_task(game, index, task_id)
    in_hand, may_be_on_show = set(hand_of(game.state.hands, index)), shipyard.possibly_on_show(game)
    from_deck = task is not None and task.effect.icon is Icon.SEARCH

    def offer(card: Card, sector: int) -> Offer:
        possible = _may_be_in_hand(game, card, task)
        hand = possible and card.id in in_hand
        # Any ship that the story has dealt out may be in a hand that nobody has recorded.
        unrecorded = possible and card.id not in base_cards() and card.id not in game.state.hands
        refusal = _refusal(game, index, card, sector, task, hand=hand or unrecorded) if sector else None
        on_show = hand or unrecorded or from_deck or may_be_on_show(card)
        return Offer(card, sector, buying.price_of(card, task, hand=hand), refusal, hand, on_show)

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


def quote(game: RulesContext, index: int, pick: Pick, task_id: str | None = None) -> Quote:
    game, task = _with_task(game, index, task_id)
    card = picks.card_of(game.fork(), index, pick)
    sector = picks.sector_of(pick, buying.sectors_for(card, task))
    hands = (False, True) if _may_be_in_hand(game, card, task) else (False,)
    if card.id in hand_of(game.state.hands, index):
        hands = hands[::-1]
    tokens = (False, True) if buying.may_have_token(game, card, task) else (False,)
    if card.id in shipyard.with_tokens(game):
        tokens = tokens[::-1]
    turn = task.turn if task else game.turn.number
    base = Buy(seat=index, turn=turn, pick=pick, task=task_id)
    spending = game.is_active(index) and game.turn.dice is not None and not game.turn.closed
    may_end = spending and turn == game.turn.number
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


def _with_task(game: RulesContext, index: int, task_id: str | None) -> tuple[RulesContext, Task | None]:
    """For a claim that has lapsed, a fork on which it is still open."""
    if lapsed := tuple(task for task in game.seat(index).lapsed if task.id == task_id):
        game = game.fork()
        game.update_seat(index, tasks=lapsed)
    return game, buying.task_of(game, index, task_id)


def _refusal(
    game: RulesContext, index: int, card: Card, sector: int, task: Task | None, *, hand: bool
) -> Message | None:
    try:
        return paying.shortfall(game, index, buying.terms(game, index, card, sector, task, hand=hand).price)
    except RefusalError as refusal:
        return refusal.message


def _may_be_in_hand(game: RulesContext, card: Card, task: Task | None) -> bool:
    return Rule.HAND in game.rules and card.kind == "ship" and not buying.is_free(task)


def _deal(game: RulesContext, card: Card, task: Task | None, buy: Buy, *, may_end: bool) -> Deal:
    price = buying.price_of(card, task, hand=buy.hand)
    takes_all = task is None and card.kind != "upgrade" and not game.setup.dice_only
    claim = claim_for(game, buy.seat, paying.Price("income" if card.kind == "upgrade" else "credits", price))
    buy = buy.replace(board=claim)
    return Deal(
        hand=buy.hand,
        token=buy.token,
        price=price,
        lost=max(0, game.seat(buy.seat).goods.credits - price) if takes_all else 0,
        more=buy,
        end_turn=buy.replace(end_turn=True) if may_end else None,
        refusal=refusal_of(game, buy),
        claim=claim,
    )


def _warnings(game: RulesContext, index: int, card: Card, task: Task | None) -> Iterator[Message]:
    seat = game.seat(index)
    spare = seat.goods.credits - (card.cost or 0)
    if task is None and card.kind != "upgrade" and any(cost <= spare for cost in seat.cube_slots):
        yield say("Your spare credits would buy a forecast cube, if you buy that first.")
    if card.doubt:
        yield say("Check our figures against the card. %(doubt)s", doubt=doubt_of(card))
    if card.reminder:
        yield say("Settle by hand: %(reminder)s", reminder=card.reminder)
