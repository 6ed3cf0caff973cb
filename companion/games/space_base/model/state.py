"""All that changes during a game. It holds no history beyond the last turn."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from companion.games.commands import Roll
from companion.games.messages import Message
from companion.games.migrations import stored_by_name
from companion.games.model import Model, Versioned
from companion.games.space_base.cards.card import Card
from companion.games.space_base.cards.effects import Effect
from companion.games.space_base.cards.goods import Goods, Preference
from companion.games.space_base.model.allocation import Allocation, Line
from companion.games.space_base.model.commands import Pick
from companion.games.space_base.model.console import Console
from companion.games.space_base.model.dice import PlutoniumDie
from companion.games.space_base.model.hands import Hands
from companion.games.space_base.model.ids import Purpose, RequestId, TaskId
from companion.games.space_base.model.migrations import STATE_MIGRATIONS
from companion.games.space_base.model.players import Player
from companion.games.space_base.model.track import Track

Pair = tuple[int, int]
PrizeReward = Literal["vp", "cure", "income", "tokens"]
CUBE_COSTS = (2, 4, 6)


class Holdings(Model):
    """What taking a roll can change."""

    console: Console
    goods: Goods
    cube_slots: tuple[int, ...]


class Receipt(Model):
    """What one roll, prize, hit or card paid a seat, for its phone to explain."""

    id: str
    turn: int
    goods: Goods = Goods()
    cubes: Mapping[str, int] = {}
    """The change on each card."""
    lines: tuple[Line, ...] = ()
    follow_ups: tuple[Effect, ...] = ()


class RollReceipt(Receipt):
    kind: Literal["roll"] = "roll"
    dice: Pair
    bonus: bool = False
    allocation: Allocation
    chosen: bool = False
    """Whether the player picked the allocation, or left it to the default."""
    before: Holdings
    active: bool
    """Whether the seat's stations paid, or else its deployed ships."""
    own_dice: Pair | None = None


class PrizeReceipt(Receipt):
    """The right to collect sector 13 once."""

    kind: Literal["prize"] = "prize"
    roll: str
    forecast: bool
    """Whether forecast cubes earned it, or else arrows and shifts."""
    bonus: bool
    before: Holdings
    reward: PrizeReward | None = None
    """`None` while it is not collected."""
    chosen: bool = False
    returned: int | None = None
    """The number whose forecast cube went back."""
    slot: int | None = None
    """The cost of the buy slot that it went to."""

    @property
    def undecided(self) -> bool:
        return not (self.reward or self.chosen)


class HitReceipt(Receipt):
    kind: Literal["hit"] = "hit"
    die: PlutoniumDie
    tapped: bool
    """Whether its owner claimed it, as against the camera."""


class CardReceipt(Receipt):
    """What a card paid when it was bought, or its ability used."""

    kind: Literal["card"] = "card"
    card: str


AnyReceipt = Annotated[RollReceipt | PrizeReceipt | HitReceipt | CardReceipt, Field(discriminator="kind")]


class Task(Model):
    """Something that a seat is owed. None holds up the turn."""

    id: str
    effect: Effect
    source: str
    """The receipt that it came with."""
    card: str | None = None
    """The card that it came from."""
    picked: str | None = None
    """The first of two cards that it asks for."""
    rethrow: bool = False
    """Whether it is a bonus roll being thrown again."""

    @property
    def turn(self) -> int:
        return TaskId.parse(self.id).turn


@stored_by_name
class Hit(NamedTuple):
    turn: int
    die: PlutoniumDie


@stored_by_name
class DueOverrun(NamedTuple):
    turn: int
    level: int


@stored_by_name
class MovedHit(NamedTuple):
    """A hit that is another seat's than it will seem to be."""

    hit: str
    owner: int
    to: int


class UnclaimedHit(Model):
    """A Plutonium symbol whose owner is not known."""

    hit: Hit
    likely: tuple[int, ...] = ()
    """The seat whose zone it lay in, or those whose dice match its handful."""
    declined: tuple[int, ...] = ()
    handful: str | None = None
    """The throw, where all of its dice must be one seat's."""


class Mismatch(Model):
    """A move that stands although, after a correction, the rules would not allow it."""

    key: str
    text: Message


class LastTurn(Model):
    """How a seat's own last turn ended."""

    turn: int
    bought: bool
    provisional: bool
    """Whether the next throw ended it, and not the player."""


