"""What the reader needs from a camera."""

from collections.abc import Container, Mapping
from typing import Protocol, runtime_checkable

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


@runtime_checkable
class PhotoSource(Protocol):
    """A `FrameSource` of separate photos. Each is a throw of its own, and no motion is looked for."""

    photo: str | None
    """An id of the photo that `read` last gave, which is the same in every run."""

    def skip(self, photos: Container[str]) -> None:
        """Do not wait on these photos again."""
