"""The cheap check that runs on every frame, so that the models need not."""

import cv2
import numpy as np

from vision.throws.layout import TrayLayout
from vision.throws.snapshot import FEW_PIXELS, Change, Image, Snapshot

_REACH = np.ones((33, 33), np.uint8)
"""Moving pixels this close together belong to one thing."""
_SMALLEST_ISLAND = 16
"""Fewer pixels than this are a glint or noise."""


class MotionCheck:
    """Compares each frame with the last one that moved, so that slow creep adds up and is seen too."""

    def __init__(self, first: Snapshot, layout: TrayLayout) -> None:
        self._anchor = first
        self._tray = layout.mask(first.small)
        interior = cv2.erode(self._tray, np.ones((3, 3), np.uint8), borderValue=(0,))
        self._rim = cv2.subtract(self._tray, interior) > 0
        self.last_movement = first.seconds
        self.last_free_movement = first.seconds
        """When something last moved that did not reach in from outside, as an arm does."""

    def moved(self, snapshot: Snapshot) -> bool:
        changed = Change(self._anchor, snapshot).mask
        if changed is None:
            return False
        changed = cv2.bitwise_and(changed, self._tray)
        if cv2.countNonZero(changed) < FEW_PIXELS:
            return False
        self._anchor = snapshot
        self.last_movement = snapshot.seconds
        if self._has_island(changed):
            self.last_free_movement = snapshot.seconds
        return True

    def _has_island(self, changed: Image) -> bool:
        count, labels = cv2.connectedComponents(cv2.dilate(changed, _REACH))
        pixels = np.bincount(labels[changed > 0], minlength=count)
        pixels[labels[self._rim].astype(int)] = 0
        return bool(pixels.max() >= _SMALLEST_ISLAND)
