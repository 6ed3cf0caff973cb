"""The strip that the settings describe, and the table as its lights see it."""

from dataclasses import replace
from functools import partial
from threading import Lock
from typing import TYPE_CHECKING

from companion.devices.findings import Finding, Topic
from companion.devices.settings import STRIP
from companion.games.messages import say
from companion.lights import Lights, Scene, StripSettings
from companion.table.history.snapshot import GameSnapshot
from companion.table.seating import RGB, SEATING, Seating
from companion.table.storage.documents import Documents
from companion.table.table import Table
from vision.worker import CameraState, CameraWorker

if TYPE_CHECKING:
    from hardware.strips import StripDriver

_TOPIC = Topic(say("LED strip"))


class StripController:
    def __init__(self, documents: Documents, lights: Lights) -> None:
        self._documents = documents
        self._lights = lights
        self._lock = Lock()
        self._driver: StripDriver | None = None

    def follow_settings(self) -> None:
        with self._lock:
            self.close()  # first, so that pixels beyond a new, shorter length go dark
            self._lights.configure(settings := STRIP.load(self._documents))
            if settings.output != "none":
                self._driver = _drive(settings, self._lights)

    def close(self) -> None:
        driver, self._driver = self._driver, None
        if driver:
            driver.close()

    def finding(self) -> Finding:
        driver, settings = self._driver, self._lights.settings
        if driver is None:
            return _TOPIC.note(say("None is set up. The demo shows what one would do."))
        if fault := driver.first_fault():
            return _TOPIC.fault(fault)
        return _TOPIC.good(
            say(
                "Sending %(count)s pixels to %(where)s. A strip cannot answer, so test its colours by eye.",
                count=settings.length,
                where="SPI" if settings.output == "spi" else settings.wled_host,
            )
        )


def _drive(settings: StripSettings, lights: Lights) -> "StripDriver":
    from hardware.strips import SpiStrip, StripDriver, Wiring, WledStrip  # no strip, no NumPy

    wiring = Wiring(settings.order, settings.brightness / 100, settings.milliamps)
    kind = SpiStrip if settings.output == "spi" else partial(WledStrip, settings.wled_host)
    return StripDriver(partial(kind, wiring), lambda: lights.pixels)


class TableScene:
    """Asked many times a second, so the scene is worked out only when the table has changed."""

    def __init__(self, table: Table, worker: CameraWorker) -> None:
        self._table = table
        self._worker = worker
        self._version: int | None = None
        self._scene = Scene()

    def __call__(self) -> Scene:
        snapshot = self._table.snapshot
        if snapshot.version != self._version:
            self._scene = self._scene_of(snapshot.game) if snapshot.game else Scene()
            self._version = snapshot.version
        moving = self._worker.status.state is CameraState.MOVING
        return replace(self._scene, paused=snapshot.paused, reading=moving and not snapshot.paused)

    def _scene_of(self, game: GameSnapshot) -> Scene:
        badges = self._table.documents.load(SEATING, Seating).badges(game.rules.names)
        players = tuple(RGB[badge.colour] for badge in badges)
        return Scene(
            game.status, game.cues, players, unsure=bool(game.tray.queries), blocked=game.tray.blocked
        )
