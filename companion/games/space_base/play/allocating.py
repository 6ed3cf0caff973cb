"""Paying a seat for a roll, and paying it again when it picks another allocation."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from companion.games.messages import Message, RefusalError, say
from companion.games.space_base.allocation.default import default_option, same_intent
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.rewards import rewards_of
from companion.games.space_base.cards.card import SECTOR_13
from companion.games.space_base.model import words
from companion.games.space_base.model.allocation import Allocation
from companion.games.space_base.model.commands import Prefer, Take
from companion.games.space_base.model.state import Pair, PrizeReceipt, RollReceipt
from companion.games.space_base.play import prizes, receipts
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.play.outlook import outlook


def pay_roll(
    game: RulesContext,
    index: int,
    roll_id: str,
    dice: Pair,
    *,
    bonus: bool,
    allocation: Allocation | None = None,
    earlier: Sequence[PrizeReceipt] = (),
) -> RollReceipt:
    """Pay by the allocation given, or by the seat's default."""
    position = game.position(index, dice, bonus=bonus)
    taken = allocation or default_option(position, outlook(game, index)).allocation
    rewards = rewards_of(position, taken)
    receipt = RollReceipt(
        id=roll_id,
        turn=game.turn.number,
        dice=dice,
        bonus=bonus,
        allocation=taken,
        chosen=allocation is not None,
        goods=rewards.goods,
        cubes=rewards.cubes,
        lines=tuple(rewards.lines),
        errands=tuple(rewards.errands),
    )
    if rewards.cubes or taken.cards or taken.green:
        # The seat's other rolls were taken with the cubes and dice as they were then.
        receipts.seal(game, index, lambda other: isinstance(other, RollReceipt))
    receipts.pay(game, index, receipt)
    if receipt.chosen or bonus or any(receipt.goods) or receipt.cubes or receipt.errands:
        game.note(describe(game, index, receipt))
    prizes.offer(game, index, receipt, rewards, earlier)
    return receipt


def turn_roll(game: RulesContext, index: int) -> RollReceipt | None:
    receipt = game.seat(index).receipt(game.turn.roll_id)
    return receipt if isinstance(receipt, RollReceipt) else None


def is_open(game: RulesContext, index: int, roll: RollReceipt) -> bool:
    """Whether another allocation can be taken here, without going back in the log."""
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
    """Take back all that an open roll paid. Returns its prizes, as they were."""
    earned = game.seat(index).prizes(roll.id)
    for prize in reversed(earned):
        receipts.refund(game, index, prize)
    receipts.refund(game, index, roll)
    return earned


def position_before(game: RulesContext, index: int, roll: RollReceipt) -> Position | None:
    """What the roll's options are worked out from, as long as that is known."""
    position = game.position(index, roll.dice, bonus=roll.bonus)
    if moment := roll.moment:
        own_dice = None if roll.bonus else moment.own_dice
        return replace(
            position, console=moment.console, active=moment.active or roll.bonus, own_dice=own_dice
        )
    seat = receipts.before(game, index, [roll, *game.seat(index).prizes(roll.id)])
    return replace(position, console=seat.console) if seat and roll.turn == game.turn.number else None


@contextmanager
def beneath_roll(game: RulesContext, index: int) -> Iterator[None]:
    """Make a change as if it had come before the turn's roll, if that is still open."""
    roll = turn_roll(game, index)
    if roll is None or not is_open(game, index, roll):
        yield
        return
    earlier = lift(game, index, roll)
    yield
    kept = _intended(game, index, roll, roll.allocation) if roll.chosen else None
    said = len(game.notes)
    paid = pay_roll(game, index, roll.id, roll.dice, bonus=False, allocation=kept, earlier=earlier)
    if (paid.goods, paid.cubes) == (roll.goods, roll.cubes):
        del game.notes[said:]


def describe(game: RulesContext, index: int, roll: RollReceipt) -> Message:
    name = game.name(index)
    if game.setup.dice_only:
        return say(
            "%(name)s collects %(sectors)s.", name=name, sectors=words.numbers(roll.allocation.allocated)
        )
    gains = [
        *words.gains(roll.goods),
        *words.charges(roll.cubes, game.cards),
        *map(words.effect, roll.errands),
    ]
    if any(line.sector == SECTOR_13 for line in roll.lines):
        gains.append(say("sector %(sector)s", sector=SECTOR_13))
    return say(
        "%(name)s gets %(goods)s (%(way)s).",
        name=name,
        goods=words.listed(gains),
        way=words.allocation(roll.allocation),
    )


def take(game: RulesContext, command: Take) -> None:
    index = command.seat
    roll = open_roll(game, index, command.roll)
    game.mark_built_on()
    earlier = lift(game, index, roll)
    taken = _intended(game, index, roll, command.allocation) if game.replaying else command.allocation
    if taken is None:
        raise RefusalError(say("That needs a charge or a green die that you cannot use now."))
    pay_roll(game, index, roll.id, roll.dice, bonus=roll.bonus, allocation=taken, earlier=earlier)


def prefer(game: RulesContext, command: Prefer) -> None:
    taste = words.preference(command.preference)
    game.note(say("%(name)s now prefers %(taste)s.", name=game.name(command.seat), taste=taste))
    with beneath_roll(game, command.seat):
        game.update_seat(command.seat, preference=command.preference)


def _intended(game: RulesContext, index: int, roll: RollReceipt, chosen: Allocation) -> Allocation | None:
    """The allocation itself while it is legal, or else what it comes to with these dice and cards."""
    position = game.position(index, roll.dice, bonus=roll.bonus)
    try:
        rewards_of(position, chosen)
    except RefusalError:
        return same_intent(position, outlook(game, index), chosen)
    return chosen
