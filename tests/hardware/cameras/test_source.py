import errno
import json
import pickle

import pytest

from hardware.cameras import CameraSource, NoCameraError, find_webcams
from hardware.errors import DeviceError


@pytest.fixture(autouse=True)
def stable_names(tmp_path, monkeypatch):
    monkeypatch.setattr("hardware.cameras.webcams._BY_ID", tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Auto", "auto"),
        ("none", "none"),
        ("2", "2"),
        ("phone", "phone"),
        ("/dev/v4l/by-id/usb-Acme-video-index0", "usb-Acme-video-index0"),
        ("/dev/video8", "8"),
    ],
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
    assert find_webcams() == [(8, "usb-Acme_Cam-video-index0", "Acme Cam")]
    with CameraSource("auto")() as camera:
        assert camera.name == "imx708"
    sensor.plugged_in = False
    with CameraSource("auto")() as camera:
        assert camera.name == "USB 8"
    (stable_names / "usb-Acme_Cam-video-index0").unlink()
    with pytest.raises(NoCameraError):
        CameraSource("auto")()


def test_a_webcam_is_found_by_its_id_wherever_it_has_moved(webcam, stable_names):
    source, link = CameraSource.parse("usb-Acme-video-index0"), stable_names / "usb-Acme-video-index0"
    (stable_names / "usb-Other-video-index0").symlink_to("video1")
    for webcam.index in (0, 8):
        link.symlink_to(f"video{webcam.index}")
        with source() as camera:
            assert camera.name == f"USB {webcam.index}"
        link.unlink()
    with pytest.raises(DeviceError, match="not plugged in"):
        source()


def test_a_mac_numbers_its_webcams_as_opencv_does(monkeypatch):
    cameras = [
        {"_name": "FaceTime HD Camera", "spcamera_unique-id": "47B4B64B-7067"},
        {"_name": "Acme Cam", "spcamera_unique-id": "0x1100000046d0825"},
    ]
    monkeypatch.setattr("sys.platform", "darwin")
    monkeypatch.setattr("subprocess.check_output", lambda *_, **__: json.dumps({"SPCameraDataType": cameras}))
    assert find_webcams() == [
        (0, "mac-0x1100000046d0825", "Acme Cam"),
        (1, "mac-47B4B64B-7067", "FaceTime HD Camera"),
    ]


def test_on_windows_a_webcam_keeps_its_id_when_its_index_moves(monkeypatch):
    lid, tray = (r"\\?\usb#vid_04f2&pid_b6dd", "Camera"), (r"\\?\usb#vid_046d&pid_0825", "Camera")
    monkeypatch.setattr("sys.platform", "win32")

    def ids(*cameras):
        listing = json.dumps([(number, *camera) for number, camera in enumerate(cameras)])
        monkeypatch.setattr("subprocess.check_output", lambda *_, **__: listing)
        return [webcam.id for webcam in find_webcams()]

    first, second, virtual = ids(lid, tray, (None, "Virtual Camera"))
    assert ids(tray, lid) == [second, first]
    assert len({first, second, virtual}) == 3


def test_none_leaves_a_camera_alone(sensor):
    with pytest.raises(NoCameraError, match=r"^The camera is switched off") as caught:
        CameraSource("none")()
    assert caught.value.errno == errno.ENODEV
    assert not sensor.in_use
