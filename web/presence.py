"""Which phones are connected, and how many streams they hold open."""

from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock
from time import monotonic

from flask import current_app

MOST_STREAMS = 32
"""Each takes one of the server's threads."""
STALLED_SECONDS = 15
RECONNECTING_SECONDS = 3


@dataclass(eq=False)
class Lease:
    """A stream's slot. A stream that is stuck writing to its page cannot renew it, and so loses it."""

    phone: str
    expires: float


class Presence:
    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._leases: set[Lease] = set()
        self._expected: dict[str, float] = {}
        self._lock = Lock()

    def acquire(self, phone: str) -> Lease | None:
        """A slot, unless all are taken."""
        with self._lock:
            self._expire()
            if len(self._leases) >= MOST_STREAMS:
                return None
            lease = Lease(phone, self._clock() + STALLED_SECONDS)
            self._leases.add(lease)
            return lease

    def renew(self, lease: Lease) -> bool:
        """False if the slot has been lost."""
        with self._lock:
            lease.expires = self._clock() + STALLED_SECONDS
            return lease in self._leases

    def release(self, lease: Lease) -> None:
        self.expect(lease.phone)
        with self._lock:
            self._leases.discard(lease)

    def expect(self, phone: str) -> None:
        """Count a phone as connected for as long as it takes to open a stream."""
        with self._lock:
            self._expected[phone] = self._clock() + RECONNECTING_SECONDS

    def connected(self) -> frozenset[str]:
        with self._lock:
            self._expire()
            return frozenset({lease.phone for lease in self._leases} | self._expected.keys())

    def _expire(self) -> None:
        now = self._clock()
        self._leases = {lease for lease in self._leases if lease.expires > now}
        self._expected = {phone: until for phone, until in self._expected.items() if until > now}


def presence() -> Presence:
    found: Presence = current_app.extensions["presence"]
    return found
