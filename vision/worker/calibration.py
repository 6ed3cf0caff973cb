"""What the calibration pages ask of the child, and its answers. Plain data, as the parent loads no OpenCV."""

from dataclasses import dataclass
from enum import StrEnum

from vision.dice import Polygon
from vision.worker.messages import Request

STALE_PHOTO = "That photo has gone. Take it again."


class Advice(StrEnum):
    DARK = "dark"
    GLARE = "glare"
    NO_DICE = "no-dice"
    SMALL = "small"
    BLURRED = "blurred"


@dataclass(frozen=True)
class Aim:
    advice: tuple[Advice, ...]
    dice: int
    smallest_die: int
    """Its width in pixels."""
    sharpness: float
    """From 0 to 1."""


@dataclass(frozen=True)
class PhotoDie:
    picture: bytes
    face: str | None
    """Where the reader is sure of it already."""


@dataclass(frozen=True)
class Photo:
    id: str
    dice: tuple[PhotoDie, ...]
    cut_off: int
    """How many more were left out, since the picture's edge cuts them."""


@dataclass(frozen=True)
class Taught:
    id: str
    kind: str
    face: str
    origin: str
    """A `vision.calibration.profile.Origin`."""
    picture: bytes


@dataclass(frozen=True)
class ProfileSummary:
    examples: tuple[Taught, ...]
    outline: Polygon
    zones: tuple[Polygon, ...]
    has_empty: bool
    locked: bool

    def faces(self, kind: str) -> set[str]:
        return {example.face for example in self.examples if example.kind == kind}


@dataclass(frozen=True)
class Weakness:
    """A `vision.calibration.review.Finding`."""

    problem: str
    kind: str
    face: str
    other_kind: str
    other_face: str
    example_id: str


@dataclass(frozen=True)
class CheckAim(Request[Aim]):
    pass


@dataclass(frozen=True)
class LockCamera(Request[None]):
    wanted: bool


@dataclass(frozen=True)
class LayOut(Request[None]):
    outline: Polygon
    zones: tuple[Polygon, ...]


@dataclass(frozen=True)
class LearnEmptyTray(Request[bool]):
    """Answers whether it was learnt, which it is not while dice seem to lie in it."""

    despite_dice: bool = False


@dataclass(frozen=True)
class TakePhoto(Request[Photo]):
    kind: str


@dataclass(frozen=True)
class Teach(Request[None]):
    photo_id: str
    kind: str
    faces: tuple[str | None, ...]
    """For each of the photo's dice, with `None` to leave it out."""


@dataclass(frozen=True)
class ForgetExamples(Request[None]):
    example_ids: tuple[str, ...]


@dataclass(frozen=True)
class Summarise(Request[ProfileSummary]):
    pass


@dataclass(frozen=True)
class ReviewProfile(Request[tuple[Weakness, ...]]):
    pass
