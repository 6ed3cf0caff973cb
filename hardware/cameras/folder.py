"""A folder of photos as a camera."""

import logging
import re
from collections.abc import Container
from hashlib import sha256
from pathlib import Path
from typing import cast

import cv2
import numpy as np

from hardware.cameras.base import Camera, Clock, Frame
from hardware.errors import DeviceError

log = logging.getLogger(__name__)

PERIOD = 1 / 15
PHOTO_FRAMES = 15
"""How long each photo is on show, at least."""

_SUFFIXES = {".bmp", ".heic", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}
"""HEIC cannot be read, but a phone's photos deserve a warning rather than silence."""
_LONGEST_SIDE = 2304
_GREY = 128

_Version = tuple[Path, int, int]


class FolderCamera(Camera):
    """Shows each photo in turn, by name, then stays on the last until another is added or one changes."""

    recorded = True

    def __init__(self, folder: Path, clock: Clock | None = None) -> None:
        self.name = str(folder)
        self.photo: str | None = None
        """An id of the photo on show, which is the same in every run. `None` before the first."""
        self._folder = folder
        self._clock = clock or Clock()
        self._shown: set[_Version] = set()
        self._frame: Frame = np.full((720, 1280, 3), _GREY, np.uint8)
        self._frames_left = 0
        self._due = 0.0
        self._listed = self._list()

    def skip(self, photos: Container[str]) -> None:
        """Pass over the photos that an earlier run showed, but for a look at the last of them."""
        self._shown |= {version for version in self._listed if _id_of(version) in photos}
        if self._shown:
            self._show(max(self._shown, key=_natural_order))

    def read(self) -> tuple[Frame, float]:
        if self._frames_left:
            self._frames_left -= 1
        else:
            self._show_next()
        now = self._clock.now()
        self._due = max(now, self._due + PERIOD)
        self._clock.sleep(self._due - now)
        return self._frame, self._due

    def _show_next(self) -> None:
        before, self._listed = self._listed, self._list()
        for version in sorted(self._listed - self._shown, key=_natural_order):
            if version not in before:
                return  # it may still be being written
            self._shown.add(version)
            if self._show(version):
                self._frames_left = PHOTO_FRAMES - 1
                return

    def _show(self, version: _Version) -> bool:
        if (frame := _load(version[0])) is None:
            log.warning("%s: not a photo that can be read, so it is skipped", version[0])
            return False
        self._frame, self.photo = frame, _id_of(version)
        return True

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


def _id_of(version: _Version) -> str:
    path, size, modified = version
    return sha256(repr((path.name, size, modified)).encode()).hexdigest()[:32]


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
