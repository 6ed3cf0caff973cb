"""What the pages are given to work with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from threading import Event
from typing import Protocol

from flask import current_app

from companion.devices.attached import Devices
from companion.games.messages import Message
from companion.lights import to_css
from companion.table.storage.codes import Codes, CodeStore
from companion.table.storage.folder import DataFolder
from companion.table.table import Table
from vision.worker import CameraWorker


class Demo(Protocol):
    def start(self, spoilers: bool = False) -> None:
        """Put a practice game on the table, with a simulated camera and bots in the empty seats."""

    def throw(self) -> None:
        """Throw the dice that a person's seat is due to throw."""


@dataclass(frozen=True)
class Link:
    """An entry in the settings."""

    endpoint: str
    title: Message
    icon: str


@dataclass(frozen=True)
class Services:
    table: Table
    folder: DataFolder
    code_store: CodeStore
    worker: CameraWorker
    devices: Devices
    address: Callable[[], str]
    """Where phones reach the table, such as `http://192.168.1.20:8000`."""
    other_addresses: Callable[[], Sequence[str]] = tuple
    """To try if that one does not answer."""
    demo: Demo | None = None
    host_names: Sequence[str] = ()
    """Names that the table answers to, besides this machine's own."""
    links: Sequence[Link] = ()
    pairing_link: Callable[[], str | None] = lambda: None
    """The page that turns a phone into the camera, if a phone is the chosen camera."""
    after_restore: Callable[[], None] = lambda: None
    closing: Event = field(default_factory=Event)
    """Set to end the open streams."""

    @property
    def codes(self) -> Codes:
        return self.code_store.current

    def strip(self) -> list[str]:
        """The strip's pixels as CSS colours."""
        return [to_css(pixel) for pixel in self.devices.lights.pixels]


def services() -> Services:
    found: Services = current_app.extensions["companion"]
    return found
