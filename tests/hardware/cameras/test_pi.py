import sys

import pytest

from hardware.cameras.pi import PiCamera
from hardware.errors import DeviceError


@pytest.mark.parametrize(
    ("model", "mode", "bits", "shape"),
    [
        ("imx708", (2304, 1296), 10, (1080, 1920, 3)),
        ("imx219", (1640, 1232), 10, (1232, 1640, 3)),
        ("imx477", (2028, 1520), 12, (1440, 1920, 3)),
    ],
)
def test_each_module_gives_fresh_bgr_frames_of_its_full_view(sensor, model, mode, bits, shape):
    sensor.model = model
    with PiCamera() as camera:
        frame, _ = camera.read()
        camera.restore(camera.lock())
    assert sensor.configuration["sensor"] == {"output_size": mode, "bit_depth": bits}
    assert sensor.configuration["queue"] is False
    assert frame.shape == shape
    assert tuple(frame[0, 0]) == (200, 100, 50)
    assert not sensor.in_use


def test_a_lock_survives_reopening_and_can_be_released(sensor):
    with PiCamera() as camera:
        locked = camera.lock()
    sensor.controls.clear()
    with PiCamera() as camera:
        camera.restore(locked)
        manual = dict(sensor.controls)
        camera.restore({})
    names = ("ExposureTime", "AnalogueGain", "AwbEnable", "AfMode")
    assert [manual[name] for name in names] == [23_000, 2.0, False, 0]
    assert (manual["ColourGains"], manual["LensPosition"]) == ((1.8, 1.6), 2.9)
    assert [sensor.controls[name] for name in names] == [0, 0, True, 2]


@pytest.mark.parametrize("fault", [{"can_focus": False}, {"scan_frames": 300}])
def test_a_lens_that_found_no_focus_is_not_locked_and_the_camera_carries_on(sensor, fault):
    vars(sensor).update(fault)
    with PiCamera() as camera:
        assert set(camera.lock()) == {"exposure", "gain", "red", "blue"}
        assert camera.read()[0].any()
    assert sensor.controls["AfMode"] == 2


@pytest.mark.parametrize(
    ("hertz", "metered", "period", "exposure"),
    [
        (50, 23_000, 10_000, 20_000),
        (60, 23_000, 8333, 16_666),
        (50, 19_990, 10_000, 20_000),
        (50, 4000, 10_000, 4000),
    ],
)
def test_exposure_is_whole_flickers_at_the_same_brightness(sensor, hertz, metered, period, exposure):
    sensor.exposure = metered
    with PiCamera(hertz) as camera:
        camera.lock()
    assert (sensor.controls["AeFlickerPeriod"], sensor.controls["ExposureTime"]) == (period, exposure)
    assert exposure * sensor.controls["AnalogueGain"] == pytest.approx(metered * 2.0)


def test_a_loose_cable_is_reported_and_the_camera_opens_again(sensor):
    with PiCamera() as camera:
        sensor.loose = True
        with pytest.raises(DeviceError, match=r"no pictures.*ribbon"):
            camera.read()
    sensor.loose = False
    with PiCamera() as camera:
        assert camera.read()[0].any()


@pytest.mark.parametrize(
    ("fault", "message"), [({"plugged_in": False}, "No Pi camera"), ({"in_use": True}, "resource busy")]
)
def test_a_missing_or_busy_camera_names_its_cause(sensor, fault, message):
    vars(sensor).update(fault)
    with pytest.raises(DeviceError, match=message):
        PiCamera()


def test_a_missing_library_names_the_installer(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    with pytest.raises(DeviceError, match="installer"):
        PiCamera()
