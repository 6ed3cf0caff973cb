"""What the player can do."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from companion.games.commands import Command, Label, Roll
from companion.games.exobase.figures import Figures
from companion.games.exobase.jobs import Job
from companion.games.model import Name


class Move(Command):
    seat: Literal[0] = 0


class DayMove(Move):
    turn: int


class StateFigures(Move):
    type: Literal["state-figures"] = "state-figures"
    figures: tuple[Figures, ...] = Field(min_length=1, max_length=4)


class Forget(Move):
    type: Literal["forget"] = "forget"
    figures: Label


class Place(DayMove):
    type: Literal["place"] = "place"
    founder: Name
    job: Job


class EndPhase(DayMove):
    type: Literal["end-phase"] = "end-phase"
    phase: Label


class Answer(Move):
    type: Literal["answer"] = "answer"
    question: Label
    choice: Label


class SetDoors(Move):
    type: Literal["set-doors"] = "set-doors"
    name: Name
    doors: tuple[Name, ...] = Field(default=(), max_length=20)


class KeepTask(DayMove):
    type: Literal["keep-task"] = "keep-task"
    founder: Name


class Rest(DayMove):
    type: Literal["rest"] = "rest"
    founder: Name


class UseAbility(Move):
    type: Literal["use-ability"] = "use-ability"
    founder: Name
    task: Name | None = None
    """The tucked card, or `None` for the founder's own."""


class Finish(Move):
    type: Literal["finish"] = "finish"
    ending: Literal["won", "resigned"]


Counter = Literal["storage", "production", "health", "uses", "level", "damage", "energy", "capacity", "day"]


class Adjust(Move):
    type: Literal["adjust"] = "adjust"
    counter: Counter
    of: Name | None = None
    """The resource, founder or location."""
    by: int = Field(ge=-99, le=99)


class Power(Move):
    """Power a location at the expense of another."""

    type: Literal["power"] = "power"
    name: Name


class Recall(DayMove):
    """Let a founder be placed again, keeping what they did."""

    type: Literal["recall"] = "recall"
    founder: Name


class Skip(DayMove):
    """Drop the roll or question that is open, to settle it by hand."""

    type: Literal["skip"] = "skip"
    pending: Label


AnyCommand = (
    Roll
    | StateFigures
    | Forget
    | Place
    | EndPhase
    | Answer
    | SetDoors
    | KeepTask
    | Rest
    | UseAbility
    | Finish
    | Adjust
    | Power
    | Recall
    | Skip
)
COMMANDS: TypeAdapter[AnyCommand] = TypeAdapter(Annotated[AnyCommand, Field(discriminator="type")])
