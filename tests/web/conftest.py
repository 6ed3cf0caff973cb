import pytest

from companion.table.codes import Codes
from vision.eye import Eye
from web.app import create_app
from web.services import Services


@pytest.fixture
def services(table, folder):
    with Eye(table.see, lambda status: None) as eye:
        yield Services(table, folder, Codes.load(folder.codes), eye, address=lambda: "http://localhost")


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
