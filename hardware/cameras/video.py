"""A video file as a camera."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import cast

import cv2

from hardware.cameras.base import Camera, Clock, Frame
from hardware.errors import not_a_video

_USUAL_FPS = 30.0

# FFmpeg would print its own account of a broken file beside ours. OpenCV reads this once, on first use.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")


class VideoCamera(Camera):
    """Gives every frame with the video's own time: at the recorded speed if `paced`, or else at once."""

    recorded = True

    def __init__(self, path: Path, *, paced: bool, clock: Clock | None = None) -> None:
        self.name = str(path)
        self._capture = _open_quietly(path)
        fps = self._capture.get(cv2.CAP_PROP_FPS)
        self._period = 1 / (fps if 0 < fps <= 1000 else _USUAL_FPS)
        self._clock = (clock or Clock()) if paced else None
        self._time: float | None = None
        self._due = 0.0

    def read(self) -> tuple[Frame, float]:
        found, frame = self._capture.read()
        if not found and self._time is None:
            raise not_a_video(self.name)
        if not found:
            raise EOFError(f"{self.name} has ended")
        stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        if self._time is not None and stamp <= self._time:  # some containers have no timestamps
            stamp = self._time + self._period
        self._pace(0.0 if self._time is None else stamp - self._time)
        self._time = stamp
        return cast(Frame, frame), stamp

    def __iter__(self) -> Iterator[tuple[Frame, float]]:
        try:
            while True:
                yield self.read()
        except EOFError:
            return

    def close(self) -> None:
        self._capture.release()

    def _pace(self, interval: float) -> None:
        """A slow reader slows the video down, since skipping frames could skip a throw."""
        if self._clock:
            now = self._clock.now()
            self._due = max(now, self._due + interval)
            self._clock.sleep(self._due - now)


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
