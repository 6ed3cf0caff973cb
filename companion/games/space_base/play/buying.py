"""Getting a card: the turn's buy, an extra buy, a claim or an upgrade."""

from typing import NamedTuple

from companion.games.messages import RefusalError, say
from companion.games.space_base.cards.card import SECTOR_13, Card
from companion.games.space_base.cards.effects import SHOPPING, Effect, Icon
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model import words
from companion.games.space_base.model.commands import Buy
from companion.games.space_base.model.fleet import Spot
from companion.games.space_base.model.ids import TaskId
from companion.games.space_base.model.saga import Rule
from companion.games.space_base.model.setup import GOAL
from companion.games.space_base.model.state import Task
from companion.games.space_base.play import effects, granting, paying, picks, turns
from companion.games.space_base.play.context import RulesContext

HAND_DISCOUNT = 2


class Terms(NamedTuple):
    spot: Spot
    price: paying.Price


def task_of(game: RulesContext, index: int, task_id: str | None) -> Task | None:
    task = game.seat(index).task(task_id)
    if task_id is not None and (task is None or task.effect.icon not in SHOPPING):
        raise RefusalError(say("That has been settled already."))
    return task


def is_free(task: Task | None) -> bool:
    return task is not None and task.effect.icon in turns.FREE_SHIPS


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
    """Where the card would go and what it would cost, or `RefusalError`. It may be too dear."""
    if not suits(card, task):
        game.protest(index, say("That card cannot be had this way."))
    if hand and (Rule.HAND not in game.rules or card.kind != "ship" or is_free(task)):
        raise RefusalError(say("That card cannot be bought from your hand."))
    if card.kind == "upgrade":
        game.require_rule(Rule.UPGRADES)
    elif task is None and game.turn.bought:
        game.protest(index, say("You have already bought a card this turn."))
    if any(effect.icon is Icon.PROLONG for effect in card.station.ongoing) and any(
        seat.goods.vp > GOAL for seat in game.state.seats
    ):
        game.protest(index, say("It cannot be bought once anyone has more than %(goal)s VP.", goal=GOAL))
    return Terms(_spot(game, index, card, sector, task), _price(game, card, task, hand=hand))


def buy(game: RulesContext, command: Buy) -> None:
    index = command.seat
    task = _task_for(game, command)
    card = picks.card_of(game, index, command.pick)
    sector = picks.sector_of(command.pick, sectors_for(card, task))
    spot, price = terms(game, index, card, sector, task, hand=command.hand)
    name, bought = game.name(index), words.card(card)
    if is_free(task):
        note = say("%(name)s claims %(card)s for sector %(sector)s.", name=name, card=bought, sector=sector)
    else:
        note = say("%(name)s buys %(card)s for sector %(sector)s.", name=name, card=bought, sector=sector)
    game.note(note)
    change = game.seat(index).goods.credits - price.amount
    paying.pay(game, command, price, note)
    game.rearrange(index, game.seat(index).console.with_card(card.id, spot))
    if command.token:
        _take_token(game, index, card, task, hand=command.hand)
    if task:
        granting.finish_task(game, index, task)
    elif card.kind != "upgrade" and game.is_active(index):
        game.update_turn(bought=True, change=max(change, 0))
    if card.station.once:
        effects.run(game, index, card.id, card.station.once)
    if command.end_turn and not game.state.winners:
        game.require_spending(index, command.turn)
        if game.is_active(index) and not game.turn.closed:
            turns.finish(game)


def _task_for(game: RulesContext, command: Buy) -> Task | None:
    index = command.seat
    if command.task is None:
        game.require_spending(index, command.turn)
    elif game.replaying and game.seat(index).task(command.task) is None:
        game.protest(index, say("Nothing earned that card."))
        card = game.cards.get(command.pick.card or "")
        level = (card.level if card else command.pick.level) or 1
        return Task(
            id=command.task, effect=Effect(icon=TaskId.parse(command.task).icon, level=level), source=""
        )
    return task_of(game, index, command.task)


def may_have_token(game: RulesContext, card: Card, task: Task | None) -> bool:
    from_deck = task is not None and task.effect.icon is Icon.SEARCH
    level = _row(card, task)
    return card.kind == "ship" and not from_deck and level > 0 and game.state.patrol[level - 1] > 0


def _row(card: Card, task: Task | None) -> int:
    return card.level or (task.effect.level if task and task.effect.icon is Icon.CLAIM else 0)


def _take_token(game: RulesContext, index: int, card: Card, task: Task | None, *, hand: bool) -> None:
    if hand or not may_have_token(game, card, task):
        game.protest(index, say("No patrol token can have been on that card."))
    else:
        level = _row(card, task)
        game.update(patrol=tuple(count - (row == level) for row, count in enumerate(game.state.patrol, 1)))
    game.note(say("Its patrol token goes to %(name)s.", name=game.name(index)))
    game.change_goods(index, Goods(tokens=1), say("The patrol token on %(card)s", card=words.card(card)))


def _spot(game: RulesContext, index: int, card: Card, sector: int, task: Task | None) -> Spot:
    console = game.seat(index).console
    if sector == SECTOR_13 or console.is_open(sector, game.cards):
        return Spot(sector)
    icon = task.effect.icon if task else Icon.BUY
    if sector in console.overrun:
        allowed, reason = icon is not Icon.BUY, say("Sector %(sector)s is overrun.", sector=sector)
    else:  # a ship that the colony itself fetched counts as having arrived first
        allowed = task is not None and icon is Icon.SEARCH and console.station[sector] == task.card
        reason = say("Sector %(sector)s has a colony.", sector=sector)
    if not card.is_ship:
        raise RefusalError(reason)
    if not allowed:
        game.protest(index, reason)
    return Spot(sector, deployed=True)


def _price(game: RulesContext, card: Card, task: Task | None, *, hand: bool) -> paying.Price:
    exact = task is not None or card.kind == "upgrade"
    if exact and card.cost is None and not (is_free(task) or game.setup.dice_only):
        raise RefusalError(say("Enter this card's cost first."))
    amount = price_of(card, task, hand=hand)
    return paying.Price("income" if card.kind == "upgrade" else "credits", amount, takes_all=not exact)
