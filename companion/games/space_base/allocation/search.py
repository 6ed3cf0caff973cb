"""The ways worth offering, and the one to take unasked."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations, islice, product

from companion.games.space_base.allocation import costs
from companion.games.space_base.allocation.costs import Means, Purse
from companion.games.space_base.allocation.haul import need_of
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.routes import Route, Routes
from companion.games.space_base.allocation.scale import Scale, goods_in, sector_13_in
from companion.games.space_base.allocation.way import Way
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
    def way(self) -> Way:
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


@lru_cache(maxsize=64)
def worthwhile(position: Position) -> tuple[Option, ...]:
    """An option for each payout that no other way matches or beats in everything, cubes and dice kept too."""
    means = costs.available(position)
    search = Routes(position, means)
    routes = search.all()
    judge = _Judge(search, means)
    guard = search.scale.guard
    options = []
    for route in routes:
        gain = route.gain
        rivals = [
            other for other in routes if ((other.gain | guard) - gain) & guard == guard and other.gain != gain
        ]
        if option := judge.unbeaten(route, rivals):
            options.append(option)
    return _cheapest_of_each(options)


def every_option(position: Position) -> tuple[Option, ...]:
    """An option for each payout that can be had at all."""
    means = costs.available(position)
    search = Routes(position, means, thorough=True)
    judge = _Judge(search, means)
    return _cheapest_of_each([option for route in search.all() if (option := judge.unbeaten(route, ()))])


def default_option(position: Position, preference: Preference) -> Option:
    """The best option that spends nothing. A cube that the roll itself puts back counts as not spent."""
    means = [item for item in costs.available(position) if item.cubes == 1]
    search = Routes(position, means)
    options = []
    for route in search.all():
        refunds = search.refunds(route.visits) if route.need else {}
        refunded = list({item.card: item for item in means if item.card in refunds}.values())
        if costs.covers(costs.power_of(refunded), route.need):
            payment = Purse(refunded).payments(route.need, refunds)[0] if route.need else ()
            options.append(Option(route, payment, 0, search.scale))
    return max(options, key=lambda option: option.appeal(preference))


def same_allocation(position: Position, way: Way, preference: Preference) -> Way | None:
    """The best way that keeps the allocated sectors and spends no more, on a console that has changed."""
    named = Counter(way.cards) + Counter(way.green)
    means = []
    for item in costs.available(position):
        if named[name := item.card or item.green or ""] > 0:
            named[name] -= 1
            means.append(item)
    search, purse = Routes(position, means, thorough=True), Purse(means)
    options = [
        Option(route, purse.payments(route.need, {})[0], 0, search.scale)
        for route in search.all()
        if (route.take, route.own_dice) == (way.take, way.own_dice)
        and sorted(chain.sector for chain in route.chains) == sorted(leg.sector for leg in way.legs)
    ]
    best = max(options, key=lambda option: (option.sector_13, option.appeal(preference)), default=None)
    return best.way if best else None


def other_payments(position: Position, way: Way, limit: int) -> list[Way]:
    """The same sectors, paid for with other cards and dice: every mix, taking turns to vary its cards."""
    means = costs.available(position)

    def choices(mix: Sequence[Means]) -> Iterator[tuple[Means, ...]]:
        sorts = [
            dict.fromkeys(
                islice(combinations([item for item in means if item.power == power], used), 10 * limit)
            )
            for power, used in Counter(item.power for item in mix).items()
        ]
        return (sum(picked, ()) for picked in product(*sorts))

    mixes = Purse(means).payments(need_of(position, way), {})
    ranked = [(rank, payment) for mix in mixes for rank, payment in enumerate(islice(choices(mix), limit))]
    return [
        way.but(
            cards=tuple(item.card for item in payment if item.card),
            green=tuple(item.green for item in payment if item.green),
        )
        for _, payment in sorted(ranked, key=lambda entry: entry[0])[:limit]
    ]


def _cheapest_of_each(options: Sequence[Option]) -> tuple[Option, ...]:
    cheapest: dict[int, Option] = {}
    for option in sorted(options, key=lambda option: (option.cost, len(option.payment))):
        cheapest.setdefault(option.route.gain, option)
    return tuple(cheapest.values())


class _Judge:
    """Decides whether a route can be paid for so that no richer route leaves as many cubes and dice."""

    def __init__(self, search: Routes, means: Sequence[Means]) -> None:
        self._search = search
        self._purse = Purse(means)
        self._uses = Counter(item for item in means if item.card)

    def unbeaten(self, route: Route, rivals: Sequence[Route]) -> Option | None:
        if any(not rival.need for rival in rivals):
            return None
        refunds = self._search.refunds(route.visits)
        needs: dict[int, set[int]] = {}
        for rival in rivals:
            needs.setdefault(rival.visits, set()).add(rival.need)
        for payment in self._purse.payments(route.need, refunds):
            if not any(self._affords(payment, refunds, visits, needs[visits]) for visits in needs):
                cubes = sum(max(0, item.cubes - refunds.get(item.card or "", 0)) for item in payment)
                cost = _CUBE_COST * cubes + _GREEN_COST * sum(item.green is not None for item in payment)
                return Option(route, payment, cost, self._search.scale)
        return None

    def _affords(
        self, payment: Sequence[Means], refunds: Mapping[str, int], visits: int, needs: set[int]
    ) -> bool:
        """Whether a rival with these visits can meet one of the needs and end up no worse off."""
        if refunds or visits:
            theirs = self._search.refunds(visits)
            power = costs.power_of([item for item in payment if item.green])
            for item, uses in self._uses.items():
                floor = self._cubes_after(item, payment.count(item), refunds)
                spare = sum(self._cubes_after(item, used, theirs) >= floor for used in range(1, uses + 1))
                power += spare * item.power
        else:
            power = costs.power_of(payment)
        return any(costs.covers(power, need) for need in needs)

    def _cubes_after(self, item: Means, used: int, refunds: Mapping[str, int]) -> int:
        position, card = self._search.position, item.card or ""
        cubes = position.console.cubes[card] - used * item.cubes + refunds.get(card, 0)
        return min(cubes, item.capacity)
