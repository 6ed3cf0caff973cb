"""From how things stand, and the time, to pixels."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from companion.games.cues import Cues
from companion.games.rules import Status
from companion.lights import colours, patterns
from companion.lights.colours import Pixel, Pixels
from companion.lights.settings import StripSettings
from companion.lights.stretches import stretches


@dataclass(frozen=True)
class Scene:
    """All that the strip shows. The default is a table with no game."""

    status: Status | None = None
    cues: Cues = field(default_factory=Cues)
    seats: int = 0
    unsure: bool = False
    """The players are being asked about a throw."""
    blocked: bool = False
    """Play cannot go on until they answer."""
    reading: bool = False
    """Dice are moving or being read, so the light on them should not change."""


def render(scene: Scene, settings: StripSettings, seconds: float) -> Pixels:
    if scene.status is None:
        return (colours.RESTING,) * settings.length
    canvas = [colours.OFF] * settings.length
    everywhere = range(settings.length)[:: -1 if settings.backwards else 1]
    places = stretches(settings, scene.seats)
    if scene.blocked:
        _paint(canvas, everywhere, patterns.unsure(settings.length, seconds))
    elif scene.status.over:
        for seat in scene.status.winners:
            stretch = places.get(seat, [])
            _paint(canvas, stretch, patterns.winner(len(stretch), seconds))
    else:
        if scene.cues.alarm:
            _paint(canvas, everywhere, patterns.alarm(settings.length, seconds))
        if scene.cues.arrival:
            _paint(canvas, everywhere, patterns.arrival(settings.length, seconds))
        shared = places.get("track", [])
        if scene.unsure:
            _paint(canvas, shared, patterns.unsure(len(shared), seconds))
        elif scene.cues.gauge:
            _paint(canvas, shared, patterns.track(len(shared), scene.cues.gauge))
        for seat in range(scene.seats):
            _paint_seat(canvas, places.get(seat, []), seat, scene.status, scene.cues, seconds)
    return tuple(canvas)


def _paint_seat(
    canvas: list[Pixel], stretch: list[int], seat: int, status: Status, cues: Cues, seconds: float
) -> None:
    if seat in status.awaited:
        _paint(canvas, stretch, patterns.awaited(len(stretch), seconds))
    if seat < len(cues.seats):
        # The ends are kept for the turn and for breathing, and they part one seat's bars from the next's.
        inside = stretch[1:-1] if len(stretch) > 2 else stretch
        _paint(canvas, inside, patterns.gains(len(inside), cues.seats[seat].gains))
    if seat == status.active:
        _paint(canvas, stretch, patterns.turn(len(stretch)))


def _paint(canvas: list[Pixel], places: Iterable[int], layer: patterns.Layer) -> None:
    for place, pixel in zip(places, layer, strict=True):
        if pixel is not None:
            canvas[place] = pixel
