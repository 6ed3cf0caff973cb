import socket
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from threading import Event

import pytest
from flask import Flask, Response, request

from companion.games.messages import RefusalError
from web import server

GET_STREAM = b"GET /stream HTTP/1.1\r\nHost: table\r\n\r\n"


@pytest.fixture
def ended():
    return Event()


@pytest.fixture
def port(ended):
    app = Flask("test")
    app.config["MAX_CONTENT_LENGTH"] = 1000

    @app.route("/", methods=["GET", "POST"])
    def echo():
        return {"body": request.get_data(as_text=True), "from": request.remote_addr}

    @app.get("/stream")
    def stream():
        def chunks(hung_up):
            while not hung_up():
                yield bytes(2**16)

        response = Response(chunks(request.environ["companion.hung_up"]))
        response.call_on_close(ended.set)
        return response

    with server.listen("127.0.0.1", 0) as listener, server.serving(app, listener):
        yield listener.getsockname()[1]


def connect(port):
    return socket.create_connection(("127.0.0.1", port), timeout=60)


def ask(port, *arguments, **options):
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request(*arguments, **options)
        response = connection.getresponse()
        return response.status, response.read()


@pytest.mark.parametrize(
    "sent", [b"", b"GET / HT", b"POST / HTTP/1.1\r\nHost: t\r\nContent-Length: 9\r\n\r\nha"]
)
def test_a_silent_connection_is_closed_even_after_the_clock_jumps_back(port, monkeypatch, sent):
    monkeypatch.setattr(server, "GREETING_SECONDS", 0.2)
    monkeypatch.setattr(server, "SILENCE_SECONDS", 0.2)
    with connect(port) as silent:
        silent.sendall(sent)
        monkeypatch.setattr(time, "time", lambda now=time.time: now() - 86_400)
        assert silent.recv(1) == b""


def test_idle_connections_hold_nobody_up(port):
    with ExitStack() as idle:
        for _ in range(250):
            idle.enter_context(connect(port))
        assert ask(port, "GET", "/")[0] == 200


def test_a_stream_ends_when_its_page_stops_reading(port, ended, monkeypatch):
    monkeypatch.setattr(server, "STALL_SECONDS", 0.2)
    with connect(port) as page:
        page.sendall(GET_STREAM)
        assert ended.wait(30)


def test_a_stream_ends_when_its_page_closes(port, ended):
    with connect(port) as page:
        page.sendall(GET_STREAM)
        assert page.recv(12) == b"HTTP/1.1 200"
        assert not ended.is_set()
    assert ended.wait(5)


def test_stopping_waits_for_no_unfinished_request():
    app, begun = Flask("test"), Event()
    app.post("/")(lambda: begun.set() or request.get_data())
    with server.listen("127.0.0.1", 0) as listener, connect(listener.getsockname()[1]) as stalled:
        with server.serving(app, listener):
            stalled.sendall(b"POST / HTTP/1.1\r\nHost: t\r\nContent-Length: 9\r\n\r\nha")
            assert begun.wait(30)
            began = time.monotonic()
        assert time.monotonic() - began < server.GREETING_SECONDS


def test_a_body_past_the_limit_is_refused_before_it_is_sent(port):
    assert ask(port, "POST", "/", headers={"Content-Length": str(2**30)})[0] == 413


def test_a_chunked_body_arrives_whole(port):
    assert b'"body":"abcd"' in ask(port, "POST", "/", iter([b"ab", b"cd"]))[1]


def test_a_request_cannot_choose_its_own_address(port):
    assert b'"from":"127.0.0.1"' in ask(port, "GET", "/", headers={"X-Forwarded-For": "192.0.2.1"})[1]


def test_a_port_in_use_is_named(port):
    with pytest.raises(RefusalError, match=f"port {port}.*in use"):
        server.listen("127.0.0.1", port)
