"""The sets of sectors that a roll can reach, before deciding what pays for them."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, product
from typing import Literal, NamedTuple

from companion.games.space_base.allocation import costs
from companion.games.space_base.allocation.chains import Chain, Chains
from companion.games.space_base.allocation.costs import Means
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.scale import SECTOR_13_GAIN, Scale, sector_13_in
from companion.games.space_base.allocation.vectors import LARGEST, WIDTH, count_in, frontier, pack
from companion.games.space_base.model.allocation import Allocation
from companion.games.space_base.model.chances import ROLLS

PAIRED = 60
"""The most chains from one sector that are tried against each other when it is doubled, cheapest first."""

_NO_NEED = pack(*[LARGEST] * costs.FIELDS)


class Route(NamedTuple):
    gain: int
    need: int
    visits: int
    take: Literal["separate", "sum"]
    own_dice: bool
    chains: tuple[Chain, ...]
    forecast: bool

    def allocation(self, payment: Sequence[Means]) -> Allocation:
        return Allocation(
            take=self.take,
            legs=tuple(chain.leg for chain in self.chains),
            cards=tuple(item.card for item in payment if item.card),
            green=tuple(item.green for item in payment if item.green),
            own_dice=self.own_dice,
        )


class Routes:
    """Lists the routes that some means can pay for; unless `thorough`, only those that could be the best."""

    def __init__(self, position: Position, means: Sequence[Means], *, thorough: bool = False) -> None:
        self.position = position
        self.scale = Scale(position)
        self._power = costs.power_of(means)
        self._thorough = thorough
        self._watched = list(dict.fromkeys(item.card for item in means if item.card))
        self._arrow_search = Chains(position, self.scale, self._power, self._watched)
        self._doubling = {item.card for item in means if item.power == costs.DOUBLE}
        self._second_visits = pack(*[0 if card in self._doubling else LARGEST for card in self._watched])
        self._all_visited = pack(*[LARGEST] * len(self._watched))
        self._chains: dict[tuple[int, int], list[Chain]] = {}
        self._refunds: dict[int, dict[str, int]] = {0: {}}

    def all(self) -> list[Route]:
        position = self.position
        routes = [*self._separate(position.dice, own=False), *self._sum(position.dice, own=False)]
        if position.own_dice:
            routes += [*self._separate(position.own_dice, own=True), *self._sum(position.own_dice, own=True)]
        return routes if self._thorough else frontier(routes, self._merit)

    def chains(self, sector: int, budget: int) -> list[Chain]:
        if (sector, budget) not in self._chains:
            found = self._arrow_search.starting(sector, budget)
            keep_all = self._thorough or len(found) == 1
            self._chains[sector, budget] = found if keep_all else frontier(found, self._merit)
        return self._chains[sector, budget]

    def refunds(self, visits: int) -> dict[str, int]:
        """The cubes that a route puts back on cards that it could spend."""
        if visits not in self._refunds:
            counts = ((card, count_in(visits, field)) for field, card in enumerate(self._watched))
            self._refunds[visits] = {card: count * self.position.repeats for card, count in counts if count}
        return self._refunds[visits]

    def _merit(self, route: Route | Chain) -> int:
        """More is better: what it gains, how little it needs, and what it gives back of that."""
        refunds = route.visits if route.need or isinstance(route, Chain) else self._all_visited
        return ((route.gain << WIDTH * len(self._watched) | refunds) << WIDTH * costs.FIELDS) | (
            _NO_NEED - route.need
        )

    def _separate(self, dice: tuple[int, int], *, own: bool) -> Iterator[Route]:
        for faces in ROLLS if costs.covers(self._power, costs.MODIFY) else (dice,):
            need = costs.modification(dice, faces)
            if not costs.covers(self._power, need):
                continue
            flat = self._flat(faces, faces if not own else self.position.dice)
            for doubled in ((), faces[:1], faces[1:], faces) if self._doubling else ((),):
                total = need + len(doubled) * costs.DOUBLE
                if costs.covers(self._power, total):
                    for chains in product(*(self.chains(sector, 0) for sector in (*faces, *doubled))):
                        yield self._route("separate", own, flat, total, chains)

    def _sum(self, dice: tuple[int, int], *, own: bool) -> Iterator[Route]:
        reach, last = costs.size(self._power), self.position.last_sector
        for sector in range(max(1, sum(dice) - reach), min(last, sum(dice) + reach) + 1):
            need = costs.sum_shift(sector - sum(dice))
            if not costs.covers(self._power, need):
                continue
            flat = self._flat(() if need else dice, self.position.dice)
            chains = self.chains(sector, self._power - need)
            for chain in chains:
                yield self._route("sum", own, flat, need + chain.need, (chain,))
            if self._doubling:
                yield from self._doubled(chains, own, flat, need + costs.DOUBLE)

    def _doubled(self, chains: list[Chain], own: bool, flat: int, need: int) -> Iterator[Route]:
        cheapest = sorted(chains, key=lambda chain: costs.size(chain.need))[:PAIRED]
        for pair in combinations_with_replacement(cheapest, 2):
            total = need + pair[0].need + pair[1].need
            if costs.covers(self._power, total):
                # Only the first payment can charge the doubling card, so a chain that reaches it leads.
                first, second = pair[::-1] if pair[1].visits & ~self._second_visits else pair
                yield self._route("sum", own, flat, total, (first, second))

    def _flat(self, shown: tuple[int, ...], forecast: tuple[int, ...]) -> int:
        """What the dice earn just by showing these numbers."""
        gain = SECTOR_13_GAIN * self.position.forecasts(forecast)
        for _, goods in self.position.hard_ways.get(tuple(sorted(shown)), ()):
            gain += pack(*goods) * self.position.repeats
        return gain

    def _route(
        self, take: Literal["separate", "sum"], own: bool, flat: int, need: int, chains: tuple[Chain, ...]
    ) -> Route:
        gain = visits = 0
        allocated = 1 if take == "sum" else 2
        for index, chain in enumerate(chains):
            gain += chain.gain
            visits += chain.visits if index < allocated else chain.visits & self._second_visits
        total = self.scale.fit(gain * self.position.repeats + flat)
        return Route(total, need, visits, take, own, chains, forecast=bool(sector_13_in(flat)))
