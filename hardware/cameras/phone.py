"""A phone's camera, as the relay passes it on."""

import math
import time
from multiprocessing.connection import Client
from typing import cast

import cv2
import numpy as np

from hardware.cameras import relay
from hardware.cameras.base import Camera, Frame
from hardware.errors import DeviceError, NoCameraError


class PhoneCamera(Camera):
    """Repeats a picture only while the phone says that it stands, so a pause in mid-throw settles nothing."""

    name = "phone"

    def __init__(self, socket: str) -> None:
        self._relay = Client(socket)
        self._frame: Frame | None = None

    def read(self) -> tuple[Frame, float]:
        deadline = time.monotonic() + relay.SILENCE_SECONDS
        while time.monotonic() < deadline:
            self._relay.send_bytes(b"next")
            update: relay.RelayUpdate = self._relay.recv()
            if update.silent_for == math.inf:
                raise NoCameraError(
                    "No phone is sending pictures yet. The host pairs one under Settings, Camera."
                )
            if update.silent_for >= relay.SILENCE_SECONDS:
                break
            if update.jpeg:
                picture = cv2.imdecode(np.frombuffer(update.jpeg, np.uint8), cv2.IMREAD_COLOR)
                self._frame = cast(Frame | None, picture)
            if self._frame is not None and (update.jpeg or update.still):
                return self._frame, time.monotonic()
        raise DeviceError("The camera phone has stopped. Wake it, and keep its page in front.")

    def close(self) -> None:
        self._relay.close()
