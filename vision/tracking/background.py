"""What the bare tray looks like, and so where hands are and whether a die ever left."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import takewhile

import cv2
import numpy as np

from vision.dice import Box
from vision.tracking import boxes
from vision.tracking.small_frame import Image, SmallFrame, strongest_channel, warped

_SHADOW = 0.35
"""How far a die's shadow reaches beyond its box, in its widths."""
_FOREIGN_LEVEL = 20
_TINT_WEIGHT = 3.5
"""Shade leaves the tint alone, so a slight change of it counts for much: skin over pine, say."""
_MOST_GAIN = 1.7
_GLIMPSES = 240
_TUMBLE_GLIMPSES = 24
_LARGEST_LOOSE, _ASTRAY = 3.5, 0.12
"""In areas of a die's box: the most that loose dice cover, and how much of one must show out of place."""
_SMALLEST_HAND = 0.012
_LARGEST_HAND = 0.6
"""Shares of the picture. Anything larger is a new view, not something in the old one."""
_TOUCHED, _BURIED, _CARRIED = 0.4, 0.7, 0.45
"""Shares of a die's surroundings that a hand covers: to pick it up, to hide it, and to carry it."""
_RECTANGULAR, _PLAIN_PART = 0.88, 0.25
"""A card fills this share of a rectangle, and at least this share of it looks like no die."""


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
        self._times: deque[float] = deque(maxlen=_GLIMPSES)
        """When each was taken, or NaN if the camera was blind."""
        self._latest: deque[tuple[Image, Image]] = deque(maxlen=_TUMBLE_GLIMPSES)

    def glimpse(self, frame: SmallFrame, *, blind: bool) -> None:
        """Note where the tray is bare in one more frame. Where the camera could not see, nowhere is."""
        self._times.append(math.nan if blind else frame.seconds)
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
            and np.count_nonzero(seen & elsewhere) < min(0.003 * seen.size, 2.5 * trace)
            for seen in self._glimpses
        )

    def may_be_covered(self, box: Box) -> bool:
        """Whether the latest glimpse shows something over or beside a die's place."""
        return not self.was_bare(box, box) and self._share_round(box, self._glimpses[-1]) > 0.08

    def was_covered(self, box: Box) -> bool:
        """Whether something as large as a hand was ever over a die's place."""
        return any(self._share_round(box, seen) > _TOUCHED for seen in self._glimpses)

    def was_put_down(self, start: Box, end: Box) -> bool:
        """Whether the die from `start` came out from under a hand at `end`, rather than rolled there."""
        trace, place = self._trace_of(start), boxes.window(end, self._scale)
        since_bare = takewhile(lambda seen: np.count_nonzero(seen[place]) >= trace, reversed(self._glimpses))
        return any(self._share_round(end, seen) > _TOUCHED for seen in since_bare)

    def time_hidden(self, box: Box) -> float:
        """For how many seconds a hand was last all over a die's place. Darkness is no hand."""
        seconds, was_hidden = 0.0, False
        for seen, until_next in zip(self._glimpses, np.nan_to_num(np.diff(self._times)), strict=False):
            if hidden := bool(seen.mean() < _LARGEST_HAND and self._share_round(box, seen) > _BURIED):
                seconds = seconds * was_hidden + until_next
            was_hidden = hidden
        return seconds

    def intruders(self, frame: SmallFrame, dice: Iterable[Box]) -> "Intruders":
        """The large solid things that have come into the picture, other than the given dice."""
        picture = self._aligned(frame)
        difference = self._difference(picture)
        foreign, covered = (
            difference > _FOREIGN_LEVEL,
            self._painted(boxes.grown(box, 0.15) for box in dice) > 0,
        )
        hands, cards = np.zeros((2, *self._shape), bool)
        if foreign.mean() < _LARGEST_HAND and not self._settled.plain:
            for region in self._large_regions(foreign):
                plain = region & ~covered
                if plain.sum() > _PLAIN_PART * region.sum() and self._is_object(
                    plain, region, picture, difference
                ):
                    cards |= _as_card(region)
            for region in self._large_regions(foreign & ~covered & ~cards):
                hands |= region & self._is_object(region, region, picture, difference)
        return Intruders(hands, cards, covered, self._scale)

    def _large_regions(self, foreign: Image) -> list[Image]:
        solid = cv2.morphologyEx(foreign.astype(np.uint8), cv2.MORPH_OPEN, np.ones((4, 4), np.uint8))
        count, labels = cv2.connectedComponents(solid)
        # What lay under the dice is only a guess, so differing from it proves nothing.
        areas = np.bincount(labels[self._near_dice == 0], minlength=count)
        return [labels == label for label in range(1, count) if areas[label] > _SMALLEST_HAND * solid.size]

    def _is_object(self, inside: Image, region: Image, picture: Image, difference: Image) -> bool:
        """Tell a thing from a shadow, a glow, or the place that a thing has left."""
        lit = picture / self._gain(picture)
        now, before = lit[inside].mean(axis=0) + 8, self._bare[inside].mean(axis=0) + 8
        usual = np.median(self._bare[::4, ::4], axis=(0, 1)) + 8
        uncovered = np.abs(now - usual).max() < 0.5 * np.abs(before - usual).max()
        ratios = now / before
        shadow = ratios.max() < 1 and ratios.max() < 1.2 * ratios.min()
        kernel = np.ones((3, 3), np.uint8)
        outline = cv2.morphologyEx(region.astype(np.uint8), cv2.MORPH_GRADIENT, kernel) > 0
        steps = cv2.morphologyEx(difference, cv2.MORPH_GRADIENT, kernel)[outline]
        only_a_tint = np.median(difference[inside]) < 2 * _FOREIGN_LEVEL and ratios.max() > 1.1 * ratios.min()
        sharp = np.median(steps) > (0.5 if only_a_tint else 0.7) * _FOREIGN_LEVEL
        return bool(sharp and not uncovered and not shadow)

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
        lit = cv2.transform(picture, np.diag(1 / gain))
        return cv2.max(strongest_channel(cv2.absdiff(lit, self._bare)), _tint_change(lit, self._bare))

    def _painted(self, areas: Iterable[Box]) -> Image:
        mask = np.zeros(self._shape, np.uint8)
        for box in areas:
            mask[boxes.window(box, self._scale)] = 1
        return mask


