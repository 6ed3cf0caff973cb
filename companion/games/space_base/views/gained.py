"""What a seat has just been paid, with the alternatives beside it."""

from collections.abc import Iterator
from typing import Any

from companion.games.messages import Message, say
from companion.games.space_base.model import words
from companion.games.space_base.model.commands import ClaimHit, Collect, MoveHit, collect_key, take_key
from companion.games.space_base.model.state import (
    AnyReceipt,
    CardReceipt,
    Hit,
    HitReceipt,
    PrizeReceipt,
    RollReceipt,
)
from companion.games.space_base.play import abilities, allocating, plutonium, prizes
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.views import payouts, ways
from companion.games.space_base.views.types import Button, Gained


def latest_turn(game: RulesContext) -> int:
    """The turn whose payments are on show: the last one's stay until the dice land."""
    return game.turn.number - game.turn.unrolled


def gained(game: RulesContext, index: int) -> Iterator[Gained]:
    """The turn's roll first. A prize that awaits a decision is a question instead."""
    entries = sorted(game.seat(index).receipts, key=lambda entry: entry.kind != "roll" or entry.bonus)
    for receipt in entries:
        recent = receipt.turn >= latest_turn(game)
        match receipt:
            case RollReceipt():
                entry = _roll(game, index, receipt)
                if recent or entry.outcomes:
                    yield entry
            case PrizeReceipt() if not receipt.undecided:
                yield _prize(game, index, receipt)
            case HitReceipt() if recent:
                yield _hit(game, index, receipt)
            case CardReceipt() if any(receipt.goods) or game.cards[receipt.card].reminder:
                title = words.listed([game.card_name(index, receipt.card)])
                yield _entry(game, index, receipt, title)


def is_provisional(game: RulesContext) -> bool:
    return any(use.roll == game.turn.roll_id for use in abilities.rerolls(game, game.turn.active))


def prize_buttons(game: RulesContext, index: int, prize: PrizeReceipt) -> tuple[Button, ...]:
    """Each reward but the cure, declining where that keeps a cube, and each other cube that could go back."""
    collect, cubes = Collect(seat=index, prize=prize.id), prize.before.console.forecast
    buttons = [
        Button(prizes.label(reward), collect.replace(reward=reward), prize.reward == reward)
        for reward in prizes.on_offer(game)
        if reward != "cure"
    ]
    if prize.forecast and len(cubes) > 1:
        buttons.append(Button(say("Keep the cube"), collect, prize.chosen and prize.reward is None))
    if prize.returned and prize.reward != "cure":
        buttons += [
            Button(
                say("Return the cube on %(number)s instead", number=number),
                collect.replace(reward=prize.reward, cube=number),
            )
            for number in cubes
            if number != prize.returned
        ]
    return tuple(buttons)


def curable(game: RulesContext, index: int, prize: PrizeReceipt) -> tuple[int, ...]:
    if "cure" not in prizes.on_offer(game):
        return ()
    still_overrun = game.seat(index).console.overrun
    return tuple(sector for sector in prize.before.console.overrun if sector in still_overrun)


def other_owners(game: RulesContext, index: int, hit: HitReceipt) -> tuple[Button, ...]:
    return tuple(
        Button(say("It was %(name)s's", name=game.name(other)), MoveHit(hit=hit.id, owner=index, to=other))
        for other in plutonium.possible_owners(game, Hit(hit.turn, hit.die))
        if other != index
    )


def _entry(game: RulesContext, index: int, receipt: AnyReceipt, title: Message, **details: Any) -> Gained:
    payout = payouts.of_receipt(game, index, receipt)
    kind = "bonus" if receipt.kind == "roll" and receipt.bonus else receipt.kind
    return Gained(receipt.id, kind, title, payout, receipt.turn == game.turn.number, **details)


def _roll(game: RulesContext, index: int, roll: RollReceipt) -> Gained:
    title = words.roll(roll.allocation, bonus=roll.bonus)
    if _is_settled(game, index, roll):
        return _entry(game, index, roll, title, dice=roll.dice)
    outcomes, more = ways.best_outcomes(game, index, roll, allocating.position_before(game, index, roll))
    return _entry(
        game,
        index,
        roll,
        title,
        dice=roll.dice,
        provisional=not roll.bonus and is_provisional(game),
        outcomes=outcomes,
        more=more,
        changeable=True,
        retract=take_key(index, roll.id) if roll.chosen else None,
    )


def _is_settled(game: RulesContext, index: int, roll: RollReceipt) -> bool:
    """Once a card has been bought with a roll, or laid by it, it is changed only from the ledger."""
    seat, turn = game.seat(index), game.turn
    if roll.turn == turn.number:
        bought = turn.bought and game.is_active(index)
    else:
        bought = seat.last_turn is not None and seat.last_turn.turn == roll.turn and seat.last_turn.bought
    cured = any(prize.reward == "cure" for prize in seat.prizes(roll.id))
    return bool(game.state.winners) or cured or (bought and (roll.chosen or not roll.bonus))


def _prize(game: RulesContext, index: int, prize: PrizeReceipt) -> Gained:
    title = words.prize(forecast=prize.forecast)
    if game.state.winners or prize.reward == "cure":
        return _entry(game, index, prize, title)
    return _entry(
        game,
        index,
        prize,
        title,
        buttons=prize_buttons(game, index, prize),
        cures=curable(game, index, prize),
        retract=collect_key(index, prize.id) if prize.chosen else None,
    )


def _hit(game: RulesContext, index: int, hit: HitReceipt) -> Gained:
    buttons: tuple[Button, ...] = ()
    if not game.state.winners:
        buttons = other_owners(game, index, hit)
        early = hit.turn == game.turn.number and game.turn.unrolled
        if early and plutonium.rollable(game, index, Hit(hit.turn - 1, hit.die)):
            earlier = ClaimHit(seat=index, turn=hit.turn - 1, die=hit.die, seen=True)
            buttons = (Button(say("Count it for the last turn"), earlier), *buttons)
    retract = ClaimHit(seat=index, turn=hit.turn, die=hit.die).key if hit.tapped else None
    return _entry(game, index, hit, words.die(hit.die), die=hit.die, buttons=buttons, retract=retract)
