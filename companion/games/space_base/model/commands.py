"""Everything that a player can ask of a game. Dice come as the table's `Roll`."""

from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from companion.games.commands import Command, Label, Role, Roll, SeatNumber
from companion.games.model import Model
from companion.games.space_base.cards.card import CardId, Level, Sector, Story
from companion.games.space_base.cards.entry import CardEntry
from companion.games.space_base.cards.goods import Counter, Preference
from companion.games.space_base.cards.side import Pips
from companion.games.space_base.model.allocation import Allocation, AnySector
from companion.games.space_base.model.dice import PlutoniumDie
from companion.games.space_base.model.hands import DealCard, Hand
from companion.games.space_base.model.players import Player
from companion.games.space_base.model.track import Track

Count = Annotated[int, Field(ge=0, le=999)]
RowCount = Annotated[int, Field(ge=0, le=6)]

ID_FIELDS = ("request", "roll", "prize", "task", "hit")
"""The fields in which a command names what it answers."""


def take_key(seat: int, roll: str) -> str:
    return f"take:{seat}:{roll}"


def collect_key(seat: int, prize: str) -> str:
    return f"collect:{seat}:{prize}"


class SeatCommand(Command):
    seat: SeatNumber


class TurnCommand(SeatCommand):
    turn: int = Field(ge=0)


class Purchase(TurnCommand):
    role = Role.FACT

    board: Count | None = None
    """What the real board holds of the price's counter, where that is more than the tracker has."""


class Adjustment(SeatCommand):
    """A change by hand, to match the real board."""

    role = Role.FACT


class Pick(Model):
    """A card from the table, and where it goes."""

    card: CardId | None = None
    """`None` for a card that is not named yet: the fields after `sector` then describe it."""
    sector: Sector | None = None
    """Needed only where there is a choice, or the card's own is not known."""
    kind: Literal["ship", "colony", "upgrade"] = "ship"
    level: Level | None = None
    cost: int | None = Field(default=None, ge=0, le=99)


class DraftShips(SeatCommand):
    """Name the ships bought during set-up, in place of any named before."""

    role = Role.FACT

    type: Literal["draft"] = "draft"
    picks: tuple[Pick, ...] = Field(default=(), max_length=6)
    done: bool = True
    """False while a light-speed player is still adding ships."""


class Begin(Command):
    """Say who starts, where the ships drawn do not."""

    type: Literal["begin"] = "begin"
    first: SeatNumber
    active: SeatNumber | None = None
    """Who rolls next, in a game that was begun without us."""


class Take(SeatCommand):
    """Choose how to take a roll."""

    revisable = True

    type: Literal["take"] = "take"
    roll: Label
    allocation: Allocation

    @property
    def key(self) -> str:
        return take_key(self.seat, self.roll)


class Prefer(SeatCommand):
    type: Literal["prefer"] = "prefer"
    preference: Preference


class Collect(SeatCommand):
    """Choose sector 13's reward, or with none decline it."""

    revisable = True

    type: Literal["collect"] = "collect"
    prize: Label
    reward: Literal["vp", "income", "tokens"] | None = None
    cube: Pips | None = None
    """The number whose forecast cube goes back, if one must. By default, the lowest that matched."""

    @property
    def key(self) -> str:
        return collect_key(self.seat, self.prize)


class Cure(SeatCommand):
    """Collect sector 13 by turning over a face-down card."""

    role = Role.FACT
    revisable = True

    type: Literal["cure"] = "cure"
    prize: Label
    overrun: Sector
    pick: Pick
    deploy: bool = False
    before: bool | None = None
    """Whether to cure before the roll's other rewards. By default, whichever pays more."""
    cube: Pips | None = None
    confirmed: bool = False
    """Whether the player stands by a ship of another level than the face-down card's."""

    @property
    def key(self) -> str:
        return collect_key(self.seat, self.prize)


class Overrun(TurnCommand):
    """Choose the sector for this turn's overrun, or ahead for the next turn's."""

    role = Role.FACT
    revisable = True

    type: Literal["overrun"] = "overrun"
    sector: Sector

    @property
    def key(self) -> str:
        return f"overrun:{self.seat}:{self.turn}"


