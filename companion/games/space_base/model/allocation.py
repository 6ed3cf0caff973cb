"""How a roll is taken, as a player names it, and the reasons for what it pays."""

from typing import Annotated, Literal

from pydantic import Field

from companion.games.model import Model
from companion.games.space_base.cards.card import CardId
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model.dice import Green

AnySector = Annotated[int, Field(ge=1, le=13)]


class Hop(Model):
    """An arrow followed, and where it lands after any shift."""

    card: CardId
    arrow: Icon
    sector: AnySector


class Leg(Model):
    """An allocated sector and the chain of arrows from it."""

    sector: AnySector
    hops: tuple[Hop, ...] = Field(default=(), max_length=25)


class Allocation(Model):
    take: Literal["separate", "sum"]
    legs: tuple[Leg, ...] = Field(min_length=1, max_length=4)
    """One for the sum or one a die, after shifts and Modify Die; then one for each sector doubled."""
    cards: tuple[CardId, ...] = Field(default=(), max_length=40)
    """The cards whose abilities are spent, once for each use."""
    green: tuple[Green, ...] = Field(default=(), max_length=40)
    own_dice: bool = False
    """Whether the seat's own separate roll is taken in place of the turn's."""

    @property
    def allocated(self) -> tuple[int, ...]:
        return tuple(leg.sector for leg in self.legs[: 1 if self.take == "sum" else 2])


class Line(Model):
    """What one sector paid, and which of its cards."""

    sector: int
    cards: tuple[str, ...] = ()
    goods: Goods = Goods()
    via: Literal["dice", "arrow", "double", "hard-way", "ability"] = "dice"
