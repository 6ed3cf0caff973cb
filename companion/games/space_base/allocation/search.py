"""The options that a roll offers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice, product

from companion.games.space_base.allocation import costs
from companion.games.space_base.allocation.costs import Means, PaymentSolver
from companion.games.space_base.allocation.dominance import DominanceFilter
from companion.games.space_base.allocation.option import Option
from companion.games.space_base.allocation.position import REMEMBERED, Position
from companion.games.space_base.allocation.rewards import need_of
from companion.games.space_base.allocation.routes import Route, Routes
from companion.games.space_base.model.allocation import Allocation


@lru_cache(maxsize=64)
def worthwhile(position: Position) -> tuple[Option, ...]:
    """An option for each payout that no other matches or beats in everything, cubes and dice kept too."""
    means = tuple(costs.available(position))
    search, routes = _best_routes(position, means)
    if not means:
        return tuple(Option(route, (), search) for route in routes)
    dominance = DominanceFilter(search, means)
    options = _cheapest_of_each([option for route in routes if (option := dominance.unbeaten(route, routes))])
    plain = [route for route in routes if not route.need]
    kept = [option for option in options if not _only_recharges(option, plain)]
    # Such an option has beaten the plain route that it comes to, which must now stand in for it.
    stand_ins = {_net_gain(option) for option in options if option not in kept}
    stand_ins -= {option.route.gain for option in kept}
    return (*kept, *(Option(route, (), search) for route in plain if route.gain in stand_ins))


def every_option(position: Position) -> tuple[Option, ...]:
    """An option for each payout that can be had at all."""
    means = costs.available(position)
    search = Routes(position, means, thorough=True)
    dominance = DominanceFilter(search, means)
    return _cheapest_of_each([option for route in search.all() if (option := dominance.unbeaten(route, ()))])


@lru_cache(maxsize=REMEMBERED)
def free_options(position: Position) -> tuple[Option, ...]:
    """The best of those that spend nothing. A cube that the roll itself puts back counts as not spent."""
    means = tuple(item for item in costs.available(position) if item.cubes == 1)
    search, routes = _best_routes(position, means)
    options = []
    for route in routes:
        if not route.need:
            options.append(Option(route, (), search))
        elif refunds := search.refunds(route.visits):
            refunded = list({item.card: item for item in means if item.card in refunds}.values())
            if costs.covers(costs.power_of(refunded), route.need):
                options.append(
                    Option(route, PaymentSolver(refunded).payments(route.need, refunds)[0], search)
                )
    return tuple(options)


def same_take(position: Position, taken: Allocation) -> list[Option]:
    """The options that take the dice as was done, separately or as the sum, and spend nothing more."""
    named = Counter(taken.cards) + Counter(taken.green)
    means = []
    for item in costs.available(position):
        if named[name := item.card or item.green or ""] > 0:
            named[name] -= 1
            means.append(item)
    search, solver = Routes(position, means, thorough=True), PaymentSolver(means)
    return [
        Option(route, solver.payments(route.need, {})[0], search)
        for route in search.all()
        if (route.take, route.own_dice) == (taken.take, taken.own_dice)
    ]


def same_sectors(position: Position, taken: Allocation) -> list[Option]:
    """Those of them that also allocate to the same sectors."""
    sectors = sorted(leg.sector for leg in taken.legs)
    return [
        option
        for option in same_take(position, taken)
        if sorted(chain.sector for chain in option.route.chains) == sectors
    ]


def other_payments(position: Position, taken: Allocation, limit: int) -> list[Allocation]:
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

    mixes = PaymentSolver(means).payments(need_of(position, taken), {})
    ranked = [(rank, payment) for mix in mixes for rank, payment in enumerate(islice(choices(mix), limit))]
    return [
        taken.replace(
            cards=tuple(item.card for item in payment if item.card),
            green=tuple(item.green for item in payment if item.green),
        )
        for _, payment in sorted(ranked, key=lambda entry: entry[0])[:limit]
    ]


def forget_searches() -> None:
    """For timing them."""
    worthwhile.cache_clear()
    free_options.cache_clear()
    _best_routes.cache_clear()


@lru_cache(maxsize=32)
def _best_routes(position: Position, means: tuple[Means, ...]) -> tuple[Routes, list[Route]]:
    """A roll is searched when it is paid, and again when its options are drawn."""
    search = Routes(position, means)
    return search, search.all()


def _cheapest_of_each(options: Sequence[Option]) -> tuple[Option, ...]:
    cheapest: dict[int, Option] = {}
    for option in sorted(options, key=lambda option: (option.cost, len(option.payment))):
        cheapest.setdefault(option.route.gain, option)
    return tuple(cheapest.values())


def _only_recharges(option: Option, plain: Sequence[Route]) -> bool:
    """Whether all that it has over a plain route is cubes that replace those it spends."""
    net = _net_gain(option)
    return net != option.route.gain and any(option.search.scale.covers(route.gain, net) for route in plain)


def _net_gain(option: Option) -> int:
    gain = option.route.gain
    return option.search.scale.with_charges(gain, option.charges) if option.payment else gain
