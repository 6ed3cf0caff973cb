import pytest

from companion.devices.attached import attached_devices
from companion.table.storage.codes import CodeStore
from vision.worker import CameraWorker
from web.app import create_app, settings_links
from web.services import Services


@pytest.fixture
def services(table, folder):
    with (
        CameraWorker(table.submit_throw, lambda status: None) as worker,
        attached_devices(table, worker, lambda source: None, None) as devices,
    ):
        yield Services(
            table=table,
            folder=folder,
            code_store=CodeStore(folder.codes),
            worker=worker,
            devices=devices,
            address=lambda: "http://localhost",
            links=settings_links(devices),
        )


@pytest.fixture
def app(services):
    app = create_app(services)
    app.testing = True
    return app


@pytest.fixture
def join(app, services):
    """Makes another phone that has joined, as a player unless given the host's code."""

    def join(code=None):
        phone = app.test_client()
        assert phone.get(f"/join/{code or services.codes.join}").status_code == 302
        return phone

    return join


@pytest.fixture
def host(join, services):
    return join(services.codes.host)
