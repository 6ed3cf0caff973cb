"""A camera whose frames are drawn in another process, so that drawing them is not measured."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from multiprocessing.connection import Client, Listener
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the table's own process does without NumPy
    from hardware.cameras.base import Frame
    from vision.camera import FrameSource


class RelayedCamera:
    def __init__(self, socket: Path) -> None:
        self._connection = Client(str(socket))

    def read(self) -> tuple["Frame", float]:
        self._connection.send(None)
        frame, seconds = self._connection.recv()
        return frame, seconds

    def lock(self) -> dict[str, float]:
        return {}

    def restore(self, locked: Mapping[str, float]) -> None:
        """It has no controls."""

    def close(self) -> None:
        self._connection.close()


def relay(open_camera: Callable[[], "FrameSource"], socket: Path) -> None:
    """Open a camera here, and give its frames to the `RelayedCamera` that connects."""
    camera, listener = open_camera(), Listener(str(socket))

    def serve() -> None:
        with listener, listener.accept() as connection, suppress(EOFError, OSError):
            while connection.recv() is None:
                connection.send(camera.read())

    Thread(target=serve, daemon=True).start()
