"""What webcams and network streams share: a capture that must not fall behind."""

import threading
import time
from abc import abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, Protocol, TypeVar, cast

import cv2

from hardware.cameras.base import FRAME_TIMEOUT, Camera, Frame
from hardware.errors import DeviceError

T = TypeVar("T")

_WAKING_TIMEOUT = 6.0


class Capture(Protocol):
    def grab(self) -> bool: ...

    def retrieve(self) -> tuple[bool, Any]: ...

    def release(self) -> None: ...


class LiveCapture(Camera):
    """One thread owns the capture and keeps its queue empty, retrieving only the frames asked for."""

    frame_timeout = FRAME_TIMEOUT

    def __init__(self, capture: Capture) -> None:
        self._capture = capture
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._awake = False
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, name="capture", daemon=True)
        self._thread.start()

    def read(self) -> tuple[Frame, float]:
        for _ in range(3):  # a corrupt JPEG now and then is normal
            found, frame = self._after_next_frame(self._capture.retrieve)
            if found:
                return cast(Frame, frame), time.monotonic()
        raise self._stalled()

    def close(self) -> None:
        self._stopped.set()
        self._thread.join(self.frame_timeout)

    @abstractmethod
    def _stalled(self) -> DeviceError: ...

    def _after_next_frame(self, job: Callable[[], T]) -> T:
        result: Future[T] = Future()
        self._jobs.put((job, result))
        if self._stopped.is_set():
            raise self._stalled()
        try:
            return result.result(self.frame_timeout if self._awake else _WAKING_TIMEOUT)
        except (TimeoutError, cv2.error) as error:
            raise self._stalled() from error
        finally:
            self._awake = True

    def _first_grab(self) -> bool:
        """A Mac's webcam can take longer to wake than the second for which OpenCV waits."""
        deadline = time.monotonic() + _WAKING_TIMEOUT
        while not self._capture.grab():
            if time.monotonic() > deadline or self._stopped.wait(0.05):
                return False
        return True

    def _run(self) -> None:
        try:
            grabbed = self._first_grab()
            while grabbed and not self._stopped.is_set():
                if not self._jobs.empty():
                    job, result = self._jobs.get()
                    try:
                        result.set_result(job())
                    except cv2.error as error:
                        result.set_exception(error)
                grabbed = self._capture.grab()
        finally:
            self._stopped.set()
            while not self._jobs.empty():
                self._jobs.get()[1].set_exception(self._stalled())
            self._capture.release()
