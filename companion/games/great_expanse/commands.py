"""What the players can do."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from companion.games.commands import Command, Role, SeatNumber
from companion.games.great_expanse.state import Resource, Stock, Tile
from companion.games.model import Name


class ExpanseCommand(Command):
    role = Role.FACT

    seat: SeatNumber


class ActiveSeatCommand(ExpanseCommand):
    """Something that only the active player may do."""

    turn: int


class Payment(ActiveSeatCommand):
    my_board: bool = False
    """The player's real supply covers the price, whatever was counted here."""


class PlacePlanet(ActiveSeatCommand):
    revisable = True

    type: Literal["place-planet"] = "place-planet"
    alignments: tuple[Resource, Resource]
    side: Resource | None = None
    """What the Dynamic Star shows on the planet's side."""

    @property
    def key(self) -> str:
        return f"{self.turn}:planet"


class Exchange(Payment):
    type: Literal["exchange"] = "exchange"
    give: Resource
    take: Resource


class RemoveSpaceTile(Payment):
    type: Literal["remove-space-tile"] = "remove-space-tile"


class CreateLife(Payment):
    type: Literal["create-life"] = "create-life"
    planet: Name
    cost: Stock | None = None
    """Lists the planet, if it is not listed yet."""
    remember: bool = False
    """Whether that is the cost printed on its tile, for later games."""


class Redraw(Payment):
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
    """The next player may also say it, so as not to wait."""

    role = Role.FORMALITY

    type: Literal["end-turn"] = "end-turn"


class PickResource(ExpanseCommand):
    role = Role.CHOICE

    type: Literal["pick"] = "pick"
    number: int
    resource: Resource


class StatePlanet(ExpanseCommand):
    """Start tracking a planet, or change its cost."""

    timeless = True

    type: Literal["state-planet"] = "state-planet"
    tile: Tile
    correction: bool = False
    remember: bool = False
    """Whether a correction is of what is printed on the tile. A marker changes a cost for one game only."""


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


class ConfirmSupply(ExpanseCommand):
    role = Role.FORMALITY

    type: Literal["confirm-supply"] = "confirm-supply"


class GiveTurn(ExpanseCommand):
    role = Role.FORMALITY

    type: Literal["give-turn"] = "give-turn"
    to: SeatNumber


class NameWinners(ExpanseCommand):
    names_winners = True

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
    | ConfirmSupply
    | GiveTurn
    | NameWinners
)
COMMANDS: TypeAdapter[AnyExpanseCommand] = TypeAdapter(
    Annotated[AnyExpanseCommand, Field(discriminator="type")]
)
