"""Waiting until the owner or the system asks the table to stop."""

import ctypes
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event

_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
_CTRL_CLOSE_EVENT = 2
_handlers: list[object] = []
"""Windows may call one until the process ends, so none is freed."""


@contextmanager
def stop_requests() -> Iterator[Callable[[], object]]:
    """Gives a function that waits for Ctrl-C, SIGTERM or a closed window, and returns at once after one.

    They raise nothing meanwhile, so that neither starting nor stopping is broken off halfway.
    """
    # Any thread may be handed a signal, and on Windows none interrupts a wait. Both still write to this.
    requests, far_end = socket.socketpair()
    far_end.setblocking(False)
    with requests, far_end, _closing_window_waits(lambda: far_end.send(b"\0")):
        signal.set_wakeup_fd(far_end.fileno(), warn_on_full_buffer=False)
        heeded = [number for number in _SIGNALS if signal.getsignal(number) != signal.SIG_IGN]  # as by nohup
        before = {number: signal.signal(number, lambda *_: None) for number in (signal.SIGINT, *heeded)}
        try:
            yield lambda: requests.recv(1)
        finally:
            signal.set_wakeup_fd(-1)
            for number, handler in before.items():
                signal.signal(number, handler)


@contextmanager
def _closing_window_waits(request_stop: Callable[[], object]) -> Iterator[None]:
    """Windows ends the process as soon as its handler for a closed console returns, or after five seconds."""
    stopped = Event()

    def on_event(event: int) -> bool:
        if event >= _CTRL_CLOSE_EVENT and not stopped.is_set():
            request_stop()
            stopped.wait()
        return stopped.is_set()

    if sys.platform == "win32":
        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(on_event)
        _handlers.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
    try:
        yield
    finally:
        stopped.set()
