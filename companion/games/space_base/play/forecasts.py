"""Buying and moving forecast cubes."""

from companion.games.messages import RefusalError, say
from companion.games.space_base.model import words
from companion.games.space_base.model.commands import BuyCube, Forecast
from companion.games.space_base.model.saga import Rule
from companion.games.space_base.model.state import PrizeReceipt
from companion.games.space_base.play import paying
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.play.counting import without


def buy_cube(game: RulesContext, command: BuyCube) -> None:
    index, cost = command.seat, command.cost
    game.require_spending(index, command.turn)
    slots, forecast = game.seat(index).cube_slots, game.seat(index).console.forecast
    if cost not in slots:
        game.protest(index, say("No forecast cube is for sale at that price."))
    if not forecast:
        raise RefusalError(say("Place your free forecast cube first."))
    if command.number in forecast:
        game.protest(index, say("Each number holds only one forecast cube."))
    note = say(
        "%(name)s pays %(price)s credits for a forecast cube on %(number)s.",
        name=game.name(index),
        price=cost,
        number=command.number,
    )
    game.note(note)
    paying.pay(game, command, paying.Price("credits", cost), note)
    if slots and command.number not in forecast:
        place_cubes(game, index, (*forecast, command.number))
        game.update_seat(index, cube_slots=without(slots, [cost if cost in slots else slots[0]]))


def before_the_card(game: RulesContext, index: int) -> RulesContext:
    """A fork with the credits that a cube can be bought with: it goes before the turn's card."""
    game = game.fork()
    if game.is_active(index) and game.turn.change:
        game.update_seat(index, goods=game.seat(index).goods._replace(credits=game.turn.change))
    return game


def may_move_cubes(game: RulesContext, index: int) -> bool:
    """During set-up, while buying, or on having used the free cube."""
    seat = game.seat(index)
    if Rule.SECTOR_13 not in game.rules or game.state.winners:
        return False
    if not game.turn.number or not seat.console.forecast or (game.is_active(index) and game.turn.dice):
        return True
    return any(
        isinstance(entry, PrizeReceipt) and entry.forecast and entry.reward and not entry.returned
        for entry in seat.receipts
    )


def forecast(game: RulesContext, command: Forecast) -> None:
    index, numbers = command.seat, command.numbers
    game.require_rule(Rule.SECTOR_13)
    placed = game.seat(index).console.forecast
    if placed:
        game.require_turn(command.turn)
    if not may_move_cubes(game, index):
        game.protest(index, say("Forecast cubes are moved on your own turn, after the roll."))
    if len(numbers) != max(1, len(placed)):
        game.protest(index, say("Name one number for each cube that you have in play."))
        unmoved_first = sorted(numbers, key=lambda number: number not in placed)
        numbers = tuple(dict.fromkeys([*unmoved_first, *placed]))[: max(1, len(placed))]
    place_cubes(game, index, numbers)
    game.note(
        say("%(name)s forecasts %(numbers)s.", name=game.name(index), numbers=words.numbers(sorted(numbers)))
    )


def place_cubes(game: RulesContext, index: int, numbers: tuple[int, ...]) -> None:
    if len(set(numbers)) < len(numbers):
        raise RefusalError(say("Each number holds only one forecast cube."))
    game.update_seat(index, console=game.seat(index).console.replace(forecast=tuple(sorted(numbers))))
