"""The bare tray, learnt from a sight of it, or else pieced together from the gaps between thrown dice."""

from collections import deque
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np

from vision.dice import Die, Doubt
from vision.tracking import boxes
from vision.tracking.small_frame import Image, SmallFrame, warped

_ZOOM = 2
"""It is kept at this many times the size of a small frame."""
_FEWEST_VIEWS, _MOST_VIEWS = 3, 5
"""Three outvote a stray cube, or a die that the reader missed."""
_SHADOW = 0.4
"""How far a die's shadow reaches beyond its box, in its widths."""
_MOST_SHIFT = 0.03
"""A share of the picture's width."""
_LEAST_CORRELATION = 0.35
_UNMOVED = 0.5
"""Small pixels of shift that are not worth undoing."""


class _View(NamedTuple):
    picture: Image
    covered: Image
    """Not 0 where dice hide the tray."""

    @classmethod
    def of(cls, settled: SmallFrame, dice: Sequence[Die]) -> "_View":
        """What may not be a die is taken for the tray's own pattern, unless other views lack it."""
        size = [_ZOOM * side for side in settled.grey.shape[::-1]]
        covered = np.zeros(size[::-1], np.uint8)
        for die in dice:
            if Doubt.MAYBE_NOT_A_DIE not in die.doubts:
                covered[boxes.window(boxes.grown(die.box, _SHADOW), _ZOOM * settled.scale)] = 255
        return cls(cv2.resize(settled.frame, size, interpolation=cv2.INTER_AREA), covered)


class EmptyTray:
    def __init__(self) -> None:
        self._views: deque[_View] = deque(maxlen=_MOST_VIEWS)
        self._bare: SmallFrame | None = None
        self._outdated = False
        """It is pieced together only when it is next needed, so that no throw waits for it."""

    @property
    def is_known(self) -> bool:
        return self._outdated or self._bare is not None

    def learn(self, settled: SmallFrame, dice: Sequence[Die], *, thrown: bool) -> None:
        """A throw may bring things that the reader misses, so several such views must agree."""
        if settled.dark or settled.plain:
            return
        view = _View.of(settled, dice)
        if not dice or (self._views and self._views[-1].picture.shape != view.picture.shape):
            self.forget()
        self._views.append(view)
        self._outdated |= not (dice and thrown) or len(self._views) >= _FEWEST_VIEWS

    def forget(self) -> None:
        self._views.clear()
        self._bare, self._outdated = None, False

    def as_seen_in(self, now: SmallFrame) -> SmallFrame | None:
        """Lined up with a frame, or `None` if the tray is not known from there."""
        if self._outdated:
            views = _evenly_lit(_lined_up(self._views)) if len(self._views) > 1 else self._views
            self._bare, self._outdated = SmallFrame(_median_of(views), 0), False
        bare = self._bare
        if bare is None or bare.small.shape != now.small.shape:
            return None
        if camera_moved(bare, now):
            return None
        if (shift := now.since(bare).shift) is None or _largest_move(shift, now) < _UNMOVED:
            return bare
        return SmallFrame(warped(bare.frame, shift * (1, 1, _ZOOM)), 0)


def _lined_up(views: Sequence[_View]) -> list[_View]:
    """With the latest."""
    frames = [SmallFrame(view.picture, 0) for view in views]
    shifts = (frames[-1].since(frame).shift for frame in frames)
    return [
        view if shift is None else _View(*(warped(each, shift * (1, 1, _ZOOM)) for each in view))
        for view, shift in zip(views, shifts, strict=True)
    ]


def _evenly_lit(views: Sequence[_View]) -> list[_View]:
    """Each in the usual light of them all, so that they join without seams."""
    coarse = [_coarse(view.picture) for view in views]
    usual = np.median(coarse, axis=0)
    lit = []
    for view, own in zip(views, coarse, strict=True):
        gain = cv2.medianBlur(cv2.convertScaleAbs((usual + 4) / (own + 4.0), alpha=64), 9)
        gain = cv2.resize(gain, view.covered.shape[::-1])
        lit.append(view._replace(picture=cv2.multiply(view.picture, gain, scale=1 / 64)))
    return lit


def _median_of(views: Sequence[_View]) -> Image:
    """Of each pixel, in the views that show it. Those that do not count as black and white in turn."""
    filler, unseen = np.zeros_like(views[0].covered), np.full_like(views[0].covered, 255)
    layers = []
    for picture, covered in views:
        covered = cv2.compare(covered, np.zeros_like(covered), cv2.CMP_GT)
        filler, unseen = filler ^ covered, unseen & covered
        layers.append(cv2.copyTo(cv2.merge([filler] * 3), covered, picture.copy()))
    for low, high in combinations(range(len(layers)), 2):  # a tenth of the time of `np.median`
        layers[low], layers[high] = cv2.min(layers[low], layers[high]), cv2.max(layers[low], layers[high])
    return _painted_over(layers[(len(layers) - 1) // 2], unseen)


def _painted_over(picture: Image, unseen: Image) -> Image:
    """From what surrounds each gap. At full size that would take longer than a reading."""
    if not unseen.any():
        return picture
    coarse, gaps = (_coarse(each) for each in (picture, unseen))
    guess = cv2.resize(cv2.inpaint(coarse, gaps, 2, cv2.INPAINT_NS), unseen.shape[::-1])
    return cv2.copyTo(guess, unseen, picture)


def _coarse(picture: Image) -> Image:
    return cv2.resize(
        picture, [max(side // 8, 1) for side in picture.shape[1::-1]], interpolation=cv2.INTER_AREA
    )


def camera_moved(bare: SmallFrame, now: SmallFrame) -> bool:
    """Whether the view has changed by more than a shake since the tray was seen bare."""
    before, after = bare.grey_detail, now.grey_detail
    if (shift := now.since(bare).shift) is not None:
        if _largest_move(shift, now) > _MOST_SHIFT * after.shape[1]:
            return True
        before = warped(before, shift)
    # A move too large to follow leaves the tray's own edges where there are now none.
    edges = cv2.absdiff(before, np.full_like(before, 128)) > 6
    if edges.mean() < 0.01:
        return False
    return bool(
        cv2.matchTemplate(before[edges], after[edges], cv2.TM_CCOEFF_NORMED).item() < _LEAST_CORRELATION
    )


def _largest_move(shift: cv2.typing.MatLike, frame: SmallFrame) -> float:
    height, width = frame.grey.shape
    corners = np.array([[0, 0, 1], [width, 0, 1], [0, height, 1], [width, height, 1]])
    return float(np.abs(corners @ shift.T - corners[:, :2]).max())
