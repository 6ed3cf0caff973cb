"""Shares a four-cornered tray out among the seats."""

from vision.dice import Polygon


def zones_of(outline: Polygon, seats: int, first: int = 0) -> tuple[Polygon, ...]:
    """One zone a seat, clockwise. The outline's corners, and the zone `first`, count from the top left."""
    upper = seats if seats < 3 else (seats + 1) // 2
    lower = seats - upper
    middle = 0.5 if lower else 1
    cells = [(index / upper, 0.0, (index + 1) / upper, middle) for index in range(upper)]
    cells += [(index / lower, middle, (index + 1) / lower, 1.0) for index in reversed(range(lower))]
    return tuple(
        tuple(_within(outline, x, y) for x, y in ((left, top), (right, top), (right, bottom), (left, bottom)))
        for left, top, right, bottom in cells[first:] + cells[:first]
    )


def _within(outline: Polygon, across: float, down: float) -> tuple[float, float]:
    weights = ((1 - across) * (1 - down), across * (1 - down), across * down, (1 - across) * down)
    x, y = (sum(w * corner[axis] for w, corner in zip(weights, outline, strict=True)) for axis in (0, 1))
    return round(x, 4), round(y, 4)
