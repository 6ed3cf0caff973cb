"""What the bare tray looks like, and so where hands are and whether a die ever left."""

from collections import deque
from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from vision.dice import Box
from vision.tracking import boxes
from vision.tracking.small_frame import Image, SmallFrame, strongest_channel, warped

_SHADOW = 0.35
"""How far a die's shadow reaches beyond its box, in its widths."""
_FOREIGN_LEVEL = 20
_MOST_GAIN = 1.7
_GLIMPSES = 240
_TUMBLE_GLIMPSES = 24
_LARGEST_LOOSE, _ASTRAY = 3.5, 0.12
"""In areas of a die's box: the most that loose dice cover, and how much of one must show out of place."""
_SMALLEST_HAND = 0.012
_LARGEST_HAND = 0.6
"""Shares of the picture. Anything larger is a new view, not something in the old one."""


class BackgroundModel:
    """The tray of one settled frame with its dice painted out, at half the small size.

    Boxes passed in are in the pixels of that frame's frame.
    """

    def __init__(self, settled: SmallFrame, dice: Sequence[Box], empty: SmallFrame | None = None) -> None:
        self._settled = settled
        self._scale = settled.scale / 2
        self._picture = picture = _halved(settled.small)
        self._shape = picture.shape[:2]
        self._near_dice = self._painted(boxes.grown(box, _SHADOW) for box in dice)
        self._bare = self._without_dice(picture, empty) if dice else picture
        self._dice = self._difference(picture) > _FOREIGN_LEVEL
        self._glimpses: deque[Image] = deque(maxlen=_GLIMPSES)
        self._latest: deque[tuple[Image, Image]] = deque(maxlen=_TUMBLE_GLIMPSES)

    def glimpse(self, frame: SmallFrame, *, blind: bool) -> None:
        """Note where the tray is bare in one more frame. Where the camera could not see, nowhere is."""
        if blind:
            self._glimpses.append(np.ones(self._shape, bool))
            return
        picture = self._aligned(frame)
        self._glimpses.append(self._difference(picture) > _FOREIGN_LEVEL)
        self._latest.append((picture, self._glimpses[-1]))

    def was_bare(self, start: Box, end: Box) -> bool:
        """Whether the path from `start` to `end` was ever empty. A die that slides is always on it."""
        on_path = np.flatnonzero(self._path([(start, end)], 1))
        trace = self._trace_of(start)
        return any(np.count_nonzero(seen.ravel()[on_path]) < trace for seen in self._glimpses)

    def was_seen_off(self, die: Box, paths: Sequence[tuple[Box, Box]]) -> bool:
        """Whether something of a die's colour lay loose, clear of any hand and away from all the paths."""
        own = self._dice & (self._painted([boxes.grown(die, -0.2)]) > 0)
        if not (self._trace_of(die) and own.any()):
            return False
        colour = np.median(self._picture[own], axis=0)
        tolerance = 0.5 * np.abs(colour - np.median(self._bare[own], axis=0)).max()
        size = (boxes.width(die) * self._scale) ** 2
        elsewhere = self._path(paths, 1.1) == 0
        for picture, foreign in self._latest:
            solid = cv2.morphologyEx(foreign.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
            count, labels, stats, _ = cv2.connectedComponentsWithStats(solid)
            loose = stats[:, cv2.CC_STAT_AREA] < _LARGEST_LOOSE * size
            loose[[0, *labels[[0, -1]].ravel(), *labels[:, [0, -1]].ravel()]] = (
                False  # an arm comes from outside
            )
            alike = np.abs(picture / self._gain(picture) - colour).max(axis=2) < tolerance
            if (np.bincount(labels[alike & elsewhere], minlength=count)[loose] > _ASTRAY * size).any():
                return True
        return False

    def was_plainly_gone(self, box: Box) -> bool:
        """Whether the die was ever missing from a tray with nothing in it that could have hidden it."""
        trace, elsewhere = self._trace_of(box), self._near_dice == 0
        return any(
            np.count_nonzero(seen[boxes.window(box, self._scale)]) < trace
            and np.count_nonzero(seen & elsewhere) < 0.003 * seen.size
            for seen in self._glimpses
        )

    def may_be_covered(self, box: Box) -> bool:
        """Whether the latest glimpse shows something over or beside a die's place."""
        return not self.was_bare(box, box) and self._share_round(box, self._glimpses[-1]) > 0.08

    def was_covered(self, box: Box) -> bool:
        """Whether something as large as a hand was ever over a die's place."""
        return any(self._share_round(box, seen) > 0.4 for seen in self._glimpses)

    def hands(self, frame: SmallFrame, dice: Iterable[Box]) -> "Hands":
        """The large solid things that have come into the picture, other than the given dice."""
        picture = self._aligned(frame)
        difference = self._difference(picture)
        foreign = (difference > _FOREIGN_LEVEL).astype(np.uint8)
        hands = np.zeros(self._shape, bool)
        if foreign.mean() < _LARGEST_HAND and not self._settled.plain:
            foreign[self._painted(boxes.grown(box, 0.15) for box in dice) > 0] = 0
            solid = cv2.morphologyEx(foreign, cv2.MORPH_OPEN, np.ones((4, 4), np.uint8))
            count, labels = cv2.connectedComponents(solid)
            # What lay under the dice is only a guess, so differing from it proves nothing.
            areas = np.bincount(labels[self._near_dice == 0], minlength=count)
            for label in range(1, count):
                large = areas[label] > _SMALLEST_HAND * solid.size
                if large and self._is_object(labels == label, picture, difference):
                    hands |= labels == label
        return Hands(hands, self._scale)

    def _is_object(self, region: Image, picture: Image, difference: Image) -> bool:
        """Tell a thing from a shadow, a glow, or the place that a thing has left."""
        lit = picture / self._gain(picture)
        now, before = lit[region].mean(axis=0) + 8, self._bare[region].mean(axis=0) + 8
        usual = np.median(self._bare[::4, ::4], axis=(0, 1)) + 8
        uncovered = np.abs(now - usual).max() < 0.5 * np.abs(before - usual).max()
        ratios = now / before
        shadow = ratios.max() < 1 and ratios.max() < 1.2 * ratios.min()
        kernel = np.ones((3, 3), np.uint8)
        outline = cv2.morphologyEx(region.astype(np.uint8), cv2.MORPH_GRADIENT, kernel) > 0
        steps = cv2.morphologyEx(difference, cv2.MORPH_GRADIENT, kernel)[outline]
        return bool(not uncovered and not shadow and np.median(steps) > 0.7 * _FOREIGN_LEVEL)

    def _share_round(self, box: Box, foreign: Image) -> float:
        around = boxes.window(boxes.grown(box, 1), self._scale)
        ring = foreign[around][self._near_dice[around] == 0]
        return float(ring.mean()) if ring.size else 0

    def _without_dice(self, picture: Image, empty: SmallFrame | None) -> Image:
        """Filled in from the empty tray in this light, or else guessed from what surrounds the dice."""
        if empty is None:
            return cv2.inpaint(picture, self._near_dice, 2, cv2.INPAINT_NS)
        bare = _halved(empty.small)
        light = cv2.convertScaleAbs((picture + 4.0) / (bare + 4.0), alpha=64)
        relit = (bare + 4.0) * cv2.inpaint(light, self._near_dice, 2, cv2.INPAINT_NS) / 64 - 4
        return np.where(self._near_dice[..., None] > 0, relit.clip(0, 255).astype(np.uint8), picture)

    def _path(self, legs: Iterable[tuple[Box, Box]], widths: float) -> Image:
        path = np.zeros(self._shape, np.uint8)
        for leg in legs:
            start, end = (tuple(round(axis * self._scale) for axis in boxes.centre(box)) for box in leg)
            cv2.line(path, start, end, (1,), max(round(widths * boxes.width(leg[0]) * self._scale), 1))
        return path

    def _trace_of(self, box: Box) -> float:
        """Fewer foreign pixels than this cannot be the die. Zero for a die too like the tray to follow."""
        pixels = np.count_nonzero(self._dice[boxes.window(box, self._scale)])
        return 0.2 * pixels if pixels >= 6 else 0

    def _aligned(self, frame: SmallFrame) -> Image:
        shift = frame.since(self._settled).shift
        if shift is None:
            return _halved(frame.small)
        return _halved(warped(frame.small, cv2.invertAffineTransform(shift)))

    def _gain(self, picture: Image) -> Image:
        ratios = (picture[::6, ::6] + 4.0) / (self._bare[::6, ::6] + 4.0)
        gain: Image = np.median(ratios.reshape(-1, 3), axis=0)
        return gain

    def _difference(self, picture: Image) -> Image:
        gain = self._gain(picture)
        if gain.max() > _MOST_GAIN or gain.min() < 1 / _MOST_GAIN:
            return np.full(self._shape, 255, np.uint8)
        return strongest_channel(cv2.absdiff(cv2.transform(picture, np.diag(1 / gain)), self._bare))

    def _painted(self, areas: Iterable[Box]) -> Image:
        mask = np.zeros(self._shape, np.uint8)
        for box in areas:
            mask[boxes.window(box, self._scale)] = 1
        return mask


class Hands:
    """Where hands, or things like them, are in the picture."""

    def __init__(self, mask: Image, scale: float) -> None:
        self._mask = mask
        self._scale = scale

    def __bool__(self) -> bool:
        return bool(self._mask.any())

    def touch(self, box: Box) -> bool:
        around = self._mask[boxes.window(boxes.grown(box, 0.6), self._scale)]
        return around.size > 0 and bool(around.mean() > 0.1)

    def could_hide_a_die(self, tray: Image) -> bool:
        """Whether they reach well into the tray, given as a mask of any size."""
        inside = cv2.resize(tray, self._mask.shape[::-1], interpolation=cv2.INTER_NEAREST)
        inside = cv2.erode(inside, np.ones((25, 25), np.uint8), borderValue=(0,))
        return bool((self._mask & (inside > 0)).mean() > _SMALLEST_HAND)


def _halved(picture: Image) -> Image:
    return cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
