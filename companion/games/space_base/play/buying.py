"""Getting a card: the turn's buy, an extra buy, a claim or an upgrade."""

from typing import NamedTuple

from companion.games.messages import RefusalError, say
from companion.games.space_base import words
from companion.games.space_base.cards.card import SECTOR_13, Card
from companion.games.space_base.cards.effects import SHOPPING, Icon
from companion.games.space_base.commands import Buy
from companion.games.space_base.console import Spot
from companion.games.space_base.goods import Goods
from companion.games.space_base.play import effects, ending, picks, receipts, turns
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.saga import Rule
from companion.games.space_base.state import Task

HAND_DISCOUNT = 2
_FREE = (Icon.CLAIM, Icon.SEARCH)


class Terms(NamedTuple):
    spot: Spot
    price: int
    paid: Goods


def task_of(game: RulesContext, index: int, task_id: str | None) -> Task | None:
    task = game.seat(index).task(task_id)
    if task_id is not None and (task is None or task.effect.icon not in SHOPPING):
        raise RefusalError(say("That has been settled already."))
    return task


def is_free(task: Task | None) -> bool:
    return task is not None and task.effect.icon in _FREE


def suits(card: Card, task: Task | None) -> bool:
    """Whether this is a card that the task, or the turn's own buying, can get."""
    if task is None or card.kind == "start":
        return card.kind != "start"
    if task.effect.icon is Icon.CLAIM:
        return card.kind == "ship" and card.level in (0, task.effect.level)
    if task.effect.icon is Icon.SEARCH:
        may_have_arrow = bool(card.station.arrows) or "station" in card.missing
        return card.kind == "ship" and card.level < 3 and may_have_arrow
    return card.kind != "upgrade"


def sectors_for(card: Card, task: Task | None) -> range:
    if task and task.effect.icon is Icon.BUY_INTO:
        return range(task.effect.low, task.effect.high + 1)
    return picks.printed_sectors(card)


def price_of(card: Card, task: Task | None, *, hand: bool) -> int:
    return 0 if is_free(task) else max(0, (card.cost or 0) - HAND_DISCOUNT * hand)


def terms(game: RulesContext, index: int, card: Card, sector: int, task: Task | None, *, hand: bool) -> Terms:
    """Where the card would go and what it would cost, or `RefusalError`."""
    if not suits(card, task):
        raise RefusalError(say("That card cannot be had this way."))
    if hand and (Rule.HAND not in game.rules or card.kind != "ship" or is_free(task)):
        raise RefusalError(say("That card cannot be bought from your hand."))
    if card.kind == "upgrade":
        game.require_rule(Rule.UPGRADES)
    elif task is None and game.turn.bought:
        raise RefusalError(say("You have already bought a card this turn."))
    if any(effect.icon is Icon.PROLONG for effect in card.station.ongoing) and any(
        seat.goods.vp > ending.GOAL for seat in game.state.seats
    ):
        raise RefusalError(
            say("It cannot be bought once anyone has more than %(goal)s VP.", goal=ending.GOAL)
        )
    spot, price = _spot(game, index, card, sector, task), price_of(card, task, hand=hand)
    return Terms(spot, price, _payment(game, index, card, price, task))


def buy(game: RulesContext, command: Buy) -> None:
    index = command.seat
    task = task_of(game, index, command.task)
    if task is None:
        game.require_spending(index, command.turn)
    card = picks.card_of(game, index, command.pick)
    sector = picks.sector_of(command.pick, sectors_for(card, task))
    spot, _, paid = terms(game, index, card, sector, task, hand=command.hand)
    name, bought = game.name(index), words.card(card)
    if is_free(task):
        game.note(
            say("%(name)s claims %(card)s for sector %(sector)s.", name=name, card=bought, sector=sector)
        )
    else:
        game.note(say("%(name)s buys %(card)s for sector %(sector)s.", name=name, card=bought, sector=sector))
    receipts.seal(game, index)
    game.update_seat(index, goods=game.seat(index).goods.minus(paid))
    game.rearrange(index, game.seat(index).console.with_card(card.id, spot))
    if command.token:
        _take_token(game, index, card, task, hand=command.hand)
    if task:
        receipts.finish_task(game, index, task)
    elif card.kind != "upgrade":
        game.update_turn(bought=True)
    if card.station.once:
        effects.run(game, index, card.id, card.station.once)
    if command.end_turn and not game.state.winners:
        game.require_spending(index, command.turn)
        turns.end(game)


def may_have_token(game: RulesContext, card: Card, task: Task | None) -> bool:
    from_deck = task is not None and task.effect.icon is Icon.SEARCH
    level = _row(card, task)
    return card.kind == "ship" and not from_deck and level > 0 and game.state.patrol[level - 1] > 0


def _row(card: Card, task: Task | None) -> int:
    return card.level or (task.effect.level if task and task.effect.icon is Icon.CLAIM else 0)


def _take_token(game: RulesContext, index: int, card: Card, task: Task | None, *, hand: bool) -> None:
    if hand or not may_have_token(game, card, task):
        raise RefusalError(say("No patrol token can have been on that card."))
    level = _row(card, task)
    game.update(patrol=tuple(count - (row == level) for row, count in enumerate(game.state.patrol, 1)))
    game.update_seat(index, goods=game.seat(index).goods.plus(Goods(tokens=1)))
    game.note(say("Its patrol token goes to %(name)s.", name=game.name(index)))


def _spot(game: RulesContext, index: int, card: Card, sector: int, task: Task | None) -> Spot:
    console = game.seat(index).console
    if sector == SECTOR_13 or console.is_open(sector, game.cards):
        return Spot(sector)
    icon = task.effect.icon if task else Icon.BUY
    if sector in console.overrun:
        if icon is Icon.BUY or not card.is_ship:
            raise RefusalError(say("Sector %(sector)s is overrun.", sector=sector))
    elif not (task and icon is Icon.SEARCH and console.station[sector] == task.card):
        # The exception is a ship that the colony itself fetched, which counts as having arrived first.
        raise RefusalError(say("Sector %(sector)s has a colony.", sector=sector))
    return Spot(sector, deployed=True)


def _payment(game: RulesContext, index: int, card: Card, price: int, task: Task | None) -> Goods:
    goods, counted = game.seat(index).goods, not game.setup.dice_only
    exact = task is not None or card.kind == "upgrade"
    if counted and exact and card.cost is None and not is_free(task):
        raise RefusalError(say("Enter this card's cost first."))
    if card.kind == "upgrade":
        if counted and price > goods.income:
            raise RefusalError(
                say("It costs %(price)s income, and you have %(income)s.", price=price, income=goods.income)
            )
        return Goods(income=min(price, goods.income))
    game.require_credits(index, price)
    return Goods(credits=min(price, goods.credits) if exact else goods.credits)
