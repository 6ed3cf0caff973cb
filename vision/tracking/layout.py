"""Where in the picture the tray and each seat's zone lie."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.camera import Frame
from vision.dice import Box, Polygon
from vision.tracking import boxes

_OVERHANG = 0.5
"""How far, in its own widths, a die leaning on the wall may seem to lie outside the outline."""
_ON_THE_LINE = 0.4
"""A die must lie deeper in one zone than in the next by this share of its width."""


@dataclass(frozen=True)
class TrayLayout:
    outline: Polygon = ()
    """Without one, the whole picture is tray."""
    zones: tuple[Polygon, ...] = ()

    def holds(self, box: Box, frame: Frame) -> bool:
        return not self.outline or _depth(box, self.outline, frame) > -_OVERHANG

    def zone_of(self, box: Box, frame: Frame) -> int | None:
        """`None` for a die outside every zone, or on the line between two."""
        depths = [_depth(box, zone, frame) for zone in self.zones]
        best, second, *_ = sorted([*depths, -np.inf, -np.inf], reverse=True)
        return depths.index(best) if best > -_OVERHANG and best - second > _ON_THE_LINE else None

    def mask(self, picture: Frame) -> Frame:
        """255 for each of the picture's pixels in the tray, else 0."""
        if not self.outline:
            return np.full(picture.shape[:2], 255, np.uint8)
        mask = np.zeros(picture.shape[:2], np.uint8)
        cv2.fillPoly(mask, [_in_pixels(self.outline, picture).astype(np.int32)], (255,))
        return mask


def _in_pixels(polygon: Polygon, picture: Frame) -> NDArray[np.float32]:
    return np.asarray(np.multiply(polygon, picture.shape[1::-1]), np.float32)


def _depth(box: Box, polygon: Polygon, frame: Frame) -> float:
    """How many of its widths a die lies inside the polygon; negative outside."""
    return cv2.pointPolygonTest(_in_pixels(polygon, frame), boxes.centre(box), True) / boxes.width(box)
