"""spidev, with a strip on the end that decodes the pulses as the real chips would."""

import errno
from dataclasses import dataclass, field
from types import SimpleNamespace

_BUFFER_SIZE = 4096


@dataclass
class Bus:
    channels: int = 3
    error: OSError | None = None
    """Raised on opening and on writing."""
    frames: list[list[tuple[int, ...]]] = field(default_factory=list)
    """What the strip latched, in the order of the wire."""
    open_handles: int = 0

    def latch(self, pixels):
        self.frames.append(pixels)

    def module(self) -> SimpleNamespace:
        return SimpleNamespace(SpiDev=lambda: _SpiDev(self))


class _SpiDev:
    __slots__ = ("_bus", "_open", "max_speed_hz", "mode")

    def __init__(self, bus):
        self._bus, self._open, self.max_speed_hz, self.mode = bus, False, 125_000_000, 0

    def open(self, bus, device):
        if self._bus.error or (bus, device) != (0, 0):
            raise self._bus.error or FileNotFoundError(errno.ENOENT, "No such file or directory")
        self._open = True
        self._bus.open_handles += 1

    def writebytes2(self, data):
        if self._bus.error or not self._open:
            raise self._bus.error or OSError(errno.EBADF, "Bad file descriptor")
        assert self.mode == 0
        for start in range(0, len(data), _BUFFER_SIZE):
            self._bus.latch(self._decode(data[start : start + _BUFFER_SIZE]))

    def close(self):
        self._bus.open_handles -= self._open
        self._open = False

    def _decode(self, data):
        nanoseconds = 1e9 / self.max_speed_hz
        pulses = data.strip(b"\0")
        for gap in (len(data) - len(data.lstrip(b"\0")), len(data) - len(data.rstrip(b"\0"))):
            assert gap * 8 * nanoseconds >= 280_000, "no reset"
        assert 1100 <= 8 * nanoseconds <= 1400
        bits = ""
        for pulse in pulses:
            assert "01" not in f"{pulse:08b}", "two pulses in one bit"
            high = pulse.bit_count() * nanoseconds
            assert 220 <= high <= 380 or 580 <= high <= 750, "a WS2812B or an SK6812 would misread it"
            bits += "1" if high > 500 else "0"
        levels = [int(bits[start : start + 8], 2) for start in range(0, len(bits), 8)]
        return list(zip(*[iter(levels)] * self._bus.channels, strict=True))
