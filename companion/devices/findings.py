"""What a check found. A running table holds the devices, so it saves them for `companion doctor`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from threading import Event

from pydantic import TypeAdapter, ValidationError

from companion.games.messages import Message
from companion.games.model import Model
from companion.table.background import in_background
from companion.table.storage.folder import DataFolder, replacing
from hardware.errors import DeviceError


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


@dataclass(frozen=True)
class Topic:
    name: Message

    def good(self, detail: Message) -> Finding:
        return Finding(topic=self.name, verdict=Verdict.GOOD, detail=detail)

    def note(self, detail: Message) -> Finding:
        return Finding(topic=self.name, verdict=Verdict.NOTE, detail=detail)

    def fault(self, detail: Message | DeviceError) -> Finding:
        if isinstance(detail, DeviceError):
            detail = message_of(detail)
        return Finding(topic=self.name, verdict=Verdict.FAULT, detail=detail)


def message_of(error: DeviceError) -> Message:
    return Message(text=error.text, values=error.values)


_PERIOD = 1.0
_FINDINGS = TypeAdapter(list[Finding])


def _path(folder: DataFolder) -> Path:
    return folder.path / ".devices.json"


def read_status_file(folder: DataFolder) -> list[Finding] | None:
    try:
        return _FINDINGS.validate_json(_path(folder).read_bytes())
    except (OSError, ValidationError):
        return None


@contextmanager
def keeping_status_file(folder: DataFolder, findings: Callable[[], list[Finding]]) -> Iterator[None]:
    def run(stopping: Event) -> None:
        written = None
        while not stopping.wait(_PERIOD if written else 0.1):
            if (latest := findings()) != written:  # a memory card wears out
                with suppress(OSError), replacing(_path(folder)) as scratch:
                    scratch.write_bytes(_FINDINGS.dump_json(latest))
                written = latest

    try:
        with in_background("status-file", run):
            yield
    finally:
        with suppress(OSError):
            _path(folder).unlink()
