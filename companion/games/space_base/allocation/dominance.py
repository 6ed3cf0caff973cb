"""Whether a route is worth its cubes and dice."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from companion.games.space_base.allocation import costs
from companion.games.space_base.allocation.costs import Means, PaymentSolver
from companion.games.space_base.allocation.option import Option
from companion.games.space_base.allocation.routes import Route, Routes


class DominanceFilter:
    """Decides whether a route can be paid for so that no richer route leaves as many cubes and dice."""

    def __init__(self, search: Routes, means: Sequence[Means]) -> None:
        self._search = search
        self._solver = PaymentSolver(means)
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
                return Option(route, payment, self._search)
        return None

    def _payments(
        self, need: int, refunds: Mapping[str, int], visits: Iterable[int]
    ) -> Iterator[list[Means]]:
        yield from self._solver.payments(need, refunds)
        # A rival gets the use of any card that it recharges for nothing, unless we have spent that card too.
        if recharged := frozenset(card for visited in visits for card in self._search.refunds(visited)):
            yield from self._solver.payments(need, refunds, recharged)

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
