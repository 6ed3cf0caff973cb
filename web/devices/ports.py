"""What these pages are told about the hardware, which they may not import."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Protocol

from flask import current_app

from companion.games.messages import Message
from companion.games.model import Model
from companion.lights import Lights
from web.devices.card import Network


class Verdict(StrEnum):
    GOOD = "good"
    NOTE = "note"
    """Worth knowing, though nothing is broken."""
    FAULT = "fault"


class Finding(Model):
    topic: Message
    verdict: Verdict
    detail: Message
    """With the remedy, if one is needed."""


class Device(Protocol):
    def finding(self) -> Finding: ...


class CameraDevice(Device, Protocol):
    @property
    def fixed(self) -> str | None:
        """The source that was named on the command line, which overrides the setting."""

    def webcams(self) -> Mapping[int, str]: ...


class Devices(Protocol):
    @property
    def camera(self) -> CameraDevice: ...

    @property
    def strip(self) -> Device: ...

    @property
    def buttons(self) -> Device: ...

    @property
    def lights(self) -> Lights: ...

    def check_up(self) -> Sequence[Finding]:
        """Everything that can be checked. It takes a few seconds."""

    def networks(self) -> Sequence[Network]: ...

    def power_off(self) -> None:
        """Raises `RefusalError` if the computer is not a Pi, or will not."""


def devices() -> Devices:
    found: Devices = current_app.extensions["devices"]
    return found
