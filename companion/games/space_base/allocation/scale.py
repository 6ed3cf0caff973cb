"""What collecting a spot gains, as a vector with one count for everything that a player might want."""

from collections.abc import Hashable

from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.vectors import LARGEST, WIDTH, capped, count_in, guards, pack
from companion.games.space_base.cards.card import SECTOR_13
from companion.games.space_base.cards.effects import Effect, Icon
from companion.games.space_base.console import Spot
from companion.games.space_base.goods import Goods

_SECTOR_13_FIELD = len(Goods())
SECTOR_13_GAIN = 1 << WIDTH * _SECTOR_13_FIELD
_NO_LIMITS = pack(*[LARGEST] * (_SECTOR_13_FIELD + 1))

# In credits, like `WORTH`: they only put outcomes in order.
_CUBE_WORTH = 2
_SECTOR_13_WORTH = 6
_ERRAND_WORTH = 3
_BY_HAND_WORTH = 3


class Scale:
    """Gives each charge, errand and reminder a count of its own, as a search meets them."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._fields: dict[Hashable, int] = {}
        self._worths = [_SECTOR_13_WORTH]
        self._limits = _NO_LIMITS
        self.guard = guards(_SECTOR_13_FIELD + 1)

    def gain(self, spot: Spot) -> int:
        position = self._position
        if spot.sector == SECTOR_13:
            return SECTOR_13_GAIN
        if position.blind:
            return self._unit(spot, 0)
        total = 0
        for card, side in position.paying(spot):
            total += pack(*side.goods)
            if side.errands:
                total += sum(map(self._errand, position.errands(side)))
            if card.by_hand:
                total += self._unit(("by hand", card.id), _BY_HAND_WORTH)
            if side.ability:
                room = side.ability.capacity(position.players) - position.console.cubes.get(card.id, 0)
                total += self._unit(card.id, _CUBE_WORTH, room) if room > 0 else 0
        return total

    def fit(self, gain: int) -> int:
        """Leave out the cubes that would find no empty square."""
        return capped(gain, self._limits, self.guard)

    def worth(self, gain: int) -> int:
        extras = enumerate(self._worths, _SECTOR_13_FIELD)
        return goods_in(gain).worth + sum(worth * count_in(gain, field) for field, worth in extras)

    def _errand(self, effect: Effect) -> int:
        return effect.amount * self._unit(
            (effect.icon, effect.level, effect.low, effect.high),
            _ERRAND_WORTH * (effect.level if effect.icon is Icon.CLAIM else 1),
        )

    def _unit(self, key: Hashable, worth: int, limit: int = LARGEST) -> int:
        if key not in self._fields:
            field = self._fields[key] = _SECTOR_13_FIELD + len(self._worths)
            self._worths.append(worth)
            self._limits += limit << WIDTH * field
            self.guard = guards(field + 1)
        return 1 << WIDTH * self._fields[key]


def goods_in(gain: int) -> Goods:
    return Goods(count_in(gain, 0), count_in(gain, 1), count_in(gain, 2), count_in(gain, 3))


def sector_13_in(gain: int) -> int:
    return count_in(gain, _SECTOR_13_FIELD)
