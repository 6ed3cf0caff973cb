"""A video file as a camera."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, cast

import cv2

from hardware.cameras.base import Camera, Clock, Frame
from hardware.cameras.ffmpeg import configure_ffmpeg
from hardware.errors import DeviceError, not_a_video

_USUAL_FPS = 30.0
_MATROSKA_SEGMENT = b"\x18\x53\x80\x67\x01"
_MP4_BOXES = b"ftyp free mdat meta moof moov sidx skip styp uuid wide".split()

configure_ffmpeg()


class VideoCamera(Camera):
    """Gives every frame with the video's own time: at the recorded speed if `paced`, or else at once."""

    recorded = True

    def __init__(self, path: Path, *, paced: bool, clock: Clock | None = None) -> None:
        self.name = str(path)
        if not path.exists():
            raise DeviceError("%(path)s: there is no such video or folder.", path=self.name)
        self._cut_short = _is_cut_short(path)
        self._capture = _open_quietly(path)
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        fps = self._capture.get(cv2.CAP_PROP_FPS)
        self._period = 1 / (fps if 0 < fps <= 1000 else _USUAL_FPS)
        self._clock = (clock or Clock()) if paced else None
        self._time: float | None = None
        self._due = 0.0

    def read(self) -> tuple[Frame, float]:
        found, frame = self._capture.read()
        if not found and self._time is None:
            raise self._truncation() if self._cut_short else not_a_video(self.name)
        if not found:
            raise EOFError(f"{self.name} has ended")
        stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        if self._time is not None and stamp <= self._time:  # some containers have no timestamps
            stamp = self._time + self._period
        self._pace(0.0 if self._time is None else stamp - self._time)
        self._time = stamp
        return cast(Frame, frame), stamp

    def __iter__(self) -> Iterator[tuple[Frame, float]]:
        """Every frame. After the last one of a truncated file it raises `DeviceError`."""
        try:
            while True:
                yield self.read()
        except EOFError:
            if self._cut_short:
                raise self._truncation() from None

    def close(self) -> None:
        self._capture.release()

    def _truncation(self) -> DeviceError:
        return DeviceError(
            "%(path)s: the video is truncated after %(seconds)s s, so later throws are lost. Copy it again.",
            path=self.name,
            seconds=format(self._time or 0, ".1f"),
        )

    def _pace(self, interval: float) -> None:
        """A slow reader slows the video down, since skipping frames could skip a throw."""
        if self._clock:
            now = self._clock.now()
            self._due = max(now, self._due + interval)
            self._clock.sleep(self._due - now)


def _is_cut_short(path: Path) -> bool:
    """Whether an MP4, AVI or Matroska file is shorter than it says.

    Counting frames would not do: whole files that were trimmed, or whose rate varies, have fewer than stated.
    """
    try:
        with path.open("rb") as file:
            return _stated_length(file) > path.stat().st_size
    except OSError:
        return False


def _stated_length(file: BinaryIO) -> int:
    start = file.read(128)
    if start.startswith(b"RIFF"):
        return 8 + int.from_bytes(start[4:8], "little")
    before, segment, size = start.partition(_MATROSKA_SEGMENT)
    if segment and size[:1] != b"\xff":  # all ones: the length was unknown while recording
        return len(before) + len(segment) + 7 + int.from_bytes(size[:7], "big")
    end = 0
    while start[4:8] == b"ftyp" and end < file.seek(0, os.SEEK_END):
        file.seek(end)
        box = file.read(16)
        length = int.from_bytes(box[8:] if box[:4] == b"\0\0\0\1" else box[:4], "big")
        if length < 8 or box[4:8] not in _MP4_BOXES:  # the end, or what some phones add after it
            break
        end += length
    return end


def _open_quietly(path: Path) -> cv2.VideoCapture:
    level = cv2.getLogLevel()
    cv2.setLogLevel(0)
    try:
        # An absolute path, so that FFmpeg cannot take a name with a colon for a protocol.
        return cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
    finally:
        cv2.setLogLevel(level)


if __name__ == "__main__":  # for `CameraSource.parse`, which goes by the exit status
    with VideoCamera(Path(sys.argv[1]), paced=False) as video:
        video.read()
