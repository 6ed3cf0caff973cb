"""What the reader reports. Plain data, so that the table can use it without loading OpenCV."""

from dataclasses import dataclass
from enum import StrEnum

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels of the full frame."""

Polygon = tuple[tuple[float, float], ...]
"""Corners, as shares of the frame's width and height."""

PLAIN_KIND = "d6"
"""The kind of every die that is read without a profile."""

UNKNOWN_FACE = "?"


class Doubt(StrEnum):
    """Why a die, or a whole reading, should not be accepted without asking."""

    FACE = "face"
    KIND = "kind"
    COCKED = "cocked"
    HIDDEN = "hidden"
    GLARE = "glare"
    DARK = "dark"
    MAYBE_NOT_A_DIE = "maybe-not-a-die"
    MAYBE_MISSED_A_DIE = "maybe-missed-a-die"


@dataclass(frozen=True)
class Guess:
    kind: str
    face: str
    confidence: float


@dataclass(frozen=True)
class Die:
    kind: str
    face: str
    box: Box
    confidence: float
    doubts: tuple[Doubt, ...] = ()
    runners_up: tuple[Guess, ...] = ()
    """The next likeliest readings, best first."""

    @property
    def sure(self) -> bool:
        return not self.doubts


@dataclass(frozen=True)
class Reading:
    """The dice in one picture."""

    dice: tuple[Die, ...]
    doubts: tuple[Doubt, ...] = ()
    """Doubts that belong to no single die."""

    @property
    def sure(self) -> bool:
        return not self.doubts and all(die.sure for die in self.dice)


@dataclass(frozen=True)
class TrayDie:
    """A die lying in the tray after a throw."""

    id: str
    """The same in every throw for as long as the die lies there, and never used again."""
    die: Die
    new: bool
    zone: int | None = None
    """The seat zone of the tray that it lies in, counted from 0."""
    picture: bytes = b""
    """A small JPEG of the die."""


@dataclass(frozen=True)
class Throw:
    """The tray, once it has settled with at least one new die in it."""

    id: str
    dice: tuple[TrayDie, ...]
    removed: tuple[Die, ...] = ()
    """Dice of the previous throw that no longer lie as they did."""
    lifted: bool = True
    """Whether those dice were picked up, rather than knocked over where they lay."""
    doubts: tuple[Doubt, ...] = ()
    picture: bytes = b""
    """A JPEG of the whole tray, sized for a screen."""
