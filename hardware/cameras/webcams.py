"""Finding webcams by names that outlast a restart, as their indexes do not."""

import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

WEBCAM_ID = r"(?:usb|mac)-[^/\x00-\x1f]{1,200}"

_BY_ID = Path("/dev/v4l/by-id")


class Webcam(NamedTuple):
    number: int
    """OpenCV's index for it today."""
    id: str
    label: str


def find_webcams() -> list[Webcam]:
    return _on_macos() if sys.platform == "darwin" else _on_linux()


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
        listing = subprocess.check_output(["system_profiler", "-json", "SPCameraDataType"], timeout=20)
        cameras = json.loads(listing)["SPCameraDataType"]
        found = sorted((camera["spcamera_unique-id"], camera["_name"]) for camera in cameras)
    except (OSError, subprocess.SubprocessError, ValueError, KeyError):
        return []
    return [Webcam(number, f"mac-{unique}", label) for number, (unique, label) in enumerate(found)]
