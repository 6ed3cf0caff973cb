import errno
import pickle

import pytest

from hardware.cameras import CameraSource, NoCameraError, find_usb_cameras
from hardware.errors import DeviceError


@pytest.fixture(autouse=True)
def stable_names(tmp_path, monkeypatch):
    monkeypatch.setattr("hardware.cameras.source._STABLE_NAMES", tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("text", "name"), [("Auto", "auto"), ("none", "none"), ("2", "2"), ("/dev/video8", "8")]
)
def test_devices_are_parsed_without_being_opened(text, name):
    source = pickle.loads(pickle.dumps(CameraSource.parse(text)))
    assert (source.name, source.is_recording) == (name, False)


def test_a_folder_is_found_from_any_working_directory(tmp_path, monkeypatch):
    (tmp_path / "photos").mkdir()
    monkeypatch.chdir(tmp_path)
    source = CameraSource.parse("photos")
    monkeypatch.chdir("photos")
    assert source().recorded


@pytest.mark.parametrize("text", ["", "webcam", "-1", "100%.mp4", __file__])
def test_what_can_never_be_a_camera_is_refused_by_name(text):
    with pytest.raises(DeviceError) as caught:
        CameraSource.parse(text)
    assert str(caught.value).startswith(f"{text}: no")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_auto_prefers_the_pi_camera_then_a_webcam_then_nothing(sensor, webcam, stable_names):
    webcam.index = 8
    for name, node in {"usb-Acme_Cam-video-index0": "video8", "usb-Acme_Cam-video-index1": "video9"}.items():
        (stable_names / node).touch()
        (stable_names / name).symlink_to(node)
    assert find_usb_cameras() == {8: "Acme Cam"}
    with CameraSource("auto")() as camera:
        assert camera.name == "imx708"
    sensor.plugged_in = False
    with CameraSource("auto")() as camera:
        assert camera.name == "USB 8"
    (stable_names / "usb-Acme_Cam-video-index0").unlink()
    with pytest.raises(NoCameraError):
        CameraSource("auto")()


def test_none_leaves_a_camera_alone(sensor):
    with pytest.raises(NoCameraError, match=r"^The camera is switched off") as caught:
        CameraSource("none")()
    assert caught.value.errno == errno.ENODEV
    assert not sensor.in_use
