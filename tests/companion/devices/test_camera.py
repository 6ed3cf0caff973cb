from contextlib import closing
from types import SimpleNamespace

import pytest

from companion.devices.camera import CameraController
from companion.devices.settings import CAMERA, CameraSettings
from companion.games.validation import InputError
from companion.table.recovery.passwords import LEFT_OUT
from hardware.cameras import CameraSource, NoCameraError, Webcam
from hardware.errors import DeviceError
from tests.hardware.cameras.test_phone import jpeg
from vision.worker import CameraStatus

ACME, OTHER = "usb-Acme_Cam-video-index0", "usb-Other-video-index0"


@pytest.mark.parametrize(
    ("plugged_in", "stored"),
    [({0: OTHER, 8: ACME}, ACME), ({0: OTHER}, "8"), ({}, "8"), ({0: OTHER, 2: ACME}, "8")],
)
def test_a_stored_index_becomes_its_webcams_id_once_that_is_clear(table, monkeypatch, plugged_in, stored):
    webcams = [Webcam(number, name, "") for number, name in plugged_in.items()]
    monkeypatch.setattr("companion.devices.camera.find_webcams", lambda: webcams)
    CAMERA.save(table.documents, CameraSettings(source="8"))
    used = []
    CameraController(table.documents, None, used.append, None).follow_settings()
    assert (CAMERA.load(table.documents).source, used[-1].name) == (stored, stored)


@pytest.mark.parametrize("stored", [None, CameraSettings(source="auto", mains_hz=50)])
def test_only_the_command_line_lets_auto_open_a_webcam(table, monkeypatch, sensor, webcam, stored):
    monkeypatch.setattr("hardware.cameras.source.find_webcams", lambda: [Webcam(0, OTHER, "Lid")])
    monkeypatch.setattr("hardware.cameras.source.find_spec", bool)
    if stored:
        CAMERA.save(table.documents, stored)
    used = []
    for override in (None, CameraSource.parse("auto")):
        CameraController(table.documents, None, used.append, override).follow_settings()
    by_default, asked_for = used
    with by_default() as camera:
        assert camera.name == "imx708"
    sensor.plugged_in = False
    with pytest.raises(NoCameraError, match="No camera has been chosen"):
        by_default()
    assert not webcam.in_use
    with asked_for() as camera:
        assert camera.name == "USB 0"


def test_a_camera_phone_is_still_missed_after_a_restart(table):
    def after_a_restart(picture=None):
        with closing(CameraController(table.documents, None, lambda source: None, None)) as camera:
            camera.follow_settings()
            if picture:
                return camera.phone.receive("spare", picture, still=True)
            with camera.source() as phone, pytest.raises(DeviceError) as caught:
                phone.read()
            return str(caught.value)

    CAMERA.save(table.documents, CameraSettings(source="phone"))
    assert after_a_restart().startswith("No phone is sending")
    after_a_restart(jpeg(90))
    assert after_a_restart().startswith("The camera phone has stopped")


def test_an_address_that_a_backup_took_the_password_from_is_asked_for_and_not_tried(table):
    restored, used = CameraSettings(source=f"rtsp://{LEFT_OUT}@127.0.0.1/tray"), []
    CAMERA.save(table.documents, restored)
    camera = CameraController(table.documents, SimpleNamespace(status=CameraStatus()), used.append, None)
    camera.follow_settings()
    assert (used, "leave out the camera's password" in str(camera.finding().detail)) == ([None], True)
    with pytest.raises(InputError, match="password"):
        camera.choose(restored)
