"""What shares a turn with its card: Plutonium dice and forecast cubes."""

from companion.games.messages import RefusalError, say
from companion.games.space_base import words
from companion.games.space_base.commands import BuyCube, BuyDie, Forecast
from companion.games.space_base.dice import Die, supply
from companion.games.space_base.goods import Goods
from companion.games.space_base.play import receipts
from companion.games.space_base.play.game import Game
from companion.games.space_base.saga import Rule
from companion.games.space_base.state import Hit, PrizeReceipt, RollReceipt


def dice_left(game: Game) -> dict[Die, int]:
    owned = [die for seat in game.state.seats for die in seat.dice]
    return {die: max(0, count - owned.count(die)) for die, count in supply(game.rules).items()}


def buy_die(game: Game, command: BuyDie) -> None:
    index, die = command.seat, command.die
    game.require_spending(index, command.turn)
    seat = game.seat(index)
    if not dice_left(game).get(die):
        raise RefusalError(say("There is no such die left."))
    if command.price > seat.goods.tokens:
        tokens = seat.goods.tokens
        raise RefusalError(
            say(
                "It costs %(price)s patrol tokens, and you have %(tokens)s.",
                price=command.price,
                tokens=tokens,
            )
        )
    receipts.seal(game, index, lambda receipt: receipt.goods.tokens > 0)
    game.update_seat(
        index,
        goods=seat.goods.minus(Goods(tokens=command.price)),
        dice=tuple(sorted((*seat.dice, die))),
        hits=(*seat.hits, Hit(command.turn, die)),  # too late for this turn's roll
    )
    game.note(
        say(
            "%(name)s pays %(price)s patrol tokens for a new %(die)s.",
            name=game.name(index),
            price=command.price,
            die=words.die(die),
        )
    )


def buy_cube(game: Game, command: BuyCube) -> None:
    index, cost = command.seat, command.cost
    game.require_spending(index, command.turn)
    seat = game.seat(index)
    if cost not in seat.cube_slots:
        raise RefusalError(say("No forecast cube is for sale at that price."))
    if not seat.console.forecast:
        raise RefusalError(say("Place your free forecast cube first."))
    if cost > seat.goods.credits and not game.setup.dice_only:
        raise RefusalError(
            say(
                "It costs %(price)s credits, and you have %(credits)s.",
                price=cost,
                credits=seat.goods.credits,
            )
        )
    receipts.seal(game, index)
    place_cubes(game, index, (*seat.console.forecast, command.number))
    game.update_seat(
        index,
        goods=seat.goods.minus(Goods(credits=min(cost, seat.goods.credits))),
        cube_slots=receipts.without(seat.cube_slots, [cost]),
    )
    game.note(
        say(
            "%(name)s pays %(price)s credits for a forecast cube on %(number)s.",
            name=game.name(index),
            price=cost,
            number=command.number,
        )
    )


def may_move_cubes(game: Game, index: int) -> bool:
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


def forecast(game: Game, command: Forecast) -> None:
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


def place_cubes(game: Game, index: int, numbers: tuple[int, ...]) -> None:
    if len(set(numbers)) < len(numbers):
        raise RefusalError(say("Each number holds only one forecast cube."))
    receipts.seal(
        game,
        index,
        lambda entry: (
            isinstance(entry, RollReceipt) or (isinstance(entry, PrizeReceipt) and bool(entry.returned))
        ),
    )
    game.update_seat(index, console=game.seat(index).console.but(forecast=tuple(sorted(numbers))))
