"""Buying Plutonium dice from the Mining Station."""

from companion.games.messages import say
from companion.games.space_base.model import words
from companion.games.space_base.model.commands import BuyDie
from companion.games.space_base.model.dice import PlutoniumDie, supply
from companion.games.space_base.model.state import Hit
from companion.games.space_base.play import paying
from companion.games.space_base.play.context import RulesContext


def dice_left(game: RulesContext) -> dict[PlutoniumDie, int]:
    owned = [die for seat in game.state.seats for die in seat.dice]
    return {die: max(0, count - owned.count(die)) for die, count in supply(game.rules).items()}


def buy_die(game: RulesContext, command: BuyDie) -> None:
    index, die = command.seat, command.die
    game.require_spending(index, command.turn)
    if not dice_left(game).get(die):
        game.protest(index, say("There is no such die left."))
    note = say(
        "%(name)s pays %(price)s patrol tokens for a new %(die)s.",
        name=game.name(index),
        price=command.price,
        die=words.die(die),
    )
    game.note(note)
    paying.pay(game, command, paying.Price("tokens", command.price), note)
    seat = game.seat(index)
    game.update_seat(
        index,
        dice=tuple(sorted((*seat.dice, die))),
        hits=(*seat.hits, Hit(command.turn - 1, die), Hit(command.turn, die)),  # too late for those rolls
    )
