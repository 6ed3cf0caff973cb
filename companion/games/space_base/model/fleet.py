"""Where a console's cards lie, and what follows from that alone."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from companion.games.space_base.cards.card import SECTOR_13, SECTORS, Card, Cards
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.cards.side import Ability, Side


class Spot(NamedTuple):
    sector: int
    deployed: bool = False


Layout = tuple[
    tuple[tuple[int, str], ...], tuple[tuple[int, tuple[str, ...]], ...], tuple[str, ...], tuple[int, ...]
]
"""The stationed and deployed cards by sector, the upgrades, and the overrun sectors."""
HardWays = Mapping[tuple[int, ...], list[tuple[str, Goods]]]


class Fleet:
    """Cards move about once a round, so one of these serves many rolls. Get it from `Console.fleet`."""

    def __init__(self, layout: Layout, cards: Cards) -> None:
        self._layout, self._cards, self._hash = layout, cards, hash(layout)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fleet) and self._cards is other._cards and self._layout == other._layout

    @cached_property
    def piles(self) -> Mapping[Spot, list[tuple[Card, Side]]]:
        """Each card with the side that it shows, from left to right."""
        station, deployed, upgrades, _ = self._layout
        held = {Spot(sector): (card,) for sector, card in station} | {Spot(SECTOR_13): upgrades}
        held |= {Spot(sector, deployed=True): pile for sector, pile in deployed}
        return {
            spot: [(card, card.side(deployed=spot.deployed)) for card in map(self._cards.__getitem__, pile)]
            for spot, pile in sorted(held.items())
        }

    @cached_property
    def paying(self) -> Mapping[Spot, list[tuple[Card, Side]]]:
        """Dice and arrows gain nothing from a colony, and sector 13's reward is a separate choice."""
        return {
            spot: [(card, side) for card, side in pile if card.kind != "colony"]
            for spot, pile in self.piles.items()
            if spot.sector != SECTOR_13
        }

    @cached_property
    def spots(self) -> Mapping[str, Spot]:
        return {card.id: spot for spot, pile in self.piles.items() for card, _ in pile}

    @cached_property
    def abilities(self) -> Mapping[str, Ability]:
        return {card.id: side.ability for pile in self.piles.values() for card, side in pile if side.ability}

    @cached_property
    def open_sectors(self) -> frozenset[int]:
        """Those in which a card can be stationed."""
        station, _, _, overrun = self._layout
        colonies = (sector for sector, card in station if self._cards[card].kind == "colony")
        return frozenset(SECTORS).difference(overrun, colonies)

    @cached_property
    def incomplete(self) -> tuple[Card, ...]:
        return tuple(card for pile in self.piles.values() for card, _ in pile if card.unknown or card.missing)

    def showing(self, icon: Icon) -> list[tuple[str, Side]]:
        return self._by_icon.get(icon, [])

    def hard_ways(self, *, deployed: bool) -> HardWays:
        """The cards that pay for an exact roll, by that roll with its lower die first."""
        return self._hard_ways[deployed]

    @cached_property
    def _by_icon(self) -> dict[Icon, list[tuple[str, Side]]]:
        found: dict[Icon, list[tuple[str, Side]]] = {}
        for pile in self.piles.values():
            for card, side in pile:
                for icon in side.icons:
                    found.setdefault(icon, []).append((card.id, side))
        return found

    @cached_property
    def _hard_ways(self) -> tuple[HardWays, ...]:
        found: tuple[dict[tuple[int, ...], list[tuple[str, Goods]]], ...] = ({}, {})
        for spot, pile in self.piles.items():
            for card, side in pile:
                if hard := side.hard_way:
                    paying = found[spot.deployed].setdefault(tuple(sorted(hard.dice)), [])
                    paying.append((card.id, Goods.of(hard.effects)))
        return found


@lru_cache(maxsize=128)
def interned(fleet: Fleet) -> Fleet:
    """The first equal fleet, with all that it has worked out."""
    return fleet
