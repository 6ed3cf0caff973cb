"""What the worker is doing, for pages and lights to show."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from vision.dice import Polygon


class CameraState(StrEnum):
    NONE = "none"
    """No camera is chosen, or none is connected."""
    STARTING = "starting"
    WATCHING = "watching"
    MOVING = "moving"
    FAULT = "fault"
    ENDED = "ended"
    """A recording has played to its end."""


class CameraWarning(StrEnum):
    CAMERA_MOVED = "camera-moved"
    LAMP_CHANGED = "lamp-changed"
    PROFILE_UNREADABLE = "profile-unreadable"


@dataclass(frozen=True)
class CameraStatus:
    state: CameraState = CameraState.NONE
    problem: str = ""
    warnings: tuple[CameraWarning, ...] = ()
    calibrating: bool = False
    """Throws are going to the calibration pages, and not to the game."""
    problem_template: str = ""
    """The problem with `problem_values` still to fill in, so that pages can translate it."""
    problem_values: Mapping[str, str | int] = field(default_factory=dict)
    learnt: frozenset[tuple[str, str]] = frozenset()
    """The kind and face of each thing that the profile has an example of."""
    outline: Polygon = ()
    zones: tuple[Polygon, ...] = ()
    """One for each seat of the game on the table, or none."""

    @property
    def sees(self) -> bool:
        return self.state in (CameraState.WATCHING, CameraState.MOVING, CameraState.ENDED)
