"""One payout that a roll offers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from companion.games.space_base.allocation.costs import Means
from companion.games.space_base.allocation.routes import Route, Routes
from companion.games.space_base.allocation.scale import goods_in, sector_13_in
from companion.games.space_base.cards.effects import Effect
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model.allocation import Allocation
from companion.games.space_base.model.dice import Green

_CUBES_TO_A_GREEN_DIE = 3


@dataclass(frozen=True)
class Option:
    """A route, with the cheapest payment found for it."""

    route: Route
    payment: Sequence[Means]
    search: Routes

    @cached_property
    def allocation(self) -> Allocation:
        return self.route.allocation(self.payment)

    @property
    def goods(self) -> Goods:
        return goods_in(self.route.gain)

    @property
    def ability_goods(self) -> Goods:
        """What the abilities that it spends pay besides."""
        position = self.search.position
        spent = (position.console.ability(item.card, position.cards) for item in self.payment if item.card)
        return Goods.of(effect for ability in spent if ability for effect in ability.effects)

    @property
    def sector_13(self) -> int:
        """The forecast and each visit."""
        return sector_13_in(self.route.gain)

    @property
    def forecast(self) -> bool:
        return self.route.forecast

    @property
    def follow_ups(self) -> list[Effect]:
        return self.search.scale.follow_ups_in(self.route.gain)

    @property
    def by_hand(self) -> int:
        """How many of its rewards the player must settle."""
        return self.search.scale.by_hand_in(self.route.gain)

    @property
    def green(self) -> list[Green]:
        return [item.green for item in self.payment if item.green]

    @cached_property
    def charges(self) -> dict[str, int]:
        """The change on each card, after both spending and collecting."""
        changes = self.search.scale.charges_in(self.route.gain)
        refunds, cubes = self.search.refunds(self.route.visits), self.search.position.console.cubes
        for item, uses in Counter(self.payment).items():
            if item.card:
                change = refunds.get(item.card, 0) - uses * item.cubes
                changes[item.card] = min(change, item.capacity - cubes[item.card])
        return {card: change for card, change in changes.items() if change}

    @cached_property
    def cost(self) -> int:
        """The cubes and dice that it uses up, in cubes. A cube that the roll puts back is not used up."""
        if not self.payment:
            return 0
        cubes = sum(-change for change in self.charges.values() if change < 0)
        return cubes + _CUBES_TO_A_GREEN_DIE * len(self.green)
