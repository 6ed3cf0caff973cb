"""Which pixels belong to whom."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from companion.lights.settings import Owner, StripSettings

_SHORTEST_WITH_TWO_ENDS = 12


class StretchLabel(NamedTuple):
    """A run of pixels with one owner."""

    first: int
    size: int
    owner: Owner


def part_count(seats: int, length: int) -> int:
    """Two parts for each seat and for the track: enough for uneven seating, and few enough to tap through."""
    return min(2 * (seats + 1), length)


def part(index: int, parts: int, length: int) -> range:
    return range(index * length // parts, (index + 1) * length // parts)


def owners(settings: StripSettings, seats: int) -> Sequence[Owner]:
    """As mapped for this many seats, or else the track and then each seat in turn."""
    if mapped := settings.seatings.get(seats):
        return mapped
    in_turn: list[Owner] = ["track", *range(seats)]
    return in_turn[::-1] if settings.backwards else in_turn


def stretches(settings: StripSettings, seats: int) -> dict[Owner, list[int]]:
    """Each owner's pixels, from the left as its players see them."""
    seating = owners(settings, seats)
    found: dict[Owner, list[int]] = {}
    for index, owner in enumerate(seating):
        found.setdefault(owner, []).extend(part(index, len(seating), settings.length))
    if len(seating) > 1 and seating[0] == seating[-1]:  # the strip is a ring, and its ends meet at one seat
        found[seating[0]] = _joined_across_ends(found[seating[0]])
    return {owner: pixels[::-1] if settings.backwards else pixels for owner, pixels in found.items()}


def ends_and_inside(stretch: Sequence[int]) -> tuple[Sequence[int], Sequence[int]]:
    """The ends are a seat's boundaries. A short stretch spares only one, and a single pixel none."""
    if len(stretch) >= _SHORTEST_WITH_TWO_ENDS:
        return [stretch[0], stretch[-1]], stretch[1:-1]
    return (stretch[:1], stretch[1:]) if len(stretch) > 1 else ([], stretch)


def labels(settings: StripSettings, seats: int) -> list[StretchLabel]:
    """From the plug onwards."""
    owner_of = {place: owner for owner, places in stretches(settings, seats).items() for place in places}
    runs = ((owner, list(run)) for owner, run in groupby(range(settings.length), owner_of.__getitem__))
    return [StretchLabel(run[0], len(run), owner) for owner, run in runs if owner != "nobody"]


def _joined_across_ends(pixels: list[int]) -> list[int]:
    gap = next((place for place, pixel in enumerate(pixels) if pixel != place), 0)
    return pixels[gap:] + pixels[:gap]
