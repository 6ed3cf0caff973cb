"""From how things stand, and the time, to pixels."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from companion.games.cues import Cues
from companion.games.rules import Status
from companion.lights import colours, patterns
from companion.lights.colours import Layer, Pixel, Pixels, dimmed
from companion.lights.settings import StripSettings
from companion.lights.stretches import ends_and_inside, stretches
from companion.lights.tally import tally

_RESTING_END = 0.7


@dataclass(frozen=True)
class Scene:
    """All that the strip shows. The default is a table with no game."""

    status: Status | None = None
    cues: Cues = field(default_factory=Cues)
    players: Pixels = ()
    """Each seat's colour."""
    unsure: bool = False
    """The players are being asked about a throw."""
    blocked: bool = False
    """Play cannot go on until they answer."""
    paused: bool = False
    """The camera's throws do not count."""
    reading: bool = False
    """Dice are moving or being read, so the light on them should not change."""


def render(scene: Scene, settings: StripSettings, seconds: float) -> Pixels:
    status = scene.status
    if status is None:
        return (colours.RESTING,) * settings.length
    canvas = [colours.OFF] * settings.length
    everywhere = range(settings.length)[:: -1 if settings.backwards else 1]
    places = stretches(settings, len(scene.players))
    if scene.paused:
        _paint(canvas, everywhere, patterns.paused(settings.length))
    elif scene.blocked:
        _paint(canvas, everywhere, patterns.unsure(settings.length, seconds))
    elif not status.over:
        _paint_shared(canvas, everywhere, places.get("track", []), scene, seconds)
    for seat in range(len(scene.players)):
        ends, inside = ends_and_inside(places.get(seat, []))
        _paint(canvas, ends, [_end(seat, scene.players[seat], status, seconds)] * len(ends))
        for layer in () if scene.blocked else _seat_layers(seat, len(inside), status, scene.cues, seconds):
            _paint(canvas, inside, layer)
    return tuple(canvas)


def _paint_shared(
    canvas: list[Pixel], everywhere: range, stretch: Sequence[int], scene: Scene, seconds: float
) -> None:
    if scene.cues.alarm:
        _paint(canvas, everywhere, patterns.alarm(len(everywhere), seconds))
    if scene.cues.arrival:
        _paint(canvas, everywhere, patterns.arrival(len(everywhere), seconds))
    if scene.unsure:
        _paint(canvas, stretch, patterns.unsure(len(stretch), seconds))
    elif scene.cues.gauge:
        _paint(canvas, stretch, patterns.track(len(stretch), scene.cues.gauge))


def _end(seat: int, colour: Pixel, status: Status, seconds: float) -> Pixel:
    """It breathes too, since a large total can leave no other pixel to."""
    colour = colours.WHITE if seat == status.active else dimmed(colour, _RESTING_END)
    return dimmed(colour, patterns.breath(seconds)) if seat in status.awaited else colour


def _seat_layers(seat: int, size: int, status: Status, cues: Cues, seconds: float) -> Iterable[Layer]:
    if status.over:
        if seat in status.winners:
            yield patterns.winner(size, seconds)
        return
    if seat in status.awaited:
        yield patterns.awaited(size, seconds)
    if seat < len(cues.seats):
        yield tally(size, cues.seats[seat].gains)


def _paint(canvas: list[Pixel], places: Iterable[int], layer: Layer) -> None:
    for place, pixel in zip(places, layer, strict=True):
        if pixel is not None:
            canvas[place] = pixel
