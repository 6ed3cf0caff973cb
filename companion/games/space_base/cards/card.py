"""A card, as printed."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from companion.games.messages import RefusalError, say
from companion.games.model import Model
from companion.games.space_base.cards.discovery import NUMBERS
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.cards.side import Side

SECTORS = range(1, 13)
SECTOR_13 = 13
LAST_STORY_CARD = 12
MOST_CARDS = 1000
"""How many cards the owner may add or correct."""
LIBRARY_FULL = say("The library holds at most %(limit)s cards of your own.", limit=MOST_CARDS)
UNKNOWN_PREFIX = "?"
"""Starts the id of a stand-in for a card that was bought without being named."""

Sector = Annotated[int, Field(ge=1, le=12)]
Level = Annotated[int, Field(ge=1, le=3)]
Story = Annotated[int, Field(ge=0, le=LAST_STORY_CARD)]
CardId = Annotated[str, StringConstraints(pattern=r"^[\w?][\w.-]*$", max_length=40)]
CardKind = Literal["start", "ship", "colony", "upgrade"]
_Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=300, pattern=r"^[^\p{Cc}]*$")]

_REGISTRY = re.compile(r"^(?:[A-Z]\.){3} | \d+-\w$")
_UPWARD = {Icon.UP, Icon.UP_RIGHT}
_DOWNWARD = {Icon.DOWN, Icon.DOWN_RIGHT}


class Card(Model):
    id: CardId
    """Made from the name when left out."""
    kind: CardKind = "ship"
    level: int = Field(default=0, ge=0, le=3)
    """0 for a card that is in no shipyard row, or whose row is not known."""
    name: _Text = Field(default="", max_length=60)
    sector: Sector | None = None
    variable: bool = False
    """Whether it may also go in any higher sector."""
    cost: int | None = Field(default=None, ge=0, le=99)
    station: Side = Side()
    """The only side of a colony or an upgrade."""
    deployed: Side = Side()
    story: Story = 0
    """The story card that reveals it."""
    reminder: _Text = ""
    """What the engine cannot express. It is shown whenever the card acts."""
    doubt: _Text = ""
    """What we are unsure of, for the owner to check against the real card."""

    def __hash__(self) -> int:
        """Cards are keys of caches, and hashing every field would cost more than those save."""
        return hash(self.id)

    @model_validator(mode="before")
    @classmethod
    def _derive_id(cls, fields: object) -> object:
        if isinstance(fields, dict) and not fields.get("id"):
            return {**fields, "id": id_from_name(str(fields.get("name", "")))}
        return fields

    @model_validator(mode="after")
    def _check_sides(self) -> Self:
        if not self.is_ship and self.deployed.effects:
            raise ValueError(say("Only ships have a deployed side."))
        if self.kind == "colony" and (self.station.rewards or self.station.hard_way):
            raise ValueError(say("A colony pays when it is bought, so write its reward like once:5v."))
        if self.kind == "upgrade" and (self.station.arrows or self.station.hard_way):
            raise ValueError(
                say("This card cannot have arrows or an exact roll. Write them in its reminder.")
            )
        if self.station.icons & _DOWNWARD or self.deployed.icons & _UPWARD:
            raise ValueError(
                say("Up arrows belong on the station side, and down arrows on the deployed side.")
            )
        if self.deployed.once:
            raise ValueError(say("What a card pays when it is bought belongs on the station side."))
        return self

    @property
    def is_ship(self) -> bool:
        return self.kind in ("start", "ship")

    @property
    def number(self) -> int | None:
        """As printed on a discovery card."""
        return NUMBERS.get(self.id)

    @property
    def short_name(self) -> str:
        """The name without its fleet and serial number. A card with no name goes by its number."""
        return _REGISTRY.sub("", self.name) or self.name or (f"#{self.number}" if self.number else self.id)

    @property
    def unknown(self) -> bool:
        return self.id.startswith(UNKNOWN_PREFIX)

    @property
    def missing(self) -> tuple[str, ...]:
        """The fields that the owner has yet to supply."""
        absent = {
            "level": self.kind == "ship" and not self.level,
            "sector": self.sector is None and self.kind != "upgrade",
            "cost": self.cost is None and self.kind != "start",
            "station": not (self.station.effects or self.deployed.effects or self.reminder),
        }
        return tuple(field for field, is_absent in absent.items() if is_absent)

    @property
    def by_hand(self) -> bool:
        """Whether it does something that the player must settle."""
        station, deployed = self.station.icons, self.deployed.icons
        unrecorded = not (station or deployed)
        return unrecorded or bool(self.reminder) or Icon.MANUAL in station or Icon.MANUAL in deployed

    @property
    def icons(self) -> frozenset[Icon]:
        return self.station.icons | self.deployed.icons

    def side(self, *, deployed: bool) -> Side:
        return self.deployed if deployed else self.station

    def completed_from(self, other: "Card") -> "Card":
        """This card, with whatever it leaves blank taken from another record of the same card."""
        sides = self if self.icons else other
        located = self if self.sector else other
        return self.replace(
            name=self.name or other.name,
            kind=sides.kind,
            level=(self.level or other.level) if sides.kind == "ship" else self.level,
            sector=None if sides.kind == "upgrade" else located.sector,
            variable=located.variable,
            cost=other.cost if self.cost is None else self.cost,
            station=sides.station,
            deployed=sides.deployed,
            reminder=self.reminder or sides.reminder,
            doubt=self.doubt or sides.doubt,
        )


def require_room(own_cards: int) -> None:
    if own_cards > MOST_CARDS:
        raise RefusalError(LIBRARY_FULL)


def id_from_name(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.replace(".", "")))[:40] or "card"


Cards = Mapping[str, Card]
