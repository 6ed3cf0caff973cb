"""The tray's picture, with the seats' zones and the dice in question marked on it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from flask import url_for

from companion.table.dice.camera_dice import latest_camera_dice
from companion.table.dice.zone_offer import could_use_zones
from companion.table.history.snapshot import GameSnapshot
from vision.dice import Polygon, Throw
from vision.worker.zones import centre, zones_of
from web.services import services

_RING = 0.85
"""A ring's radius, in widths of its die."""


@dataclass(frozen=True)
class Zone:
    name: str
    corners: Polygon

    @property
    def label_at(self) -> tuple[float, float]:
        """Towards the tray's nearer edge, where fewer dice lie."""
        (x, y), heights = centre(self.corners), [y for _, y in self.corners]
        return x, 0.2 * y + 0.8 * (min(heights) if y <= 0.55 else max(heights))


@dataclass(frozen=True)
class Ring:
    """In shares of the picture's width and height."""

    x: float
    y: float
    across: float
    down: float


@dataclass(frozen=True)
class TrayPicture:
    url: str
    zones: Sequence[Zone] = ()
    rings: Sequence[Ring] = ()


def latest_tray(game: GameSnapshot) -> TrayPicture | None:
    """The last throw, with a ring round each die that is being asked about."""
    if (throw := services().table.snapshot.throw) is None or not throw.picture:
        return None
    doubted = [die.id for query in game.tray.queries for die in query.dice if die.doubts]
    return _picture(game, throw, doubted)


def tray_with_zones(game: GameSnapshot) -> TrayPicture:
    """With the zones that are in use, or else those that would be."""
    status, names = services().worker.status, game.rules.names
    zones = status.zones or zones_of(status.outline, len(names))
    latest = latest_tray(game)
    url = latest.url if latest else url_for("play.live_picture", turn=game.status.turn)
    return TrayPicture(url, list(map(Zone, names, zones)))


def tray_showing(game: GameSnapshot, kind: str, face: str) -> TrayPicture | None:
    """The latest throw with this face, ringed. Of several such dice, only those in no zone are."""
    alike = (die for die in latest_camera_dice(game) if (die.shows.kind, die.shows.face) == (kind, face))
    if not (first := next(alike, None)) or not (landing := services().table.pictures.landing_of(first.id)):
        return None
    dice = [first, *(die for die in alike if die.roll == first.roll)]
    astray = [die for die in dice if die.shows.zone is None]
    return _picture(game, landing[0], [die.id for die in astray or dice])


def _picture(game: GameSnapshot, throw: Throw, ringed: Sequence[str]) -> TrayPicture:
    zones = list(map(Zone, game.rules.names, services().worker.status.zones if could_use_zones(game) else ()))
    return TrayPicture(url_for("dice.throw_picture", throw=throw.id), zones, list(_rings(throw, ringed)))


def _rings(throw: Throw, ids: Sequence[str]) -> Iterable[Ring]:
    width, height = throw.frame_size
    for lying in throw.dice:
        if lying.id in ids:
            left, top, right, bottom = lying.die.box
            radius = _RING * max(right - left, bottom - top)
            yield Ring(
                (left + right) / 2 / width, (top + bottom) / 2 / height, radius / width, radius / height
            )
