"""Passes a phone's pictures from the server, which receives them, to the process that reads them."""

import math
import time
from contextlib import suppress
from multiprocessing.connection import Client, Connection, Listener
from threading import Condition, Thread
from typing import NamedTuple

SILENCE_SECONDS = 6.0
"""Without a word from the phone, after which it counts as stopped."""
_REPEAT_SECONDS = 0.1


class RelayUpdate(NamedTuple):
    jpeg: bytes | None
    """`None` if there is no newer picture."""
    still: bool
    """The phone sees no change, so its last picture still stands."""
    silent_for: float


class RelayAddress(NamedTuple):
    """It equals another only within one unbroken connection of a phone."""

    socket: str
    connection: int


class FrameRelay:
    """Holds the newest picture only, in memory."""

    def __init__(self) -> None:
        self._arrived = Condition()
        self._jpeg: bytes | None = None
        self._still = False
        self._heard_at = -math.inf
        self._connections = 0
        self._listener: Listener | None = None

    def address(self) -> RelayAddress:
        with self._arrived:
            if self._listener is None:
                self._listener = Listener()  # a socket or a named pipe, to which only this user can write
                Thread(target=self._accept, args=(self._listener,), name="relay", daemon=True).start()
            return RelayAddress(str(self._listener.address), self._connections)

    def expect_phone(self) -> None:
        """One was the camera before a restart, so until it speaks it counts as stopped, and not as absent."""
        with self._arrived:
            self._heard_at = max(self._heard_at, time.monotonic() - SILENCE_SECONDS)

    @property
    def is_live(self) -> bool:
        return time.monotonic() - self._heard_at < SILENCE_SECONDS

    def put(self, jpeg: bytes | None, *, still: bool, reconnected: bool = False) -> None:
        """`None` says that the last picture stands."""
        with self._arrived:
            self._connections += reconnected
            self._jpeg, self._still, self._heard_at = jpeg or self._jpeg, still, time.monotonic()
            self._arrived.notify_all()

    def close(self) -> None:
        with self._arrived:
            listener, self._listener = self._listener, None
        if listener:
            with suppress(OSError):
                Client(listener.address).close()  # wakes the thread that accepts

    def _accept(self, listener: Listener) -> None:
        with listener:
            while self._listener is listener:
                Thread(target=self._answer, args=(listener.accept(),), name="relay", daemon=True).start()

    def _answer(self, reader: Connection) -> None:
        sent = None
        with reader, suppress(EOFError, OSError):
            while reader.recv_bytes():
                with self._arrived:
                    if self._jpeg is sent:
                        self._arrived.wait(_REPEAT_SECONDS)
                    newer, sent = None if self._jpeg is sent else self._jpeg, self._jpeg
                    update = RelayUpdate(newer, self._still, time.monotonic() - self._heard_at)
                reader.send(update)
