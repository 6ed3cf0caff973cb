"""The bare tray, learnt whenever it is seen at rest with nothing in it."""

import cv2
import numpy as np

from vision.tracking.small_frame import Change, SmallFrame, warped

_MOST_SHIFT = 0.03
"""A share of the picture's width."""
_LEAST_CORRELATION = 0.35
_UNMOVED = 0.5
"""Small pixels of shift that are not worth undoing."""


class EmptyTray:
    def __init__(self) -> None:
        self._bare: SmallFrame | None = None

    def learn(self, bare: SmallFrame) -> None:
        if not (bare.dark or bare.plain):
            self._bare = bare

    def as_seen_in(self, now: SmallFrame) -> SmallFrame | None:
        """Lined up with a frame, or `None` if the tray has not been seen bare from there."""
        bare = self._bare
        if bare is None or bare.frame.shape != now.frame.shape:
            return None
        change = Change(bare, now)
        if camera_moved(bare, now, change):
            return None
        if change.shift is None or _largest_move(change.shift, now) < _UNMOVED:
            return bare
        return SmallFrame(warped(bare.frame, change.shift * (1, 1, 1 / now.scale)), bare.seconds)


def camera_moved(bare: SmallFrame, now: SmallFrame, change: Change | None = None) -> bool:
    """Whether the view has changed by more than a shake since the tray was seen bare."""
    before, after = bare.grey_detail, now.grey_detail
    if (shift := (change or Change(bare, now)).shift) is not None:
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
