import ssl
from contextlib import closing
from http.client import HTTPSConnection
from io import BytesIO
from urllib.parse import urlsplit

import pytest
from PIL import Image

from companion.devices import phone
from companion.devices.settings import CAMERA, CameraSettings
from web.camera.app import create_camera_app
from web.camera.certificate import ensure_certificate
from web.camera.site import CameraSite
from web.server import listen


def picture(size=(640, 480), kind="JPEG"):
    file = BytesIO()
    Image.new("RGB", size).save(file, kind)
    return file.getvalue()


class Pairing:
    def __init__(self):
        self.now, self.connections = 0.0, 0
        self.receiver = phone.PhoneReceiver(self.count_connection, lambda: self.now)
        self.client = create_camera_app(self.receiver, lambda: "secret").test_client()

    def count_connection(self):
        self.connections += 1

    def send(self, body, query="sender=a", token="secret"):
        return self.client.post(f"/camera/{token}?{query}", data=body).status_code


@pytest.fixture
def pairing():
    return Pairing()


@pytest.mark.parametrize(
    ("body", "options", "status"),
    [
        (picture(), {"token": "sécret"}, 403),
        (picture(), {"query": ""}, 400),
        (b"", {}, 428),
        (picture(kind="PNG"), {}, 400),
        (picture()[:20], {}, 400),
        (picture((1921, 1080)), {}, 400),
        (picture((320, 200)), {}, 400),
        (picture() + bytes(phone.LARGEST_FRAME), {}, 413),
    ],
    ids=["token", "sender", "no picture yet", "png", "cut short", "wide", "small", "heavy"],
)
def test_a_bad_picture_is_refused_and_connects_nothing(pairing, body, options, status):
    assert pairing.send(body, **options) == status
    assert (pairing.connections, pairing.receiver.relay.is_live) == (0, False)


def test_the_rate_is_limited(pairing):
    statuses = [pairing.send(picture()) for _ in range(phone.FRAMES_A_SECOND + 1)]
    pairing.now += 1
    assert [*statuses, pairing.send(picture())] == [204] * phone.FRAMES_A_SECOND + [429, 204]
    assert pairing.connections == 1


def test_a_second_phone_takes_over_only_by_a_tap_and_the_first_is_told(pairing):
    assert pairing.send(picture()) == 204
    assert pairing.send(picture(), "sender=b") == 409
    before = pairing.receiver.relay.address()
    assert pairing.send(picture(), "sender=b&take_over") == 204
    assert pairing.send(b"", "sender=a&still") == 409
    assert pairing.receiver.relay.address() != before
    pairing.receiver.relay.close()


@pytest.fixture
def site(services, folder):
    with listen("127.0.0.1", 0) as taken:
        site = CameraSite(
            services.devices.camera, services.code_store, folder.path / "camera.pem", *taken.getsockname()
        )
        with closing(site):
            yield site


def status_of(link, certificate, path=None):
    trusting = ssl.create_default_context(cafile=certificate)
    trusting.check_hostname = False
    address = urlsplit(link)
    with closing(HTTPSConnection(address.netloc, timeout=60, context=trusting)) as connection:
        connection.request("GET", path or address.path)
        return connection.getresponse().status


def test_the_port_opens_on_first_use_and_serves_only_the_paired_page(site, services, folder):
    certificate = folder.path / "camera.pem"
    assert (site.pairing_link(), certificate.exists()) == (None, False)
    CAMERA.save(services.table.documents, CameraSettings(source="phone"))
    link = site.pairing_link()
    assert status_of(link, certificate) == 200
    assert [status_of(link, certificate, path) for path in ("/", f"/join/{services.codes.host}")] == [
        404,
        404,
    ]
    services.code_store.renew(everyone=False)
    assert (status_of(link, certificate), status_of(renewed := site.pairing_link(), certificate)) == (
        403,
        200,
    )
    CAMERA.save(services.table.documents, CameraSettings(source="none"))
    assert status_of(renewed, certificate) == 403


def test_the_certificate_is_private_and_kept_unless_it_is_damaged(tmp_path):
    path = ensure_certificate(tmp_path / "camera.pem")
    made = path.read_bytes()
    assert path.stat().st_mode & 0o077 == 0
    assert ensure_certificate(path).read_bytes() == made
    path.write_bytes(made[:-200])
    ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(ensure_certificate(path))
