"""What a check found."""

from dataclasses import dataclass
from enum import StrEnum

from companion.games.messages import Message
from companion.games.model import Model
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
