"""Commands for the table itself, whatever the game, and how a request becomes a command."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from companion.games.commands import Command, Face, Label, SeatNumber
from companion.games.messages import Message, say
from companion.games.model import Model
from companion.games.rules import AnyRules
from companion.table.errors import ForbiddenError, MalformedError

T = TypeVar("T")
Number = Annotated[int, Field(ge=0, lt=2**31)]


@dataclass(frozen=True)
class Actor:
    """Who submits a command."""

    name: str | Message
    seats: frozenset[int] | None = None
    """The seats that it may act for, or `None` for all."""
    is_host: bool = True

    def may_play(self, seat: int | None) -> bool:
        return seat is None or self.seats is None or seat in self.seats

    def require(self, seat: int | None) -> None:
        if not self.may_play(seat):
            raise ForbiddenError(say("That seat is played from another phone."))

    def authorise(self, command: Command) -> None:
        self.require(command.seat)
        if command.host_only and not self.is_host:
            raise ForbiddenError(say("Only the host can do that."))


CAMERA = Actor(say("Camera"))


class Undo(Model):
    """Take back the last thing that happened."""

    type: Literal["undo"] = "undo"
    tip: Number | None = None
    """The game as the sender saw it, so that two people undoing at once undo one thing."""


class Redo(Model):
    type: Literal["redo"] = "redo"
    tip: Number | None = None


class GoBack(Model):
    """Put the game as it stood after any entry of the log."""

    type: Literal["go-back"] = "go-back"
    entry: Number


class Replace(Model):
    """Correct the latest move with this key, and replay what followed."""

    type: Literal["replace"] = "replace"
    key: str = Field(max_length=200)
    command: dict[str, Any]


class Retract(Model):
    """Take back the latest move with this key, and replay what followed."""

    type: Literal["retract"] = "retract"
    key: str = Field(max_length=200)


class Insert(Model):
    """Add a move just before the latest with this key, and replay what followed."""

    type: Literal["insert"] = "insert"
    before: str = Field(max_length=200)
    command: dict[str, Any]


class Confirm(Model):
    """A command again, from somebody who has seen the preview with this token."""

    type: Literal["confirm"] = "confirm"
    token: int
    command: dict[str, Any]


class Dismiss(Model):
    """The real board is as the instructions said at this entry of the log."""

    type: Literal["dismiss"] = "dismiss"
    seat: SeatNumber | None = None
    entry: Number


class IdentifyDie(Model):
    """Say what a doubtful die shows, or with no face that it does not count. An unknown id adds a die."""

    type: Literal["identify-die"] = "identify-die"
    query: Label
    die: Label
    shows: Face | None = None


class AcceptThrow(Model):
    type: Literal["accept-throw"] = "accept-throw"
    query: Label


class IgnoreThrow(Model):
    type: Literal["ignore-throw"] = "ignore-throw"
    query: Label


class InterpretThrow(Model):
    """Say what a throw that nobody announced was."""

    type: Literal["interpret-throw"] = "interpret-throw"
    throw: Label
    meaning: Label


TableCommand = (
    Undo
    | Redo
    | GoBack
    | Replace
    | Retract
    | Insert
    | Confirm
    | Dismiss
    | IdentifyDie
    | AcceptThrow
    | IgnoreThrow
    | InterpretThrow
)

_TABLE_COMMANDS: TypeAdapter[TableCommand] = TypeAdapter(Annotated[TableCommand, Field(discriminator="type")])
_TABLE_TYPES = tuple(shape.model_fields["type"].default for shape in TableCommand.__args__)


def parse_command(rules: AnyRules, request: Mapping[str, Any]) -> TableCommand | Command:
    if request.get("type") in _TABLE_TYPES:
        return parse(_TABLE_COMMANDS, request)
    return parse_move(rules, request)


def parse_move(rules: AnyRules, request: Mapping[str, Any]) -> Command:
    command: Command = parse(rules.commands, request)
    return command


def parse(shape: TypeAdapter[T], request: object) -> T:
    try:
        return shape.validate_python(request)
    except ValidationError as error:
        raise MalformedError.of(error) from error
