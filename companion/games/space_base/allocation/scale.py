"""What collecting a spot gains, as a vector with one count for everything that a player might want."""

from collections.abc import Mapping
from typing import TypeVar

from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.vectors import LARGEST, WIDTH, capped, count_in, guards, pack
from companion.games.space_base.cards.card import SECTOR_13
from companion.games.space_base.cards.effects import Effect
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model.fleet import Spot

_SECTOR_13_FIELD = len(Goods())
SECTOR_13_GAIN = 1 << WIDTH * _SECTOR_13_FIELD
_NO_LIMITS = pack(*[LARGEST] * (_SECTOR_13_FIELD + 1))

Key = TypeVar("Key")


class Scale:
    """Gives each charge, follow-up and reminder a count of its own, as a search meets them."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._charges: dict[str, int] = {}
        self._follow_ups: dict[Effect, int] = {}
        self._by_hand: dict[str, int] = {}
        self._unrecorded: dict[Spot, int] = {}
        self._fields = _SECTOR_13_FIELD + 1
        self._limits = _NO_LIMITS
        self.guard = guards(self._fields)

    def gain(self, spot: Spot) -> int:
        position = self._position
        if spot.sector == SECTOR_13:
            return SECTOR_13_GAIN
        if position.blind:
            return self._unit(self._unrecorded, spot)
        total = 0
        for card, side in position.paying(spot):
            total += pack(*side.goods)
            for effect in position.follow_ups(side) if side.follow_ups else ():
                total += effect.amount * self._unit(self._follow_ups, effect.replace(amount=1))
            if card.by_hand:
                total += self._unit(self._by_hand, card.id)
            if side.ability:
                room = side.ability.capacity(position.players) - position.console.cubes.get(card.id, 0)
                total += self._unit(self._charges, card.id, room) if room > 0 else 0
        return total

    def fit(self, gain: int) -> int:
        """Leave out the cubes that would find no empty square."""
        return capped(gain, self._limits, self.guard)

    def charges_in(self, gain: int) -> dict[str, int]:
        return {card: count_in(gain, field) for card, field in self._charges.items()}

    def with_charges(self, gain: int, charges: Mapping[str, int]) -> int:
        """The same gain, with these cubes in place of its own."""
        for card, field in self._charges.items():
            gain += (max(0, charges.get(card, 0)) - count_in(gain, field)) << WIDTH * field
        return gain

    def follow_ups_in(self, gain: int) -> list[Effect]:
        return [effect for effect, field in self._follow_ups.items() for _ in range(count_in(gain, field))]

    def by_hand_in(self, gain: int) -> int:
        return sum(count_in(gain, field) for field in self._by_hand.values())

    def covers(self, gain: int, other: int) -> bool:
        """Whether a gain has at least as much as another of everything."""
        return ((gain | self.guard) - other) & self.guard == self.guard

    def _unit(self, fields: dict[Key, int], key: Key, limit: int = LARGEST) -> int:
        if key not in fields:
            fields[key] = self._fields
            self._limits += limit << WIDTH * self._fields
            self._fields += 1
            self.guard = guards(self._fields)
        return 1 << WIDTH * fields[key]


def goods_in(gain: int) -> Goods:
    return Goods(count_in(gain, 0), count_in(gain, 1), count_in(gain, 2), count_in(gain, 3))


def sector_13_in(gain: int) -> int:
    return count_in(gain, _SECTOR_13_FIELD)
