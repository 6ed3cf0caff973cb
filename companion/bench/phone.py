"""A phone without a browser."""

import json
import re
from collections.abc import Iterator, Mapping
from http.cookiejar import CookieJar
from typing import IO, Any, NamedTuple
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener
from uuid import uuid4


class StreamEvent(NamedTuple):
    name: str
    size: int
    entry: int | None
    """The last log entry that the page shows once it has this, if that has changed."""


class Phone:
    def __init__(self, link: str) -> None:
        """Join a table by the link in its QR code."""
        self.base = link
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
        self.get(link)

    def open(
        self, path: str, data: bytes | None = None, headers: Mapping[str, str] | None = None
    ) -> IO[bytes]:
        request = Request(urljoin(self.base, path), data, dict(headers or {}))
        response: IO[bytes] = self._opener.open(request, timeout=60)
        return response

    def get(self, path: str) -> str:
        with self.open(path) as response:
            return response.read().decode()

    def post(self, path: str, **body: Any) -> tuple[int, Any]:
        """The status and the answer."""
        try:
            with self.open(path, json.dumps(body).encode(), {"Content-Type": "application/json"}) as response:
                return 200, json.load(response)
        except HTTPError as refusal:
            with refusal:
                return refusal.code, json.load(refusal)

    def command(self, command: Mapping[str, Any], uid: str | None = None, game: int = 1) -> tuple[int, Any]:
        return self.post("/commands", uid=uid or uuid4().hex, game=game, command=command)

    def events(self, page: str, game: int) -> Iterator[StreamEvent]:
        """What one stream delivers."""
        with self.open(f"/live/{page}?game={game}") as stream:
            received = b""
            while chunk := stream.read1():  # type: ignore[attr-defined]
                *events, received = (received + chunk).split(b"\n\n")
                for event in events:
                    name = event.partition(b"\n")[0].removeprefix(b"event: ").decode()
                    shown = re.search(rb'data-entry="(\d+)"', event)
                    yield StreamEvent(name, len(event) + 2, int(shown[1]) if shown else None)
