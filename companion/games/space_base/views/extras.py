"""Plutonium dice and forecast cubes on offer."""

from itertools import product

from companion.games.messages import say
from companion.games.space_base.model import words
from companion.games.space_base.model.chances import FACES
from companion.games.space_base.model.commands import BuyCube, BuyDie, Forecast
from companion.games.space_base.model.dice import PRICES
from companion.games.space_base.play import forecasts, mining
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.play.paying import Price
from companion.games.space_base.views.offers import purchase_button
from companion.games.space_base.views.sheet_types import CubeOffer, DieOffer, Extras
from companion.games.space_base.views.types import Button


def extras_on_offer(game: RulesContext, index: int) -> Extras:
    seat, turn = game.seat(index), game.turn.number
    forecast = seat.console.forecast
    empty = [number for number in FACES if number not in forecast]
    dice = (
        DieOffer(
            die,
            words.die(die),
            left,
            tuple(
                purchase_button(
                    game,
                    words.numbers([price]),
                    BuyDie(seat=index, turn=turn, die=die, price=price),
                    Price("tokens", price),
                )
                for price in PRICES
            ),
        )
        for die, left in mining.dice_left(game).items()
    )
    cubes = (
        CubeOffer(
            cost,
            tuple(
                purchase_button(
                    forecasts.before_the_card(game, index),
                    words.numbers([n]),
                    BuyCube(seat=index, turn=turn, cost=cost, number=n),
                    Price("credits", cost),
                )
                for n in empty
            ),
        )
        for cost in seat.cube_slots
    )
    moves = (
        Button(
            say("From %(old)s to %(new)s", old=old, new=new),
            Forecast(
                seat=index, turn=turn, numbers=tuple(new if number == old else number for number in forecast)
            ),
        )
        for old, new in product(forecast, empty)
    )
    return Extras(tuple(dice), tuple(cubes), tuple(moves) if forecasts.may_move_cubes(game, index) else ())
