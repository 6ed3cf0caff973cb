"""One run of the child process, and the pipes to it."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO

_GRACE = 1.0
_GONE = object()


class Channel:
    """Objects, over a pair of pipes. Any thread may send."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming = incoming
        self._outgoing = outgoing

    def send(self, message: object) -> None:
        self._outgoing.write(pickle.dumps(message))  # in one write, so that threads cannot interleave
        self._outgoing.flush()

    def receive(self) -> object:
        """Raises `EOFError` once the other end has gone, even in the middle of a message."""
        try:
            return pickle.load(self._incoming)
        except (OSError, pickle.UnpicklingError) as error:
            raise EOFError from error


def channel_to_parent() -> Channel:
    """Takes over standard input and output, so that what a library prints cannot get in."""
    channel = Channel(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    with open(os.devnull, "r+b") as nowhere:  # noqa: PTH123
        for standard in (0, 1):
            os.dup2(nowhere.fileno(), standard)
    return channel


class ChildProcess:
    """A fresh interpreter.

    `multiprocessing` would import the main module again, and add a third process to track resources.
    """

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "vision.worker.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={
                **os.environ,
                "PYTHONPATH": os.pathsep.join(path or str(os.curdir) for path in sys.path),
                "OPENBLAS_NUM_THREADS": "1",  # each thread's buffers would cost memory and gain nothing
            },
            # Ctrl-C and a closed window are for the parent, which then closes the child.
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert self._process.stdin
        assert self._process.stdout
        self._to_child, self._from_child = self._process.stdin, self._process.stdout
        self._channel = Channel(self._from_child, self._to_child)
        self._received: SimpleQueue[object] = SimpleQueue()
        threading.Thread(target=self._listen, name="camera-pipe", daemon=True).start()

    @property
    def pid(self) -> int:
        return self._process.pid

    def send(self, message: object) -> None:
        """A child that has gone is found out by `receive`."""
        with suppress(OSError, ValueError):
            self._channel.send(message)

    def receive(self, timeout: float) -> object:
        """Raises `TimeoutError` if the child is silent, and `EOFError` if it has gone."""
        try:
            message = self._received.get(timeout=timeout)
        except Empty:
            raise TimeoutError from None
        if message is _GONE:
            raise EOFError
        return message

    def kill(self) -> None:
        """The system releases the camera, and the profile is only ever replaced whole."""
        self._process.kill()
        self._received.put(_GONE)  # a stuck driver can keep the process, and so its pipes, for ever

    def close(self) -> None:
        self.kill()
        with suppress(OSError):
            self._to_child.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_GRACE)

    def _listen(self) -> None:
        """A thread, since Windows cannot wait for a pipe with a timeout."""
        try:
            with self._from_child, suppress(EOFError):
                while True:
                    self._received.put(self._channel.receive())
        finally:
            self._received.put(_GONE)
