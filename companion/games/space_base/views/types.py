"""The live views: what a phone and the table screen show at every moment."""

from dataclasses import dataclass
from typing import Literal

from companion.games.commands import Command
from companion.games.messages import Message
from companion.games.space_base.cards.card import Card
from companion.games.space_base.cards.effects import Effects
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model.dice import Green, PlutoniumDie
from companion.games.space_base.model.players import Player
from companion.games.space_base.model.saga import Mode, Rule
from companion.games.space_base.model.state import Pair
from companion.games.space_base.model.track import Track
from companion.games.space_base.views.payouts import Outcome, Payout

Phase = Literal["setup", "overrun", "roll", "reroll", "spend", "closing", "over"]


@dataclass(frozen=True)
class Button:
    label: Message
    command: Command
    selected: bool = False
    refusal: Message | None = None
    """Why it is greyed."""
    claim: int | None = None
    """For a price that the tracker cannot meet: what the command says that the real board holds."""


@dataclass(frozen=True)
class Gained:
    """A payment already made."""

    id: str
    kind: Literal["roll", "bonus", "prize", "hit", "card"]
    title: Message
    payout: Payout
    current: bool
    """False once its turn has ended. It can still be changed for as long as it is shown."""
    dice: Pair | None = None
    die: PlutoniumDie | None = None
    provisional: bool = False
    outcomes: tuple[Outcome, ...] = ()
    """The best four worthwhile options, the one taken among them. Empty without a choice."""
    more: int = 0
    """How many more are worthwhile."""
    changeable: bool = False
    """Whether `ways.ways` has more to offer."""
    buttons: tuple[Button, ...] = ()
    """Sector 13's other rewards, or moving a hit."""
    cures: tuple[int, ...] = ()
    """The overrun sectors that this prize could cure instead, through `drawn.cure_shop`."""
    retract: str | None = None
    """The key with which the table can take back the player's own pick."""


@dataclass(frozen=True)
class Question:
    """Something for the seat to decide."""

    id: str
    kind: Literal[
        "draft",
        "console",
        "forecast",
        "overrun",
        "prize",
        "owner",
        "bonus",
        "shop",
        "card",
        "sector",
        "mismatch",
        "last",
    ]
    """`draft` is answered in `drawn.draft_shop`, and `shop` in `shops.shop` with this id as task."""
    title: Message
    buttons: tuple[Button, ...] = ()
    skip: Button | None = None
    cures: tuple[int, ...] = ()
    blocking: bool = False
    die: PlutoniumDie | None = None
    retract: str | None = None
    """The key with which the table can take back a move that no longer adds up."""


@dataclass(frozen=True)
class HeldCard:
    card: Card
    deployed: bool
    cubes: int
    squares: int
    linked: bool
    ready: bool
    """Whether it holds enough cubes for its ability."""


@dataclass(frozen=True)
class SectorView:
    number: int
    station: HeldCard | None
    deployed: tuple[HeldCard, ...]
    overrun: int
    """The level of its face-down card, or 0."""


@dataclass(frozen=True)
class AbilityView:
    card: Card
    name: str | Message
    sector: int
    effects: Effects
    buttons: tuple[Button, ...]
    """One, or one a face for a die that is set."""
    urgent: bool = False
    """Whether using it wins the game."""


@dataclass(frozen=True)
class DieView:
    die: PlutoniumDie
    owned: int
    on_console: int
    hit: Command | None
    """Records a hit thrown outside the tray, while the die may be thrown."""


@dataclass(frozen=True)
class SeatView:
    seat: int
    name: str
    goods: Goods
    preferences: tuple[Button, ...]
    questions: tuple[Question, ...]
    """The most pressing first."""
    lapsed: tuple[Question, ...]
    """Free ships that were not claimed in their turn, and can be added as forgotten."""
    gained: tuple[Gained, ...]
    may_collect: Message | None
    """In dice-only play, the sectors that the roll offers."""
    sectors: tuple[SectorView, ...]
    paid: tuple[int, ...]
    """The sectors that paid something in the latest roll."""
    upgrades: tuple[HeldCard, ...]
    green: tuple[Green, ...]
    dice: tuple[DieView, ...]
    forecast: tuple[int, ...]
    cube_slots: tuple[int, ...]
    may_move_forecast: bool
    abilities: tuple[AbilityView, ...]
    """Those that can be used now."""
    incomplete: tuple[Card, ...]
    """Cards on the console whose figures are missing."""
    may_shop: bool
    may_buy_card: bool
    end_turn: Command | None
    forgotten: int | None
    """Its last turn, if it bought no card then."""


@dataclass(frozen=True)
class Standing:
    seat: int
    name: str
    goods: Goods
    rank: int
    dice: tuple[PlutoniumDie, ...]
    overrun: tuple[int, ...]
    forecast: tuple[int, ...]
    active: bool
    awaited: bool
    candidate: bool
    """Whether it is being asked about a Plutonium symbol."""
    winner: bool
    player: Player


@dataclass(frozen=True)
class HitView:
    """A Plutonium symbol that has been paid, and may have been somebody else's."""

    seat: int
    die: PlutoniumDie
    buttons: tuple[Button, ...]


@dataclass(frozen=True)
class Event:
    """An overrun or a cure, during its turn."""

    id: str
    kind: Literal["overrun", "cure"]
    seats: tuple[int, ...]
    level: int
    text: Message


@dataclass(frozen=True)
class TrackView:
    track: Track
    position: int
    turns_to_overrun: int | None
    next_level: int


@dataclass(frozen=True)
class ShipyardView:
    tokens: tuple[int, int, int]
    """In the rows of levels 1, 2 and 3, each filled from the left."""
    placed: Pair | None
    """The level and column of this turn's new token."""


@dataclass(frozen=True)
class SpaceBaseView:
    mode: Mode
    rules: frozenset[Rule]
    story: int
    dice_only: bool
    phase: Phase
    turn: int
    round: int
    active: int | None
    headline: Message
    notices: tuple[Message, ...]
    """For everyone: a held throw, a coming overrun, a provisional Pass, the last round and so on."""
    alerts: tuple[Message, ...]
    """Those of them that a phone has no other way to show."""
    dice: Pair | None
    provisional: bool
    awaited: tuple[int, ...]
    standings: tuple[Standing, ...]
    """In seat order."""
    track: TrackView | None
    shipyard: ShipyardView | None
    checklist: tuple[Message, ...]
    """What to lay out, during set-up."""
    starters: tuple[Button, ...]
    """During set-up, who may be named to start. Those that the ships drawn favour are selected."""
    buttons: tuple[Button, ...]
    """For anyone at the table: ending the game without waiting, or playing on."""
    hits: tuple[HitView, ...]
    event: Event | None
    last_round: bool
    winners: tuple[int, ...]
    me: SeatView | None