class Buy(Purchase):
    """Buy a ship, colony or upgrade; or, with a task, claim one or make an extra buy."""

    type: Literal["buy"] = "buy"
    pick: Pick
    hand: bool = False
    token: bool = False
    """Whether a patrol token lay on the card."""
    task: Label | None = None
    end_turn: bool = False

    @property
    def key(self) -> str:
        extra = self.task or (self.pick.kind == "upgrade" and self.pick.card)
        return f"buy:{self.seat}:{self.turn}" + (f":{extra}" if extra else "")


class BuyDie(Purchase):
    type: Literal["buy-die"] = "buy-die"
    die: PlutoniumDie
    price: int = Field(ge=2, le=4)

    @property
    def key(self) -> str:
        return f"buy-die:{self.seat}:{self.turn}:{self.die.kind}:{self.die.face}"


class BuyCube(Purchase):
    type: Literal["buy-cube"] = "buy-cube"
    cost: int
    number: Pips

    @property
    def key(self) -> str:
        return f"buy-cube:{self.seat}:{self.turn}:{self.cost}"


class Forecast(TurnCommand):
    """Place the free forecast cube, or rearrange those in play."""

    role = Role.FACT

    type: Literal["forecast"] = "forecast"
    numbers: tuple[Pips, ...] = Field(min_length=1, max_length=4)


class Use(TurnCommand):
    """Use a card's ability, other than those that go with taking a roll."""

    role = Role.FACT

    type: Literal["use"] = "use"
    card: CardId
    face: Pips | None = None
    """For a die that is set."""
    roll: Label | None = None
    """For a reroll."""

    @property
    def key(self) -> str:
        return f"use:{self.seat}:{self.turn}:{self.card}"


class Answer(SeatCommand):
    """Name the card or sector that a task asks for, or neither to give the task up."""

    type: Literal["answer"] = "answer"
    task: Label
    card: CardId | None = None
    sector: Sector | None = None

    @property
    def key(self) -> str:
        return f"answer:{self.seat}:{self.task}"


class ClaimHit(TurnCommand):
    """Report a Plutonium symbol that was thrown outside the tray."""

    role = Role.FACT

    type: Literal["hit"] = "hit"
    die: PlutoniumDie
    seen: bool = False
    """Whether it has been recorded already, as the next turn's, and belongs to this one."""

    @property
    def key(self) -> str:
        return f"hit:{self.seat}:{self.turn}:{self.die.kind}:{self.die.face}"


class ConfirmOwner(TurnCommand):
    """Say whether a symbol that the camera saw is one's own."""

    role = Role.FORMALITY

    type: Literal["confirm-owner"] = "confirm-owner"
    die: PlutoniumDie
    mine: bool


class MoveHit(Command):
    """Give a hit to the seat that really threw it. Anyone may."""

    revisable = True

    type: Literal["move-hit"] = "move-hit"
    hit: Label
    owner: SeatNumber
    to: SeatNumber

    @property
    def key(self) -> str:
        return f"move-hit:{self.owner}:{self.hit}"


class EndTurn(TurnCommand):
    role = Role.FORMALITY
    revisable = True

    type: Literal["end-turn"] = "end-turn"

    @property
    def key(self) -> str:
        return f"end-turn:{self.seat}:{self.turn}"


class Waive(Command):
    """Leave a seat's last choices as they stand, or with no seat everybody's."""

    role = Role.FORMALITY

    type: Literal["waive"] = "waive"
    turn: int = Field(ge=0)


class PlayOn(Command):
    """Go on with a game that an adjustment has left without a winner."""

    role = Role.FORMALITY

    type: Literal["play-on"] = "play-on"


class LetStand(SeatCommand):
    """Let a move stand that no longer adds up."""

    role = Role.FORMALITY

    type: Literal["let-stand"] = "let-stand"
    move: str = Field(max_length=200)
    """Its key."""


