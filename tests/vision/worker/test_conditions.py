import cv2
import numpy as np
import pytest

from models.scenes import film
from models.scenes.tray import HEIGHT, WIDTH, scatter
from tests.vision.tracking.clips import drawn, tray
from vision.tracking.small_frame import SmallFrame
from vision.worker import CameraWarning
from vision.worker.calibration import Advice
from vision.worker.conditions import check_aim, drift

DICE = tuple(scatter([("blue", "3"), ("bonus", "6"), ("d6", "2"), ("orange", "blank")]))


def shifted(picture, pixels):
    shift = np.float32([[1, 0, pixels], [0, 1, pixels / 2]])
    return cv2.warpAffine(picture, shift, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE)


@pytest.mark.parametrize(
    ("spoil", "scale", "advice"),
    [
        (lambda picture: picture, 1, ()),
        (lambda picture: picture // 5, 1, (Advice.DARK,)),
        (lambda picture: cv2.circle(picture, (40, 40), 150, (255, 255, 255), -1), 1, (Advice.GLARE,)),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 4), 1, (Advice.BLURRED,)),
        (lambda picture: cv2.resize(picture, None, fx=0.4, fy=0.4), 0.4, (Advice.SMALL,)),
    ],
)
def test_advice_on_aim(spoil, scale, advice):
    boxes = [tuple(round(edge * scale) for edge in tray().box(die)) for die in DICE]
    assert check_aim(spoil(drawn(DICE).copy()), boxes).advice == advice


def test_aiming_asks_for_dice():
    assert check_aim(drawn(()), []).advice == (Advice.NO_DICE,)


@pytest.mark.parametrize(
    ("change", "warnings"),
    [
        (lambda picture: picture, ()),
        (lambda picture: film.with_hand(picture, (600, 600)), ()),
        (lambda picture: shifted(picture, 12), ()),
        (lambda picture: cv2.convertScaleAbs(picture, alpha=0.8), ()),
        (lambda picture: shifted(picture, 60), (CameraWarning.CAMERA_MOVED,)),
        (lambda picture: shifted(picture, 300), (CameraWarning.CAMERA_MOVED,)),
        (lambda picture: picture[:720], (CameraWarning.CAMERA_MOVED,)),
        (lambda picture: picture // 2, (CameraWarning.LAMP_CHANGED,)),
        (lambda picture: cv2.transform(picture, np.diag([0.8, 1, 1.15])), (CameraWarning.LAMP_CHANGED,)),
    ],
)
def test_drift_from_the_calibrated_view(change, warnings):
    assert drift(SmallFrame(drawn(()), 0), SmallFrame(change(drawn(DICE)), 0)) == warnings
