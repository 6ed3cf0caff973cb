"""Checks on every request before anyone's identity matters: where it is addressed, and where it came from."""

import socket
from collections import OrderedDict, deque
from collections.abc import Callable
from ipaddress import ip_address
from threading import Lock
from time import monotonic
from urllib.parse import urlsplit

from flask import Response, request

from companion.games.messages import say
from web.errors import RejectedError
from web.services import services

LARGEST_REQUEST = 256 * 2**10
WRONG_CODES_A_MINUTE = 5
_ADDRESSES_REMEMBERED = 4096
_LOCAL_DOMAINS = ("", ".local", ".lan", ".home", ".home.arpa", ".internal")

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; "
        "style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def refuse_foreign_requests() -> None:
    """A page elsewhere may point its own name at the table, or post to it from a player's browser."""
    if not _is_ours(request.host):
        message = say(
            "The table does not answer to that name. Use its address, or start it with --allow-host."
        )
        raise RejectedError(message, 400)
    if request.method not in ("GET", "HEAD"):
        origin = request.headers.get("Origin")
        site = request.headers.get("Sec-Fetch-Site", "same-origin")
        if site not in ("same-origin", "none") or (origin and origin.partition("://")[2] != request.host):
            raise RejectedError(say("Requests from other sites are refused."), 403)


def add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def from_this_machine() -> bool:
    return _is_address(request.remote_addr or "") and ip_address(request.remote_addr or "").is_loopback


def _is_ours(host: str) -> bool:
    try:
        name = urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return False
    machine = socket.gethostname().lower().partition(".")[0]
    ours = {
        "localhost",
        *(machine + domain for domain in _LOCAL_DOMAINS),
        *map(str.lower, services().host_names),
    }
    return name in ours or _is_address(name)


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


class GuessLimit:
    """Counts each address's wrong codes over the last minute."""

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._misses: OrderedDict[str, deque[float]] = OrderedDict()
        self._lock = Lock()

    def admit(self, address: str, *, right: bool) -> None:
        """Refuse an address that has guessed too often, even if it is right this time."""
        with self._lock:
            misses = self._misses.setdefault(address, deque(maxlen=WRONG_CODES_A_MINUTE))
            if len(self._misses) > _ADDRESSES_REMEMBERED:
                self._misses.popitem(last=False)
            if len(misses) == WRONG_CODES_A_MINUTE and self._clock() - misses[0] < 60:
                raise RejectedError(say("Too many wrong codes. Wait a minute and try again."), 429)
            if not right:
                misses.append(self._clock())
