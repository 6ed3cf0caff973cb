"""One function for each signal. Each differs from the rest in shape, place or movement as well as colour.

None repeats more than once a second.
"""

import colorsys
import math

from companion.games.cues import Gauge
from companion.lights import colours
from companion.lights.colours import Layer, dimmed

_COMET_SECONDS = 5.0


def breath(seconds: float) -> float:
    return 0.75 + 0.25 * math.cos(math.pi * seconds)


def awaited(size: int, seconds: float) -> Layer:
    """The whole stretch breathes."""
    return [dimmed(colours.ORANGE, 0.7 * breath(seconds))] * size


def track(size: int, gauge: Gauge) -> Layer:
    """A bar that grows behind a bright marker, with single pixels for the hazards ahead."""

    def place_of(space: int) -> int:
        return min(max(round(space * (size - 1) / max(gauge.length, 1)), 0), size - 1)

    if not size:
        return []
    marker = place_of(gauge.position)
    layer: Layer = [dimmed(colours.VIOLET, 0.5) if place < marker else None for place in range(size)]
    for hazard in gauge.hazards:
        if hazard > gauge.position:
            # Where a pixel spans several spaces, the nearest hazard must not hide under the marker.
            layer[min(max(place_of(hazard), marker + 1), size - 1)] = dimmed(colours.RED, 0.7)
    layer[marker] = colours.VIOLET
    return layer


def alarm(size: int, seconds: float) -> Layer:
    """Blocks of three that march along."""
    step = int(seconds * 3)
    return [colours.RED if (place - step) % 6 < 3 else None for place in range(size)]


def arrival(size: int, seconds: float) -> Layer:
    """One comet that flies the length of the strip."""
    head = int(seconds / _COMET_SECONDS * size)
    behind = [(head - place) % size for place in range(size)]
    return [dimmed(colours.CYAN, 1 - 0.2 * distance) if distance < 3 else None for distance in behind]


def unsure(size: int, seconds: float) -> Layer:
    """Odd and even pixels take turns."""
    step = int(seconds)
    return [dimmed(colours.WHITE, 0.7) if (place + step) % 2 == 0 else None for place in range(size)]


def paused(size: int) -> Layer:
    """The two bars of a pause sign, over and over. Nothing moves."""
    return [dimmed(colours.CYAN, 0.45) if place % 7 in (2, 4) else None for place in range(size)]


def winner(size: int, seconds: float) -> Layer:
    """A rainbow that flows."""
    hues = (colorsys.hsv_to_rgb((place / size - seconds / 4) % 1, 1, 255) for place in range(size))
    return [(round(red), round(green), round(blue)) for red, green, blue in hues]
