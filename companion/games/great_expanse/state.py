"""Everything that is stored: the set-up, the library, and a game as it stands."""

from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from companion.games.great_expanse.migrations import date_the_picks
from companion.games.library import Known, Library
from companion.games.messages import Message, RefusalError, say
from companion.games.model import Model, Name, Versioned

Resource = Literal["energy", "gas", "water"]
RESOURCES: Mapping[Resource, Message] = {"energy": say("Energy"), "gas": say("Gas"), "water": say("Water")}
COUNTERS = {**{str(name): label for name, label in RESOURCES.items()}, "gravity": say("Gravity")}
Stock = dict[Resource, Annotated[int, Field(ge=0, le=9)]]


def in_words(resources: list[Resource]) -> tuple[Message, ...]:
    counts = {name: resources.count(name) for name in RESOURCES}
    return tuple(
        say("%(amount)s %(goods)s", amount=n, goods=RESOURCES[name]) for name, n in counts.items() if n
    )


FIFTH_PLAYER = 5
STAR_ENERGY_FOR_FIVE = 25
MOST_LIFE = 3
"""One more of a player's Life markers on a planet makes a Species."""


class Core(StrEnum):
    CHAOTIC = "chaotic"
    DYNAMIC = "dynamic"
    RED_DWARF = "red-dwarf"
    BLUE_GIANT = "blue-giant"


class GreatExpanseSetup(Versioned):
    players: tuple[Name, ...] = Field(min_length=2, max_length=5)
    """In turn order."""
    core: Core | None = None
    gravity: bool = True
    deep_space: bool = True
    star_energy: Annotated[int, Field(ge=1, le=99)] | None = None
    """The base game's figure, if the players want it counted down. Five players always have 25."""
    starting: Stock = {}

    @property
    def five(self) -> bool:
        return len(self.players) == FIFTH_PLAYER

    @property
    def gravity_markers(self) -> int:
        return {2: 10, 3: 15}.get(len(self.players), 20) if self.gravity else 0

    @property
    def removal_cost(self) -> int:
        return 3 if len(self.players) <= 3 else 2


class Tile(Model):
    """A Planet tile, by whatever the players call it, with what Life costs there."""

    name: Name
    cost: Stock = {}

    @property
    def level(self) -> int:
        return sum(self.cost.values())

    @property
    def price(self) -> list[Resource]:
        return [resource for resource in RESOURCES for _ in range(self.cost.get(resource, 0))]


class GreatExpanseLibrary(Library):
    tiles: tuple[Tile, ...] = ()

    def known(self) -> dict[str, Known]:
        return {tile.name.casefold(): Known(tile.name, tile) for tile in self.tiles}

    def taking(self, keys: Collection[str], other: Self) -> Self:
        taken = (tile for tile in other.tiles if tile.name.casefold() in keys)
        return self.replace(
            tiles=tuple({tile.name.casefold(): tile for tile in (*self.tiles, *taken)}.values())
        )


class GreatExpanseConfig(Versioned):
    setup: GreatExpanseSetup
    tiles: tuple[Tile, ...]


class Planet(Model):
    """Only planets that Life has come to, or is about to, are tracked."""

    tile: Tile
    life: tuple[int, ...]
    species: tuple[int, ...]

    @property
    def lifeless(self) -> bool:
        return not any(self.life + self.species)

    def with_life(self, seat: int, by: int) -> "Planet":
        return self.replace(life=_added(self.life, seat, by))

    def with_species(self, seat: int, by: int) -> "Planet":
        return self.replace(species=_added(self.species, seat, by))


class Player(Model):
    resources: dict[Resource, int]
    gravity: int = 0
    picks_due: tuple[int, ...] = ()
    """For each resource of their choice that they have yet to pick, the turn that granted it."""
    picked: int = 0
    """How many they have picked in the whole game, so that a pick cannot be sent twice."""
    unconfirmed: bool = False
    """Whether a correction left them short for something already paid for, and they have yet to check."""

    @property
    def owed(self) -> int:
        return len(self.picks_due)

    @property
    def tally(self) -> dict[str, int]:
        return {**{str(name): held for name, held in self.resources.items()}, "gravity": self.gravity}

    def holds(self, resources: Iterable[Resource]) -> bool:
        return min(self.changed(resources, -1).resources.values()) >= 0

    def changed(self, resources: Iterable[Resource], by: int) -> "Player":
        listed = list(resources)
        counts = {name: held + by * listed.count(name) for name, held in self.resources.items()}
        return self.replace(resources=counts)


class PlayedTurn(Model):
    """How a turn with a planet stood when it passed on."""

    turn: int
    seat: int
    core_used: bool
    phase_two: bool


class GreatExpanseState(Versioned):
    migrations = (date_the_picks,)

    turn: int = 1
    active: int = 0
    players: tuple[Player, ...]
    planets: tuple[Planet, ...] = ()
    star_energy: int | None = None
    bag_empty: bool = False
    placed: bool = False
    core_used: bool = False
    phase_two: bool = False
    last_played: PlayedTurn | None = None
    winners: tuple[int, ...] | None = None

    def with_player(self, seat: int, player: Player, /, **changes: Any) -> "GreatExpanseState":
        players = (*self.players[:seat], player.replace(**changes), *self.players[seat + 1 :])
        return self.replace(players=players)

    def granting_picks(self, seat: int, count: int) -> "GreatExpanseState":
        player = self.players[seat]
        return self.with_player(seat, player, picks_due=(*player.picks_due, *[self.turn] * count))

    @property
    def next_seat(self) -> int:
        return (self.active + 1) % len(self.players)

    def with_planet(self, planet: Planet) -> "GreatExpanseState":
        return self.replace(
            planets=tuple(planet if old.tile.name == planet.tile.name else old for old in self.planets)
        )


def _added(counts: tuple[int, ...], seat: int, by: int) -> tuple[int, ...]:
    return tuple(count + by * (index == seat) for index, count in enumerate(counts))


def require(condition: object, why: Message) -> None:
    if not condition:
        raise RefusalError(why)


def name_of(setup: GreatExpanseSetup, seat: int) -> str:
    require(seat < len(setup.players), say("There is no such seat."))
    return setup.players[seat]


def find_planet(state: GreatExpanseState, name: str) -> Planet | None:
    return next((planet for planet in state.planets if planet.tile.name.casefold() == name.casefold()), None)


def planet_named(state: GreatExpanseState, name: str) -> Planet:
    if planet := find_planet(state, name):
        return planet
    raise RefusalError(say("That planet is not in the system."))
