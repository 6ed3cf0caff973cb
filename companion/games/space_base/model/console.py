"""One player's command console: where each card lies, and the cubes and dice on it."""

from collections.abc import Mapping
from typing import Self

from companion.games.model import Model
from companion.games.space_base.cards.card import SECTOR_13, SECTORS, Cards
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.cards.side import Ability
from companion.games.space_base.model.dice import Green
from companion.games.space_base.model.fleet import Fleet, Spot, interned

_SPOTS = [(sector, Spot(sector), Spot(sector, deployed=True)) for sector in SECTORS]


class Console(Model):
    station: Mapping[int, str] = {}
    """Empty and overrun sectors are left out. Sector 13's upgrades are kept apart."""
    deployed: Mapping[int, tuple[str, ...]] = {}
    upgrades: tuple[str, ...] = ()
    overrun: Mapping[int, int] = {}
    """The level of the face-down card in each overrun sector."""
    cubes: Mapping[str, int] = {}
    green: tuple[Green, ...] = ()
    forecast: tuple[int, ...] = ()

    def fleet(self, cards: Cards) -> Fleet:
        layout = tuple(self.station.items()), tuple(self.deployed.items()), self.upgrades, tuple(self.overrun)
        return interned(Fleet(layout, cards))

    def placed(self) -> list[tuple[str, Spot]]:
        station, deployed, found = self.station, self.deployed, []
        for sector, below, above in _SPOTS:
            if sector in station:
                found.append((station[sector], below))
            if sector in deployed:
                for card in deployed[sector]:
                    found.append((card, above))
        return found + [(card, Spot(SECTOR_13)) for card in self.upgrades]

    def held(self) -> set[str]:
        return set(self.upgrades).union(self.station.values(), *self.deployed.values())

    def find(self, card: str) -> Spot | None:
        return dict(self.placed()).get(card)

    def at(self, spot: Spot) -> tuple[str, ...]:
        if spot.sector == SECTOR_13:
            return self.upgrades
        if spot.deployed:
            return self.deployed.get(spot.sector, ())
        return (self.station[spot.sector],) if spot.sector in self.station else ()

    def has_colony(self, sector: int, cards: Cards) -> bool:
        return sector in self.station and cards[self.station[sector]].kind == "colony"

    def is_open(self, sector: int, cards: Cards) -> bool:
        """Whether a card can be stationed there."""
        return sector not in self.overrun and not self.has_colony(sector, cards)

    def ability(self, card: str, cards: Cards) -> Ability | None:
        """That of the side which the card shows, if the card is here."""
        if card in self.station.values() or card in self.upgrades:
            return cards[card].station.ability
        return cards[card].deployed.ability if any(card in pile for pile in self.deployed.values()) else None

    def capacity(self, card: str, cards: Cards, players: int) -> int:
        ability = self.ability(card, cards)
        return ability.capacity(players) if ability else 0

    def has_room(self, card: str, cards: Cards, players: int) -> bool:
        return self.cubes.get(card, 0) < self.capacity(card, cards, players)

    def ongoing(self, icon: Icon, cards: Cards, players: int) -> list[str]:
        """The cards that keep this ongoing effect in force."""
        holders = []
        for card, side in self.fleet(cards).showing(icon):
            effects, ability = side.ongoing, side.ability
            if ability and ability.colour == "ongoing" and self.cubes.get(card, 0) >= ability.price(players):
                effects += ability.effects
            if any(effect.icon is icon for effect in effects):
                holders.append(card)
        return holders

    def holding(self, spot: Spot, cards: tuple[str, ...]) -> Self:
        """The console with exactly these cards at one spot."""
        if spot.sector == SECTOR_13:
            return self.replace(upgrades=cards)
        if spot.deployed:
            return self.replace(deployed=_with(self.deployed, spot.sector, cards))
        return self.replace(station=_with(self.station, spot.sector, cards[0] if cards else None))

    def without(self, card: str) -> Self:
        spot = self.find(card)
        return self.holding(spot, tuple(held for held in self.at(spot) if held != card)) if spot else self

    def with_card(self, card: str, spot: Spot) -> Self:
        """Put a card down, deploying any ship that it displaces."""
        if spot.deployed or spot.sector == SECTOR_13:
            return self.holding(spot, (*self.at(spot), card))
        return self.cleared(spot.sector).holding(spot, (card,))

    def cleared(self, sector: int) -> Self:
        """Deploy the sector's station ship, if it has one."""
        above = Spot(sector, deployed=True)
        return self.holding(above, self.at(above) + self.at(Spot(sector))).holding(Spot(sector), ())

    def renamed(self, new_for_old: Mapping[str, str]) -> Self:
        """Put other cards in these cards' places. Cubes stay with the card that they are on."""
        console = self
        for spot in {spot for card, spot in self.placed() if card in new_for_old}:
            console = console.holding(spot, tuple(new_for_old.get(card, card) for card in self.at(spot)))
        return console

    def with_overrun(self, sector: int, level: int) -> Self:
        """Lay a face-down card of this level in a sector, or lift it for level 0."""
        console = self.cleared(sector) if level else self
        return console.replace(overrun=_with(self.overrun, sector, level))

    def with_cubes(self, changes: Mapping[str, int], times: int = 1) -> Self:
        if not changes:
            return self
        cubes = {
            card: self.cubes.get(card, 0) + times * changes.get(card, 0) for card in (*self.cubes, *changes)
        }
        return self.replace(cubes={card: count for card, count in sorted(cubes.items()) if count})

    def fitted(self, cards: Cards, players: int) -> Self:
        """Drop the cubes that no longer fit, now that cards have turned round or gone."""
        room = {card: self.capacity(card, cards, players) - count for card, count in self.cubes.items()}
        return self.with_cubes({card: spare for card, spare in room.items() if spare < 0})


def _with(mapping: Mapping[int, object], sector: int, value: object) -> dict[int, object]:
    return {key: held for key, held in sorted({**mapping, sector: value}.items()) if held}
