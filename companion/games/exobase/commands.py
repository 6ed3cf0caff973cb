"""What the player can do."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from companion.games.commands import Command, Label, Role, Roll
from companion.games.exobase.figures import Figures, LevelNumber
from companion.games.model import Model, Name


class _Job(Model):
    my_board: bool = False
    """The real board allows it, whatever was counted here."""


class Work(_Job):
    type: Literal["work"] = "work"
    space: Label
    other: bool = False
    """Take what stands after the slash."""


class Build(_Job):
    """Build a location, at level 1, or upgrade it."""

    type: Literal["raise"] = "raise"
    name: Name
    level: LevelNumber


class Repair(_Job):
    type: Literal["repair"] = "repair"
    name: Name


Job = Annotated[Work | Build | Repair, Field(discriminator="type")]


class ColonyCommand(Command):
    role = Role.FACT

    seat: Literal[0] = 0


class DayCommand(ColonyCommand):
    turn: int


class StateFigures(ColonyCommand):
    timeless = True

    type: Literal["state-figures"] = "state-figures"
    figures: tuple[Figures, ...] = Field(min_length=1, max_length=4)


class ForgetFigures(ColonyCommand):
    type: Literal["forget"] = "forget"
    figures: Label


class Place(DayCommand):
    type: Literal["place"] = "place"
    founder: Name
    job: Job


class EndPhase(DayCommand):
    role = Role.FORMALITY

    type: Literal["end-phase"] = "end-phase"
    phase: Label


class ChooseOption(ColonyCommand):
    role = Role.CHOICE

    type: Literal["answer"] = "answer"
    question: Label
    choice: Label


class SetDoors(ColonyCommand):
    type: Literal["set-doors"] = "set-doors"
    name: Name
    doors: tuple[Name, ...] = Field(default=(), max_length=20)


class KeepTask(DayCommand):
    type: Literal["keep-task"] = "keep-task"
    founder: Name


class Rest(DayCommand):
    type: Literal["rest"] = "rest"
    founder: Name
    my_board: bool = False
    """The real board holds the food, whatever was counted here."""


class UseAbility(ColonyCommand):
    type: Literal["use-ability"] = "use-ability"
    founder: Name
    task: Name | None = None
    """The tucked card, or `None` for the founder's own."""


class EndColony(ColonyCommand):
    role = Role.CHOICE
    names_winners = True

    type: Literal["finish"] = "finish"
    ending: Literal["won", "resigned"]


ColonyCounter = Literal[
    "storage", "production", "health", "uses", "level", "damage", "energy", "capacity", "day"
]


class AdjustColony(ColonyCommand):
    type: Literal["adjust"] = "adjust"
    counter: ColonyCounter
    of: Name | None = None
    """The resource, founder or location."""
    by: int = Field(ge=-99, le=99)


class Power(ColonyCommand):
    """Power a location at the expense of another."""

    type: Literal["power"] = "power"
    name: Name


class Recall(DayCommand):
    """Let a founder be placed again, keeping what they did."""

    type: Literal["recall"] = "recall"
    founder: Name


class Skip(DayCommand):
    """Drop the roll or question that is open, to settle it by hand."""

    role = Role.FORMALITY

    type: Literal["skip"] = "skip"
    pending: Label


class WaivePostponed(ColonyCommand):
    """Let what was assumed for a postponed question or roll stand."""

    role = Role.FORMALITY

    type: Literal["waive"] = "waive"
    postponed: Label


class ConfirmColony(ColonyCommand):
    role = Role.FORMALITY

    type: Literal["confirm-colony"] = "confirm-colony"


AnyColonyCommand = (
    Roll
    | StateFigures
    | ForgetFigures
    | Place
    | EndPhase
    | ChooseOption
    | SetDoors
    | KeepTask
    | Rest
    | UseAbility
    | EndColony
    | AdjustColony
    | Power
    | Recall
    | Skip
    | WaivePostponed
    | ConfirmColony
)
COMMANDS: TypeAdapter[AnyColonyCommand] = TypeAdapter(
    Annotated[AnyColonyCommand, Field(discriminator="type")]
)
