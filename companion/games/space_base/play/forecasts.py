"""Buying and moving forecast cubes."""

from companion.games.messages import RefusalError, say
from companion.games.space_base import words
from companion.games.space_base.commands import BuyCube, Forecast
from companion.games.space_base.goods import Goods
from companion.games.space_base.play import receipts
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.play.counting import without
from companion.games.space_base.saga import Rule
from companion.games.space_base.state import PrizeReceipt


def buy_cube(game: RulesContext, command: BuyCube) -> None:
    index, cost = command.seat, command.cost
    game.require_spending(index, command.turn)
    seat = game.seat(index)
    if cost not in seat.cube_slots:
        raise RefusalError(say("No forecast cube is for sale at that price."))
    if not seat.console.forecast:
        raise RefusalError(say("Place your free forecast cube first."))
    game.require_credits(index, cost)
    receipts.seal(game, index)
    place_cubes(game, index, (*seat.console.forecast, command.number))
    game.update_seat(
        index,
        goods=seat.goods.minus(Goods(credits=min(cost, seat.goods.credits))),
        cube_slots=without(seat.cube_slots, [cost]),
    )
    game.note(
        say(
            "%(name)s pays %(price)s credits for a forecast cube on %(number)s.",
            name=game.name(index),
            price=cost,
            number=command.number,
        )
    )


def may_move_cubes(game: RulesContext, index: int) -> bool:
    """During set-up, while buying, or on having used the free cube."""
    seat = game.seat(index)
    if Rule.SECTOR_13 not in game.rules or game.state.winners:
        return False
    if not game.turn.number or not seat.console.forecast or (game.is_active(index) and game.turn.dice):
        return True
    return any(
        isinstance(entry, PrizeReceipt) and entry.forecast and entry.prize and not entry.returned
        for entry in seat.receipts
    )


def forecast(game: RulesContext, command: Forecast) -> None:
    index = command.seat
    if game.seat(index).console.forecast:
        game.require_turn(command.turn)
    if not may_move_cubes(game, index):
        raise RefusalError(say("Forecast cubes are moved on your own turn, after the roll."))
    if len(command.numbers) != max(1, len(game.seat(index).console.forecast)):
        raise RefusalError(say("Name one number for each cube that you have in play."))
    place_cubes(game, index, command.numbers)
    game.note(
        say(
            "%(name)s forecasts %(numbers)s.",
            name=game.name(index),
            numbers=words.numbers(sorted(command.numbers)),
        )
    )


def place_cubes(game: RulesContext, index: int, numbers: tuple[int, ...]) -> None:
    if len(set(numbers)) < len(numbers):
        raise RefusalError(say("Each number holds only one forecast cube."))
    receipts.seal(
        game, index, lambda entry: entry.kind == "roll" or (entry.kind == "prize" and bool(entry.returned))
    )
    game.update_seat(index, console=game.seat(index).console.replace(forecast=tuple(sorted(numbers))))
