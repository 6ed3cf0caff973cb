"""Small copies of frames, and what differs between two once light and camera shake are allowed for."""

from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.camera import Frame
from vision.dice import Box
from vision.tracking import boxes

Image = NDArray[Any]
"""OpenCV's own annotations say no more about its results."""

_LONG_SIDE = 320
_SAME_LEVEL = 9
"""Pictures in which no pixel differs by more are the same, and need no closer look."""

# On a logarithmic scale a change of light adds the same to neighbouring pixels, so it can be subtracted.
_TONE_OF_LEVEL = np.round(138 * np.log1p(np.arange(256) / 48)).astype(np.uint8)
_LIGHT_WINDOW = (15, 15)
_LEAST_CHANGE = 11
_NOISE_MARGIN = 6.0
_MOST_NOISE = 3
_COLOUR_WEIGHT = 0.5
"""Cameras and codecs keep colour far less faithfully than brightness."""
_EDGE_ALLOWANCE = 0.25
"""The share of an edge's contrast that may differ, since compression and shake make edges shimmer."""
_SHAKEN_ALLOWANCE = 1.7
"""How much more where the camera moved, which blurs edges and shows dice from another side."""

FEW_PIXELS = 4
_FEWEST_CORNERS = 5
_MOST_TURN = 0.08
"""Radians, or change of scale, that a camera might shift by. Anything more is a die."""


