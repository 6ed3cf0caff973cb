"""What the reader needs from a camera."""

from collections.abc import Mapping
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Frame = NDArray[np.uint8]
"""Height by width by blue, green and red."""


class FrameSource(Protocol):
    """Opening or reading raises `OSError`, with the cause and its remedy, when the device fails."""

    def read(self) -> tuple[Frame, float]:
        """Wait for the newest frame, and give it with its time in seconds. `EOFError` ends a recording."""

    def lock(self) -> dict[str, float]:
        """Fix exposure, white balance and focus as they are now, and return them for `restore`."""

    def restore(self, locked: Mapping[str, float]) -> None:
        """Apply what `lock` returned. An empty mapping goes back to automatic."""

    def close(self) -> None:
        """Release the device. Safe to repeat."""
