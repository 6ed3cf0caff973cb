"""What the reader reports. Plain data, so that the table can use it without loading OpenCV."""

import re
from dataclasses import dataclass
from enum import StrEnum

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels of the full frame."""

Polygon = tuple[tuple[float, float], ...]
"""Corners, as shares of the frame's width and height."""

PLAIN_KIND = "d6"
"""The kind of every die that is read without a profile."""

UNKNOWN_FACE = "?"
"""A symbol that has not been learnt. Such a die always has `Doubt.FACE`."""

BLANK_FACE = "blank"
PIP_FACES = ("1", "2", "3", "4", "5", "6")


def tidy_name(name: str) -> str:
    """`Credit 3` and `credit_3` are both `credit-3`."""
    return re.sub(r"[\s_-]+", "-", name.strip().lower())


class DieColour(StrEnum):
    """The plastics that the reader tells apart untaught."""

    BLUE = "blue"
    CLEAR = "clear"
    BLACK = "black"
    ORANGE = "orange"
    GREEN = "green"
    RED = "red"
    PINK = "pink"
    WHITE = "white"
    YELLOW = "yellow"
    PURPLE = "purple"


@dataclass(frozen=True)
class ExpectedKind:
    """A kind of die that may lie in the tray, as a game describes it.

    Pips and `blank` need no teaching. Nor does a kind's only symbol, or an emblem in place of the 1.
    """

    name: str
    faces: tuple[str, ...]
    """Those that can come up now."""
    colour: DieColour | None = None
    """`None` for any colour."""
    count: int | None = None
    """How many are thrown together, if that is fixed. It settles close calls, and raises no doubt."""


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
    MAYBE_NOT_THROWN = "maybe-not-thrown"
    """It shows the face that it did before, and may only have been moved. It is reported as new."""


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
    """Other readings, best first. A doubtful die lists every one that is plausible."""
    provisional: bool = False
    """Whether its face is a symbol that rests on a single answer."""
    symbol: int | None = None
    """Within one reading, dice that surely show the same unlearnt symbol share a number."""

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
    frame_size: tuple[int, int] = (1, 1)
    """The width and height of the frame that the dice's boxes lie in."""
