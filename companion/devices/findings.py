"""Shorthand for what a check found."""

from dataclasses import dataclass

from companion.games.messages import Message
from hardware.errors import DeviceError
from web.devices.ports import Finding, Verdict


@dataclass(frozen=True)
class Topic:
    name: Message

    def good(self, detail: Message) -> Finding:
        return Finding(topic=self.name, verdict=Verdict.GOOD, detail=detail)

    def note(self, detail: Message) -> Finding:
        return Finding(topic=self.name, verdict=Verdict.NOTE, detail=detail)

    def fault(self, detail: Message | DeviceError) -> Finding:
        if isinstance(detail, DeviceError):
            detail = Message(text=detail.text, values=detail.values)
        return Finding(topic=self.name, verdict=Verdict.FAULT, detail=detail)
