"""Everything that a player can ask of a game. Dice come as the table's `Roll`."""

from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from companion.games.commands import Command, Label, Roll, SeatNumber
from companion.games.model import Model
from companion.games.space_base.allocation.allocation import Allocation, AnySector
from companion.games.space_base.cards.card import CardId, Level, Sector, Story
from companion.games.space_base.cards.side import Pips
from companion.games.space_base.dice import PlutoniumDie
from companion.games.space_base.goods import Counter, Preference
from companion.games.space_base.library.entry import CardEntry
from companion.games.space_base.library.hands import DealCard, Hand
from companion.games.space_base.track import Track

Count = Annotated[int, Field(ge=0, le=999)]
RowCount = Annotated[int, Field(ge=0, le=6)]


class SeatCommand(Command):
    seat: SeatNumber


class TurnCommand(SeatCommand):
    turn: int = Field(ge=0)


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

    type: Literal["draft"] = "draft"
    picks: tuple[Pick, ...] = Field(default=(), max_length=6)
    done: bool = True
    """False while a light-speed player is still adding ships."""


class Begin(Command):
    """Say who starts, where the ships drawn do not."""

    type: Literal["begin"] = "begin"
    first: SeatNumber


class Take(SeatCommand):
    """Take a roll another way."""

    type: Literal["take"] = "take"
    roll: Label
    way: Allocation

    @property
    def key(self) -> str:
        return f"take:{self.seat}:{self.roll}"


class Prefer(SeatCommand):
    type: Literal["prefer"] = "prefer"
    preference: Preference


class Collect(SeatCommand):
    """Choose sector 13's reward, or with no prize decline it."""

    type: Literal["collect"] = "collect"
    chance: Label
    prize: Literal["vp", "income", "tokens"] | None = None
    cube: Pips | None = None
    """The number whose forecast cube goes back, if one must. By default, the lowest that matched."""

    @property
    def key(self) -> str:
        return f"collect:{self.seat}:{self.chance}"


class Cure(SeatCommand):
    """Collect sector 13 by turning over a face-down card."""

    type: Literal["cure"] = "cure"
    chance: Label
    overrun: Sector
    pick: Pick
    deploy: bool = False
    before: bool | None = None
    """Whether to cure before the roll's other rewards. By default, whichever pays more."""
    cube: Pips | None = None

    @property
    def key(self) -> str:
        return f"collect:{self.seat}:{self.chance}"


class Overrun(TurnCommand):
    """Choose the sector for this turn's overrun, or ahead for the next turn's."""

    type: Literal["overrun"] = "overrun"
    sector: Sector

    @property
    def key(self) -> str:
        return f"overrun:{self.seat}:{self.turn}"


class Buy(TurnCommand):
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
        return f"buy:{self.seat}:{self.turn}"


class BuyDie(TurnCommand):
    type: Literal["buy-die"] = "buy-die"
    die: PlutoniumDie
    price: int = Field(ge=2, le=4)


class BuyCube(TurnCommand):
    type: Literal["buy-cube"] = "buy-cube"
    cost: int
    number: Pips


class Forecast(TurnCommand):
    """Place the free forecast cube, or rearrange those in play."""

    type: Literal["forecast"] = "forecast"
    numbers: tuple[Pips, ...] = Field(min_length=1, max_length=4)


class Use(TurnCommand):
    """Use a card's ability, other than those that go with taking a roll."""

    type: Literal["use"] = "use"
    card: CardId
    face: Pips | None = None
    """For a die that is set."""
    roll: Label | None = None
    """For a reroll."""

    @property
    def key(self) -> str:
        return f"use:{self.seat}:{self.turn}"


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
    """Own up to a Plutonium symbol of this turn or the last, whether or not the camera saw it."""

    type: Literal["hit"] = "hit"
    die: PlutoniumDie

    @property
    def key(self) -> str:
        return f"hit:{self.seat}:{self.turn}:{self.die.kind}:{self.die.face}"


class MoveHit(SeatCommand):
    """Count a hit towards the turn before, or give it to another seat."""

    type: Literal["move-hit"] = "move-hit"
    hit: Label
    to: SeatNumber | None = None


class EndTurn(TurnCommand):
    type: Literal["end-turn"] = "end-turn"


class Define(CardEntry, Command):
    """Add or correct a card, for this game and for the library."""

    timeless = True

    type: Literal["define"] = "define"
    hand: Hand | None = None
    """The hand that it was dealt into, if any."""
    replaces: CardId | None = None
    """An unknown card on some console that this one completes."""


class IdentifyCard(SeatCommand):
    """Swap a card on the console, unknown or misnamed, for the one that it really is."""

    type: Literal["identify"] = "identify"
    held: CardId
    card: CardId


class Adjust(SeatCommand):
    """Change a counter by hand: by an amount, or to one."""

    type: Literal["adjust"] = "adjust"
    counter: Counter
    by: int = Field(default=0, ge=-999, le=999)
    to: Count | None = None


class AdjustCard(SeatCommand):
    """Put a card on the console, move it, or with no sector take it off."""

    type: Literal["adjust-card"] = "adjust-card"
    card: CardId
    sector: AnySector | None = None
    deployed: bool = False


class AdjustCubes(SeatCommand):
    type: Literal["adjust-cubes"] = "adjust-cubes"
    card: CardId
    cubes: Count


class AdjustOverrun(SeatCommand):
    type: Literal["adjust-overrun"] = "adjust-overrun"
    sector: Sector
    level: int = Field(ge=0, le=3)


class AdjustDice(SeatCommand):
    type: Literal["adjust-dice"] = "adjust-dice"
    die: PlutoniumDie
    owned: int = Field(ge=0, le=10)
    on_console: int = Field(default=0, ge=0, le=10)


class AdjustForecast(SeatCommand):
    type: Literal["adjust-forecast"] = "adjust-forecast"
    numbers: tuple[Pips, ...] = Field(min_length=1, max_length=4)


class AdjustTable(Command):
    """Change by hand whatever belongs to no seat. Fields left out stay as they are."""

    type: Literal["adjust-table"] = "adjust-table"
    marker: Count | None = None
    patrol: tuple[RowCount, RowCount, RowCount] | None = None
    active: SeatNumber | None = None
    last_round: bool | None = None
    track: Track | None = None
    story: Story | None = None


class Finish(Command):
    """End the game now. With no winners named, the most VP wins."""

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
    | MoveHit
    | EndTurn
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
    | Finish
)
COMMANDS: TypeAdapter[Any] = TypeAdapter(Annotated[AnyCommand, Field(discriminator="type")])
