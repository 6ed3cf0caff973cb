import pytest

from companion.devices.camera import CameraController
from companion.devices.settings import CAMERA, CameraSettings
from hardware.cameras import Webcam

ACME, OTHER = "usb-Acme_Cam-video-index0", "usb-Other-video-index0"


@pytest.mark.parametrize(
    ("plugged_in", "stored"),
    [({0: OTHER, 8: ACME}, ACME), ({0: ACME}, ACME), ({}, "8"), ({0: OTHER, 2: ACME}, "8")],
)
def test_a_stored_index_becomes_its_webcams_id_once_that_is_clear(table, monkeypatch, plugged_in, stored):
    webcams = [Webcam(number, name, "") for number, name in plugged_in.items()]
    monkeypatch.setattr("companion.devices.camera.find_webcams", lambda: webcams)
    CAMERA.save(table.documents, CameraSettings(source="8"))
    used = []
    CameraController(table.documents, None, used.append, None).follow_settings()
    assert (CAMERA.load(table.documents).source, used[-1].name) == (stored, stored)
