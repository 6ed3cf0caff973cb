"""A picture of a die whose kind and face are known."""

from dataclasses import dataclass
from enum import StrEnum

from vision.camera import Frame
from vision.dice import Box


class Origin(StrEnum):
    CALIBRATION = "calibration"
    CORRECTION = "correction"
    """A person's answer or correction during play."""
    PLAY = "play"
    """A die that was read as sure, and that nobody corrected."""


@dataclass(frozen=True, eq=False)
class Example:
    """One die showing one face. It keeps pixels rather than features, so it outlives any model."""

    id: str
    kind: str
    face: str
    origin: Origin
    source: str
    """The photo or throw that it came from, for messages."""
    crop: Frame
    corner: tuple[int, int]
    """Where the crop's top left lay in the frame."""
    box: Box
    frame_size: tuple[int, int]
    scene_colour: tuple[float, float, float]
    """The whole frame's median, which tells of the lamp and the white balance."""

    @property
    def width(self) -> float:
        """Of the die's box, in frame widths."""
        left, top, right, bottom = self.box
        return (right - left + bottom - top) / 2 / self.frame_size[0]
