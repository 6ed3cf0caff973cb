import pytest

from companion.table.storage.codes import Codes
from vision.worker import CameraWorker
from web.app import create_app
from web.services import Services


@pytest.fixture
def services(table, folder):
    with CameraWorker(table.submit_throw, lambda status: None) as worker:
        yield Services(table, folder, Codes.load(folder.codes), worker, address=lambda: "http://localhost")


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
