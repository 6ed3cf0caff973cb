"""The cheap check that runs on every frame, so that the models need not."""

import cv2
import numpy as np

from vision.tracking.layout import TrayLayout
from vision.tracking.small_frame import FEW_PIXELS, Image, SmallFrame

_REACH = np.ones((33, 33), np.uint8)
"""Moving pixels this close together belong to one thing."""
_SMALLEST_ISLAND = 16
"""Fewer pixels than this are a glint or noise."""
_LARGEST_DIE = 70 + len(_REACH)

_CELL = 8
_RESTLESS = 3.0
_PAUSE = 0.4


class MotionCheck:
    """Compares each frame with the last one that moved, so that slow creep adds up and is seen too."""

    def __init__(self, first: SmallFrame, layout: TrayLayout) -> None:
        self._anchor = first
        self._tray = layout.mask(first.small)
        self._rim = (
            cv2.subtract(self._tray, cv2.erode(self._tray, np.ones((7, 7), np.uint8), borderValue=(0,))) > 0
        )
        self._restless = _RestlessPlaces(self._tray)
        self.last_movement = first.seconds
        self.last_free_movement = first
        """The last frame in which something moved that did not reach in from outside, as an arm does."""

    def moved(self, frame: SmallFrame) -> bool:
        moved = self._restless.came_to_rest(frame.seconds)
        changed = frame.since(self._anchor).mask
        if changed is not None and cv2.countNonZero(changed := changed & self._tray) >= FEW_PIXELS:
            self._anchor = frame
            changed = self._restless.left_out_of(changed, frame.seconds)
            if cv2.countNonZero(changed) >= FEW_PIXELS:
                moved = True
                if self._has_island(changed):
                    self.last_free_movement = frame
        if moved:
            self.last_movement = frame.seconds
        return moved

    def rest(self, frame: SmallFrame) -> None:
        """Let go of earlier frames, which take megabytes each."""
        self._anchor = self.last_free_movement = frame

    def _has_island(self, changed: Image) -> bool:
        count, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(changed, _REACH))
        moving = changed > 0
        pixels, on_rim, near_rim = (
            np.bincount(labels[where], minlength=count) for where in (moving, moving & self._rim, self._rim)
        )
        large = stats[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].max(axis=1) > _LARGEST_DIE
        arm = (on_rim > 0) | ((near_rim > 0) & large)
        return bool((~arm & (pixels >= _SMALLEST_ISLAND)).any())


class _RestlessPlaces:
    """Parts of the picture that never keep still, such as a screen, a blinking LED or a clock."""

    def __init__(self, picture: Image) -> None:
        self._size = picture.shape[1::-1]
        self._cells = [max(side // _CELL, 1) for side in self._size]
        self._began = np.full(self._cells[::-1], -np.inf)
        self._latest = self._began.copy()
        self._ignored = np.zeros_like(self._began, bool)

    def left_out_of(self, changed: Image, seconds: float) -> Image:
        cells = cv2.resize(changed, self._cells, interpolation=cv2.INTER_AREA)
        active = cv2.dilate(cells, np.ones((3, 3), np.uint8)) > 0
        self._began[active & (seconds - self._latest > _PAUSE)] = seconds
        self._latest[active] = seconds
        self._ignored |= active & (seconds - self._began > _RESTLESS)
        heeded = cv2.resize((~self._ignored).astype(np.uint8), self._size, interpolation=cv2.INTER_NEAREST)
        return cv2.multiply(changed, heeded)

    def came_to_rest(self, seconds: float) -> bool:
        """Whether one has just stopped. It may have been a die after all."""
        rested = self._ignored & (seconds - self._latest > _PAUSE)
        self._ignored &= ~rested
        return bool(rested.any())