def _tint_change(picture: Image, bare: Image) -> Image:
    """What differs once the bare tray is made as bright as the picture, pixel by pixel."""
    now, before = (cv2.blur(each.astype(np.float32), (3, 3)) + 4 for each in (picture, bare))
    brighter = cv2.transform(now, np.ones((3, 3))) / cv2.transform(before, np.ones((3, 3)))
    return strongest_channel(cv2.convertScaleAbs(now - before * brighter, alpha=_TINT_WEIGHT))


def _as_card(region: Image) -> Image:
    """The rectangle that it fills, if it does and lies wholly in the picture. An arm comes from outside."""
    hull, card = cv2.convexHull(cv2.findNonZero(region.astype(np.uint8))), np.zeros(region.shape, np.uint8)
    rectangle = cv2.minAreaRect(hull)
    reaches_in = region[[0, -1]].any() or region[:, [0, -1]].any()
    if not reaches_in and cv2.contourArea(hull) > _RECTANGULAR * math.prod(rectangle[1]):
        cv2.fillConvexPoly(card, cv2.boxPoints(rectangle).round().astype(np.int32), (1,))
    return card > 0


class Intruders:
    """Where hands, or things like them, have come into the picture, and where cards have been laid."""

    def __init__(self, hands: Image, cards: Image, dice: Image, scale: float) -> None:
        self._hands, self._cards, self._dice, self._scale = hands, cards, dice, scale
        self.has_hands, self.has_cards = bool(hands.any()), bool(cards.any())

    def touch(self, box: Box) -> bool:
        around = self._hands[self._around(box)]
        return around.size > 0 and bool(around.mean() > 0.1)

    def carry(self, box: Box) -> bool:
        """Whether a die lies in a hand, rather than on the tray."""
        ring = self._hands[self._around(box)][~self._dice[self._around(box)]]
        return ring.size > 0 and bool(ring.mean() > _CARRIED)

    def depict(self, box: Box) -> bool:
        """Whether a die is only a part of a card that arrived with it."""
        inside = self._cards[boxes.window(box, self._scale)]
        return inside.size > 0 and bool(inside.mean() > 0.5)

    def _around(self, box: Box) -> tuple[slice, slice]:
        return boxes.window(boxes.grown(box, 0.6), self._scale)

    def could_hide_a_die(self, tray: Image) -> bool:
        """Whether they reach well into the tray, given as a mask of any size."""
        inside = cv2.resize(tray, self._hands.shape[::-1], interpolation=cv2.INTER_NEAREST)
        inside = cv2.erode(inside, np.ones((25, 25), np.uint8), borderValue=(0,))
        return bool((self._hands & (inside > 0)).mean() > _SMALLEST_HAND)


def _halved(picture: Image) -> Image:
    return cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
