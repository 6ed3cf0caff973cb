"""A position written by hand, as `companion rewards` and `companion advise` read it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import Field, StrictBool, StrictInt, model_validator

from companion.games.model import Model
from companion.games.space_base.allocation.option import Option
from companion.games.space_base.allocation.outlook import Outlook, colonies_for
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.search import worthwhile
from companion.games.space_base.cards.card import SECTORS, Card, Cards, Sector
from companion.games.space_base.cards.catalogue import starting_ship
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model.console import Console
from companion.games.space_base.model.dice import Green
from companion.games.space_base.model.fleet import Spot
from companion.games.space_base.model.setup import GOAL

_Pips = Annotated[StrictInt, Field(ge=1, le=6)]
Count = Annotated[StrictInt, Field(ge=0, le=999)]
_PRIZES = {"shroom-doom": (Goods(vp=3),), "terra-proxima": (Goods(income=1), Goods(tokens=1))}


class WrittenSeat(Model):
    mode: Literal["base", "shroom-doom", "terra-proxima"] = "base"
    players: StrictInt = Field(default=2, ge=2, le=7)
    station: Mapping[Sector, str | None] = {}
    deployed: Mapping[Sector, Annotated[tuple[str, ...], Field(max_length=160)] | None] = {}
    charges: Mapping[str, Annotated[StrictInt, Field(ge=0)]] = {}
    overrun: tuple[Sector, ...] = ()
    green: tuple[Green, ...] = Field(default=(), max_length=40)
    forecast: tuple[_Pips, ...] = ()
    credits: Count = 0
    vp: Count = 0
    rival_vp: Count = 0
    last_roll: StrictBool = False

    @property
    def prizes(self) -> tuple[Goods, ...]:
        return _PRIZES.get(self.mode, ())

    def console(self, catalogue: Cards) -> tuple[Console, Cards]:
        """Raises `ValueError` for a card that does not exist, or cubes that it cannot hold."""
        copies = self._copies(catalogue)
        cards = {name: card.replace(id=name) for name, (card, _) in copies.items()}
        console = Console(green=self.green, forecast=self.forecast, overrun=dict.fromkeys(self.overrun, 1))
        cubes = {}
        for name, (card, spot) in copies.items():
            if spot.deployed or spot.sector not in self.overrun:
                console = console.holding(spot, (*console.at(spot), name))
                cubes[name] = min(self.charges.get(card.id, 0), self._capacity(card, spot))
        for charged, count in self.charges.items():
            self._check_charges(look_up(catalogue, charged, "charges"), count, copies)
        return console.with_cubes(cubes), cards

    def _copies(self, catalogue: Cards) -> dict[str, tuple[Card, Spot]]:
        """A card may lie in several places at once, so each copy after the first gets a name of its own."""
        station = {sector: starting_ship(sector) for sector in SECTORS} | dict(self.station)
        placed = [(card, Spot(sector)) for sector, card in station.items() if card is not None]
        placed += [
            (card, Spot(sector, True)) for sector, pile in self.deployed.items() for card in pile or ()
        ]
        seen: Counter[str] = Counter()
        copies = {}
        for card, spot in placed:
            seen[card] += 1
            where = f"{'deployed' if spot.deployed else 'station'}.{spot.sector}"
            copies[card if seen[card] == 1 else f"{card}.{seen[card]}"] = (
                look_up(catalogue, card, where),
                spot,
            )
        return copies

    def _capacity(self, card: Card, spot: Spot) -> int:
        ability = card.side(deployed=spot.deployed).ability
        return ability.capacity(self.players) if ability else 0

    def _check_charges(self, card: Card, count: int, copies: Mapping[str, tuple[Card, Spot]]) -> None:
        room = [self._capacity(card, spot) for held, spot in copies.values() if held is card]
        if count and not room:
            raise ValueError(f"charges: {card.id} is neither stationed nor deployed")
        if count > max(room, default=0):
            raise ValueError(f"charges: {card.id} holds at most {max(room)} where it lies, not {count}")


class WhatIf(WrittenSeat):
    dice: tuple[_Pips, ...]
    active: StrictBool

    @model_validator(mode="after")
    def _check_dice(self) -> Self:
        if len(self.dice) != 2:
            raise ValueError(f"dice: a roll has two dice, not {len(self.dice)}")
        return self

    def position(self, catalogue: Cards) -> Position:
        dice = self.dice[0], self.dice[1]
        return Position(
            *self.console(catalogue), self.players, dice, self.active, sector_13=self.mode != "base"
        )

    def outlook(self, position: Position, catalogue: Cards) -> Outlook:
        """The seat's purchase is in this turn or the next, and the round goes on after it."""
        outlook = Outlook(
            self.players,
            Goods(credits=self.credits, vp=self.vp),
            self.rival_vp,
            prizes=self.prizes,
        )
        if self.last_roll:
            return replace(outlook, last_round=True)
        return replace(
            outlook,
            turns_after=self.players - 1,
            turns_to_buy=int(not self.active),
            last_round=max(self.vp, self.rival_vp) >= GOAL,
            colonies=colonies_for(position.fleet.open_sectors, tuple(catalogue.values())),
        )


def payouts(position: Position, default: Option | None = None) -> list[Option]:
    """The worthwhile options, one for each set of totals: dice taken separately, then the cheapest, first.

    The default stands for its totals.
    """
    distinct: dict[tuple[int, ...], Option] = {}
    for option in sorted(worthwhile(position), key=lambda option: (option.cost, option.route.take)):
        distinct.setdefault(_totals(option), option)
    if default:
        distinct[_totals(default)] = default
    return sorted(distinct.values(), key=lambda option: option.route.take)


def _totals(option: Option) -> tuple[int, ...]:
    return *option.goods[:3], option.sector_13


def look_up(catalogue: Cards, card: str, where: str) -> Card:
    if card not in catalogue:
        raise ValueError(f"{where}: no card has the id {card!r:.60}")
    return catalogue[card]
