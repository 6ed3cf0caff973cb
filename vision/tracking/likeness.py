"""Whether a die lies exactly as it did, judged from the full-size frames."""

from functools import cached_property

import cv2
import numpy as np

from vision.camera import Frame
from vision.dice import Box
from vision.tracking import boxes
from vision.tracking.small_frame import Image

_SIDE = 40
_SEARCH = 5
_NOISE = 2.0
_SAME = 0.22
_SAME_TINT = 0.1
_SAME_LEVEL = 5


class Likeness:
    """A die's appearance, which shows how it is turned as well as which face is up."""

    def __init__(self, frame: Frame, box: Box) -> None:
        self._around = _around(frame, box)

    @cached_property
    def _patch(self) -> Image:
        return _without_lighting(self._around)[_SEARCH:-_SEARCH, _SEARCH:-_SEARCH]

    def difference(self, frame: Frame, box: Box) -> float:
        """How unlike it the frame is at `box`, at any brightness: from 0 (identical) to 1 (unrelated)."""
        around = _without_lighting(_around(frame, box))
        _, match, _, _ = cv2.minMaxLoc(cv2.matchTemplate(around, self._patch, cv2.TM_CCOEFF_NORMED))
        contrast = float(np.sqrt(self._patch.var(axis=(0, 1)).mean()))
        unexplained = contrast * np.sqrt(1 - np.clip(match, 0, 1) ** 2)
        return float(unexplained / (contrast + _NOISE / _SAME))

    def seen_at(self, frame: Frame, box: Box) -> bool:
        return self.difference(frame, box) < _SAME


def is_unchanged(one: Frame, other: Frame, box: Box) -> bool:
    """A quick proof, for a steady camera and lamp, that only the sensor's noise differs at `box`."""
    before, after = (cv2.blur(_around(frame, box), (7, 7)) for frame in (one, other))
    return cv2.norm(before, after, cv2.NORM_INF) <= _SAME_LEVEL


def same_tint(one: Frame, box: Box, other: Frame, other_box: Box) -> bool:
    """Whether two places stand out from their surroundings alike. A blank die has little else to show."""
    return bool(np.abs(_tint(one, box) - _tint(other, other_box)).max() < _SAME_TINT)


def _tint(frame: Frame, box: Box) -> Image:
    side = max(round(2 * boxes.width(box)), 2)
    around = cv2.resize(cv2.getRectSubPix(frame, (side, side), boxes.centre(box)), (20, 20)) + 16.0
    rim = np.vstack([around[0], around[-1], around[:, 0], around[:, -1]])
    tint: Image = np.log(around[7:13, 7:13].mean(axis=(0, 1)) / np.median(rim, axis=0))
    return tint


def _around(frame: Frame, box: Box) -> Image:
    side = max(round(boxes.width(box) * (1 + 2 * _SEARCH / _SIDE)), 2)
    return cv2.getRectSubPix(frame, (side, side), boxes.centre(box))


def _without_lighting(around: Image) -> Image:
    patch = cv2.resize(around, (_SIDE + 2 * _SEARCH,) * 2, interpolation=cv2.INTER_AREA).astype(np.float32)
    lighting = cv2.blur(patch, (_SIDE // 2 + 1,) * 2)
    return cv2.subtract(cv2.GaussianBlur(patch, (0, 0), 1.3), lighting)
