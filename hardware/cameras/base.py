"""What every camera here has in common."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

Frame = NDArray[np.uint8]
"""Height by width by blue, green and red."""

FRAME_TIMEOUT = 2.0
"""Seconds without a frame after which a device counts as stalled."""


@dataclass(frozen=True)
class Clock:
    now: Callable[[], float] = time.monotonic
    sleep: Callable[[float], None] = time.sleep


class Camera(ABC):
    """Opening or reading raises `DeviceError` when the device fails."""

    name: str
    recorded = False
    """A recording may begin in the middle of a throw."""

    @abstractmethod
    def read(self) -> tuple[Frame, float]:
        """Wait for the newest frame, and give it with its time in seconds. `EOFError` ends a recording."""

    def lock(self) -> dict[str, float]:
        """Fix exposure, white balance and focus as they are now, and return them for `restore`."""
        return {}

    def restore(self, locked: Mapping[str, float]) -> None:  # noqa: B027 (a recording has no controls)
        """Apply what `lock` returned. Whatever is not named goes back to automatic."""

    def close(self) -> None:  # noqa: B027
        """Release the device. Safe to repeat."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
