"""Where a picture differs from the empty tray by something the size of a die."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.classification.features import MissedFeatures
from vision.detection.detector import Candidate
from vision.detection.faces import Detection
from vision.detection.pose import Floats, Indices
from vision.detection.pyramid import Pyramid

_DIE, _WIDEST = 5, 200
"""Pictures are compared with dice this many pixels wide, and at most this wide themselves."""
_AROUND = np.array([(6, 0), (4, 4), (0, 6), (-4, 4), (-6, 0), (-4, -4), (0, -6), (4, -4)])
_REACH, _WINDOW = 6, np.arange(-3, 4)
_WINDOW_MEAN = np.full(len(_WINDOW) ** 2, len(_WINDOW) ** -2.0, np.float32)
_HUE = np.eye(3, dtype=np.float32) - 1 / 3
"""Takes the brightness out of log colours."""
_LOG = np.log(np.arange(256, dtype=np.float32) + 12)
_FAINTEST, _MOST = 0.2, 4


class TrayDifference:
    """A change of light alters a place and its surroundings alike. A die alters only its own place."""

    FEATURES = 12
    """How many columns `at` gives."""

    def __init__(self, picture: Pyramid, empty: Pyramid, die_width: float) -> None:
        height, width = picture.frame.shape[:2]
        self._zoom = min(_DIE / die_width, _WIDEST / max(width, height))
        size = max(1, round(width * self._zoom)), max(1, round(height * self._zoom))
        self._now, self._before = (cv2.LUT(each.shrunk(size), _LOG) for each in (picture, empty))
        self._ratio = self._now - self._before
        blurred = cv2.blur(self._ratio, (3, 3))
        self._smooth = cv2.copyMakeBorder(blurred, _REACH, _REACH, _REACH, _REACH, cv2.BORDER_REFLECT)
        here, *around = (
            self._smooth[_REACH + y :, _REACH + x :][: size[1], : size[0]] for x, y in ((0, 0), *_AROUND)
        )
        steps = [cv2.transform(cv2.absdiff(here, each), np.full((1, 3), 1 / 2)) for each in around]
        # The edge of a shadow differs on one side only, and a die beside others on at least most sides.
        across = [np.minimum(one, other) for one, other in zip(steps[:4], steps[4:], strict=True)]
        self._contrast = np.asarray(sum(across)) / 4
        self._unrest = float(_median(self._contrast[::3, ::3].ravel()))
        self._light = _median(self._ratio[::5, ::5].reshape(-1, 3))
        self._die_width = die_width

    def at(self, boxes: Floats) -> Floats:
        return self._change(*self._cells((boxes[:, :2] + boxes[:, 2:]) / 2))

    def _change(self, x: Indices, y: Indices) -> Floats:
        """For each cell: its change beside its surroundings' and the whole tray's, and the detail in it.

        Then how much its surroundings changed too, as they do round a square on a card.
        """
        change, unrest = self._smooth[y + _REACH, x + _REACH] - self._light, np.full(len(x), self._unrest)
        around = np.sort(np.abs(self._around(x, y) - self._light).sum(2), 1)[:, [1, 4, 6]]
        return np.column_stack(
            [self._contrast[y, x], np.ptp(change, axis=1), change.mean(1), self._detail(x, y), unrest, around]
        )

    def _around(self, x: Indices, y: Indices) -> Floats:
        rows, columns = y[:, None] + _AROUND[:, 1], x[:, None] + _AROUND[:, 0]
        return np.asarray(self._smooth[rows + _REACH, columns + _REACH])

    def unexplained(self, things: Sequence[Detection]) -> tuple[list[Candidate], MissedFeatures | None]:
        """The starkest changes that lie in none of `things`."""
        contrast = self._contrast.copy()
        peaks: list[Sequence[int]] = []
        for thing in things:
            corners = (thing.box * self._zoom + (-1, -1, 0, 0)).round().astype(int).tolist()
            cv2.rectangle(contrast, corners[:2], corners[2:], (0,), -1)
        while len(peaks) < _MOST and (peak := cv2.minMaxLoc(contrast))[1] > _FAINTEST:
            peaks.append(peak[3])
            cv2.circle(contrast, peak[3], _DIE, (0,), -1)
        if not peaks:
            return [], None
        x, y = np.array(peaks).T
        places, half = (np.array(peaks) + 0.5) / self._zoom, self._die_width / 2
        steps = self._smooth[y + _REACH, x + _REACH, None] - self._around(x, y)
        centres = np.array([(each.box[:2] + each.box[2:]) / 2 for each in things]).reshape(-1, 2)
        gaps = np.linalg.norm(places[:, None] - centres, axis=2) / self._die_width
        features = MissedFeatures(
            change=self._change(x, y),
            brighter=np.sort(steps.mean(2), 1)[:, [0, 2, 4, 5, 7]],
            recoloured=np.sort(np.ptp(steps, axis=2), 1)[:, [0, 2, 4, 7]],
            gap_to_a_die=gaps.min(1, initial=3),
        )
        edges = np.eye(2) * 1.5 * half
        candidates = [
            Candidate(0.3, np.r_[at - half, at + half], np.column_stack([edges, at])) for at in places
        ]
        return candidates, features

    def _cells(self, points: Floats) -> Indices:
        return np.asarray(np.clip(points * self._zoom, 0, np.array(self._contrast.shape[::-1]) - 1), int).T

    def _detail(self, x: Indices, y: Indices) -> Floats:
        """How uneven the change is, in brightness and in hue, and what has become of the cloth's pattern.

        A shadow leaves the hue alone, and a thing that has gone leaves less detail.
        """
        tall, wide = self._contrast.shape
        rows = (y[:, None, None] + _WINDOW[:, None]).clip(0, tall - 1)
        columns = (x[:, None, None] + _WINDOW).clip(0, wide - 1)
        now, before = (
            each.reshape(-1, 3).take(rows * wide + columns, 0) for each in (self._now, self._before)
        )
        change = now - before
        layers = np.array([change, change @ _HUE, now, before]).reshape(4, len(x), -1, 3)
        spreads = np.sqrt(_WINDOW_MEAN @ np.square(layers - (_WINDOW_MEAN @ layers)[:, :, None])).sum(2) / 3
        uneven, hue, detail_now, detail_before = np.log(spreads + 0.01)
        return np.column_stack([uneven, hue, detail_now - detail_before, detail_before, _kept(now, before)])


def _median(values: Floats) -> Floats:
    """Of each column, in a fifth of NumPy's time."""
    return np.asarray(np.sort(values, 0)[len(values) // 2])


def _kept(now: Floats, before: Floats) -> Floats:
    """The share of each window's edges that are still there. A die hides them, and a shadow does not."""
    both = np.array([before, now - before])
    across, down = both[:, :, 1:-1, 2:] - both[:, :, 1:-1, :-2], both[:, :, 2:, 1:-1] - both[:, :, :-2, 1:-1]
    strength, altered = (np.abs(across) + np.abs(down)) @ np.full(3, 0.5, np.float32)
    return np.asarray(np.maximum(strength - altered, 0).sum((1, 2)) / (strength.sum((1, 2)) + 0.5))
