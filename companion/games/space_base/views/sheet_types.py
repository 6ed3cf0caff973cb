"""The views that a page asks for only when a player opens them."""

from dataclasses import dataclass
from typing import NamedTuple

from companion.games.commands import Command
from companion.games.messages import Message
from companion.games.space_base.cards.card import Card
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model.dice import PlutoniumDie
from companion.games.space_base.views.payouts import Outcome
from companion.games.space_base.views.types import Button


@dataclass(frozen=True)
class Offer:
    """A card that could be picked, in one sector."""

    card: Card
    sector: int
    """13 for an upgrade, and 0 for a card whose sector the owner has yet to supply."""
    price: int
    refusal: Message | None
    """Why it is greyed. It can still be picked, since the real board may say otherwise."""
    hand: bool = False
    """Whether it is known to be in the seat's hand, whose discount is then in the price."""
    on_show: bool = True
    """False where the shipyard has been entered, and it is not there."""


@dataclass(frozen=True)
class Shop:
    title: Message
    goods: Goods
    """What there is to spend."""
    offers: tuple[Offer, ...]
    """The hand first, then by sector, level and cost. A card is offered in each of its sectors."""
    closed: tuple[int, ...]
    """The sectors that can take no card."""

    @property
    def hand(self) -> tuple[Offer, ...]:
        return tuple(offer for offer in self.offers if offer.hand)


@dataclass(frozen=True)
class Deal:
    """One way to confirm a purchase."""

    hand: bool
    token: bool
    price: int
    lost: int
    """The credits beyond the price that go too."""
    more: Command
    end_turn: Command | None
    refusal: Message | None
    claim: int | None = None
    """For a price that the tracker cannot meet: what both commands say that the real board holds."""


@dataclass(frozen=True)
class Quote:
    card: Card
    sector: int
    displaces: Card | None
    deals: tuple[Deal, ...]
    """The likeliest first: from the hand for a card known to be there, and otherwise the plain one."""
    warnings: tuple[Message, ...]


@dataclass(frozen=True)
class DieOffer:
    die: PlutoniumDie
    label: Message
    left: int
    prices: tuple[Button, ...]


@dataclass(frozen=True)
class CubeOffer:
    cost: int
    numbers: tuple[Button, ...]


@dataclass(frozen=True)
class Extras:
    """What can be bought beside a card."""

    dice: tuple[DieOffer, ...]
    cubes: tuple[CubeOffer, ...]
    moves: tuple[Button, ...]
    """Each way to move one forecast cube."""


@dataclass(frozen=True)
class Ways:
    outcomes: tuple[Outcome, ...]
    """One for each thing that the roll can pay, worthwhile or not."""
    payments: tuple[Button, ...]
    """The cards and dice with which the allocation now taken could be paid for."""


class Average(NamedTuple):
    credits: float = 0
    income: float = 0
    vp: float = 0
    tokens: float = 0


@dataclass(frozen=True)
class SectorOdds:
    sector: int
    chance: float
    """That a roll offers it, by a die or by the sum."""
    station: Goods
    deployed: Goods
    """What it pays, with its arrows."""


@dataclass(frozen=True)
class Odds:
    """What a roll pays on average, taken by the default."""

    sectors: tuple[SectorOdds, ...]
    own_turn: Average
    other_turn: Average
    per_turn: Average


@dataclass(frozen=True)
class Tally:
    value: int
    count: int
    expected: float


@dataclass(frozen=True)
class SeatReview:
    name: str
    vp: tuple[int, ...]
    """At the end of each turn, from set-up on."""
    earned: Goods
    rolled: float
    """The worth, in credits, of the best free option of each turn's roll."""
    expected: float
    """The same, for average dice on the same consoles."""

    @property
    def luck(self) -> float:
        return self.rolled - self.expected


@dataclass(frozen=True)
class Review:
    turns: int
    winners: tuple[int, ...]
    seats: tuple[SeatReview, ...]
    faces: tuple[Tally, ...]
    sums: tuple[Tally, ...]
    doubles: int
