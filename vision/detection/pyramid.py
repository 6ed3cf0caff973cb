"""A picture with its halvings, from which smaller copies and crops are cheap to take."""

import math

import cv2
import numpy as np

from vision.camera import Frame
from vision.detection.pose import Pose, side_of

_COARSEST_STEP = 1.6
"""Bilinear sampling may skip this many pixels at a time before it aliases badly."""
_SAMPLING = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP


class Pyramid:
    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self._levels = [frame]

    def has_shape_of(self, other: "Pyramid") -> bool:
        """Whether the two could be one view at different resolutions."""
        (height, width), (other_height, other_width) = self.frame.shape[:2], other.frame.shape[:2]
        return math.isclose(width * other_height, height * other_width, rel_tol=0.03)

    def shrunk(self, size: tuple[int, int]) -> Frame:
        """Nearly `INTER_AREA`, which is quick only when it halves."""
        _, level = self._level_for(self.frame.shape[1] / size[0])
        return np.asarray(cv2.resize(level, size), np.uint8)

    def cut(self, pose: Pose, size: int, span: float, oversample: int = 1) -> Frame:
        """A square picture `size` pixels and `span` faces wide, centred on the top face."""
        fine = size * oversample
        halvings, level = self._level_for(side_of(pose) * span / fine)
        (a, b, x), (c, d, y) = pose.tolist()
        shrink = 0.5**halvings
        step, start = shrink * span / fine, shrink * span * (1 / fine - 1) / 2
        across = a * step, b * step, (a + b) * start + (x + 0.5) * shrink - 0.5
        down = c * step, d * step, (c + d) * start + (y + 0.5) * shrink - 0.5
        crop = cv2.warpAffine(
            level, np.array([across, down]), (fine, fine), None, _SAMPLING, cv2.BORDER_REPLICATE
        )
        if oversample > 1:
            crop = cv2.resize(crop, (size, size), interpolation=cv2.INTER_AREA)
        return np.asarray(crop, np.uint8)

    def _level_for(self, step: float) -> tuple[int, Frame]:
        wanted = math.ceil(math.log2(max(step / _COARSEST_STEP, 1)))
        while len(self._levels) <= wanted and min(self._levels[-1].shape[:2]) > 1:
            halved = cv2.resize(self._levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            self._levels.append(np.asarray(halved, np.uint8))
        halvings = min(wanted, len(self._levels) - 1)
        return halvings, self._levels[halvings]
