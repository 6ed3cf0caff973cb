import cv2
import pytest

from hardware.cameras.usb import UsbCamera
from hardware.errors import DeviceError
from tests.serving import eventually


@pytest.mark.parametrize("bgr24", [False, True])
def test_a_slow_reader_gets_the_newest_frame(webcam, bgr24):
    webcam.bgr24 = bgr24
    with UsbCamera(0) as camera:
        assert camera.read()[0].shape == (1080, 1920, 3)
        webcam.shade, grabs = 7, webcam.grabs
        eventually(lambda: webcam.grabs > grabs + 5)
        assert camera.read()[0][0, 0, 0] == 7
    assert not webcam.in_use


def test_a_corrupt_frame_is_skipped(webcam):
    webcam.corrupt_frames, webcam.shade = 2, 9
    with UsbCamera(0) as camera:
        assert camera.read()[0][0, 0, 0] == 9


def test_a_webcam_that_is_slow_to_wake_is_waited_for(webcam):
    webcam.waking_grabs, webcam.shade = 3, 9
    with UsbCamera(0) as camera:
        assert camera.read()[0][0, 0, 0] == 9


def test_off_linux_no_control_is_touched(webcam, monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    webcam.properties[cv2.CAP_PROP_AUTO_EXPOSURE] = -1
    with UsbCamera(0) as camera:
        camera.restore({"usb_exposure": 80})
        assert camera.lock() == {}
    assert webcam.properties[cv2.CAP_PROP_AUTO_EXPOSURE] == -1


def test_it_locks_only_the_controls_that_the_camera_has(webcam):
    with UsbCamera(0) as camera:
        assert camera.lock() == {"usb_exposure": 156, "usb_gain": 32, "usb_white": 4600}
        camera.restore({"lens": 2.0})
        assert webcam.properties[cv2.CAP_PROP_AUTO_EXPOSURE] == 3
        camera.restore({"usb_exposure": 80})
    assert webcam.properties[cv2.CAP_PROP_EXPOSURE] == 80
    assert webcam.properties[cv2.CAP_PROP_AUTO_WB] == 1


def test_a_lock_gives_the_same_picture_after_the_gain_has_been_reset(webcam):
    webcam.shade = 100
    with UsbCamera(0) as camera:
        locked = camera.lock()
        webcam.properties[cv2.CAP_PROP_GAIN] = 1
        camera.restore(locked)
        assert [camera.read()[0][0, 0, 0] for _ in range(5)][-1] == 100


@pytest.mark.parametrize("really", [40, 600])
def test_a_stale_exposure_goes_back_to_automatic(webcam, really):
    webcam.shade, webcam.metered = 100, (really, 32)
    with UsbCamera(0) as camera:
        assert camera.lock() == {"usb_white": 4600}
        assert [camera.read()[0][0, 0, 0] for _ in range(5)][-1] == 100


def test_a_missing_camera_is_named(webcam):
    with pytest.raises(DeviceError, match="USB camera 3 cannot be opened"):
        UsbCamera(3)


@pytest.mark.parametrize("fault", ["unplugged", "hung"])
def test_a_camera_that_stops_is_reported(webcam, fault):
    with UsbCamera(0) as camera:
        camera.read()
        camera.frame_timeout = 0.05
        if fault == "hung":
            webcam.running.clear()
        else:
            webcam.plugged_in = False
        with pytest.raises(DeviceError, match="sends no pictures"):
            [camera.read() for _ in range(3)]
