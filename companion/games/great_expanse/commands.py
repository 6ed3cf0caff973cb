"""What the players can do."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from companion.games.commands import Command, SeatNumber
from companion.games.great_expanse.resources import Resource
from companion.games.great_expanse.state import Tile
from companion.games.model import Name


class ExpanseCommand(Command):
    seat: SeatNumber


class ActiveSeatCommand(ExpanseCommand):
    """Something that only the active player may do."""

    turn: int


class PlacePlanet(ActiveSeatCommand):
    type: Literal["place-planet"] = "place-planet"
    alignments: tuple[Resource, Resource]
    side: Resource | None = None
    """What the Dynamic Star shows on the planet's side."""


class Exchange(ActiveSeatCommand):
    type: Literal["exchange"] = "exchange"
    give: Resource
    take: Resource


class RemoveSpaceTile(ActiveSeatCommand):
    type: Literal["remove-space-tile"] = "remove-space-tile"


class CreateLife(ActiveSeatCommand):
    type: Literal["create-life"] = "create-life"
    planet: Name


class Redraw(ActiveSeatCommand):
    """The Red Dwarf's action."""

    type: Literal["redraw"] = "redraw"
    pay: Resource


class MoveLife(ActiveSeatCommand):
    """The Chaotic Star's action."""

    type: Literal["move-life"] = "move-life"
    owner: SeatNumber
    source: Name
    target: Name


class ReturnLife(ActiveSeatCommand):
    """One of the Blue Giant's actions."""

    type: Literal["return-life"] = "return-life"
    owner: SeatNumber
    planet: Name


class DiscardSpaceTile(ActiveSeatCommand):
    """The Blue Giant's other action."""

    type: Literal["discard-space-tile"] = "discard-space-tile"


class PassTurn(ActiveSeatCommand):
    type: Literal["end-turn"] = "end-turn"


class PickResource(ExpanseCommand):
    type: Literal["pick"] = "pick"
    number: int
    resource: Resource


class StatePlanet(ExpanseCommand):
    """Start tracking a planet, or correct its cost."""

    type: Literal["state-planet"] = "state-planet"
    tile: Tile
    correction: bool = False


class RemovePlanet(ExpanseCommand):
    type: Literal["remove-planet"] = "remove-planet"
    planet: Name
    forget: bool = False


class AdjustSupply(ExpanseCommand):
    """One of the seat's own counters, or the Star's."""

    type: Literal["adjust"] = "adjust"
    counter: Resource | Literal["gravity", "star"]
    by: int = Field(ge=-99, le=99)


class AdjustLife(ExpanseCommand):
    type: Literal["adjust-life"] = "adjust-life"
    planet: Name
    owner: SeatNumber
    species: bool = False
    by: int = Field(ge=-9, le=9)


class MarkBag(ExpanseCommand):
    type: Literal["mark-bag"] = "mark-bag"
    empty: bool


class GiveTurn(ExpanseCommand):
    type: Literal["give-turn"] = "give-turn"
    to: SeatNumber


class NameWinners(ExpanseCommand):
    type: Literal["finish"] = "finish"
    winners: tuple[SeatNumber, ...] = Field(default=(), max_length=5)


AnyExpanseCommand = (
    PlacePlanet
    | Exchange
    | RemoveSpaceTile
    | CreateLife
    | Redraw
    | MoveLife
    | ReturnLife
    | DiscardSpaceTile
    | PassTurn
    | PickResource
    | StatePlanet
    | RemovePlanet
    | AdjustSupply
    | AdjustLife
    | MarkBag
    | GiveTurn
    | NameWinners
)
COMMANDS: TypeAdapter[AnyExpanseCommand] = TypeAdapter(
    Annotated[AnyExpanseCommand, Field(discriminator="type")]
)