class SmallFrame:
    """A frame with the small copies on which everything but the reading is done."""

    def __init__(self, frame: Frame, seconds: float) -> None:
        self.frame = frame
        self.seconds = seconds
        self.scale = _LONG_SIDE / max(frame.shape[:2])
        size = [max(round(side * self.scale), 2) for side in frame.shape[1::-1]]
        # Shrinking by area would cost more than all the rest of the motion check.
        self.small: Image = cv2.GaussianBlur(cv2.resize(frame, size), (3, 3), 0)
        self._changes: WeakKeyDictionary[SmallFrame, FrameChange] = WeakKeyDictionary()

    def since(self, before: "SmallFrame") -> "FrameChange":
        """Remembered, as several stages ask about the same two frames."""
        if before not in self._changes:
            self._changes[before] = FrameChange(before, self)
        return self._changes[before]

    @cached_property
    def grey(self) -> Image:
        return cv2.cvtColor(self.small, cv2.COLOR_BGR2GRAY)

    @cached_property
    def detail(self) -> Image:
        """The picture without its lighting, about a middle of 128."""
        tones = cv2.LUT(self.small, _TONE_OF_LEVEL)
        return cv2.addWeighted(tones, 1, cv2.blur(tones, _LIGHT_WINDOW), -1, 128)

    @cached_property
    def grey_detail(self) -> Image:
        return cv2.cvtColor(self.detail, cv2.COLOR_BGR2GRAY)

    @cached_property
    def allowance(self) -> Image:
        contrast = cv2.morphologyEx(self.detail, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        return cv2.convertScaleAbs(strongest_channel(contrast), alpha=_EDGE_ALLOWANCE)

    @cached_property
    def corners(self) -> Image | None:
        return cv2.goodFeaturesToTrack(self.grey_detail, 80, 0.005, 8)

    @cached_property
    def dark(self) -> bool:
        return bool(np.count_nonzero(self.grey >= 20) < 0.001 * self.grey.size)

    @cached_property
    def plain(self) -> bool:
        """Whether the picture shows nothing at all."""
        return bool(np.ptp(self.grey) < 8)


class FrameChange:
    """What moved between two frames of the same size, in the later one's small pixels."""

    def __init__(self, before: SmallFrame, after: SmallFrame) -> None:
        self._scale = after.scale
        self.shift: Image | None = None
        """How the whole picture moved, as an affine map of small pixels, if it did."""
        self.mask: Image | None = None
        """The pixels that changed, if any did."""
        if cv2.norm(before.small, after.small, cv2.NORM_INF) <= _SAME_LEVEL:
            return
        if cv2.norm(before.detail, after.detail, cv2.NORM_INF) <= _LEAST_CHANGE:
            return  # only the light changed
        self.mask, noise = _differing(before.detail, after.detail, before.allowance)
        count = cv2.countNonZero(self.mask)
        # On a patterned tray a shake changes every pixel, and so passes for noise.
        if (count >= FEW_PIXELS or noise > _MOST_NOISE) and (
            shift := _camera_shift(before, after)
        ) is not None:
            allowance = cv2.convertScaleAbs(warped(before.allowance, shift), alpha=_SHAKEN_ALLOWANCE)
            steadied, noise_left = _differing(warped(before.detail, shift), after.detail, allowance)
            _clear_border(steadied, shift)
            if cv2.countNonZero(steadied) < count or noise > max(_MOST_NOISE, 1.5 * noise_left):
                self.shift, self.mask = shift, steadied

    def share_of(self, box: Box) -> float:
        """How much of a box of the later frame changed."""
        if self.mask is None:
            return 0
        inside = self.mask[boxes.window(box, self._scale)]
        return int(np.count_nonzero(inside)) / max(inside.size, 1)

    def carry(self, box: Box) -> Box:
        """Where something that lay still in the earlier frame appears in the later one."""
        if self.shift is None:
            return box
        start = np.array(boxes.centre(box))
        across, down = np.round(self.shift[:, :2] @ start + self.shift[:, 2] / self._scale - start)
        left, top, right, bottom = box
        return left + int(across), top + int(down), right + int(across), bottom + int(down)

    def carry_back(self, box: Box) -> Box:
        """Where something in the later frame would lie in the earlier one."""
        left, top, right, bottom = (
            2 * edge - moved for edge, moved in zip(box, self.carry(box), strict=True)
        )
        return left, top, right, bottom


def strongest_channel(picture: Image) -> Image:
    blue, green, red = cv2.split(picture)
    return cv2.max(cv2.max(blue, green), red)


def warped(picture: Image, shift: Image) -> Image:
    return cv2.warpAffine(picture, shift, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def _differing(before: Image, after: Image, allowance: Image) -> tuple[Image, float]:
    """The pixels that differ, and the usual difference."""
    colours = cv2.convertScaleAbs(strongest_channel(cv2.absdiff(before, after)), alpha=_COLOUR_WEIGHT)
    difference = cv2.max(
        colours, cv2.absdiff(*(cv2.cvtColor(one, cv2.COLOR_BGR2GRAY) for one in (before, after)))
    )
    noise = float(np.median(difference[::8, ::8]))
    threshold = max(_LEAST_CHANGE, _NOISE_MARGIN * noise)
    return cv2.threshold(cv2.subtract(difference, allowance), threshold, 255, cv2.THRESH_BINARY)[1], noise


def _clear_border(mask: Image, shift: Image) -> None:
    """Near the border, the two pictures' lighting was judged from different surroundings."""
    height, width = mask.shape
    inset = _LIGHT_WINDOW[0] // 2
    inner = np.zeros_like(mask)
    inner[inset:-inset, inset:-inset] = 255
    mask &= inner & cv2.warpAffine(inner, shift, (width, height), flags=cv2.INTER_NEAREST)


def _camera_shift(before: SmallFrame, after: SmallFrame) -> Image | None:
    """The movement on which the most corners of the picture agree, unless that is none."""
    if before.corners is None or len(before.corners) < _FEWEST_CORNERS:
        return None
    moved, found, _ = cv2.calcOpticalFlowPyrLK(
        before.grey_detail, after.grey_detail, before.corners, before.corners.copy(), winSize=(15, 15)
    )
    followed = found.ravel() == 1
    if followed.sum() < _FEWEST_CORNERS:
        return None
    shift, agreeing = cv2.estimateAffinePartial2D(
        before.corners[followed], moved[followed], ransacReprojThreshold=0.8, maxIters=300
    )
    if shift is None or agreeing.sum() < max(_FEWEST_CORNERS, 0.15 * len(before.corners)):
        return None
    turn = np.abs(shift[:, :2] - np.eye(2)).max()
    slide = np.abs(shift[:, 2]).max()
    return shift if turn < _MOST_TURN and slide + turn * _LONG_SIDE > 0.15 else None
