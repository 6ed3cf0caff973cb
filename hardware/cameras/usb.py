"""A webcam, through OpenCV."""

import sys
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar, cast

import cv2

from hardware.cameras.base import FRAME_TIMEOUT, Camera, Frame
from hardware.errors import DeviceError

T = TypeVar("T")

_SIZE = (1920, 1080)
_WAKING_TIMEOUT = 6.0


class _Control(NamedTuple):
    value: int
    switch: int
    manual: int
    automatic: int


# The switches take Video4Linux's values. OpenCV has no property for mains flicker.
_CONTROLS = {
    "usb_exposure": _Control(cv2.CAP_PROP_EXPOSURE, cv2.CAP_PROP_AUTO_EXPOSURE, manual=1, automatic=3),
    "usb_white": _Control(cv2.CAP_PROP_WB_TEMPERATURE, cv2.CAP_PROP_AUTO_WB, manual=0, automatic=1),
    "usb_focus": _Control(cv2.CAP_PROP_FOCUS, cv2.CAP_PROP_AUTOFOCUS, manual=0, automatic=1),
}


class UsbCamera(Camera):
    """One thread owns the device and keeps its queue empty, decoding only the frames that are asked for."""

    def __init__(self, index: int) -> None:
        self.name = f"USB {index}"
        self._index = index
        self._capture = cv2.VideoCapture(index, cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY)
        if not self._capture.isOpened():
            raise DeviceError(
                "USB camera %(index)s cannot be opened. Plug it in, close any program that is using it, "
                "and check that this user is in the video group.",
                index=index,
            )
        # Uncompressed frames of this size would not fit through USB 2 at a useful rate.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, _SIZE[0])
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _SIZE[1])
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._timeout = _WAKING_TIMEOUT
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, name="usb-camera", daemon=True)
        self._thread.start()

    def read(self) -> tuple[Frame, float]:
        for _ in range(3):  # a corrupt JPEG now and then is normal
            found, frame = self._after_next_frame(self._capture.retrieve)
            if found:
                return cast(Frame, frame), time.monotonic()
        raise self._stalled()

    def lock(self) -> dict[str, float]:
        return self._after_next_frame(self._lock)

    def restore(self, locked: Mapping[str, float]) -> None:
        self._after_next_frame(lambda: self._restore(locked))

    def close(self) -> None:
        self._stopped.set()
        self._thread.join(FRAME_TIMEOUT)

    def _lock(self) -> dict[str, float]:
        locked = {}
        for name, control in _CONTROLS.items():
            # Many cameras report the value that they chose only once they have stopped choosing.
            if self._capture.set(control.switch, control.manual):
                locked[name] = self._capture.get(control.value)
        return locked

    def _restore(self, locked: Mapping[str, float]) -> None:
        for name, control in _CONTROLS.items():
            self._capture.set(control.switch, control.manual if name in locked else control.automatic)
            if name in locked:
                self._capture.set(control.value, locked[name])

    def _after_next_frame(self, job: Callable[[], T]) -> T:
        if self._stopped.is_set():
            raise self._stalled()
        result: Future[T] = Future()
        self._jobs.put((job, result))
        try:
            return result.result(self._timeout)
        except (TimeoutError, cv2.error) as error:
            raise self._stalled() from error
        finally:
            self._timeout = FRAME_TIMEOUT

    def _run(self) -> None:
        try:
            while not self._stopped.is_set() and self._capture.grab():
                if not self._jobs.empty():
                    job, result = self._jobs.get()
                    try:
                        result.set_result(job())
                    except cv2.error as error:
                        result.set_exception(error)
        finally:
            self._stopped.set()
            self._capture.release()

    def _stalled(self) -> DeviceError:
        return DeviceError(
            "USB camera %(index)s sends no pictures. Unplug it and plug it in again, "
            "and close any program that is using it.",
            index=self._index,
        )
