"""Paying a seat for a roll, and paying it again when it picks another way."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from companion.games.messages import Message, RefusalError, say
from companion.games.space_base import words
from companion.games.space_base.allocation.allocation import Allocation
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.rewards import haul_of
from companion.games.space_base.allocation.search import default_option
from companion.games.space_base.commands import Prefer, Take
from companion.games.space_base.play import prizes, receipts
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.state import Pair, PrizeReceipt, RollReceipt


def pay_roll(
    game: RulesContext,
    index: int,
    roll_id: str,
    dice: Pair,
    *,
    bonus: bool,
    way: Allocation | None = None,
    earlier: Sequence[PrizeReceipt] = (),
) -> RollReceipt:
    """Pay by the way given, or by the seat's default."""
    position = game.position(index, dice, bonus=bonus)
    taken = way or default_option(position, game.seat(index).preference).way
    haul = haul_of(position, taken)
    receipt = RollReceipt(
        id=roll_id,
        turn=game.turn.number,
        dice=dice,
        bonus=bonus,
        way=taken,
        chosen=way is not None,
        goods=haul.goods,
        cubes=haul.cubes,
        lines=tuple(haul.lines),
        errands=tuple(haul.errands),
    )
    if haul.cubes or taken.cards or taken.green:
        # The seat's other rolls were taken with the cubes and dice as they were then.
        receipts.seal(game, index, lambda other: isinstance(other, RollReceipt))
    receipts.pay(game, index, receipt)
    prizes.offer(game, index, receipt, haul, earlier)
    return receipt


def turn_roll(game: RulesContext, index: int) -> RollReceipt | None:
    receipt = game.seat(index).receipt(game.turn.roll_id)
    return receipt if isinstance(receipt, RollReceipt) else None


def is_open(game: RulesContext, index: int, roll: RollReceipt) -> bool:
    """Whether the seat may still take the roll another way."""
    playing = roll.turn == game.turn.number and not game.state.winners
    return playing and receipts.refundable(game, index, [roll, *game.seat(index).prizes(roll.id)])


def open_roll(game: RulesContext, index: int, roll_id: str | None) -> RollReceipt:
    roll = game.seat(index).receipt(roll_id or "")
    if not isinstance(roll, RollReceipt) or roll.turn != game.turn.number:
        raise RefusalError(say("That roll is over."))
    if not is_open(game, index, roll):
        raise RefusalError(
            say("%(name)s has already built on that roll. Undo that first.", name=game.name(index))
        )
    return roll


def lift(game: RulesContext, index: int, roll: RollReceipt) -> list[PrizeReceipt]:
    """Take back all that an open roll paid. Returns its chances at sector 13, as they were."""
    chances = game.seat(index).prizes(roll.id)
    for chance in reversed(chances):
        receipts.refund(game, index, chance)
    receipts.refund(game, index, roll)
    return chances


def position_before(game: RulesContext, index: int, roll: RollReceipt) -> Position:
    trial = game.fork()
    lift(trial, index, roll)
    return trial.position(index, roll.dice, bonus=roll.bonus)


@contextmanager
def beneath_roll(game: RulesContext, index: int) -> Iterator[None]:
    """Make a change as if it had come before the turn's roll, if that is still open."""
    roll = turn_roll(game, index)
    if roll is None or not is_open(game, index, roll):
        yield
        return
    chances = lift(game, index, roll)
    yield
    way = None
    with suppress(RefusalError):
        if roll.chosen and haul_of(game.position(index, roll.dice), roll.way):
            way = roll.way
    paid = pay_roll(game, index, roll.id, roll.dice, bonus=False, way=way, earlier=chances)
    if paid.goods != roll.goods:
        game.note(describe(game, index, paid))


def describe(game: RulesContext, index: int, roll: RollReceipt) -> Message:
    if game.setup.dice_only:
        return say(
            "%(name)s collects %(sectors)s.", name=game.name(index), sectors=words.numbers(roll.way.allocated)
        )
    return say(
        "%(name)s gets %(goods)s (%(way)s).",
        name=game.name(index),
        goods=words.goods(roll.goods),
        way=words.way(roll.way),
    )


def take(game: RulesContext, command: Take) -> None:
    index = command.seat
    roll = open_roll(game, index, command.roll)
    chances = lift(game, index, roll)
    paid = pay_roll(game, index, roll.id, roll.dice, bonus=roll.bonus, way=command.way, earlier=chances)
    game.note(describe(game, index, paid))


def prefer(game: RulesContext, command: Prefer) -> None:
    taste = words.preference(command.preference)
    game.note(say("%(name)s now prefers %(taste)s.", name=game.name(command.seat), taste=taste))
    with beneath_roll(game, command.seat):
        game.update_seat(command.seat, preference=command.preference)
