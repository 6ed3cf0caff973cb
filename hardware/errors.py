"""What devices raise."""

from errno import ENODEV
from functools import partial
from typing import Any


class DeviceError(OSError):
    """A fault and its remedy. The template stays apart from its values so that pages can translate it."""

    def __init__(self, text: str, /, **values: str | int) -> None:
        super().__init__(text % values)
        self.text = text
        self.values = values

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), self.text, **self.values), ()


class NoCameraError(DeviceError):
    """Nothing is broken: there is simply no camera to open."""

    errno = ENODEV


def not_a_video(path: str) -> DeviceError:
    return DeviceError("%(path)s: not a video that can be read. Try an MP4 file.", path=path)
