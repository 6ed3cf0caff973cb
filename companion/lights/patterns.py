"""One function for each signal. Each differs from the rest in shape, place or movement as well as colour.

A pattern is a layer: `None` lets through whatever lies beneath. None repeats more than once a second.
"""

import colorsys
import math
from collections.abc import Sequence

from companion.games.cues import Gain, Gauge, Tone
from companion.lights import colours
from companion.lights.colours import Pixel, dimmed

Layer = list[Pixel | None]

_COMET_SECONDS = 5.0


def turn(size: int) -> Layer:
    """A white pixel at each end."""
    return [colours.WHITE if place in (0, size - 1) else None for place in range(size)]


def awaited(size: int, seconds: float) -> Layer:
    """The whole stretch breathes."""
    return [dimmed(colours.ORANGE, 0.6 + 0.25 * math.cos(math.pi * seconds))] * size


def gains(size: int, paid: Sequence[Gain]) -> Layer:
    """A pixel a unit: money solid on the left, growth rising in the middle, points beaded on the right."""
    totals = dict.fromkeys(Tone, 0)
    for gain in paid:
        totals[gain.tone] += max(gain.amount, 0)
    money, growth, points = _fitted([totals[Tone.MONEY], totals[Tone.GROWTH], totals[Tone.POINTS]], size)
    dots = dimmed(colours.PINK, 0.6) if totals[Tone.SPECIAL] else None
    layer: Layer = [dots if place % 2 == 0 else None for place in range(size)]
    middle = min(max((size - growth) // 2, money), size - points - growth)
    layer[:money] = [colours.YELLOW] * money
    layer[middle : middle + growth] = [
        dimmed(colours.GREEN, 0.4 + 0.6 * (step + 1) / growth) for step in range(growth)
    ]
    layer[size - points :] = [dimmed(colours.BLUE, 0.55 if left % 2 else 1) for left in range(points)][::-1]
    return layer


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


def winner(size: int, seconds: float) -> Layer:
    """A rainbow that flows, in the only stretch that is lit."""
    hues = (colorsys.hsv_to_rgb((place / size - seconds / 4) % 1, 1, 255) for place in range(size))
    return [(round(red), round(green), round(blue)) for red, green, blue in hues]


def _fitted(amounts: list[int], room: int) -> list[int]:
    """Shorten the longest bars until all fit, so that a small gain beside a large one still shows."""
    lengths = [min(amount, room) for amount in amounts]
    while sum(lengths) > room:
        lengths[lengths.index(max(lengths))] -= 1
    return lengths
