"""What a seat has just been paid, with the alternatives beside it."""

from collections.abc import Iterator
from typing import Any

from companion.games.messages import Message, say
from companion.games.space_base import words
from companion.games.space_base.commands import ClaimHit, Collect, MoveHit, Take
from companion.games.space_base.play import abilities, allocating, plutonium, prizes, receipts
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.state import (
    AnyReceipt,
    CardReceipt,
    Hit,
    HitReceipt,
    PrizeReceipt,
    RollReceipt,
)
from companion.games.space_base.views import payouts, ways
from companion.games.space_base.views.types import Button, Gained


def gained(game: RulesContext, index: int) -> Iterator[Gained]:
    """The turn's roll first. A chance at sector 13 that awaits a decision is a question instead."""
    entries = sorted(game.seat(index).receipts, key=lambda entry: entry.kind != "roll" or entry.bonus)
    for receipt in entries:
        match receipt:
            case RollReceipt():
                yield _roll(game, index, receipt)
            case PrizeReceipt() if not receipt.undecided:
                yield _prize(game, index, receipt)
            case HitReceipt():
                yield _hit(game, index, receipt)
            case CardReceipt() if any(receipt.goods) or game.cards[receipt.card].reminder:
                title = words.listed([words.card(game.cards[receipt.card])])
                yield _entry(game, index, receipt, title)


def is_provisional(game: RulesContext) -> bool:
    return any(use.roll == game.turn.roll_id for use in abilities.rerolls(game, game.turn.active))


def prize_buttons(game: RulesContext, index: int, chance: PrizeReceipt) -> tuple[Button, ...]:
    """Each reward but the cure, declining where that keeps a cube, and each other cube that could go back."""
    buttons = [
        Button(prizes.label(prize), Collect(seat=index, chance=chance.id, prize=prize), chance.prize == prize)
        for prize in prizes.on_offer(game)
        if prize != "cure"
    ]
    if prizes.costs_a_cube(game, index, chance):
        declined = chance.chosen and chance.prize is None
        buttons.append(Button(say("Keep the cube"), Collect(seat=index, chance=chance.id), declined))
    if chance.returned and chance.prize and chance.prize != "cure":
        buttons += [
            Button(
                say("Return the cube on %(number)s instead", number=number),
                Collect(seat=index, chance=chance.id, prize=chance.prize, cube=number),
            )
            for number in game.seat(index).console.forecast
        ]
    return tuple(buttons)


def curable(game: RulesContext, index: int) -> tuple[int, ...]:
    return tuple(game.seat(index).console.overrun) if "cure" in prizes.on_offer(game) else ()


def _entry(game: RulesContext, index: int, receipt: AnyReceipt, title: Message, **details: Any) -> Gained:
    payout = payouts.of_receipt(game, index, receipt)
    kind = "bonus" if receipt.kind == "roll" and receipt.bonus else receipt.kind
    return Gained(receipt.id, kind, title, payout, receipt.turn == game.turn.number, **details)


def _roll(game: RulesContext, index: int, roll: RollReceipt) -> Gained:
    title = say("Bonus roll. %(way)s", way=words.way(roll.way)) if roll.bonus else words.way(roll.way)
    if not allocating.is_open(game, index, roll):
        return _entry(game, index, roll, title, dice=roll.dice)
    outcomes, more = ways.best_outcomes(game, index, roll)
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
        retract=Take(seat=index, roll=roll.id, way=roll.way).key if roll.chosen else None,
    )


def _prize(game: RulesContext, index: int, chance: PrizeReceipt) -> Gained:
    title = say("Sector 13, by forecast") if chance.forecast else say("Sector 13")
    if game.state.winners or not receipts.refundable(game, index, [chance]):
        return _entry(game, index, chance, title)
    return _entry(
        game,
        index,
        chance,
        title,
        buttons=prize_buttons(game, index, chance),
        cures=curable(game, index),
        retract=Collect(seat=index, chance=chance.id).key if chance.chosen else None,
    )


def _hit(game: RulesContext, index: int, hit: HitReceipt) -> Gained:
    buttons = []
    if not game.state.winners and receipts.refundable(game, index, [hit]):
        if hit.early and plutonium.rollable(game, index, Hit(hit.turn - 1, hit.die)):
            buttons.append(Button(say("Count it for the last turn"), MoveHit(seat=index, hit=hit.id)))
        buttons += [
            Button(say("It was %(name)s's", name=game.name(other)), MoveHit(seat=index, hit=hit.id, to=other))
            for other in plutonium.possible_owners(game, Hit(hit.turn, hit.die))
            if other != index
        ]
    retract = ClaimHit(seat=index, turn=hit.turn, die=hit.die).key if hit.tapped else None
    return _entry(game, index, hit, words.die(hit.die), die=hit.die, buttons=tuple(buttons), retract=retract)
