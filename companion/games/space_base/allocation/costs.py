"""What shifting, modifying and doubling take, and which cubes and dice can pay for it.

A need and a means of paying are the same sort of vector. Its first five counts follow Hall's theorem:
each sums the shifts that only one group of means can pay for. So means suffice exactly when their sum is
at least the need in every count, and nothing has to try out subsets of cards.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.vectors import at_least, count_in, guards, pack
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.dice import Green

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


def modification(dice: Sequence[int], into: Sequence[int]) -> int:
    """Modify Die goes round from 6 to 1, and either die may become either result."""

    def steps(targets: Sequence[int]) -> int:
        return sum(min((die - aim) % 6, (aim - die) % 6) for die, aim in zip(dice, targets, strict=True))

    return min(steps(into), steps(into[::-1])) * MODIFY


def size(need: int) -> int:
    """How many single shifts, modifications and doublings a need comes to."""
    return count_in(need, 4) + count_in(need, 5) + count_in(need, 6)


def covers(power: int, need: int) -> bool:
    return at_least(power, need, GUARD)


def power_of(means: Sequence[Means]) -> int:
    return sum(item.power for item in means)


def is_exact(means: Sequence[Means], need: int) -> bool:
    """Whether the means suffice, and none of them could be left out."""
    power = power_of(means)
    return covers(power, need) and not any(covers(power - item.power, need) for item in means)


def available(position: Position) -> list[Means]:
    means = []
    for card, cubes in position.console.cubes.items():
        ability = position.side(card).ability
        if ability and (icon := ability.allocating) and ability.works(own_turn=position.active):
            price = ability.price(position.players)
            use = Means(_POWER_OF_ICON[icon], card, price, ability.capacity(position.players))
            means += [use] * (cubes // price)
    means.sort(key=lambda item: item.cubes)
    return means + [Means(_POWER_OF_GREEN[face], green=face) for face in position.console.green]


def mixes(need: int, stock: Sequence[tuple[int, int]], power: int = 0) -> Iterator[tuple[int, ...]]:
    """How many to spend of each sort of means, for every mix that suffices. `stock` has powers and counts."""
    if covers(power, need):
        yield (0,) * len(stock)
    elif covers(power + sum(each * count for each, count in stock), need):
        each, count = stock[0]
        for used in range(min(count, size(need)) + 1):
            for rest in mixes(need, stock[1:], power + used * each):
                yield (used, *rest)
            if covers(power + used * each, need):
                break


class Purse:
    """A seat's means, sorted by what they can do."""

    def __init__(self, means: Sequence[Means]) -> None:
        self.power = power_of(means)
        self._sorts: dict[int, list[Means]] = {}
        for item in means:
            self._sorts.setdefault(item.power, []).append(item)
        self._payments: dict[tuple[int, frozenset[str]], list[list[Means]]] = {}

    def payments(self, need: int, refunds: Mapping[str, int]) -> list[list[Means]]:
        """One exact payment for each mix, the cheapest first. `refunds` names cards that get a cube back."""
        key = (need, frozenset(refunds))
        if key not in self._payments:
            sorts = [sorted(sort, key=lambda item: item.card not in refunds) for sort in self._sorts.values()]
            found = [
                [item for sort, used in zip(sorts, mix, strict=True) for item in sort[:used]]
                for mix in mixes(need, [(sort[0].power, len(sort)) for sort in sorts])
            ]
            exact = [payment for payment in found if is_exact(payment, need)]
            self._payments[key] = sorted(exact, key=lambda payment: dearness(payment, refunds))
        return self._payments[key]


def dearness(payment: Sequence[Means], refunds: Mapping[str, int]) -> tuple[int, ...]:
    """Green dice come back less often than cubes, so they are the last to go; weak means go before strong."""
    return (
        sum(item.green is not None for item in payment),
        sum(item.cubes - (item.card in refunds) for item in payment),
        power_of(payment),
    )
