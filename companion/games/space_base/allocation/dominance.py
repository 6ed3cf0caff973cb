"""Whether a route is worth its cubes and dice, and the option that it then makes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from companion.games.space_base.allocation import costs
from companion.games.space_base.allocation.allocation import Allocation
from companion.games.space_base.allocation.costs import Means, PaymentSolver
from companion.games.space_base.allocation.routes import Route, Routes
from companion.games.space_base.allocation.scale import Scale, goods_in, sector_13_in
from companion.games.space_base.goods import Goods, Preference

# In credits, like `WORTH`.
_CUBE_COST = 1
_GREEN_COST = 3


@dataclass(frozen=True)
class Option:
    """One payout, with the cheapest way found to get it."""

    route: Route
    payment: Sequence[Means]
    cost: int
    """The rough worth of the cubes and dice that it uses up. 0 when it spends nothing."""
    scale: Scale

    @cached_property
    def way(self) -> Allocation:
        return self.route.way(self.payment)

    @property
    def goods(self) -> Goods:
        return goods_in(self.route.gain)

    @property
    def sector_13(self) -> int:
        return sector_13_in(self.route.gain)

    @cached_property
    def worth(self) -> int:
        return self.scale.worth(self.route.gain)

    def appeal(self, preference: Preference) -> tuple[int, ...]:
        """Larger for an option that should be listed earlier: free ones, then by the player's taste."""
        gain = self.route.gain  # the last resort, so that an option never ranks below one that it beats
        return (
            not self.cost,
            self.goods.preferred(preference),
            self.worth - self.cost,
            gain,
            -len(self.payment),
        )


class DominanceFilter:
    """Decides whether a route can be paid for so that no richer route leaves as many cubes and dice."""

    def __init__(self, search: Routes, means: Sequence[Means]) -> None:
        self._search = search
        self._purse = PaymentSolver(means)
        self._uses = {item.card: (item, uses) for item, uses in Counter(means).items() if item.card}

    def unbeaten(self, route: Route, others: Sequence[Route]) -> Option | None:
        gain, guard = route.gain, self._search.scale.guard
        rivals: dict[int, set[int]] = {}
        for other in others:
            if ((other.gain | guard) - gain) & guard == guard and other.gain != gain:
                if not other.need:
                    return None
                rivals.setdefault(other.visits, set()).add(other.need)
        refunds = self._search.refunds(route.visits)
        for payment in self._payments(route.need, refunds, rivals):
            if not any(self._affords(payment, refunds, visits, needs) for visits, needs in rivals.items()):
                cubes = sum(max(0, item.cubes - refunds.get(item.card or "", 0)) for item in payment)
                cost = _CUBE_COST * cubes + _GREEN_COST * sum(item.green is not None for item in payment)
                return Option(route, payment, cost, self._search.scale)
        return None

    def _payments(
        self, need: int, refunds: Mapping[str, int], visits: Iterable[int]
    ) -> Iterator[list[Means]]:
        yield from self._purse.payments(need, refunds)
        # A rival gets the use of any card that it recharges for nothing, unless we have spent that card too.
        if recharged := frozenset(card for visited in visits for card in self._search.refunds(visited)):
            yield from self._purse.payments(need, refunds, recharged)

    def _affords(
        self, payment: Sequence[Means], ours: Mapping[str, int], visits: int, needs: set[int]
    ) -> bool:
        """Whether a rival with these visits can meet one of the needs and end up no worse off."""
        power, theirs = costs.power_of(payment), self._search.refunds(visits)
        for card in ours.keys() | theirs.keys():
            item, uses = self._uses[card]
            cubes, spent = self._search.position.console.cubes[card], payment.count(item)
            we_keep = min(item.capacity, cubes - spent * item.cubes + ours.get(card, 0))
            they_may_spend = (cubes + theirs.get(card, 0) - we_keep) // item.cubes
            power += (max(0, min(uses, they_may_spend)) - spent) * item.power
        return any(costs.covers(power, need) for need in needs)
