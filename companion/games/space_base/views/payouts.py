"""Payments, made or on offer, put into words."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from companion.games.messages import Message, say, say_count
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.rewards import rewards_of
from companion.games.space_base.cards.card import SECTOR_13, Card, Cards
from companion.games.space_base.cards.effects import Effect, Icon
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model import words
from companion.games.space_base.model.allocation import Allocation, Line
from companion.games.space_base.model.commands import Take
from companion.games.space_base.model.state import (
    AnyReceipt,
    CardReceipt,
    HitReceipt,
    PrizeReceipt,
    RollReceipt,
)
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.views.types import Outcome, Payout


def of_receipt(game: RulesContext, index: int, receipt: AnyReceipt) -> Payout:
    cards, extras, allocation, prizes = game.cards, [], None, 0
    reminders = [] if game.setup.dice_only else _reminders(cards, receipt.lines)
    match receipt:
        case RollReceipt():
            allocation, prizes = receipt.allocation, len(game.seat(index).prizes(receipt.id))
            extras = _sectors_to_collect(receipt.lines) if game.setup.dice_only else []
        case HitReceipt() if receipt.die.green:
            extras = [words.green(receipt.die.green)]
        case PrizeReceipt(reward="cure"):
            extras = [say("cure neuromycelia")]
        case CardReceipt() if cards[receipt.card].reminder:
            reminders = [_reminder(cards[receipt.card])]
    return _payout(
        cards,
        receipt.goods,
        receipt.cubes,
        receipt.lines,
        receipt.errands,
        allocation,
        prizes,
        extras,
        reminders,
    )


def outcome(
    position: Position, index: int, roll: RollReceipt, allocation: Allocation, *, tip: bool = False
) -> Outcome:
    rewards = rewards_of(position, allocation)
    extras = _sectors_to_collect(rewards.lines) if position.blind else []
    reminders = [] if position.blind else _reminders(position.cards, rewards.lines)
    prizes = rewards.reached_13 + rewards.forecast
    return Outcome(
        title=words.allocation(allocation),
        payout=_payout(
            position.cards,
            rewards.goods,
            rewards.cubes,
            rewards.lines,
            rewards.errands,
            allocation,
            prizes,
            extras,
            reminders,
        ),
        allocation=allocation,
        command=Take(seat=index, roll=roll.id, allocation=allocation),
        selected=allocation == roll.allocation,
        tip=tip,
    )


def _payout(
    cards: Cards,
    goods: Goods,
    cubes: Mapping[str, int],
    lines: Sequence[Line],
    errands: Sequence[Effect],
    allocation: Allocation | None,
    prizes: int,
    extras: Sequence[Message],
    reminders: Sequence[Message],
) -> Payout:
    parts = [*words.gains(goods), *extras, *map(words.effect, errands), *words.charges(cubes, cards)]
    if prizes:
        parts.append(say_count("sector 13", "sector 13, %(num)s times", prizes))
    if reminders:
        parts.append(words.icon(Icon.MANUAL))
    return Payout(
        goods=goods,
        summary=words.listed(parts),
        reasons=tuple(_reason(cards, line, times) for line, times in Counter(lines).items() if line.cards),
        sectors=tuple(dict.fromkeys(line.sector for line in lines)),
        cubes=tuple((cards[card], change) for card, change in cubes.items()),
        errands=tuple(errands),
        sector_13=prizes,
        spends=words.spending(allocation, cards, briefly=True) if allocation else None,
        reminders=tuple(reminders),
    )


def _reason(cards: Cards, line: Line, times: int) -> Message:
    names = tuple(words.card(cards[card]) for card in line.cards)
    match line.via:
        case "arrow":
            reason = say("sector %(sector)s, by arrow: %(cards)s", sector=line.sector, cards=names)
        case "double":
            reason = say("sector %(sector)s, doubled: %(cards)s", sector=line.sector, cards=names)
        case "hard-way":
            reason = say("the Hard Way: %(cards)s", cards=names)
        case _:
            reason = say("sector %(sector)s: %(cards)s", sector=line.sector, cards=names)
    return reason if times == 1 else say("%(reason)s (×%(times)s)", reason=reason, times=times)


def _sectors_to_collect(lines: Iterable[Line]) -> list[Message]:
    return [say("sector %(sector)s", sector=line.sector) for line in lines if line.sector != SECTOR_13]


def _reminders(cards: Cards, lines: Iterable[Line]) -> list[Message]:
    paid = dict.fromkeys(cards[card] for line in lines for card in line.cards)
    return [_reminder(card) for card in paid if card.by_hand]


def _reminder(card: Card) -> Message:
    if card.reminder:
        return say("%(card)s: %(reminder)s", card=words.card(card), reminder=card.reminder)
    return say("%(card)s: its reward is not recorded, so add it by hand", card=words.card(card))
