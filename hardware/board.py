"""The computer itself: its model, power, heat and network."""

import json
import subprocess
from dataclasses import dataclass
from enum import IntFlag
from pathlib import Path

from hardware.errors import DeviceError


class Throttling(IntFlag):
    """The firmware's flags. Each has a twin 16 bits higher, which means "since starting"."""

    LOW_VOLTAGE = 0b0001
    SLOWED = 0b1110


@dataclass(frozen=True)
class Board:
    root: Path = Path("/")

    @property
    def model(self) -> str | None:
        """Such as "Raspberry Pi 5 Model B Rev 1.0", or `None` on any other computer."""
        try:
            model = (self.root / "proc/device-tree/model").read_text().rstrip("\0\n")
        except OSError:
            return None
        return model if model.startswith("Raspberry Pi") else None

    def throttling(self) -> Throttling | None:
        """What has gone wrong at any time since starting, or `None` if the firmware will not say."""
        answer = _output("vcgencmd", "get_throttled") or ""
        try:
            flags = int(answer.removeprefix("throttled="), 16)
        except ValueError:
            return None
        return Throttling((flags | flags >> 16) & 0b1111)

    def core_clock_drifts(self) -> bool:
        """A Pi 4 derives the SPI clock from its core clock, which slows when idle unless it is pinned."""
        if not (self.model or "").startswith(("Raspberry Pi 4", "Raspberry Pi Compute Module 4")):
            return False
        return _output("vcgencmd", "get_config", "core_freq_min") not in (None, "core_freq_min=500")

    def addresses(self) -> list[str] | None:
        """The IPv4 addresses that other devices can reach, or `None` if the system will not say."""
        answer = _output("ip", "-json", "-4", "address", "show", "up", "scope", "global")
        if answer is None:
            return None
        entries = [entry for link in json.loads(answer or "[]") for entry in link.get("addr_info", ())]
        return [entry["local"] for entry in entries if "local" in entry]

    def power_off(self) -> None:
        """The installer lets the service's user do this."""
        if self.model is None or _output("systemctl", "--no-ask-password", "poweroff") is None:
            raise DeviceError("The Pi could not be switched off. Run the installer again.")


def _output(*command: str) -> str | None:
    try:
        return subprocess.run(command, capture_output=True, text=True, timeout=5, check=True).stdout.strip()
    except (OSError, subprocess.SubprocessError):
        return None
