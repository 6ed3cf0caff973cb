import pytest

from companion.devices import attached
from companion.devices.attached import attached_devices
from companion.table.storage.codes import CodeStore
from companion.table.storage.folder import DataFolder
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


@pytest.fixture(scope="session")
def _reader_findings(tmp_path_factory):
    return list(attached.check_reader(DataFolder(tmp_path_factory.mktemp("reader"))))


@pytest.fixture
def quick_check_up(monkeypatch, _reader_findings):
    """For tests that open every page. The reader's self-test takes seconds, so it is run once."""
    monkeypatch.setattr(attached, "check_reader", lambda folder: _reader_findings)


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
