"""The strip that the settings describe."""

from functools import partial
from threading import Lock
from typing import TYPE_CHECKING

from companion.devices.findings import Finding, Topic
from companion.devices.settings import STRIP
from companion.games.messages import say
from companion.lights import Lights, StripSettings
from companion.table.storage.documents import Documents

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
