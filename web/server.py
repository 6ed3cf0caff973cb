"""A Flask application on uvicorn, over HTTP or HTTPS. Every timer here ignores the wall clock."""

import asyncio
import socket
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread
from typing import Any, cast

import uvicorn
from a2wsgi import WSGIMiddleware
from flask import Flask
from uvicorn.protocols.http.h11_impl import H11Protocol

from companion.games.messages import RefusalError, say

GREETING_SECONDS = 30.0
"""For a new connection to start its request."""
STALL_SECONDS = 10.0
"""For a peer that has stopped reading to start again."""
SILENCE_SECONDS = 90.0
"""For any other sign of life. It outlasts a live stream."""
_THREADS = 64  # each live stream takes one, and they are started only as needed


def listen(host: str, port: int) -> socket.socket:
    """Connections queue from now on, and are answered once the socket is served."""
    try:
        address = "" if host == "*" else host
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((address, port), family=family)
    except (OSError, TypeError) as error:
        message = say(
            "Cannot listen on %(host)s port %(port)s: %(cause)s", host=host, port=port, cause=str(error)
        )
        raise RefusalError(message) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # accepted connections inherit it
    return listener


@contextmanager
def serving(app: Flask, listener: socket.socket, certificate: Path | None = None) -> Iterator[None]:
    """Answer from other threads. `certificate` is a PEM file that holds its key too."""
    connections: set[_TimedConnection] = set()
    config = uvicorn.Config(
        _Gateway(app),
        http=cast(Any, lambda **given: _TimedConnection(H11Protocol(**given), connections)),
        ws="none",
        lifespan="off",
        ssl_certfile=certificate,
        proxy_headers=False,  # or a request could name its own address
        server_header=False,
        log_config=None,
        log_level="error",
        access_log=False,
        timeout_keep_alive=30,
        h11_max_incomplete_event_size=16 * 2**10,
    )
    config.load()
    server = uvicorn.Server(config)

    def run() -> None:
        # Windows' default loop closes the listener when a phone drops while it is being accepted.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(server.serve([listener]))

    thread = Thread(target=run, name="server", daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.should_exit = True
        while thread.is_alive():
            thread.join(1)  # requests get a moment to finish
            for connection in list(connections):
                connection.hang_up()


class _Gateway:
    """WSGI on ASGI. A stream calls `environ["companion.hung_up"]` to learn that its page has gone."""

    def __init__(self, app: Flask) -> None:
        self._app = app
        self._bridge = WSGIMiddleware(self._call_app, workers=_THREADS)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        hung_up = scope["companion.hung_up"] = Event()
        more_body = scope["method"] != "GET"

        async def listen_for_hang_up() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            hung_up.set()

        async def receive_body() -> Any:
            nonlocal more_body
            message = await receive()
            more_body = message.get("more_body", False)
            return message

        async def send_answer(message: Any) -> None:
            # Closing on an upload that was refused unread would reset the connection, and lose the refusal.
            while more_body and message["type"] == "http.response.body" and not message.get("more_body"):
                await receive_body()
            await send(message)

        async with asyncio.TaskGroup() as tasks:
            if not more_body:
                tasks.create_task(listen_for_hang_up())  # a finished response counts as one too
            await self._bridge(scope, receive_body, send_answer)

    def _call_app(self, environ: Any, start_response: Any) -> Iterable[bytes]:
        environ["companion.hung_up"] = environ["asgi.scope"]["companion.hung_up"].is_set
        if "HTTP_TRANSFER_ENCODING" in environ:
            environ["wsgi.input_terminated"] = True
        return self._app(environ, start_response)


class _TimedConnection(asyncio.Protocol):
    """Passes everything on. No setting of uvicorn's times a request, or a peer that has stopped reading."""

    def __init__(self, http: asyncio.Protocol, connections: set["_TimedConnection"]) -> None:
        self._http, self._connections = http, connections

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._loop, self._abort = asyncio.get_running_loop(), cast(asyncio.Transport, transport).abort
        self._timer = self._loop.call_later(GREETING_SECONDS, self._abort)
        self._connections.add(self)
        self._http.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self._allow(SILENCE_SECONDS)
        self._http.data_received(data)

    def pause_writing(self) -> None:
        self._allow(STALL_SECONDS)
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._allow(SILENCE_SECONDS)
        self._http.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._connections.discard(self)
        self._http.connection_lost(exc)

    def hang_up(self) -> None:
        """From any thread."""
        with suppress(RuntimeError):  # the loop has ended
            self._loop.call_soon_threadsafe(self._abort)

    def _allow(self, seconds: float) -> None:
        self._timer.cancel()
        self._timer = self._loop.call_later(seconds, self._abort)
