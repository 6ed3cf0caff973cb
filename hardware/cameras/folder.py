"""A folder of photos as a camera."""

import logging
import re
from collections import deque
from pathlib import Path
from typing import cast

import cv2
import numpy as np

from hardware.cameras.base import Camera, Clock, Frame
from hardware.errors import DeviceError

log = logging.getLogger(__name__)

PERIOD = 1 / 15
# In frames rather than seconds, so that a slow reader still sees each picture settle.
BLANK_FRAMES = 8
PHOTO_FRAMES = 15

_SUFFIXES = {".bmp", ".heic", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}
"""HEIC cannot be read, but a phone's photos deserve a warning rather than silence."""
_LONGEST_SIDE = 2304
_GREY = 128

_Version = tuple[Path, int, int]


class FolderCamera(Camera):
    """Shows each photo in turn, by name, then stays on the last until another is added or one changes.

    A plain picture comes before each, as if the tray were cleared, so every photo is a throw of its own.
    """

    recorded = True

    def __init__(self, folder: Path, clock: Clock | None = None) -> None:
        self.name = str(folder)
        self._folder = folder
        self._clock = clock or Clock()
        self._shown: set[_Version] = set()
        self._frame: Frame = np.full((720, 1280, 3), _GREY, np.uint8)
        self._coming: deque[Frame] = deque()
        self._due = 0.0
        self._listed = self._list()

    def read(self) -> tuple[Frame, float]:
        if not self._coming and (photo := self._next_photo()) is not None:
            self._coming.extend([np.full_like(photo, _GREY)] * BLANK_FRAMES + [photo] * PHOTO_FRAMES)
        if self._coming:
            self._frame = self._coming.popleft()
        now = self._clock.now()
        self._due = max(now, self._due + PERIOD)
        self._clock.sleep(self._due - now)
        return self._frame, self._due

    def _next_photo(self) -> Frame | None:
        before, self._listed = self._listed, self._list()
        for version in sorted(self._listed - self._shown, key=_natural_order):
            if version not in before:
                return None  # it may still be being written
            self._shown.add(version)
            if (photo := _load(version[0])) is not None:
                return photo
            log.warning("%s: not a photo that can be read, so it is skipped", version[0])
        return None

    def _list(self) -> set[_Version]:
        try:
            paths = [path for path in self._folder.iterdir() if _is_photo(path)]
        except OSError as error:
            raise DeviceError(
                "%(path)s: the folder cannot be read (%(cause)s).", path=self.name, cause=str(error.strerror)
            ) from error
        return {version for path in paths if (version := _version(path))}


def _is_photo(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES and not path.name.startswith(".")


def _version(path: Path) -> _Version | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return path, status.st_size, status.st_mtime_ns


def _natural_order(version: _Version) -> list[str]:
    """Puts 2.jpg before 10.jpg."""
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", version[0].name)]


def _load(path: Path) -> Frame | None:
    try:
        photo = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR)
    except (OSError, cv2.error):
        return None
    if photo is not None and (scale := _LONGEST_SIDE / max(photo.shape)) < 1:
        photo = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return cast(Frame | None, photo)
