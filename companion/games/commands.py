"""What every game's commands have in common."""

from enum import Enum, auto
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import Field, StringConstraints

from companion.games.migrations import stored_by_name
from companion.games.model import Model

Label = Annotated[str, StringConstraints(min_length=1, max_length=80)]
SeatNumber = Annotated[int, Field(ge=0, lt=16)]


class Role(Enum):
    """What a replay does with a command that the rules no longer accept."""

    FACT = auto()
    """It happened on the real table, so it stays in the game, void until a later replay accepts it."""
    CHOICE = auto()
    """It is withdrawn, and its owner is told."""
    FORMALITY = auto()
    """It is dropped without a word, as a Pass is once a purchase has ended its turn."""


@stored_by_name
class Address(NamedTuple):
    """Where a move belongs. The state is the moves, applied in order of address and then of arrival."""

    turn: int
    step: int
    """In the rulebook's order."""
    order: int = 0
    """Within the step, where that matters."""
    latest: int = 0
    """For what may be done at any time: it also follows whatever has been done up to this step."""

    def precedes(self, other: "Address") -> bool:
        if self.latest:
            return (self.turn, self.latest) < other[:2]
        return self[:3] < other[:3]


class Command(Model):
    """One change to a game. Each subclass adds a literal `type`.

    A correction replays later commands onto a changed past. So a command names the turn, roll or question
    that it answers and the choice that it makes, never a position in a list, and is refused once stale.
    """

    role: ClassVar[Role] = Role.CHOICE
    revisable: ClassVar[bool] = False
    """Whether it takes the place of an earlier command with the same key."""
    timeless: ClassVar[bool] = False
    """Whether it only informs, as entering a card does, and so may move ahead of a late answer."""
    names_winners: ClassVar[bool] = False
    """Whether it ends the game by decree, which only the host may do to a game that has a result."""

    seat: SeatNumber | None = None
    """The seat that acts, counted from 0, or `None` where anyone at the table may."""

    @property
    def key(self) -> str | None:
        """A name by which pages can find this command in the log, to correct it or take it back."""
        return None

    @property
    def host_only(self) -> bool:
        return False


class Face(Model):
    """One die as it lies."""

    kind: Label
    face: Label
    zone: SeatNumber | None = None
    """The seat in whose zone of the tray it lies."""


class Roll(Command):
    """Dice that answer a `DiceRequest`, from the camera, a hand or a bot."""

    role = Role.FACT

    type: Literal["roll"] = "roll"
    request: Label
    dice: tuple[Face, ...] = Field(min_length=1, max_length=40)

    @property
    def key(self) -> str:
        return self.request

    def faces(self, kind: str) -> list[str]:
        return [die.face for die in self.dice if die.kind == kind]
