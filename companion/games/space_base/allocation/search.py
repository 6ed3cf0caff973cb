"""The ways worth offering, and the one to take unasked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice, product

from companion.games.space_base.allocation import costs
from companion.games.space_base.allocation.allocation import Allocation
from companion.games.space_base.allocation.costs import Means, PaymentSolver
from companion.games.space_base.allocation.dominance import DominanceFilter, Option
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.rewards import need_of
from companion.games.space_base.allocation.routes import Routes
from companion.games.space_base.goods import Preference


@lru_cache(maxsize=64)
def worthwhile(position: Position) -> tuple[Option, ...]:
    """An option for each payout that no other way matches or beats in everything, cubes and dice kept too."""
    means = costs.available(position)
    search = Routes(position, means)
    routes = search.all()
    judge = DominanceFilter(search, means)
    return _cheapest_of_each([option for route in routes if (option := judge.unbeaten(route, routes))])


def every_option(position: Position) -> tuple[Option, ...]:
    """An option for each payout that can be had at all."""
    means = costs.available(position)
    search = Routes(position, means, thorough=True)
    judge = DominanceFilter(search, means)
    return _cheapest_of_each([option for route in search.all() if (option := judge.unbeaten(route, ()))])


def default_option(position: Position, preference: Preference) -> Option:
    """The best option that spends nothing. A cube that the roll itself puts back counts as not spent."""
    means = [item for item in costs.available(position) if item.cubes == 1]
    search = Routes(position, means)
    options = []
    for route in search.all():
        if not route.need:
            options.append(Option(route, (), 0, search.scale))
        elif refunds := search.refunds(route.visits):
            refunded = list({item.card: item for item in means if item.card in refunds}.values())
            if costs.covers(costs.power_of(refunded), route.need):
                payment = PaymentSolver(refunded).payments(route.need, refunds)[0]
                options.append(Option(route, payment, 0, search.scale))
    return options[0] if len(options) == 1 else max(options, key=lambda option: option.appeal(preference))


def same_allocation(position: Position, way: Allocation, preference: Preference) -> Allocation | None:
    """The best way that keeps the allocated sectors and spends no more, on a console that has changed."""
    named = Counter(way.cards) + Counter(way.green)
    means = []
    for item in costs.available(position):
        if named[name := item.card or item.green or ""] > 0:
            named[name] -= 1
            means.append(item)
    search, purse = Routes(position, means, thorough=True), PaymentSolver(means)
    options = [
        Option(route, purse.payments(route.need, {})[0], 0, search.scale)
        for route in search.all()
        if (route.take, route.own_dice) == (way.take, way.own_dice)
        and sorted(chain.sector for chain in route.chains) == sorted(leg.sector for leg in way.legs)
    ]
    best = max(options, key=lambda option: (option.sector_13, option.appeal(preference)), default=None)
    return best.way if best else None


def other_payments(position: Position, way: Allocation, limit: int) -> list[Allocation]:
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

    mixes = PaymentSolver(means).payments(need_of(position, way), {})
    ranked = [(rank, payment) for mix in mixes for rank, payment in enumerate(islice(choices(mix), limit))]
    return [
        way.replace(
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
