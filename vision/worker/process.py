"""One run of the child process."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from multiprocessing import Pipe

_GRACE = 1.0


class ChildProcess:
    """A fresh interpreter on the far end of a socket.

    `multiprocessing` would import the main module again, and add a third process to track resources.
    """

    def __init__(self) -> None:
        self._connection, far_end = Pipe()
        self._sending = threading.Lock()
        environment = {
            **os.environ,
            "PYTHONPATH": os.pathsep.join(path or str(os.curdir) for path in sys.path),
            "OPENBLAS_NUM_THREADS": "1",  # each thread's buffers would cost memory and gain nothing
        }
        with far_end:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "vision.worker.child", str(far_end.fileno())],
                stdin=subprocess.DEVNULL,
                pass_fds=[far_end.fileno()],
                env=environment,
                process_group=0,  # Ctrl-C is for the parent, which then closes the child
            )

    @property
    def pid(self) -> int:
        return self._process.pid

    def send(self, message: object) -> None:
        """A child that has gone is found out by `receive`."""
        with self._sending, suppress(OSError):
            self._connection.send(message)

    def receive(self, timeout: float) -> object:
        """Raises `TimeoutError` if the child is silent, and `EOFError` if it has gone."""
        try:
            if self._connection.poll(timeout):
                return self._connection.recv()
        except OSError as error:
            raise EOFError from error
        raise TimeoutError

    def kill(self) -> None:
        """The kernel releases the camera, and the profile is only ever replaced whole."""
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with self._sending:
            self._connection.close()
        with suppress(subprocess.TimeoutExpired):  # a stuck driver can hold a process for ever
            self._process.wait(_GRACE)
