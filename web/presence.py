"""Which phones are connected, and how many streams they hold open."""

from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock
from time import monotonic

from flask import current_app

MOST_STREAMS = 32
"""For the guests together. Each takes one of the server's threads."""
MOST_HOST_STREAMS = 16
"""Counted apart, so that guests cannot lock the host out."""
STREAMS_EACH = 8
"""For one browser. A page that changes what it shows opens a new stream before the old one is seen to end."""
STALLED_SECONDS = 15
SILENT_SECONDS = 12
"""A phone that leaves the Wi-Fi closes nothing, so it has gone once it misses two heartbeats."""
RECONNECTING_SECONDS = 3


@dataclass(eq=False)
class Lease:
    """A stream's slot. A stream that is stuck writing to its page cannot renew it, and so loses it."""

    phone: str
    host: bool
    plays: bool
    """Whether it feeds a seat's page. A browser that shows only the table screen is away from its seats."""
    expires: float


class Presence:
    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._leases: set[Lease] = set()
        self._connected_until: dict[str, float] = {}
        self._lock = Lock()

    def acquire(self, phone: str, *, host: bool = False, plays: bool = True) -> Lease | None:
        """A slot, unless this browser has had its share or all are taken."""
        with self._lock:
            self._expire()
            own = sum(lease.phone == phone for lease in self._leases)
            alike = sum(lease.host == host for lease in self._leases)
            if own >= STREAMS_EACH or alike >= (MOST_HOST_STREAMS if host else MOST_STREAMS):
                return None
            lease = Lease(phone, host, plays, self._clock() + STALLED_SECONDS)
            self._leases.add(lease)
        self.heard_from(phone)
        return lease

    def renew(self, lease: Lease) -> bool:
        """False if the slot has been lost."""
        with self._lock:
            lease.expires = self._clock() + STALLED_SECONDS
            return lease in self._leases

    def release(self, lease: Lease) -> None:
        with self._lock:
            self._leases.discard(lease)
            if (until := self._connected_until.get(lease.phone)) and not self._is_playing(lease.phone):
                self._connected_until[lease.phone] = min(until, self._clock() + RECONNECTING_SECONDS)

    def heard_from(self, phone: str) -> None:
        """Its page has answered a heartbeat."""
        with self._lock:
            if self._is_playing(phone):
                self._connected_until[phone] = self._clock() + SILENT_SECONDS

    def expect(self, phone: str) -> None:
        """Count a phone as connected for as long as it takes to open a stream."""
        with self._lock:
            soon = self._clock() + RECONNECTING_SECONDS
            self._connected_until[phone] = max(soon, self._connected_until.get(phone, soon))

    def connected(self) -> frozenset[str]:
        with self._lock:
            self._expire()
            return frozenset(self._connected_until)

    def _is_playing(self, phone: str) -> bool:
        return any(lease.phone == phone and lease.plays for lease in self._leases)

    def _expire(self) -> None:
        now = self._clock()
        self._leases = {lease for lease in self._leases if lease.expires > now}
        self._connected_until = {phone: end for phone, end in self._connected_until.items() if end > now}


def presence() -> Presence:
    found: Presence = current_app.extensions["presence"]
    return found
