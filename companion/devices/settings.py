"""What the host has chosen for each device, and where it is kept."""

import re
from dataclasses import dataclass
from typing import Annotated, Generic, Literal, TypeVar

from pydantic import AfterValidator, Field

from companion.games.messages import say
from companion.games.model import Versioned
from companion.lights import StripSettings
from companion.table.storage.documents import Documents
from hardware.cameras.webcams import WEBCAM_ID

SettingsT = TypeVar("SettingsT", bound=Versioned)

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
        raise ValueError(say("GPIO %(pin)s is not free for a button.", pin=gpio))
    return gpio


Gpio = Annotated[int, AfterValidator(_on_the_header)]


_WEBCAM = f"[0-9]{{1,3}}|{WEBCAM_ID}"


class CameraSettings(Versioned):
    source: str = Field(default="auto", pattern=rf"^(auto|pi|phone|none|{_WEBCAM}|[^/]*://.*)$")
    """Never a path, so that no page can have the table read a file. `auto` means that nobody has chosen."""
    mains_hz: Literal[50, 60] | None = None
    phone_paired: bool = False
    """A phone has sent pictures since this choice, so it is missed when it sends none."""

    @property
    def is_webcam(self) -> bool:
        return re.fullmatch(_WEBCAM, self.source) is not None

    @property
    def is_stream(self) -> bool:
        return "://" in self.source


class ButtonSettings(Versioned):
    end_turn: Gpio | None = None
    undo: Gpio | None = None
    read_again: Gpio | None = None
    pause: Gpio | None = None
    shut_down: Gpio | None = None
    """It takes a long hold, so it may share a button with any of the others."""


@dataclass(frozen=True)
class Setting(Generic[SettingsT]):
    name: str
    shape: type[SettingsT]

    def load(self, documents: Documents) -> SettingsT:
        return documents.load(self.name, self.shape)

    def save(self, documents: Documents, value: SettingsT) -> None:
        documents.save(self.name, value)


CAMERA = Setting("camera", CameraSettings)
STRIP = Setting("strip", StripSettings)
BUTTONS = Setting("buttons", ButtonSettings)