class Define(CardEntry, Command):
    """Add or correct a card, for this game and for the library."""

    role = Role.FACT
    timeless = True

    type: Literal["define"] = "define"
    hand: Hand | None = None
    """The hand that it was dealt into, if any."""
    replaces: CardId | None = None
    """An unknown card on some console that this one completes."""


class IdentifyCard(Adjustment):
    """Swap a card on the console, unknown or misnamed, for the one that it really is."""

    type: Literal["identify"] = "identify"
    held: CardId
    card: CardId


class Adjust(Adjustment):
    """Change a counter by hand: by an amount, or to one."""

    type: Literal["adjust"] = "adjust"
    counter: Counter
    by: int = Field(default=0, ge=-999, le=999)
    to: Count | None = None


class AdjustCard(Adjustment):
    """Put a card on the console, move it, or with no sector take it off."""

    type: Literal["adjust-card"] = "adjust-card"
    card: CardId
    sector: AnySector | None = None
    deployed: bool = False


class AdjustCubes(Adjustment):
    type: Literal["adjust-cubes"] = "adjust-cubes"
    card: CardId
    cubes: Count


class AdjustOverrun(Adjustment):
    type: Literal["adjust-overrun"] = "adjust-overrun"
    sector: Sector
    level: int = Field(ge=0, le=3)


class AdjustDice(Adjustment):
    timeless = True

    type: Literal["adjust-dice"] = "adjust-dice"
    die: PlutoniumDie
    owned: int = Field(ge=0, le=10)
    on_console: int = Field(default=0, ge=0, le=10)


class AdjustForecast(Adjustment):
    type: Literal["adjust-forecast"] = "adjust-forecast"
    numbers: tuple[Pips, ...] = Field(min_length=1, max_length=4)


class AdjustTable(Command):
    """Change by hand whatever belongs to no seat. Fields left out stay as they are."""

    role = Role.FACT

    type: Literal["adjust-table"] = "adjust-table"
    marker: Count | None = None
    patrol: tuple[RowCount, RowCount, RowCount] | None = None
    active: SeatNumber | None = None
    last_round: bool | None = None
    track: Track | None = None
    story: Story | None = None

    @property
    def host_only(self) -> bool:
        return self.story is not None


class Stock(Command):
    """Say that a card is on show: a ship in its row of the shipyard, an alien colony or an upgrade."""

    role = Role.FORMALITY

    type: Literal["stock"] = "stock"
    card: CardId
    column: int | None = Field(default=None, ge=0, le=20)
    """From the left, to move it. A new card goes to the right of its row."""


class Unstock(Command):
    """Take a card off the shipyard or, with none, stop following the shipyard."""

    role = Role.FORMALITY

    type: Literal["unstock"] = "unstock"
    card: CardId | None = None


class HandOver(SeatCommand):
    """Give a seat to the computer, leave the game, or come back."""

    role = Role.FACT

    type: Literal["hand-over"] = "hand-over"
    to: Player
    throws: bool = True
    """Whether the computer throws its own dice."""


class Finish(Command):
    """End the game now. With no winners named, the most VP wins."""

    role = Role.FACT
    names_winners = True

    type: Literal["finish"] = "finish"
    winners: tuple[SeatNumber, ...] = Field(default=(), max_length=7)


AnyCommand = (
    Roll
    | DraftShips
    | Begin
    | Take
    | Prefer
    | Collect
    | Cure
    | Overrun
    | Buy
    | BuyDie
    | BuyCube
    | Forecast
    | Use
    | Answer
    | ClaimHit
    | ConfirmOwner
    | MoveHit
    | EndTurn
    | Waive
    | PlayOn
    | LetStand
    | Define
    | DealCard
    | IdentifyCard
    | Adjust
    | AdjustCard
    | AdjustCubes
    | AdjustOverrun
    | AdjustDice
    | AdjustForecast
    | AdjustTable
    | Stock
    | Unstock
    | HandOver
    | Finish
)
COMMANDS: TypeAdapter[Any] = TypeAdapter(Annotated[AnyCommand, Field(discriminator="type")])