class Seat(Model):
    console: Console
    goods: Goods
    preference: Preference
    cube_slots: tuple[int, ...] = ()
    """The costs of the forecast cubes still for sale."""
    dice: tuple[PlutoniumDie, ...] = ()
    """All its Plutonium, green dice on the console included."""
    hits: tuple[Hit, ...] = ()
    """The dice that are done for this turn and the last."""
    receipts: tuple[AnyReceipt, ...] = ()
    open_roll: str | None = None
    """The roll that was the last thing to move its pieces, and so can still be taken another way."""
    tasks: tuple[Task, ...] = ()
    lapsed: tuple[Task, ...] = ()
    """The free ships that it last left unclaimed, which can still be added as forgotten."""
    spent: tuple[str, ...] = ()
    """The ids of the tasks done, and the cards used, in this turn."""
    drafted: tuple[Pick, ...] = ()
    ready: bool = False
    """Whether it has named all the ships that it bought during set-up."""
    own_dice: Pair | None = None
    overruns_due: tuple[DueOverrun, ...] = ()
    """Those whose sector it has yet to choose."""
    overrun_plan: int | None = None
    """The sector chosen ahead for the next turn's overrun."""
    last_turn: LastTurn | None = None
    mismatches: tuple[Mismatch, ...] = ()
    player: Player = "person"
    throws: bool = False
    """Whether the computer throws this seat's dice."""

    @property
    def is_computer(self) -> bool:
        return self.player not in ("person", "nobody")

    @property
    def holdings(self) -> Holdings:
        return Holdings(console=self.console, goods=self.goods, cube_slots=self.cube_slots)

    @property
    def overrun_due(self) -> int:
        """The level of the first overrun that waits for its sector, or 0."""
        return self.overruns_due[0].level if self.overruns_due else 0

    def receipt(self, receipt_id: str) -> AnyReceipt | None:
        return next((receipt for receipt in self.receipts if receipt.id == receipt_id), None)

    def task(self, task_id: str | None) -> Task | None:
        return next((task for task in self.tasks if task.id == task_id), None)

    def prizes(self, roll: str) -> list[PrizeReceipt]:
        return [entry for entry in self.receipts if entry.kind == "prize" and entry.roll == roll]


class Turn(Model):
    number: int = 0
    active: int = 0
    scores: tuple[int, ...] = ()
    """Everyone's VP as it began. Defaults go by these, so that no seat's answer changes another's default."""
    overrun: int = 0
    """The level of the overrun that it began with."""
    dice: Pair | None = None
    """`None` until they are thrown, and again while a declared reroll is awaited."""
    set_dice: tuple[int, ...] = ()
    rerolls: int = 0
    patrol: Pair | None = None
    """The level and column of the token that this turn's patrol die placed."""
    throws: tuple[str, ...] = ()
    """The requests for Plutonium that have been answered."""
    thrown: tuple[int, ...] = ()
    """The seats whose handful of Plutonium has been recognised."""
    seen: tuple[PlutoniumDie, ...] = ()
    """Symbols that it has paid, and that will be seen only once it is over."""
    moved: tuple[MovedHit, ...] = ()
    bought: bool = False
    change: int = 0
    """The credits that were lost with the card."""
    closed: bool = False
    """Whether it has ended with no turn to follow, as the standings were then."""
    waived: tuple[int, ...] = ()
    """The seats that have no last choices to make."""

    @property
    def request(self) -> RequestId:
        if self.rerolls:
            return RequestId(self.number, Purpose.REROLL, number=self.rerolls)
        return RequestId(self.number, Purpose.ROLL)

    @property
    def roll_id(self) -> str:
        return str(self.request)

    @property
    def unrolled(self) -> bool:
        return self.dice is None and not self.rerolls


class Taken(Model):
    """A card that the computer has got, and that somebody must put aside."""

    card: str
    seat: int
    turn: int
    on_show: bool
    """Whether it lay on the table, or else in its deck."""


class Shipyard(Model):
    cards: tuple[str, ...] = ()
    """Those of one row are in their order from the left."""
    taken: tuple[Taken, ...] = ()


class SpaceBaseState(Versioned):
    migrations = STATE_MIGRATIONS

    seats: tuple[Seat, ...]
    story: int
    turn: Turn = Turn()
    first: int = 0
    marker: int = 0
    """How many steps the neuromycelia marker has taken."""
    patrol: tuple[int, int, int] = (0, 0, 0)
    """The tokens in the shipyard's rows, from level 1."""
    held: tuple[Roll, ...] = ()
    """Throws that were waiting for an overrun when an earlier release stored the game."""
    unclaimed: tuple[UnclaimedHit, ...] = ()
    counted: tuple[PlutoniumDie, ...] = ()
    """Symbols that will be seen before the next roll, and have been paid in the turn before it."""
    last_round: bool = False
    extra_rounds: int = 0
    stopped: Literal["by-vp", "named"] | None = None
    """How the game was cut short: with the most VP to win, or with its winners fixed."""
    winners: tuple[int, ...] = ()
    cards: tuple[Card, ...] = ()
    """Those added or corrected since the game began."""
    hands: Hands = {}
    shipyard: Shipyard | None = None
    """`None` at a table that does not enter its cards."""
    track: Track | None = None
    """In place of the config's, once corrected."""
