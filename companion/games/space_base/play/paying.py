"""Prices, and taking a player's word that their real board can meet one."""

from typing import NamedTuple

from companion.games.messages import Message, say
from companion.games.space_base.cards.goods import Counter, Goods
from companion.games.space_base.model import words
from companion.games.space_base.model.commands import Purchase
from companion.games.space_base.play.context import RulesContext


class Price(NamedTuple):
    counter: Counter
    amount: int
    takes_all: bool = False
    """Whether the change is lost, as it is on the turn's card."""


def shortfall(game: RulesContext, index: int, price: Price) -> Message | None:
    """Why the seat cannot pay. In dice-only play the tracker knows only its tokens."""
    held = game.seat(index).goods.count_of(price.counter)
    if price.amount <= held or (game.setup.dice_only and price.counter != "tokens"):
        return None
    if price.counter == "income":
        return say("It costs %(price)s income, and you have %(income)s.", price=price.amount, income=held)
    if price.counter == "tokens":
        return say(
            "It costs %(price)s patrol tokens, and you have %(tokens)s.", price=price.amount, tokens=held
        )
    return say("It costs %(price)s credits, and you have %(credits)s.", price=price.amount, credits=held)


def pay(game: RulesContext, command: Purchase, price: Price, cause: Message) -> None:
    index, counter = command.seat, price.counter
    if shortfall(game, index, price):
        game.lacking[counter] = price.amount - game.seat(index).goods.count_of(counter)
        if command.board is not None:
            _believe(game, index, counter, command.board)
    if reason := shortfall(game, index, price):
        game.protest(index, reason)
    held = game.seat(index).goods.count_of(counter)
    paid = held if price.takes_all else min(price.amount, held)
    game.change_goods(index, Goods.only(counter, -paid), cause)


def _believe(game: RulesContext, index: int, counter: Counter, board: int) -> None:
    held = game.seat(index).goods.count_of(counter)
    claim = say(
        "%(name)s's board says %(board)s %(counter)s, not %(held)s.",
        name=game.name(index),
        board=board,
        counter=words.counter(counter),
        held=held,
    )
    game.note(claim)
    game.change_goods(index, Goods.only(counter, board - held), claim)
