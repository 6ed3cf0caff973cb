"""The live views: what a phone and the table screen show at every moment."""

from dataclasses import dataclass
from typing import Literal

from companion.games.commands import Command
from companion.games.messages import Message
from companion.games.space_base.allocation.allocation import Allocation
from companion.games.space_base.cards.card import Card
from companion.games.space_base.cards.effects import Effects
from companion.games.space_base.dice import Green, PlutoniumDie
from companion.games.space_base.goods import Goods
from companion.games.space_base.saga import Mode, Rule
from companion.games.space_base.state import LastTurn, Pair
from companion.games.space_base.track import Track

Phase = Literal["setup", "overrun", "roll", "reroll", "spend", "over"]


@dataclass(frozen=True)
class Button:
    label: Message
    command: Command
    selected: bool = False
    refusal: Message | None = None
    """Why it is greyed."""


@dataclass(frozen=True)
class Payout:
    """What something pays and spends, and why."""

    goods: Goods
    summary: Message
    """All of it in a few words: "+7 credits, a charge on Ride"."""
    reasons: tuple[Message, ...] = ()
    """One a sector: "sector 9: Hartsfield, van Hoften"."""
    sectors: tuple[int, ...] = ()
    cubes: tuple[tuple[Card, int], ...] = ()
    """The change on each card."""
    errands: Effects = ()
    sector_13: int = 0
    spends: Message | None = None
    reminders: tuple[Message, ...] = ()
    """What must be settled by hand."""


@dataclass(frozen=True)
class Outcome:
    """A whole way to take a roll."""

    title: Message
    payout: Payout
    way: Allocation
    command: Command
    selected: bool


@dataclass(frozen=True)
class Gained:
    """A payment already made."""

    id: str
    kind: Literal["roll", "bonus", "prize", "hit", "card"]
    title: Message
    payout: Payout
    current: bool
    """False once its turn has ended. It is kept until the next roll."""
    dice: Pair | None = None
    die: PlutoniumDie | None = None
    provisional: bool = False
    outcomes: tuple[Outcome, ...] = ()
    """The best four worthwhile ways, the one taken among them. Empty without a choice."""
    more: int = 0
    """How many more are worthwhile."""
    changeable: bool = False
    """Whether `SpaceBase.ways` has more to offer."""
    buttons: tuple[Button, ...] = ()
    """Sector 13's other prizes, or moving a hit."""
    cures: tuple[int, ...] = ()
    """The overrun sectors that this chance could cure instead, through `SpaceBase.cure_shop`."""
    retract: str | None = None
    """The key with which the table can take back the player's own pick."""


@dataclass(frozen=True)
class Question:
    """Something for the seat to decide."""

    id: str
    kind: Literal["draft", "forecast", "overrun", "prize", "stray", "bonus", "shop", "card", "sector"]
    """`draft` is answered in `SpaceBase.draft_shop`, and `shop` in `SpaceBase.shop` with this id as task."""
    title: Message
    buttons: tuple[Button, ...] = ()
    skip: Button | None = None
    cures: tuple[int, ...] = ()
    blocking: bool = False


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
    paid: bool
    """Whether it took part in the latest roll."""


@dataclass(frozen=True)
class AbilityView:
    card: Card
    effects: Effects
    buttons: tuple[Button, ...]
    """One, or one a face for a die that is set."""


@dataclass(frozen=True)
class DieView:
    die: PlutoniumDie
    label: Message
    owned: int
    on_console: int
    hit: Command | None
    """Records a hit thrown outside the tray, while the die may be thrown."""


@dataclass(frozen=True)
class SeatView:
    seat: int
    name: str
    goods: Goods
    earned: Goods
    """The running total of all payments. A page subtracts the one that it last showed."""
    preferences: tuple[Button, ...]
    questions: tuple[Question, ...]
    """The most pressing first."""
    gained: tuple[Gained, ...]
    to_move: tuple[Message, ...]
    """What to change on the real board after the latest payments."""
    may_collect: Message | None
    """In dice-only play, the sectors that the roll offers."""
    sectors: tuple[SectorView, ...]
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
    end_turn: Button | None
    forgotten: LastTurn | None
    """Its last turn, if it bought no card then. See `SpaceBase.shop`."""


@dataclass(frozen=True)
class Standing:
    seat: int
    name: str
    goods: Goods
    rank: int
    dice: tuple[PlutoniumDie, ...]
    overrun: tuple[int, ...]
    forecast: tuple[int, ...]
    latest: Payout | None
    """What the latest roll paid it."""
    active: bool
    awaited: bool
    winner: bool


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
    last_round: bool
    winners: tuple[int, ...]
    me: SeatView | None
