"""All that decides what one roll can pay one seat."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from companion.games.space_base.cards.card import SECTOR_13, Card, Cards
from companion.games.space_base.cards.effects import SHOPPING, Effects, Icon
from companion.games.space_base.cards.side import Side
from companion.games.space_base.model.console import Console
from companion.games.space_base.model.fleet import Fleet, HardWays, Spot

REMEMBERED = 256
"""About a game's positions. Most corrections change only counters, so their replays meet these again."""
_STEPS = {Icon.LEFT: (-1,), Icon.EITHER: (-1, 1), Icon.UP: (0,), Icon.DOWN: (0,)}
_SIDEWAYS = (Icon.LEFT, Icon.RIGHT, Icon.EITHER)


@dataclass(frozen=True, eq=False)
class Position:
    console: Console
    cards: Cards = field(repr=False)
    players: int
    dice: tuple[int, int]
    active: bool
    sector_13: bool = False
    bonus: bool = False
    own_dice: tuple[int, int] | None = None
    blind: bool = False
    """Whether cards go unrecorded, so that any sector may be worth taking."""

    @property
    def last_sector(self) -> int:
        return SECTOR_13 if self.sector_13 else SECTOR_13 - 1

    @cached_property
    def fleet(self) -> Fleet:
        return self.console.fleet(self.cards)

    @property
    def spots(self) -> Mapping[str, Spot]:
        return self.fleet.spots

    @cached_property
    def repeats(self) -> int:
        """How often each collected sector pays."""
        return 2 if self.bonus and self.console.ongoing(Icon.DOUBLE_BONUS, self.cards, self.players) else 1

    def start(self, sector: int) -> Spot:
        """Where a die allocated to this sector collects."""
        return spot_in(sector, deployed=not self.active)

    def paying(self, spot: Spot) -> list[tuple[Card, Side]]:
        """Not even an arrow to its deployed cards gains the roller anything from an overrun sector."""
        closed = self.active and spot.sector in self.console.overrun
        return [] if closed else self.fleet.paying.get(spot, [])

    def arrows(self, spot: Spot) -> list[tuple[str, Icon]]:
        return [(card.id, arrow) for card, side in self.paying(spot) for arrow in side.arrows]

    def landings(self, origin: Spot, arrow: Icon) -> dict[Spot, int]:
        """Everywhere that an arrow could land, with the shift that it takes: negative to the left."""
        aims = [origin.sector + step for step in _STEPS.get(arrow, (1,))]
        aims = [aim for aim in aims if 1 <= aim <= self.last_sector]
        deployed = origin.deployed if arrow in _SIDEWAYS else not origin.deployed
        return {
            spot_in(sector, deployed=deployed): min((sector - aim for aim in aims), key=abs)
            for sector in range(1, self.last_sector + 1)
            if aims
        }

    def follow_ups(self, side: Side) -> Effects:
        """What a side's rewards leave to do. A bonus roll cannot touch the shipyard."""
        if self.bonus:
            return tuple(effect for effect in side.follow_ups if effect.icon not in SHOPPING)
        return side.follow_ups

    @cached_property
    def hard_ways(self) -> HardWays:
        return self.fleet.hard_ways(deployed=not self.active)

    def forecasts(self, dice: tuple[int, ...]) -> bool:
        """Whether the turn's dice, as thrown or as this seat has modified them, lie on its forecast cubes."""
        cubes = set(self.console.forecast)
        return self.sector_13 and (cubes.issuperset(self.dice) or cubes.issuperset(dice))

    @cached_property
    def _identity(self) -> tuple[object, ...]:
        console = self.console
        return (
            (self.fleet, tuple(console.cubes.items()), console.green, console.forecast),
            (self.players, self.dice, self.active, self.sector_13, self.bonus, self.own_dice, self.blind),
        )

    def __hash__(self) -> int:
        return hash(self._identity)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._identity == other._identity


def spot_in(sector: int, *, deployed: bool) -> Spot:
    """Sector 13 is one spot, from either side."""
    return Spot(sector, deployed and sector != SECTOR_13)
