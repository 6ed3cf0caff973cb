"""Whether the camera's view is good enough, and still the one that was calibrated."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.camera import Frame
from vision.dice import Box
from vision.tracking import boxes
from vision.tracking.small_frame import Change, SmallFrame, warped
from vision.worker.calibration import Advice, Aim
from vision.worker.status import CameraWarning

SMALLEST_DIE = 40
"""Pixels. The reader manages 30, but symbols then have too few to be told apart."""
_DARK_LEVEL = 45
_GLARE_SHARE = 0.01
_BLURRED = 0.45

_MOST_SHIFT = 0.03
_LEAST_CORRELATION = 0.35
_MOST_BRIGHTENING = 1.6
_MOST_TINT = 1.25


def judge_aim(frame: Frame, dice: Sequence[Box]) -> Aim:
    view = SmallFrame(frame, 0)
    brightest = view.small.max(axis=2)
    burnt = view.small.min(axis=2) > 245
    for box in dice:  # white dice and pips are not glare
        burnt[boxes.window(box, view.scale)] = False
    smallest = round(min(map(boxes.width, dice), default=0))
    sharpness = max((_sharpness(frame, box) for box in dice), default=0)
    problems = {
        Advice.DARK: np.percentile(brightest, 90) < _DARK_LEVEL,
        Advice.GLARE: burnt.sum() > _GLARE_SHARE * brightest.size,
        Advice.NO_DICE: not dice,
        Advice.SMALL: 0 < smallest < SMALLEST_DIE,
        Advice.BLURRED: bool(dice) and sharpness < _BLURRED,
    }
    return Aim(tuple(advice for advice, found in problems.items() if found), len(dice), smallest, sharpness)


def _sharpness(frame: Frame, box: Box) -> float:
    """The share of a die's contrast that its steepest edges cross in a twenty-fifth of its width."""
    picture = cv2.resize(boxes.cut_out(frame, box, 0), (50, 50), interpolation=cv2.INTER_AREA)
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32)
    slopes = cv2.magnitude(cv2.Sobel(grey, -1, 1, 0, scale=1 / 4), cv2.Sobel(grey, -1, 0, 1, scale=1 / 4))
    return float(np.percentile(slopes, 99) / (np.ptp(np.percentile(grey, [1, 99])) + 8))


def drift(calibrated: SmallFrame, now: SmallFrame) -> tuple[CameraWarning, ...]:
    """How a settled view differs from the empty tray as it was calibrated."""
    if calibrated.small.shape != now.small.shape:
        return (CameraWarning.CAMERA_MOVED,)
    warnings = []
    if _camera_moved(calibrated, now):
        warnings.append(CameraWarning.CAMERA_MOVED)
    ratios = (now.small[::6, ::6] + 4.0) / (calibrated.small[::6, ::6] + 4.0)
    gain = np.median(ratios.reshape(-1, 3), axis=0)
    if abs(np.log(gain.mean())) > np.log(_MOST_BRIGHTENING) or gain.max() > _MOST_TINT * gain.min():
        warnings.append(CameraWarning.LAMP_CHANGED)
    return tuple(warnings)


def _camera_moved(calibrated: SmallFrame, now: SmallFrame) -> bool:
    before, after = calibrated.grey_detail, now.grey_detail
    if (shift := Change(calibrated, now).shift) is not None:
        height, width = before.shape
        corners = np.array([[0, 0, 1], [width, 0, 1], [0, height, 1], [width, height, 1]])
        if np.abs(corners @ shift.T - corners[:, :2]).max() > _MOST_SHIFT * width:
            return True
        before = warped(before, shift)
    # A move too large to follow leaves the tray's own edges where there are now none.
    edges = cv2.absdiff(before, np.full_like(before, 128)) > 6
    if edges.mean() < 0.01:
        return False
    return bool(
        cv2.matchTemplate(before[edges], after[edges], cv2.TM_CCOEFF_NORMED).item() < _LEAST_CORRELATION
    )
