"""Finding webcams by names that outlast a restart, as their indexes do not."""

import json
import subprocess
import sys
import zlib
from pathlib import Path
from typing import Any, NamedTuple

WEBCAM_ID = r"(?:usb|mac|win)-[^/\x00-\x1f]{1,200}"

_BY_ID = Path("/dev/v4l/by-id")
_LISTING_SECONDS = 20
# In another process, since the library loads OpenCV.
_LIST_DIRECTSHOW = """
import cv2, json, cv2_enumerate_cameras as cameras
print(json.dumps([(each.index, each.path, each.name) for each in cameras.enumerate_cameras(cv2.CAP_DSHOW)]))
"""


class Webcam(NamedTuple):
    number: int
    """OpenCV's index for it today."""
    id: str
    label: str


def find_webcams() -> list[Webcam]:
    return {"darwin": _on_macos, "win32": _on_windows}.get(sys.platform, _on_linux)()


def _on_linux() -> list[Webcam]:
    """A Pi has dozens of video devices of its own, but only USB ones are listed by id."""
    return sorted(
        Webcam(
            int(link.resolve().name.removeprefix("video")),
            link.name,
            link.name.removeprefix("usb-").removesuffix("-video-index0").replace("_", " "),
        )
        for link in _BY_ID.glob("usb-*-video-index0")
    )


def _on_macos() -> list[Webcam]:
    """OpenCV numbers them in the order of their unique ids."""
    try:
        cameras = _json_from("system_profiler", "-json", "SPCameraDataType")["SPCameraDataType"]
        found = sorted((camera["spcamera_unique-id"], camera["_name"]) for camera in cameras)
    except (OSError, subprocess.SubprocessError, ValueError, KeyError):
        return []
    return [Webcam(number, f"mac-{unique}", label) for number, (unique, label) in enumerate(found)]


def _on_windows() -> list[Webcam]:
    """A device's path is too long for an id, and a virtual camera has none."""
    try:
        found = _json_from(sys.executable, "-P", "-c", _LIST_DIRECTSHOW)
    except (OSError, subprocess.SubprocessError, ValueError):
        return []
    return [
        Webcam(number, f"win-{zlib.crc32((path or label).encode()):08x}", label)
        for number, path, label in found
    ]


def _json_from(*command: str) -> Any:
    return json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL, timeout=_LISTING_SECONDS))
