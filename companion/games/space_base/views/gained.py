"""What a seat has just been paid, with the alternatives beside it."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from companion.games.messages import Message, say, say_count
from companion.games.space_base import words
from companion.games.space_base.allocation.haul import haul_of
from companion.games.space_base.allocation.judge import Option
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.search import every_option, other_payments, worthwhile
from companion.games.space_base.allocation.way import Way
from companion.games.space_base.commands import ClaimHit, Collect, MoveHit, Take
from companion.games.space_base.goods import COUNTERS
from companion.games.space_base.play import abilities, allocating, plutonium, prizes, receipts
from companion.games.space_base.play.game import Game
from companion.games.space_base.state import (
    AnyReceipt,
    CardReceipt,
    Hit,
    HitReceipt,
    PrizeReceipt,
    RollReceipt,
)
from companion.games.space_base.views import payouts
from companion.games.space_base.views.sheet_types import Ways
from companion.games.space_base.views.types import Button, Gained, Outcome

SHOWN = 4
_MOST_WAYS = 200
_MOST_PAYMENTS = 30


def gained(game: Game, index: int) -> Iterator[Gained]:
    """The turn's roll first. A chance at sector 13 that awaits a decision is a question instead."""
    entries = sorted(game.seat(index).receipts, key=lambda entry: entry.kind != "roll" or entry.bonus)
    for receipt in entries:
        match receipt:
            case RollReceipt():
                yield _roll(game, index, receipt)
            case PrizeReceipt() if receipt.prize or receipt.chosen:
                yield _prize(game, index, receipt)
            case HitReceipt():
                yield _hit(game, index, receipt)
            case CardReceipt() if any(receipt.goods) or game.cards[receipt.card].reminder:
                title = words.listed([words.card(game.cards[receipt.card])])
                yield _entry(game, index, receipt, title)


def is_provisional(game: Game) -> bool:
    return any(use.roll == game.turn.roll_id for use in abilities.rerolls(game, game.turn.active))


def ways(game: Game, index: int, roll_id: str) -> Ways:
    roll = allocating.open_roll(game, index, roll_id)
    position = allocating.position_before(game, index, roll)
    listed = _ranked(game, index, worthwhile(position))[:_MOST_WAYS]
    listed += _ranked(game, index, every_option(position))[:_MOST_WAYS]
    distinct: dict[object, Way] = {}
    for way in [roll.way, *(option.way for option in listed)]:
        distinct.setdefault(_result(position, way), way)
    payments = other_payments(position, roll.way, _MOST_PAYMENTS) if roll.way.cards or roll.way.green else []
    return Ways(
        outcomes=tuple(
            payouts.outcome(position, index, roll, way) for way in list(distinct.values())[:_MOST_WAYS]
        ),
        payments=tuple(
            Button(
                words.spending(way, game.cards) or words.NOTHING,
                Take(seat=index, roll=roll.id, way=way),
                selected=Counter(way.cards + way.green) == Counter(roll.way.cards + roll.way.green),
            )
            for way in payments
        ),
    )


def prize_buttons(game: Game, index: int, chance: PrizeReceipt) -> tuple[Button, ...]:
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


def curable(game: Game, index: int) -> tuple[int, ...]:
    return tuple(game.seat(index).console.overrun) if "cure" in prizes.on_offer(game) else ()


def to_move(game: Game, index: int) -> Iterator[Message]:
    """The pieces that the latest payments have moved, and where they now stand."""
    seat = game.seat(index)
    for name, total in zip(COUNTERS, seat.goods, strict=True):
        paid = any(getattr(receipt.goods, name) for receipt in seat.receipts)
        floored = name == "credits" and seat.last_turn and seat.last_turn.turn == game.turn.number - 1
        if not game.setup.dice_only and (paid or (floored and game.turn.dice is None)):
            yield say("%(counter)s to %(total)s", counter=words.counter(name), total=total)
    for card in dict.fromkeys(card for receipt in seat.receipts for card in receipt.cubes):
        cubes = seat.console.cubes.get(card, 0)
        yield say_count(
            "%(num)s charge on %(card)s",
            "%(num)s charges on %(card)s",
            cubes,
            card=words.card(game.cards[card]),
        )
    for receipt in seat.receipts:
        if isinstance(receipt, RollReceipt):
            yield from (say("%(die)s off the console", die=words.green(face)) for face in receipt.way.green)
        elif isinstance(receipt, HitReceipt) and receipt.die.green:
            yield say("%(die)s onto the console", die=words.green(receipt.die.green))
        elif isinstance(receipt, PrizeReceipt) and receipt.returned and receipt.slot:
            yield say(
                "the forecast cube on %(number)s to buy slot %(slot)s",
                number=receipt.returned,
                slot=receipt.slot,
            )


def _entry(game: Game, index: int, receipt: AnyReceipt, title: Message, **details: Any) -> Gained:
    payout = payouts.of_receipt(game, index, receipt)
    kind = "bonus" if receipt.kind == "roll" and receipt.bonus else receipt.kind
    return Gained(receipt.id, kind, title, payout, receipt.turn == game.turn.number, **details)


def _roll(game: Game, index: int, roll: RollReceipt) -> Gained:
    title = say("Bonus roll. %(way)s", way=words.way(roll.way)) if roll.bonus else words.way(roll.way)
    if not allocating.is_open(game, index, roll):
        return _entry(game, index, roll, title, dice=roll.dice)
    outcomes, more = _best_outcomes(game, index, roll)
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


def _best_outcomes(game: Game, index: int, roll: RollReceipt) -> tuple[tuple[Outcome, ...], int]:
    position = allocating.position_before(game, index, roll)
    options = _ranked(game, index, worthwhile(position))
    taken = _result(position, roll.way)
    # The way taken stands in for the option with the same result, and otherwise comes last.
    best = [roll.way if _result(position, option.way) == taken else option.way for option in options[:SHOWN]]
    more = len(options) - len(best)
    if roll.way not in best:
        best = [*best[: SHOWN - 1], roll.way]
    shown = list(dict.fromkeys(best))
    if len(shown) == 1:
        return (), more
    return tuple(payouts.outcome(position, index, roll, way) for way in shown), more


def _result(position: Position, way: Way) -> object:
    """What tells one outcome from another, whichever cubes and dice pay for it."""
    haul = haul_of(position, way)
    by_hand = [
        line.sector
        for line in haul.lines
        if position.blind or any(position.cards[card].by_hand for card in line.cards)
    ]
    charged = frozenset((card, change) for card, change in haul.cubes.items() if change > 0)
    errands = frozenset(Counter(haul.errands).items())
    return haul.goods, charged, errands, haul.reached_13 + haul.forecast, tuple(sorted(by_hand))


def _ranked(game: Game, index: int, options: tuple[Option, ...]) -> list[Option]:
    preference = game.seat(index).preference
    return sorted(options, key=lambda option: option.appeal(preference), reverse=True)


def _prize(game: Game, index: int, chance: PrizeReceipt) -> Gained:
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


def _hit(game: Game, index: int, hit: HitReceipt) -> Gained:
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
