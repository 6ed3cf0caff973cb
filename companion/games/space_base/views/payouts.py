"""Payments, made or on offer, put into words."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from companion.games.commands import Command
from companion.games.messages import Message, say, say_count
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.rewards import rewards_of
from companion.games.space_base.cards.card import SECTOR_13, Card, Cards
from companion.games.space_base.cards.effects import Effects, Icon
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model import words
from companion.games.space_base.model.allocation import Allocation, Line
from companion.games.space_base.model.commands import Take
from companion.games.space_base.model.fleet import Fleet
from companion.games.space_base.model.state import (
    AnyReceipt,
    CardReceipt,
    HitReceipt,
    PrizeReceipt,
    RollReceipt,
)
from companion.games.space_base.play.context import RulesContext


@dataclass(frozen=True)
class Payout:
    """What something pays and spends. It is put into words only for a page that shows them."""

    goods: Goods
    charges: Mapping[str, int]
    """The change on each card."""
    lines: tuple[Line, ...]
    follow_ups: Effects
    cards: Cards = field(repr=False)
    fleet: Fleet = field(repr=False)
    allocation: Allocation | None = None
    sector_13: int = 0
    extras: tuple[Message, ...] = ()
    reminders: tuple[Message, ...] = ()
    """What must be settled by hand."""

    @property
    def summary(self) -> Message:
        """All of it in a few words: "+7 credits, a charge on Ride"."""
        parts = [*words.gains(self.goods), *self.extras, *map(words.effect, self.follow_ups)]
        parts += words.charges(self.charges, self.cards, self.fleet.spots)
        if self.sector_13:
            parts.append(say_count("sector 13", "sector 13, %(num)s times", self.sector_13))
        if self.reminders:
            parts.append(words.icon(Icon.MANUAL))
        return words.listed(parts)

    @property
    def reasons(self) -> list[Message]:
        """One a sector: "sector 9: +7 credits"."""
        return [_reason(line, times) for line, times in Counter(self.lines).items() if line.cards]

    @property
    def sectors(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(line.sector for line in self.lines))

    @property
    def spends(self) -> Message | None:
        taken = self.allocation
        return words.spending(taken, self.cards, self.fleet.spots, briefly=True) if taken else None


@dataclass(frozen=True)
class Outcome:
    """One whole option of a roll."""

    payout: Payout
    allocation: Allocation
    command: Command
    selected: bool
    tip: bool = False
    """Whether the charges or dice that it spends gain much more than the default."""

    @property
    def title(self) -> Message:
        return words.allocation(self.allocation)


def of_receipt(game: RulesContext, index: int, receipt: AnyReceipt) -> Payout:
    cards, extras, allocation, prizes = game.cards, [], None, 0
    reminders = [] if game.setup.dice_only else _reminders(cards, game.fleet(index), receipt.lines)
    match receipt:
        case RollReceipt():
            allocation, prizes = receipt.allocation, len(game.seat(index).prizes(receipt.id))
            extras = _sectors_to_collect(receipt.lines) if game.setup.dice_only else []
        case HitReceipt() if receipt.die.green:
            extras = [words.green(receipt.die.green)]
        case PrizeReceipt(reward="cure"):
            extras = [say("cure neuromycelia")]
        case CardReceipt() if cards[receipt.card].reminder:
            reminders = [_reminder(cards[receipt.card], game.fleet(index))]
    paid = receipt.goods, receipt.cubes, receipt.lines, receipt.follow_ups
    return Payout(*paid, cards, game.fleet(index), allocation, prizes, tuple(extras), tuple(reminders))


def outcome(
    position: Position, index: int, roll: RollReceipt, allocation: Allocation, *, tip: bool = False
) -> Outcome:
    rewards = rewards_of(position, allocation)
    payout = Payout(
        goods=rewards.goods,
        charges=rewards.cubes,
        lines=tuple(rewards.lines),
        follow_ups=tuple(rewards.follow_ups),
        cards=position.cards,
        fleet=position.fleet,
        allocation=allocation,
        sector_13=rewards.reached_13 + rewards.forecast,
        extras=tuple(_sectors_to_collect(rewards.lines)) if position.blind else (),
        reminders=() if position.blind else tuple(_reminders(position.cards, position.fleet, rewards.lines)),
    )
    command = Take(seat=index, roll=roll.id, allocation=allocation)
    return Outcome(payout, allocation, command, allocation == roll.allocation, tip)


@lru_cache(maxsize=256)
def _reason(line: Line, times: int) -> Message:
    match line.via:
        case "arrow":
            reason = say("sector %(sector)s, by arrow", sector=line.sector)
        case "double":
            reason = say("sector %(sector)s, doubled", sector=line.sector)
        case "hard-way":
            reason = say("the Hard Way")
        case _:
            reason = say("sector %(sector)s", sector=line.sector)
    if any(line.goods):
        reason = say("%(source)s: %(goods)s", source=reason, goods=words.goods(line.goods))
    return reason if times == 1 else say("%(reason)s (×%(times)s)", reason=reason, times=times)


def _sectors_to_collect(lines: Iterable[Line]) -> list[Message]:
    return [say("sector %(sector)s", sector=line.sector) for line in lines if line.sector != SECTOR_13]


def _reminders(cards: Cards, fleet: Fleet, lines: Iterable[Line]) -> list[Message]:
    paid = dict.fromkeys(cards[card] for line in lines for card in line.cards)
    return [_reminder(card, fleet) for card in paid if card.by_hand]


def _reminder(card: Card, fleet: Fleet) -> Message:
    name = words.held(card, fleet.spots.get(card.id))
    if card.reminder:
        return say("%(card)s: %(reminder)s", card=name, reminder=card.reminder)
    return say("%(card)s: its reward is not recorded, so add it by hand", card=name)
