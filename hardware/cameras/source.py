"""From what the owner typed to an open camera.

The cameras are imported only when one is opened, so that the server's own process never loads OpenCV.
"""

import re
import subprocess
import sys
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Self

from hardware.cameras.relay import RelayAddress
from hardware.cameras.stream_address import StreamAddress
from hardware.cameras.webcams import WEBCAM_ID, find_webcams
from hardware.errors import DeviceError, NoCameraError, not_a_video

if TYPE_CHECKING:
    from hardware.cameras.base import Camera

_WORDS = ("auto", "pi", "phone", "none")
_SNAPSHOT_SECONDS = 30
_USB_INDEX = re.compile(r"(?:/dev/video)?([0-9]{1,3})")
_WEBCAM = re.compile(rf"(?:/dev/v4l/by-id/)?({WEBCAM_ID})")


@dataclass(frozen=True)
class CameraSource:
    """Calling it opens the camera. It holds no device, so it can be sent to another process."""

    name: str
    """One of the words, a webcam's id or index, a stream's address, or a recording's absolute path."""
    mains_hz: int | None = None
    """The frequency at which the room's lamps flicker, if they do."""
    any_webcam: bool = True
    """Whether `auto` falls back on the first webcam, which on a laptop faces its owner."""
    relay: RelayAddress | None = None
    """Where a running table passes on a phone's pictures."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raise `DeviceError` for what can never be a camera. A device that is unplugged now may yet be."""
        if text.lower() in _WORDS:
            return cls(text.lower())
        if "://" in text:
            StreamAddress.parse(text).resolved()
            return cls(text)
        if index := _USB_INDEX.fullmatch(text):
            return cls(index[1])
        path = Path(text).expanduser()
        if (webcam := _WEBCAM.fullmatch(text)) and not (path.is_file() or path.is_dir()):
            return cls(webcam[1])
        if not text or not path.exists():
            raise DeviceError(
                "%(path)s: no such video or folder. A camera is auto, pi, phone, none, "
                "a USB index such as 0, or a stream's address.",
                path=text,
            )
        if not path.is_dir() and not _plays(path):
            raise not_a_video(str(path))
        return cls(str(path.resolve()))

    def __str__(self) -> str:
        """Safe to show, unlike a stream's whole address."""
        return str(StreamAddress.parse(self.name)) if self.is_stream else self.name

    @property
    def is_none(self) -> bool:
        return self.name == "none"

    @property
    def can_open(self) -> bool:
        """False if no camera could ever answer, so that no process need wait for one."""
        if self.name == "auto" and not self.any_webcam:
            return find_spec("picamera2") is not None
        return not self.is_none

    @property
    def is_phone(self) -> bool:
        return self.name == "phone"

    @property
    def is_stream(self) -> bool:
        return "://" in self.name

    @property
    def is_recording(self) -> bool:
        return Path(self.name).is_absolute()

    def __call__(self) -> "Camera":
        from hardware.cameras.folder import FolderCamera
        from hardware.cameras.phone import PhoneCamera
        from hardware.cameras.pi import PiCamera, find_pi_camera
        from hardware.cameras.stream import StreamCamera
        from hardware.cameras.usb import UsbCamera
        from hardware.cameras.video import VideoCamera

        if self.is_none:
            raise NoCameraError("The camera is switched off. Dice are entered by hand.")
        if self.relay:
            return PhoneCamera(self.relay.socket)
        if self.is_stream:
            return StreamCamera(StreamAddress.parse(self.name))
        if self.is_recording:
            path = Path(self.name)
            return FolderCamera(path) if path.is_dir() else VideoCamera(path, paced=True)
        if self.name == "pi" or (self.name == "auto" and find_pi_camera() is not None):
            return PiCamera(self.mains_hz)
        if self.name == "auto" and not self.any_webcam:
            raise NoCameraError("No camera has been chosen. The host chooses one under Settings, Camera.")
        return UsbCamera(self._webcam_index())

    def snapshot(self) -> bytes | None:
        """One small JPEG, taken in another process, which then lets go of the camera."""
        command = [sys.executable, "-P", "-m", "hardware.cameras.snapshot", self.name]
        try:
            return subprocess.run(command, capture_output=True, timeout=_SNAPSHOT_SECONDS, check=True).stdout
        except subprocess.SubprocessError:
            return None

    def _webcam_index(self) -> int:
        if self.name.isdecimal():
            return int(self.name)
        for webcam in find_webcams():
            if self.name in ("auto", webcam.id):
                return webcam.number
        if self.name == "auto":
            raise NoCameraError("No camera was found. Plug one in, use a phone, or enter dice by hand.")
        raise DeviceError(
            "The chosen webcam is not plugged in. Plug it in, or choose another in the settings."
        )


def _plays(video: Path) -> bool:
    command = [sys.executable, "-P", "-m", "hardware.cameras.video", str(video)]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0
