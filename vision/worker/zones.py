"""Shares a four-cornered tray out among the seats."""

import math

from vision.dice import Polygon

WHOLE_PICTURE: Polygon = ((0, 0), (1, 0), (1, 1), (0, 1))


def zones_of(outline: Polygon, seats: int, first: int = 0) -> tuple[Polygon, ...]:
    """One zone a seat, clockwise. The outline's corners, and the zone `first`, count from the top left."""
    outline = outline if len(outline) == len(WHOLE_PICTURE) else WHOLE_PICTURE
    upper = seats if seats < 3 else (seats + 1) // 2
    lower = seats - upper
    middle = 0.5 if lower else 1
    cells = [(index / upper, 0.0, (index + 1) / upper, middle) for index in range(upper)]
    cells += [(index / lower, middle, (index + 1) / lower, 1.0) for index in reversed(range(lower))]
    return tuple(
        tuple(_within(outline, x, y) for x, y in ((left, top), (right, top), (right, bottom), (left, bottom)))
        for left, top, right, bottom in cells[first:] + cells[:first]
    )


def first_of(zones: tuple[Polygon, ...], outline: Polygon, seats: int) -> int:
    """The `first` that keeps the first seat nearest to where `zones` have it."""
    if not zones:
        return 0
    places = zones_of(outline, seats)
    return min(range(seats), key=lambda place: math.dist(centre(places[place]), centre(zones[0])))


def refitted(zones: tuple[Polygon, ...], outline: Polygon, seats: int) -> tuple[Polygon, ...]:
    """Zones that were drawn for another game, shared out among this one's seats."""
    if not zones or seats in (0, len(zones)):
        return zones
    return zones_of(outline, seats, first_of(zones, outline, seats))


def centre(zone: Polygon) -> tuple[float, float]:
    x, y = (sum(axis) / len(zone) for axis in zip(*zone, strict=True))
    return x, y


def _within(outline: Polygon, across: float, down: float) -> tuple[float, float]:
    weights = ((1 - across) * (1 - down), across * (1 - down), across * down, (1 - across) * down)
    x, y = (sum(w * corner[axis] for w, corner in zip(weights, outline, strict=True)) for axis in (0, 1))
    return round(x, 4), round(y, 4)
