"""What the host has chosen for each device, and where it is kept."""

import logging
from dataclasses import dataclass
from typing import Annotated, Generic, Literal, TypeVar

from pydantic import AfterValidator, Field

from companion.games.model import Model
from companion.lights import StripSettings
from companion.table.errors import DamagedError
from companion.table.storage.documents import Documents

log = logging.getLogger(__name__)

ModelT = TypeVar("ModelT", bound=Model)

HEADER_PIN_OF_GPIO = {
    2: 3,
    3: 5,
    4: 7,
    5: 29,
    6: 31,
    12: 32,
    13: 33,
    16: 36,
    17: 11,
    18: 12,
    19: 35,
    20: 38,
    21: 40,
    22: 15,
    23: 16,
    24: 18,
    25: 22,
    26: 37,
    27: 13,
}
"""Without those that SPI, the serial console and add-on boards' memory use."""


def _on_the_header(gpio: int) -> int:
    if gpio not in HEADER_PIN_OF_GPIO:
        raise ValueError(f"GPIO {gpio} is not free for a button")
    return gpio


Gpio = Annotated[int, AfterValidator(_on_the_header)]


class CameraSettings(Model):
    source: str = Field(default="auto", pattern=r"^(auto|pi|none|[0-9]{1,3})$")
    mains_hz: Literal[50, 60] | None = None


class ButtonSettings(Model):
    end_turn: Gpio | None = None
    undo: Gpio | None = None
    read_again: Gpio | None = None
    shut_down: Gpio | None = None
    """It takes a long hold, so it may share a button with any of the others."""


@dataclass(frozen=True)
class Setting(Generic[ModelT]):
    name: str
    shape: type[ModelT]

    def load(self, documents: Documents) -> ModelT:
        """A damaged one gives the defaults, since no game should wait on an accessory."""
        try:
            return documents.load(self.name, self.shape)
        except DamagedError as error:
            log.warning("%s", error)
            return self.shape()

    def save(self, documents: Documents, value: ModelT) -> None:
        documents.save(self.name, value)


CAMERA = Setting("camera", CameraSettings)
STRIP = Setting("strip", StripSettings)
BUTTONS = Setting("buttons", ButtonSettings)
