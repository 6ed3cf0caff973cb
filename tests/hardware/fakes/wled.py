"""A WLED controller on the loopback address."""

import socket
import struct

OWN_EFFECT_AFTER = 2.5
"""Seconds without a packet."""


class Controller:
    def __init__(self):
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.bind(("127.0.0.1", 0))
        self._socket.settimeout(20)
        self.address = f"127.0.0.1:{self._socket.getsockname()[1]}"
        self.sequences = []

    def frame(self):
        """The pixels of the next frame, once its last packet says to show it."""
        data = b""
        while True:
            packet = self._socket.recv(2000)
            flags, sequence, kind, destination, offset, length = struct.unpack(">BBBBIH", packet[:10])
            assert flags in (0x40, 0x41)
            assert (destination, offset, length) == (1, len(data), len(packet) - 10)
            assert length <= 1440
            self.sequences.append(sequence)
            data += packet[10:]
            if flags & 1:
                return list(zip(*[iter(data)] * {0x0B: 3, 0x1B: 4}[kind], strict=True))

    def close(self):
        self._socket.close()
