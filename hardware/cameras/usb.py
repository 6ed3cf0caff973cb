"""A webcam, through OpenCV."""

import sys
from collections.abc import Mapping
from typing import NamedTuple

import cv2

from hardware.cameras.base import Frame
from hardware.cameras.capture import LiveCapture
from hardware.errors import DeviceError

_BACKENDS = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW}
_SIZE = (1920, 1080)
_SETTLING_FRAMES = 8
_LARGEST_JUMP = 1.25
"""In brightness. A lock that changes the picture by more has not held what the camera was using."""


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
_GAIN = "usb_gain"  # it has no switch of its own, and follows the exposure's


class UsbCamera(LiveCapture):
    _capture: cv2.VideoCapture

    def __init__(self, index: int) -> None:
        self.name = f"USB {index}"
        self._index = index
        capture = cv2.VideoCapture(index, _BACKENDS.get(sys.platform, cv2.CAP_ANY))
        if not capture.isOpened():
            raise _unopened(index)
        # Uncompressed frames of this size would not fit through USB 2 at a useful rate.
        # Video4Linux picks the size within the format, and DirectShow forgets the format with each new size.
        compressed = cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")
        capture.set(*compressed)
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, _SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _SIZE[1])
        capture.set(*compressed)
        self._width = round(capture.get(cv2.CAP_PROP_FRAME_WIDTH))
        super().__init__(capture)

    def read(self) -> tuple[Frame, float]:
        frame, seconds = super().read()
        if frame.ndim < 3:  # OpenCV 4.11 leaves Video4Linux's BGR24 pictures as one row of bytes
            frame = frame.reshape(-1, self._width, 3)
        return frame, seconds

    def lock(self) -> dict[str, float]:
        if sys.platform != "linux":  # elsewhere the switches take other values, or are missing
            return {}
        before = self._brightness()
        locked = self._after_next_frame(self._lock)
        self.restore(locked)  # some cameras report a stale exposure, which shows only once it is set
        for _ in range(_SETTLING_FRAMES):
            after = self._brightness()
        if max(after / before, before / after) > _LARGEST_JUMP:
            locked = {name: value for name, value in locked.items() if name not in ("usb_exposure", _GAIN)}
            self.restore(locked)
        return locked

    def restore(self, locked: Mapping[str, float]) -> None:
        if sys.platform == "linux":
            self._after_next_frame(lambda: self._restore(locked))

    def _brightness(self) -> float:
        return float(self.read()[0][::16, ::16].mean()) + 1

    def _lock(self) -> dict[str, float]:
        locked = {}
        for name, control in _CONTROLS.items():
            # Many cameras report the value that they chose only once they have stopped choosing.
            if self._capture.set(control.switch, control.manual):
                locked[name] = self._capture.get(control.value)
        if "usb_exposure" in locked and (gain := self._capture.get(cv2.CAP_PROP_GAIN)) >= 0:
            locked[_GAIN] = gain
        return locked

    def _restore(self, locked: Mapping[str, float]) -> None:
        for name, control in _CONTROLS.items():
            self._capture.set(control.switch, control.manual if name in locked else control.automatic)
            if name in locked:
                self._capture.set(control.value, locked[name])
        if _GAIN in locked:
            self._capture.set(cv2.CAP_PROP_GAIN, locked[_GAIN])

    def _stalled(self) -> DeviceError:
        return DeviceError(
            "USB camera %(index)s sends no pictures. Unplug it and plug it in again, "
            "and close any program that is using it.",
            index=self._index,
        )


def _unopened(index: int) -> DeviceError:
    if sys.platform == "darwin":
        return DeviceError(
            "Camera %(index)s cannot be opened. Allow Terminal to use it in System Settings, "
            "under Privacy & Security, and start the table again.",
            index=index,
        )
    if sys.platform == "win32":
        return DeviceError(
            "Camera %(index)s cannot be opened. Close any program that is using it, and let desktop apps "
            "use it in Settings, under Privacy & security, Camera.",
            index=index,
        )
    return DeviceError(
        "USB camera %(index)s cannot be opened. Plug it in, close any program that is using it, "
        "and check that this user is in the video group.",
        index=index,
    )
