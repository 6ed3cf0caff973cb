"""What is printed on the cards, in pieces small enough to be stated when each is first needed."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from companion.games.exobase import keys
from companion.games.exobase.goods import ANY, RESOURCES, Bundle, Figure
from companion.games.messages import Message, say
from companion.games.model import Model, Name

HAB = "Hab"
POWER_STATION = "Power Station"
CORE = ("Greenhouse", HAB, "Machine Shop", POWER_STATION)
TOP_LEVEL = 3
NO_LIMIT = 99
"""The last total of a hazard row that has no end."""

Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=300)]
Danger = Annotated[int, Field(ge=0, le=3)]
LevelNumber = Annotated[int, Field(ge=1, le=TOP_LEVEL)]


class Location(Model):
    """What a location card says outside its levels and work spaces."""

    type: Literal["location"] = "location"
    name: Name
    target: Annotated[int, Field(ge=1, le=6)] | None = None
    levels: LevelNumber = TOP_LEVEL
    kind: Name | None = None
    bonus_beside: Name | None = None
    """The kind of neighbour that makes work here pay one more."""
    ability: Text = ""

    @property
    def key(self) -> str:
        return keys.location(self.name)


class LocationLevel(Model):
    """A build space, at level 1, or an upgrade space. Benefits add to those of the levels below."""

    type: Literal["level"] = "level"
    name: Name
    number: LevelNumber
    cost: Bundle = {}
    danger: Danger = 0
    energy: Figure = 0
    """All the cubes that the location needs at this level."""
    production: Bundle = {}
    generates: Figure = 0
    capacity: Figure = 0
    gain: Bundle = {}

    @property
    def key(self) -> str:
        return keys.level(self.name, self.number)


class Space(Model):
    """A work space, on either side of a card."""

    type: Literal["space"] = "space"
    name: Name
    task: bool = False
    number: Annotated[int, Field(ge=1, le=99)]
    level: LevelNumber = 1
    danger: Danger = 0
    cost: Bundle = {}
    gain: Bundle = {}
    other: Bundle = {}
    """What stands after the slash."""
    heal: Figure = 0

    @property
    def key(self) -> str:
        return keys.space(self.name, self.number, self.task)


class FounderAbility(Model):
    """Its words are a reminder. The figures are the effects that are counted while its founder lives."""

    text: Text = ""
    production: Bundle = {}
    energy: Figure = 0
    helps_neighbours: bool = False

    @model_validator(mode="after")
    def _names_its_resources(self) -> Self:
        if ANY in self.production:
            raise ValueError(say("An ability must name the resource that it produces."))
        return self


class TaskCard(Model):
    """It goes by the name of the location on its back."""

    type: Literal["task"] = "task"
    name: Name
    instant: bool = False
    ability: FounderAbility = FounderAbility()

    @property
    def key(self) -> str:
        return keys.task(self.name)


class Founder(Model):
    type: Literal["founder"] = "founder"
    name: Name
    ability: FounderAbility = FounderAbility()
    instant: Text = ""
    uses: Figure = 0

    @property
    def key(self) -> str:
        return keys.founder(self.name)


class Hazard(Model):
    """A row of the Hazards card, for the totals from `low` to `high`."""

    type: Literal["hazard"] = "hazard"
    hardcore: bool = False
    low: Figure
    high: Figure
    text: Text = ""
    lose: Bundle = {}
    targets: Annotated[int, Field(ge=0, le=9)] = 0
    health: Figure = 0
    """Lost by founders of the player's choice."""
    health_each: Figure = 0

    @model_validator(mode="after")
    def _runs_upwards(self) -> Self:
        if self.high < self.low:
            raise ValueError(say("The last total is below the first."))
        return self

    @property
    def key(self) -> str:
        return keys.hazard(self.hardcore, self.low)


class Trackers(Model):
    """One side of the Time and Production cards."""

    type: Literal["trackers"] = "trackers"
    hardcore: bool = False
    last_day: Annotated[int, Field(ge=1, le=90)]
    """The day before the final space."""
    green: Bundle
    """The first green space of each resource."""

    @model_validator(mode="after")
    def _covers_every_resource(self) -> Self:
        if self.green.keys() != RESOURCES.keys():
            raise ValueError(say("Each of the five resources needs its first green space."))
        return self

    @property
    def key(self) -> str:
        return keys.trackers(self.hardcore)


class Layout(Model):
    """The starting square, in which each card adjoins all but the one diagonally opposite."""

    type: Literal["layout"] = "layout"
    opposite_hab: Literal["Greenhouse", "Machine Shop", "Power Station"]

    @property
    def key(self) -> str:
        return keys.LAYOUT


AnyFigures = Location | LocationLevel | Space | TaskCard | Founder | Hazard | Trackers | Layout
Figures = Annotated[AnyFigures, Field(discriminator="type")]


def by_key(figures: Iterable[AnyFigures]) -> dict[str, AnyFigures]:
    return {piece.key: piece for piece in figures}


def title(piece: AnyFigures) -> Message | str:
    match piece:
        case LocationLevel():
            return say("%(card)s, level %(level)s", card=piece.name, level=piece.number)
        case Space(task=True):
            return say("Task of %(card)s, work space %(number)s", card=piece.name, number=piece.number)
        case Space():
            return say("%(card)s, work space %(number)s", card=piece.name, number=piece.number)
        case TaskCard():
            return say("Task of %(card)s", card=piece.name)
        case Hazard():
            return say("Hazard %(totals)s", totals=_totals(piece))
        case Trackers():
            return say("Time and Production cards")
        case Layout():
            return say("Starting layout")
    return piece.name


def _totals(row: Hazard) -> str:
    if row.high == NO_LIMIT:
        return f"{row.low}+"
    return str(row.low) if row.low == row.high else f"{row.low}–{row.high}"
