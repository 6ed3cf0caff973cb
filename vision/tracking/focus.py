"""Whether the camera can see: a frame that is dark, burnt out or out of focus proves nothing."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.dice import Box
from vision.tracking import boxes
from vision.tracking.small_frame import Image, SmallFrame

_CELL = 16
_BLURRED = 0.55
"""The share of its fine detail below which something is out of focus."""
_TEXTURED = 0.8
"""Levels of fine detail that are more than a sensor's noise, which stays sharp."""
_FEWEST_CELLS = 8
_SAME_SHAPE = 0.8


class FocusCheck:
    """Compares frames with one in which the tray was seen well."""

    def __init__(self, sharp: SmallFrame, dice: Sequence[Box]) -> None:
        self._sharp = sharp
        self._windows = [boxes.window(boxes.grown(box, 0.5), sharp.scale) for box in dice]
        self._fine = _fine_detail(sharp)
        scenery = self._fine.copy()
        for window in self._windows:
            scenery[window] = 0
        self._cells = _by_cell(scenery)
        self._textured = self._cells > max(_TEXTURED, float(np.percentile(self._cells, 75)))

    def is_blind(self, now: SmallFrame) -> bool:
        if now.dark or (now.plain and self._textured.any()):
            return True
        fine = _fine_detail(now)
        if self._textured.sum() >= _FEWEST_CELLS:
            kept = _by_cell(fine)[self._textured] / self._cells[self._textured]
            return bool(np.median(kept) < _BLURRED)
        # On a featureless tray only the dice can show it.
        return bool(self._windows) and all(self._is_smeared(now, fine, window) for window in self._windows)

    def _is_smeared(self, now: SmallFrame, fine: Image, window: tuple[slice, slice]) -> bool:
        if not fine[window].size or fine[window].mean() > _BLURRED * self._fine[window].mean():
            return False
        spread = len(fine[window]) / 8
        before, after = (
            cv2.GaussianBlur(frame.small[window], (0, 0), spread) for frame in (self._sharp, now)
        )
        return bool(cv2.matchTemplate(before, after, cv2.TM_CCOEFF_NORMED).item() > _SAME_SHAPE)


def _fine_detail(frame: SmallFrame) -> Image:
    return cv2.absdiff(frame.grey_detail, cv2.blur(frame.grey_detail, (5, 5)))


def _by_cell(fine: Image) -> Image:
    cells = [max(side // _CELL, 1) for side in fine.shape[::-1]]
    return cv2.resize(fine.astype(np.float32), cells, interpolation=cv2.INTER_AREA)
