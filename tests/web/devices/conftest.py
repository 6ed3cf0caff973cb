from contextlib import closing

import pytest

from companion.cli.devices.attached import attached_devices
from companion.cli.table_camera import TableCamera
from hardware.cameras import CameraSource
from tests.hardware.fakes.fixtures import bus, header, wled
from web.app import create_app

__all__ = ["bus", "header", "wled"]


@pytest.fixture
def app(services, bus, header):
    app = create_app(services)
    app.testing = True
    with (
        closing(TableCamera(services.table, services.folder)) as camera,
        attached_devices(app, services, camera, CameraSource("none")),
    ):
        yield app
