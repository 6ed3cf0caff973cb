"""Whether the camera's view is good enough, and still the one that was calibrated."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.camera import Frame
from vision.dice import Box
from vision.tracking import boxes
from vision.tracking.empty_tray import camera_moved
from vision.tracking.small_frame import SmallFrame
from vision.worker.calibration import Advice, Aim
from vision.worker.status import CameraWarning

SMALLEST_DIE = 40
"""Pixels. The reader manages 30, but symbols then have too few to be told apart."""
_DARK_LEVEL = 45
_GLARE_SHARE = 0.01
_BLURRED = 0.45

_MOST_BRIGHTENING = 1.6
_MOST_TINT = 1.25


def check_aim(frame: Frame, dice: Sequence[Box]) -> Aim:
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


class DriftCheck:
    """Runs `drift` once for each settled view."""

    def __init__(self) -> None:
        self._empty: SmallFrame | None = None
        self._settled: SmallFrame | None = None
        self._warnings: tuple[CameraWarning, ...] = ()

    def warnings(self, empty: Frame | None, settled: SmallFrame | None) -> tuple[CameraWarning, ...]:
        if empty is None or settled is None or settled.plain:
            return ()
        if self._empty is None or self._empty.frame is not empty:
            self._empty, self._settled = SmallFrame(empty, 0), None
        if settled is not self._settled:
            self._settled, self._warnings = settled, drift(self._empty, settled)
        return self._warnings


def drift(calibrated: SmallFrame, now: SmallFrame) -> tuple[CameraWarning, ...]:
    """How a settled view differs from the empty tray as it was calibrated."""
    if calibrated.small.shape != now.small.shape:
        return (CameraWarning.CAMERA_MOVED,)
    warnings = []
    if camera_moved(calibrated, now):
        warnings.append(CameraWarning.CAMERA_MOVED)
    ratios = (now.small[::6, ::6] + 4.0) / (calibrated.small[::6, ::6] + 4.0)
    gain = np.median(ratios.reshape(-1, 3), axis=0)
    if abs(np.log(gain.mean())) > np.log(_MOST_BRIGHTENING) or gain.max() > _MOST_TINT * gain.min():
        warnings.append(CameraWarning.LAMP_CHANGED)
    return tuple(warnings)
