"""What shifting, modifying and doubling take, and which cubes and dice can pay for it.

A need and a means of paying are the same sort of vector. Its first five counts follow Hall's theorem:
each sums the shifts that only one group of means can pay for. So means suffice exactly when their sum is
at least the need in every count, and nothing has to try out subsets of cards.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.vectors import count_in, guards, pack, short_fields
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.model.dice import Green

_ARROW_LEFT = pack(1, 1, 1, 1, 1)
_ARROW_RIGHT = pack(0, 1, 0, 1, 1)
_SUM_LEFT = pack(0, 0, 1, 1, 1)
_SUM_RIGHT = pack(0, 0, 0, 0, 1)
MODIFY = pack(0, 0, 0, 0, 0, 1)
DOUBLE = pack(0, 0, 0, 0, 0, 0, 1)
FIELDS = 7
GUARD = guards(FIELDS)

_POWER_OF_ICON = {
    Icon.SHIFT: _SUM_RIGHT,
    Icon.SHIFT_FAR: 2 * _SUM_RIGHT,
    Icon.SHIFT_EITHER: _SUM_LEFT,
    Icon.MODIFY_DIE: MODIFY,
    Icon.DOUBLE: DOUBLE,
}
_POWER_OF_GREEN: dict[Green, int] = {"right": _ARROW_RIGHT, "left-right": _ARROW_LEFT}


class Means(NamedTuple):
    """One use of a charged card, or one green die."""

    power: int
    card: str | None = None
    cubes: int = 0
    capacity: int = 0
    green: Green | None = None


def sum_shift(by: int) -> int:
    return by * _SUM_RIGHT if by > 0 else -by * _SUM_LEFT


def arrow_shift(by: int) -> int:
    return by * _ARROW_RIGHT if by > 0 else -by * _ARROW_LEFT


@cache
def modification(dice: tuple[int, ...], into: tuple[int, ...]) -> int:
    """Modify Die goes round from 6 to 1, and either die may become either result."""

    def steps(targets: Sequence[int]) -> int:
        return sum(min((die - aim) % 6, (aim - die) % 6) for die, aim in zip(dice, targets, strict=True))

    return min(steps(into), steps(into[::-1])) * MODIFY


def size(need: int) -> int:
    """How many single shifts, modifications and doublings a need comes to."""
    return count_in(need, 4) + count_in(need, 5) + count_in(need, 6)


def covers(power: int, need: int) -> bool:
    return ((power | GUARD) - need) & GUARD == GUARD


def power_of(means: Sequence[Means]) -> int:
    return sum(item.power for item in means)


def is_exact(means: Sequence[Means], need: int) -> bool:
    """Whether the means suffice, and none of them could be left out."""
    power = power_of(means)
    return covers(power, need) and not any(covers(power - item.power, need) for item in means)


def available(position: Position) -> list[Means]:
    means = []
    for card, cubes in position.console.cubes.items():
        ability = position.fleet.abilities.get(card)
        if ability and (icon := ability.allocating) and ability.works(own_turn=position.active):
            price = ability.price(position.players)
            use = Means(_POWER_OF_ICON[icon], card, price, ability.capacity(position.players))
            means += [use] * (cubes // price)
    means.sort(key=lambda item: item.cubes)
    return means + [Means(_POWER_OF_GREEN[face], green=face) for face in position.console.green]


@lru_cache(maxsize=1024)
def _mixes(need: int, stock: tuple[tuple[int, int], ...]) -> list[tuple[int, ...]]:
    """How many to spend of each sort of means, for every exact mix. `stock` has their powers and counts."""
    untouched = sum(each * count for each, count in stock)
    partial: list[tuple[tuple[int, ...], int]] = [((), 0)]
    for each, count in stock:
        untouched -= each * count
        extended = []
        for mix, power in partial:
            for used in range(count + 1):
                if covers(power + used * each + untouched, need):
                    extended.append(((*mix, used), power + used * each))
                if not short_fields(power + used * each, need, GUARD) & each:
                    break
        partial = extended
    return [
        mix
        for mix, power in partial
        if not any(used and covers(power - each, need) for used, (each, _) in zip(mix, stock, strict=True))
    ]


class PaymentSolver:
    """A seat's means, sorted by what they can do."""

    def __init__(self, means: Sequence[Means]) -> None:
        self._sorts: dict[int, list[Means]] = {}
        for item in means:
            self._sorts.setdefault(item.power, []).append(item)
        self._stock = tuple((power, len(sort)) for power, sort in self._sorts.items())

    def payments(
        self, need: int, refunds: Mapping[str, int], favoured: frozenset[str] = frozenset()
    ) -> list[list[Means]]:
        """One exact payment for each mix, the cheapest first.

        Among cards that do the same, those that get a cube back are spent first, and then the favoured.
        """

        def rank(item: Means) -> tuple[bool, bool]:
            return item.card not in refunds, item.card not in favoured

        if not need:
            return [[]]
        sorts = [sorted(sort, key=rank) for sort in self._sorts.values()]
        found = [
            [item for sort, used in zip(sorts, mix, strict=True) for item in sort[:used]]
            for mix in _mixes(need, self._stock)
        ]
        return sorted(found, key=lambda payment: _dearness(payment, refunds))


def _dearness(payment: Sequence[Means], refunds: Mapping[str, int]) -> tuple[int, ...]:
    """Green dice come back less often than cubes, so they are the last to go; weak means go before strong."""
    return (
        sum(item.green is not None for item in payment),
        sum(item.cubes - (item.card in refunds) for item in payment),
        power_of(payment),
    )
