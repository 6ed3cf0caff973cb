"""From what the owner typed to an open camera.

The cameras are imported only when one is opened, so that the server's own process never loads OpenCV.
"""

import re
import subprocess
import sys
from dataclasses import dataclass
from errno import ENODEV
from pathlib import Path
from typing import TYPE_CHECKING, Self

from hardware.errors import DeviceError, not_a_video

if TYPE_CHECKING:
    from hardware.cameras.base import Camera

_WORDS = ("auto", "pi", "none")
_USB_INDEX = re.compile(r"(?:/dev/video)?([0-9]{1,3})")
_STABLE_NAMES = Path("/dev/v4l/by-id")


def find_usb_cameras() -> dict[int, str]:
    """Names by index. A Pi has dozens of video devices of its own, but only USB ones have stable names."""
    return {
        int(link.resolve().name.removeprefix("video")): link.name[
            len("usb-") : -len("-video-index0")
        ].replace("_", " ")
        for link in _STABLE_NAMES.glob("usb-*-video-index0")
    }


def _plays(video: Path) -> bool:
    command = [sys.executable, "-P", "-m", "hardware.cameras.video", str(video)]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


class NoCameraError(DeviceError):
    """Nothing is broken: there is simply no camera, and none was asked for by name."""

    errno = ENODEV


@dataclass(frozen=True)
class CameraSource:
    """Calling it opens the camera. It holds no device, so it can be sent to another process."""

    name: str = "auto"
    """`auto`, `pi`, `none`, a USB camera's index, or the path of a video or of a folder of photos."""
    mains_hz: int | None = None
    """The frequency at which the room's lamps flicker, if they do."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raise `DeviceError` for what can never be a camera. A device that is unplugged now may yet be."""
        if text.lower() in _WORDS:
            return cls(text.lower())
        if index := _USB_INDEX.fullmatch(text):
            return cls(index[1])
        path = Path(text).expanduser()
        if not text or not path.exists():
            raise DeviceError(
                "%(path)s: no such video or folder. A camera is auto, pi, none or a USB index such as 0.",
                path=text,
            )
        if not path.is_dir() and not _plays(path):
            raise not_a_video(str(path))
        return cls(str(path.resolve()))

    @property
    def is_none(self) -> bool:
        return self.name == "none"

    @property
    def is_recording(self) -> bool:
        return self.name not in _WORDS and not self.name.isdecimal()

    def __call__(self) -> "Camera":
        from hardware.cameras.folder import FolderCamera
        from hardware.cameras.pi import PiCamera, find_pi_camera
        from hardware.cameras.usb import UsbCamera
        from hardware.cameras.video import VideoCamera

        if self.is_none:
            raise NoCameraError("The camera is switched off. Dice are entered by hand.")
        if self.is_recording:
            path = Path(self.name)
            return FolderCamera(path) if path.is_dir() else VideoCamera(path, paced=True)
        if self.name.isdecimal():
            return UsbCamera(int(self.name))
        if self.name == "pi" or find_pi_camera() is not None:
            return PiCamera(self.mains_hz)
        if usb_cameras := find_usb_cameras():
            return UsbCamera(min(usb_cameras))
        raise NoCameraError("No camera was found. Plug one in, or enter dice by hand.")
