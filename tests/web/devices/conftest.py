from contextlib import closing

import pytest

from companion.devices.attached import attached_devices
from companion.devices.camera_switch import CameraSwitch
from hardware.cameras import CameraSource
from tests.hardware.fakes.fixtures import bus, header, wled
from web.app import create_app

__all__ = ["bus", "header", "wled"]


@pytest.fixture
def app(services, bus, header):
    app = create_app(services)
    app.testing = True
    with (
        closing(CameraSwitch(services.table, services.folder)) as camera,
        attached_devices(app, services, camera, CameraSource("none")),
    ):
        yield app
