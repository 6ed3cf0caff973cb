"""The application on waitress, within limits that leave room for a full table."""

import logging
from collections.abc import Callable
from copy import copy
from typing import Any

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server

from companion.games.messages import RefusalError, say
from companion.table.storage.backups import LARGEST_FILE
from web.access import visitor
from web.live import MOST_STREAMS

LARGEST_FROM_A_GUEST = 4 * 2**20
_THREADS_BESIDES_STREAMS = 16


class Server:
    """Listens from the moment it is made, and answers once it is `run`."""

    def __init__(self, app: Flask, host: str, port: int) -> None:
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        listeners: dict[int, Any] = {}
        try:
            self._waitress = create_server(
                app,
                map=listeners,
                host=host,
                port=port,
                threads=MOST_STREAMS + _THREADS_BESIDES_STREAMS,
                channel_request_lookahead=1,  # lets a stream notice that its page has gone
                channel_timeout=30,
                connection_limit=200,
                max_request_body_size=LARGEST_FILE,
                max_request_header_size=16 * 2**10,
                # Waitress holds on to what it has sent until a buffer fills, and a stream sends a great deal.
                outbuf_high_watermark=256 * 2**10,
                ident="",
            )
        except (OSError, ValueError) as error:
            raise RefusalError(
                say(
                    "Cannot listen on %(host)s port %(port)s: %(cause)s",
                    host=host,
                    port=port,
                    cause=str(error),
                )
            ) from error
        for listener in listeners.values():
            if hasattr(listener, "channel_class"):
                listener.channel_class = _wary_channel(lambda cookie: _is_host(app, cookie))
                self.port = int(listener.effective_port)

    def run(self) -> None:
        """Serve until `KeyboardInterrupt` or `SystemExit` is raised in this thread."""
        self._waitress.run()


def _wary_channel(is_host: Callable[[str], bool]) -> type[HTTPChannel]:
    """Waitress stores a whole upload before the application sees it, so large ones are the host's."""

    class Parser(HTTPRequestParser):
        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            large = self.chunked or self.content_length >= LARGEST_FROM_A_GUEST
            if large and not is_host(self.headers.get("COOKIE", "")):
                self.adj = copy(self.adj)
                self.adj.max_request_body_size = LARGEST_FROM_A_GUEST

    class Channel(HTTPChannel):
        parser_class = Parser

    return Channel


def _is_host(app: Flask, cookie: str) -> bool:
    with app.test_request_context(environ_overrides={"HTTP_COOKIE": cookie}):
        return visitor().is_host
