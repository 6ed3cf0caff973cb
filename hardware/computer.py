"""The computer itself: its model, power, heat and hotspot."""

import os
import re
import subprocess
from dataclasses import dataclass
from enum import IntFlag
from pathlib import Path

from hardware.errors import DeviceError

HOTSPOT_ADDRESS = "10.42.0.1"
_SPI_FOLLOWS_CORE = re.compile(r"Raspberry Pi (Zero 2|(Compute Module )?[34])")


class Throttling(IntFlag):
    """The firmware's flags. Each has a twin 16 bits higher, which means "since starting"."""

    LOW_VOLTAGE = 0b0001
    SLOWED = 0b1110


@dataclass(frozen=True)
class Computer:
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
        answer = output_of("vcgencmd", "get_throttled") or ""
        try:
            flags = int(answer.removeprefix("throttled="), 16)
        except ValueError:
            return None
        return Throttling((flags | flags >> 16) & 0b1111)

    def core_clock_drifts(self) -> bool:
        """Before the Pi 5, the SPI clock follows the core clock, which slows when idle unless pinned."""
        if not _SPI_FOLLOWS_CORE.match(self.model or ""):
            return False
        answers = [output_of("vcgencmd", "get_config", name) for name in ("core_freq", "core_freq_min")]
        return len({answer.partition("=")[2] for answer in answers if answer}) > 1

    def spi_is_usable(self) -> bool:
        return os.access(self.root / "dev/spidev0.0", os.W_OK)

    def hotspot(self) -> tuple[str, str] | None:
        """The name and password of the network that the installer set up, if it did."""
        try:
            lines = (self.root / "etc/proxima-companion-hotspot").read_text().splitlines()
            fields = dict(line.split("=", 1) for line in lines)
            return fields["name"], fields["password"]
        except (OSError, ValueError, KeyError):
            return None

    def power_off(self) -> None:
        """The installer lets the service's user do this."""
        if self.model is None or output_of("systemctl", "--no-ask-password", "poweroff") is None:
            raise DeviceError("The Pi could not be switched off. Run the installer again.")


def output_of(*command: str) -> str | None:
    """`None` if the command is missing or fails."""
    try:
        done = subprocess.run(command, capture_output=True, errors="replace", timeout=5, check=True)
    except (OSError, subprocess.SubprocessError):
        return None
    return done.stdout.strip()
