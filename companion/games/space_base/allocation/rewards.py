"""Checks one allocation against the rules, and works out exactly what it pays."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from companion.games.messages import RefusalError, say
from companion.games.space_base.allocation import costs
from companion.games.space_base.allocation.position import REMEMBERED, Position
from companion.games.space_base.cards.card import SECTOR_13
from companion.games.space_base.cards.effects import Effect
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model.allocation import Allocation, Leg, Line
from companion.games.space_base.model.fleet import Spot


@dataclass
class Rewards:
    """Shared between callers once it is returned, so none may change it."""

    cubes: dict[str, int] = field(default_factory=dict)
    """The change on each card."""
    lines: list[Line] = field(default_factory=list)
    follow_ups: list[Effect] = field(default_factory=list)
    reached_13: int = 0
    forecast: bool = False

    @property
    def goods(self) -> Goods:
        return Goods(*map(sum, zip(*(line.goods for line in self.lines), strict=True)))


@lru_cache(maxsize=REMEMBERED)
def rewards_of(position: Position, allocation: Allocation) -> Rewards:
    """What an allocation pays, or `RefusalError` if it is not legal."""
    rewards = Rewards()
    doublers = iter(_spend(position, allocation, rewards))
    for index, leg in enumerate(allocation.legs):
        again = index >= len(allocation.allocated)
        uncharged = next(doublers) if again else None
        spots, _ = _walk(position, leg)
        for repeat in range(position.repeats):
            for step, spot in enumerate(spots):
                via: Literal["dice", "arrow", "double"] = "double" if again or repeat else "dice"
                _collect(position, spot, "arrow" if step else via, uncharged, rewards)
    dice = _dice_of(position, allocation)
    shown = (
        allocation.allocated
        if allocation.take == "separate"
        else dice
        if allocation.allocated == (sum(dice),)
        else ()
    )
    for card, goods in position.hard_ways.get(tuple(sorted(shown)), []) * position.repeats:
        rewards.lines.append(
            Line(sector=position.spots[card].sector, cards=(card,), goods=goods, via="hard-way")
        )
    rewards.forecast = position.forecasts(
        shown if allocation.take == "separate" and not allocation.own_dice else position.dice
    )
    rewards.cubes = {card: change for card, change in sorted(rewards.cubes.items()) if change}
    return rewards


def need_of(position: Position, allocation: Allocation) -> int:
    """The shifts, modifications and doublings that an allocation takes."""
    dice, allocated = _dice_of(position, allocation), allocation.allocated
    doubled = [leg.sector for leg in allocation.legs[len(allocated) :]]
    if any(doubled.count(sector) > allocated.count(sector) for sector in doubled):
        raise RefusalError(say("Only an allocated sector can be doubled, and only once."))
    arrows = sum(_walk(position, leg)[1] for leg in allocation.legs)
    if allocation.take == "sum":
        return costs.sum_shift(allocated[0] - sum(dice)) + arrows + len(doubled) * costs.DOUBLE
    if len(allocated) != len(dice) or max(allocated) > 6 or arrows:
        raise RefusalError(
            say("Dice taken separately go to two sectors from 1 to 6, and nothing is shifted.")
        )
    return costs.modification(dice, allocated) + len(doubled) * costs.DOUBLE


def _dice_of(position: Position, allocation: Allocation) -> tuple[int, int]:
    dice = position.own_dice if allocation.own_dice else position.dice
    if dice is None:
        raise RefusalError(say("You have no roll of your own."))
    return dice


def _walk(position: Position, leg: Leg) -> tuple[list[Spot], int]:
    """The spots that a leg collects, in order, and the shifts that its arrows take."""
    if leg.sector > position.last_sector:
        raise RefusalError(say("There is no sector %(sector)s in this game.", sector=leg.sector))
    spots, need = [position.start(leg.sector)], 0
    unused = position.arrows(spots[0]) if leg.hops else []
    for hop in leg.hops:
        arrow = (hop.card, hop.arrow)
        landings = position.landings(position.spots[hop.card], hop.arrow) if arrow in unused else {}
        spot = next((spot for spot in landings if spot.sector == hop.sector), None)
        if spot is None or spot in spots:
            raise RefusalError(say("No arrow leads to sector %(sector)s that way.", sector=hop.sector))
        unused.remove(arrow)
        unused += position.arrows(spot)
        spots.append(spot)
        need += costs.arrow_shift(landings[spot])
    return spots, need


def _spend(position: Position, allocation: Allocation, rewards: Rewards) -> list[str]:
    """Take the cubes that the allocation names. Returns the cards that double."""
    need = need_of(position, allocation)
    if not (need or allocation.cards or allocation.green):
        return []
    stock, payment = costs.available(position), []
    for card, green in [
        *((card, None) for card in allocation.cards),
        *((None, green) for green in allocation.green),
    ]:
        item = next((item for item in stock if item.card == card and item.green == green), None)
        if item is None:
            raise RefusalError(say("That needs a charge or a green die that you cannot use now."))
        stock.remove(item)
        payment.append(item)
    if not costs.is_exact(payment, need):
        raise RefusalError(say("Those charges and dice are not what that way takes."))
    for item in payment:
        if item.card and (ability := position.console.ability(item.card, position.cards)):
            rewards.cubes[item.card] = rewards.cubes.get(item.card, 0) - item.cubes
            if any(goods := Goods.of(ability.effects)):
                sector = position.spots[item.card].sector
                rewards.lines.append(Line(sector=sector, cards=(item.card,), goods=goods, via="ability"))
    return [item.card for item in payment if item.card and item.power == costs.DOUBLE]


def _collect(
    position: Position,
    spot: Spot,
    via: Literal["dice", "arrow", "double"],
    uncharged: str | None,
    rewards: Rewards,
) -> None:
    rewards.reached_13 += spot.sector == SECTOR_13
    paying, goods = position.paying(spot), Goods()
    for card, side in paying:
        goods = goods.plus(side.goods)
        rewards.follow_ups += position.follow_ups(side)
        if side.ability and card.id != uncharged:
            change = rewards.cubes.get(card.id, 0)
            if position.console.cubes.get(card.id, 0) + change < side.ability.capacity(position.players):
                rewards.cubes[card.id] = change + 1
    rewards.lines.append(
        Line(sector=spot.sector, cards=tuple(card.id for card, _ in paying), goods=goods, via=via)
    )
