import errno
import pickle
from contextlib import closing

import cv2
import numpy as np
import pytest

from hardware.cameras import CameraSource
from hardware.cameras import relay as relay_module
from hardware.cameras.relay import FrameRelay
from hardware.errors import DeviceError


def jpeg(shade):
    return cv2.imencode(".jpg", np.full((240, 320, 3), shade, np.uint8))[1].tobytes()


@pytest.fixture
def relay():
    with closing(FrameRelay()) as relay:
        yield relay


@pytest.fixture
def camera(relay):
    with pickle.loads(pickle.dumps(CameraSource("phone", relay=relay.address())))() as camera:
        yield camera


def test_before_any_phone_there_is_simply_no_camera(camera):
    with pytest.raises(DeviceError, match="No phone") as caught:
        camera.read()
    assert caught.value.errno == errno.ENODEV


def test_the_newest_picture_is_read_and_a_still_one_repeats(relay, camera):
    relay.put(jpeg(10), still=False)
    relay.put(jpeg(90), still=True)
    (first, began), (second, later) = camera.read(), camera.read()
    assert (first.mean(), second.mean()) == (90, 90)
    assert later > began


def test_a_pause_in_mid_throw_is_not_taken_for_dice_at_rest(relay, camera, monkeypatch):
    relay.put(jpeg(10), still=False)
    camera.read()
    monkeypatch.setattr(relay_module, "SILENCE_SECONDS", 0.3)
    with pytest.raises(DeviceError, match="phone has stopped"):
        camera.read()


def test_a_still_picture_stops_repeating_once_the_phone_is_silent(relay, camera, monkeypatch):
    relay.put(jpeg(10), still=True)
    monkeypatch.setattr(relay_module, "SILENCE_SECONDS", 0.3)
    with pytest.raises(DeviceError, match="phone has stopped"):
        [camera.read() for _ in range(10)]
