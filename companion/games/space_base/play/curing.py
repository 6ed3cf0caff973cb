"""Turning over a face-down card, before or after the roll's other rewards."""

from companion.games.messages import Message, RefusalError, Value, say
from companion.games.space_base.allocation.default import same_allocation
from companion.games.space_base.cards.card import Card
from companion.games.space_base.model import words
from companion.games.space_base.model.commands import Cure
from companion.games.space_base.model.fleet import Spot
from companion.games.space_base.model.state import PrizeReceipt, RollReceipt
from companion.games.space_base.play import allocating, granting, picks, prizes
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.play.outlook import outlook


def cure(game: RulesContext, command: Cure) -> None:
    index = command.seat
    level = game.seat(index).console.overrun.get(command.overrun)
    if level is None:
        game.protest(index, say("Sector %(sector)s is not overrun.", sector=command.overrun))
    card = picks.card_of(game, index, command.pick.replace(level=level))
    if card.kind != "ship":
        raise RefusalError(say("A face-down card is always a ship."))
    if level and not command.confirmed and (query := wrong_level(card, level)):
        game.protest(index, query)
    after, before = _after(game.fork(), command, card), _before(game.fork(), command, card)
    if command.before and before is None and not game.replaying:
        raise RefusalError(say("That roll cannot be paid again with the cure first."))
    if before and (
        command.before or (command.before is None and _worth(before, index) > _worth(after, index))
    ):
        after = before
    game.adopt(after)


def wrong_level(card: Card, level: int) -> Message | None:
    if card.level in (0, level):
        return None
    return say(
        "%(card)s is level %(level)s, but the face-down card was level %(laid)s.",
        card=words.card(card),
        level=card.level,
        laid=level,
    )


def _after(game: RulesContext, command: Cure, card: Card) -> RulesContext:
    trial = game.fork()
    try:
        prizes.choose(
            trial, command.seat, command.prize, "cure", command.cube, lambda: _reveal(trial, command, card)
        )
    except RefusalError as refusal:
        game.protest(command.seat, refusal.message)
        _reveal(game, command, card)
        return game
    return trial


def _before(game: RulesContext, command: Cure, card: Card) -> RulesContext | None:
    """The dice stay where they were allocated, and the sectors pay with the revealed ship in place."""
    index, seat = command.seat, game.seat(command.seat)
    prize = seat.receipt(command.prize)
    if not isinstance(prize, PrizeReceipt) or not prizes.is_open(game, index, prize):
        return None
    roll, earned = seat.receipt(prize.roll), seat.prizes(prize.roll)
    if not isinstance(roll, RollReceipt) or any(each.reward == "cure" for each in earned):
        return None
    granting.start_from(game, index, roll)
    _reveal(game, command, card)
    position = game.position(index, roll.dice, bonus=roll.bonus)
    taken = same_allocation(position, outlook(game, index), roll.allocation)
    if taken is None:
        return None
    allocating.pay_roll(game, index, roll.id, roll.dice, bonus=roll.bonus, allocation=taken)
    if not all(game.seat(index).receipt(each.id) for each in earned):
        return None
    del game.notes[2:]  # the prizes' defaults
    for each in earned[: earned.index(prize)]:
        prizes.choose(game, index, each.id, each.reward, each.returned)
    prizes.choose(game, index, prize.id, "cure", command.cube)
    return game


def _reveal(game: RulesContext, command: Cure, card: Card) -> None:
    index = command.seat
    sector = picks.sector_of(command.pick, picks.printed_sectors(card))
    console = game.seat(index).console.with_overrun(command.overrun, 0)
    deployed = command.deploy or not console.is_open(sector, game.cards)
    game.rearrange(index, console.with_card(card.id, Spot(sector, deployed)))
    values: dict[str, Value] = {
        "name": game.name(index),
        "cured": command.overrun,
        "card": words.card(card),
        "sector": sector,
    }
    if deployed:
        game.note(
            say("%(name)s cures sector %(cured)s, and deploys %(card)s in sector %(sector)s.", **values)
        )
    else:
        game.note(
            say("%(name)s cures sector %(cured)s, and stations %(card)s in sector %(sector)s.", **values)
        )


def _worth(game: RulesContext, index: int) -> tuple[int, ...]:
    seat = game.seat(index)
    extras = len(seat.tasks) + len(seat.receipts) + sum(seat.console.cubes.values())
    return seat.goods.preferred(seat.preference), seat.goods.worth, extras
