"""WS2812 and SK6812 strips on the SPI data pin, which needs no root on either a Pi 4 or a Pi 5."""

from pathlib import Path

import numpy as np

from hardware.errors import DeviceError
from hardware.strips.strip import Pixels, Wiring

# One SPI byte makes one pulse. A Pi 4 rounds the clock to 6.25 MHz, which gives 320 and 640 ns.
# A longer one would pass the SK6812's limit of 750 ns.
_HERTZ = 6_400_000
_PULSES = np.array([0b1100_0000, 0b1111_0000], np.uint8)
_RESET = bytes(240)  # 300 µs low; also sent first, in case the line idles high

_BUFFER_SIZE = Path("/sys/module/spidev/parameters/bufsiz")
_USUAL_BUFFER_SIZE = 4096


class SpiStrip:
    def __init__(self, wiring: Wiring) -> None:
        try:
            import spidev
        except ImportError as error:
            raise DeviceError("spidev is not installed. Run the installer again.") from error
        self._wiring = wiring
        self._buffer_size = int(_BUFFER_SIZE.read_text()) if _BUFFER_SIZE.exists() else _USUAL_BUFFER_SIZE
        self._bus = spidev.SpiDev()
        try:
            self._bus.open(0, 0)
            self._bus.mode = 0
            self._bus.max_speed_hz = _HERTZ
        except OSError as error:
            self.close()
            raise _explained(error) from error

    def show(self, pixels: Pixels) -> None:
        order = self._wiring.order
        data = _RESET + _PULSES[np.unpackbits(self._wiring.levels(pixels, order))].tobytes() + _RESET
        if len(data) > self._buffer_size:  # spidev would split it, and the strip take the gap for a reset
            raise DeviceError(
                "SPI can drive only %(most)s pixels as it is set up. Run the installer again and restart.",
                most=(self._buffer_size - 2 * len(_RESET)) // (8 * len(order)),
            )
        try:
            self._bus.writebytes2(data)
        except OSError as error:
            raise _explained(error) from error

    def close(self) -> None:
        self._bus.close()


def _explained(error: OSError) -> DeviceError:
    if isinstance(error, FileNotFoundError):
        return DeviceError("SPI is switched off. Run the installer again and restart.")
    if isinstance(error, PermissionError):
        return DeviceError("This user may not use SPI. Add it to the spi group, and log in again.")
    return DeviceError("SPI failed (%(cause)s). Restart the Pi.", cause=error.strerror or str(error))
