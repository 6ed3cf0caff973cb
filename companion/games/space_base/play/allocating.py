"""Paying a seat for a roll: by its default, or by the allocation that it picks."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from companion.games.messages import Message, RefusalError, say
from companion.games.space_base.allocation.default import default_option, same_intent
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.rewards import rewards_of
from companion.games.space_base.allocation.search import free_options
from companion.games.space_base.cards.card import SECTOR_13
from companion.games.space_base.model import words
from companion.games.space_base.model.allocation import Allocation
from companion.games.space_base.model.commands import Prefer, Take
from companion.games.space_base.model.state import Pair, RollReceipt
from companion.games.space_base.play import granting, prizes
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
) -> None:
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
        before=game.seat(index).holdings,
        active=position.active,
        own_dice=position.own_dice,
        goods=rewards.goods,
        cubes=rewards.cubes,
        lines=tuple(rewards.lines),
        follow_ups=tuple(rewards.follow_ups),
    )
    granting.grant(game, index, receipt)
    if receipt.chosen or bonus or any(receipt.goods) or receipt.cubes or receipt.follow_ups:
        game.note(describe(game, index, receipt))
    prizes.offer(game, index, receipt, rewards)
    game.update_seat(index, open_roll=roll_id)


def turn_roll(game: RulesContext, index: int) -> RollReceipt | None:
    receipt = game.seat(index).receipt(game.turn.roll_id)
    return receipt if isinstance(receipt, RollReceipt) else None


def is_open(game: RulesContext, index: int, roll: RollReceipt) -> bool:
    """Whether another allocation can be taken in this state."""
    seat = game.seat(index)
    playing = roll.turn == game.turn.number and not (game.turn.closed or game.state.winners)
    return playing and seat.open_roll == roll.id and not any(prize.chosen for prize in seat.prizes(roll.id))


def open_roll(game: RulesContext, index: int, roll_id: str | None) -> RollReceipt:
    roll = game.seat(index).receipt(roll_id or "")
    if not isinstance(roll, RollReceipt) or not is_open(game, index, roll):
        raise RefusalError(say("That roll is over."))
    return roll


def position_before(game: RulesContext, index: int, roll: RollReceipt) -> Position:
    """What the roll's options are worked out from."""
    position = game.position(index, roll.dice, bonus=roll.bonus)
    return replace(position, console=roll.before.console, active=roll.active, own_dice=roll.own_dice)


def describe(game: RulesContext, index: int, roll: RollReceipt) -> Message:
    name = game.name(index)
    if game.setup.dice_only:
        return say(
            "%(name)s collects %(sectors)s.", name=name, sectors=words.numbers(roll.allocation.allocated)
        )
    gains = [
        *words.gains(roll.goods),
        *words.charges(roll.cubes, game.cards),
        *map(words.effect, roll.follow_ups),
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
    granting.start_from(game, index, roll)
    taken: Allocation | None = command.allocation
    if game.replaying:
        taken = same_intent(position_before(game, index, roll), outlook(game, index), command.allocation)
    if taken is None:
        raise RefusalError(say("That needs a charge or a green die that you cannot use now."))
    pay_roll(game, index, roll.id, roll.dice, bonus=roll.bonus, allocation=taken)


def alternatives(game: RulesContext, index: int, lacking: Mapping[str, int]) -> Iterator[Take]:
    """The ways to take the seat's open roll that spend nothing, and pay this much more than its default."""
    roll = game.seat(index).receipt(game.seat(index).open_roll or "")
    if isinstance(roll, RollReceipt) and is_open(game, index, roll):
        for option in free_options(position_before(game, index, roll)):
            more = option.goods.minus(roll.goods)._asdict()
            if all(more[counter] >= amount for counter, amount in lacking.items()):
                yield Take(seat=index, roll=roll.id, allocation=option.allocation)


def prefer(game: RulesContext, command: Prefer) -> None:
    taste = words.preference(command.preference)
    game.note(say("%(name)s now prefers %(taste)s.", name=game.name(command.seat), taste=taste))
    game.update_seat(command.seat, preference=command.preference)
