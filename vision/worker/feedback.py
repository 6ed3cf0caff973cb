"""What a game in progress tells the camera: the dice that it expects, and what each die counted as."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from vision.dice import ExpectedKind


@dataclass(frozen=True)
class Expectation:
    """What the game on the table leads the camera to expect."""

    kinds: tuple[ExpectedKind, ...] = ()
    seats: int = 0
    """How many zones the tray needs, if it has any. With 0 they stay as they were drawn."""
    open_ended: bool = True
    """Whether the profile's other kinds are read too, as they are outside a game."""


class Basis(Enum):
    PLAYED = auto()
    """The die is part of the game. If the reader doubted it, a player answered."""
    WAIVED = auto()
    """The reader's doubt could change no reward, so nobody was asked."""
    CONFIRMED = auto()
    """A person looked at the die and named it."""


@dataclass(frozen=True)
class Lesson:
    """What a die of a recent throw counts as. It replaces any earlier lesson about that die."""

    die_id: str
    kind: str
    face: str
    basis: Basis = Basis.PLAYED


class CameraFeedback(Protocol):
    def expect(self, expectation: Expectation) -> None:
        """Read the next throws in this light."""

    def learn(self, lessons: Sequence[Lesson], withdrawn: Sequence[str] = ()) -> None:
        """Take in these lessons, and take back whatever the dice with the `withdrawn` ids taught."""
