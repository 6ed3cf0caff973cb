"""What every strip has in common: colours in, and a safe level for each LED out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Pixels = Sequence[tuple[int, int, int]]
"""Red, green and blue as a screen would show them, from the plug onwards."""

_GAMMA = 2.2
_MILLIAMPS_PER_LED = 20
_IDLE_MILLIAMPS_PER_PIXEL = 1


class Strip(Protocol):
    """Opening or showing raises `DeviceError` when the device fails."""

    def show(self, pixels: Pixels) -> None: ...

    def close(self) -> None:
        """Release the device. Safe to repeat."""


@dataclass(frozen=True)
class Wiring:
    order: str = "GRB"
    """The order in which a pixel expects its LEDs, with `W` if it has a white one."""
    brightness: float = 1.0
    milliamps: int = 1000

    def levels(self, pixels: Pixels, order: str) -> NDArray[np.uint8]:
        """A row for each pixel and a column for each letter of `order`, within the current cap."""
        light = (np.array(pixels, np.float64).reshape(-1, 3) / 255) ** _GAMMA * self.brightness * 255
        white = light.min(axis=1) if "W" in order else np.zeros(len(light))
        leds = dict(zip("RGB", light.T - white, strict=True), W=white)
        # Rounding up keeps the dimmer steps of a pattern visible at low brightness.
        levels = np.ceil(np.stack([leds[letter] for letter in order], axis=1).round(6))
        allowed = max(self.milliamps - _IDLE_MILLIAMPS_PER_PIXEL * len(light), 0) / _MILLIAMPS_PER_LED * 255
        if levels.sum() > allowed:
            levels = np.floor(levels * allowed / levels.sum())
        return levels.astype(np.uint8)
