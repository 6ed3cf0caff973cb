"""A WLED controller on the local network, through DDP."""

import itertools
import socket
import struct

from hardware.errors import DeviceError
from hardware.lan import local_address
from hardware.strips.strip import Pixels, Wiring

_PORT = 4048
_HEADER = struct.Struct(">BBBBIH")  # flags, sequence, type, destination, offset, length
_VERSION_1, _PUSH = 0x40, 0x01
_TYPE_OF_ORDER = {"RGB": 0x0B, "RGBW": 0x1B}
_DISPLAY = 1
_PAYLOAD = 1440


class WledStrip:
    """Nothing is acknowledged, so a controller that is switched off may go unnoticed."""

    def __init__(self, address: str, wiring: Wiring) -> None:
        self._address = address
        self._wiring = wiring
        self._order = "RGBW" if "W" in wiring.order else "RGB"  # WLED knows its own strip's order
        self._sequence = itertools.cycle(range(1, 16))
        target = _resolve(address)
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.settimeout(1.0)
        try:
            self._socket.connect(target)
        except OSError as error:
            self.close()
            raise _unreachable(address) from error

    def show(self, pixels: Pixels) -> None:
        data = self._wiring.levels(pixels, self._order).tobytes()
        for offset in range(0, len(data), _PAYLOAD):
            payload = data[offset : offset + _PAYLOAD]
            flags = _VERSION_1 | (_PUSH if offset + _PAYLOAD >= len(data) else 0)
            kind = _TYPE_OF_ORDER[self._order]
            header = _HEADER.pack(flags, next(self._sequence), kind, _DISPLAY, offset, len(payload))
            try:
                self._socket.send(header + payload)
            except OSError as error:
                raise _unreachable(self._address) from error

    def close(self) -> None:
        self._socket.close()


def _resolve(address: str) -> tuple[str, int]:
    host, _, port = address.partition(":")
    if not host or (port and not (port.isdecimal() and 0 < int(port) < 2**16)):
        raise _unreachable(address)
    if (number := local_address(host)) is None:
        raise _unreachable(address)
    return number, int(port or _PORT)


def _unreachable(address: str) -> DeviceError:
    return DeviceError(
        "WLED does not answer at %(address)s. Check its power, and the address that the WLED app shows.",
        address=address,
    )
