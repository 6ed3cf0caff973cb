import os
import socket
import subprocess
import sys
from contextlib import closing
from threading import Timer

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.cameras import CameraSource
from hardware.cameras.mjpeg import jpegs_in
from hardware.errors import DeviceError
from tests.hardware.cameras.test_phone import jpeg
from tests.hardware.fakes.streams import HEIGHT, WIDTH, NetworkCamera
from tests.serving import eventually


@pytest.fixture(params=["http", "rtsp"])
def stream(request):
    with closing(NetworkCamera(request.param)) as stream:
        yield stream


@pytest.fixture
def mjpeg():
    with closing(NetworkCamera("http")) as stream:
        yield stream


def shade(camera):
    return pytest.approx(camera.read()[0].mean(), abs=3)


def test_a_slow_reader_gets_the_newest_frame_and_a_short_stall_is_waited_out(stream):
    with CameraSource.parse(stream.url)() as camera:
        assert camera.read()[0].shape == (HEIGHT, WIDTH, 3)
        stream.shade, sent = 200, stream.frames_sent
        eventually(lambda: stream.frames_sent > sent + 15)
        assert shade(camera) == 200
        stream.state = "stalled"
        Timer(0.3, setattr, (stream, "state", "streaming")).start()
        assert [shade(camera) for _ in range(3)] == [200] * 3


@pytest.mark.parametrize("fault", ["stalled", "dropped"])
def test_a_stream_that_stops_is_reported_and_opens_again(stream, fault):
    source = CameraSource.parse(stream.url)
    with source() as camera:
        camera.read()
        camera.frame_timeout, stream.state = 0.2, fault
        with pytest.raises(DeviceError, match="has stopped"):
            [camera.read() for _ in range(50)]
    stream.state, stream.shade = "streaming", 120
    with source() as camera:
        assert shade(camera) == 120


@pytest.mark.parametrize("digest", [None, "MD5", "SHA-256"])
def test_the_password_in_the_address_is_used(mjpeg, digest):
    mjpeg.login, mjpeg.digest = "me:p@ss", digest
    with CameraSource.parse(mjpeg.url.replace("//", "//me:p%40ss@"))() as camera:
        assert shade(camera) == 50
    with pytest.raises(DeviceError, match="address and password"):
        CameraSource.parse(mjpeg.url.replace("//", "//me:wrong@"))()


def test_a_stream_with_no_first_boundary_is_read_on_one_connection(mjpeg):
    mjpeg.like_esp32 = True
    with CameraSource.parse(mjpeg.url)() as camera:
        assert (shade(camera), mjpeg.viewers) == (50, 1)


@given(st.lists(st.sampled_from(["plain", "thumbnail"]), max_size=4), st.integers(1, 900))
def test_each_picture_comes_out_whole_however_the_stream_is_cut(sorts, size):
    plain = jpeg(90)
    header = b"\xff\xe1" + (len(plain) + 2).to_bytes(2) + plain
    sent = [plain[:2] + header * (sort == "thumbnail") + plain[2:] for sort in sorts]
    stream = b"".join(b"\r\n--frame\r\n\r\n" + each for each in sent)
    assert list(jpegs_in(stream[place : place + size] for place in range(0, len(stream), size))) == sent


def test_a_picture_with_no_end_marker_does_not_spoil_the_next():
    assert list(jpegs_in([jpeg(10)[:-2], jpeg(90)])) == [jpeg(10), jpeg(90)]


@pytest.mark.parametrize(
    "answer",
    [
        "404 Not Found\r\n\r\n",
        "200 OK\r\nContent-Type: text/html\r\n\r\n<h1>My camera</h1>",
        "200 OK\r\n\r\n#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{other}.ts\n",
        "302 Found\r\nLocation: {other}\r\n\r\n",
    ],
    ids=["missing", "page", "playlist", "redirect"],
)
def test_what_is_no_stream_is_named_without_its_password_and_leads_nowhere_else(mjpeg, answer):
    with closing(NetworkCamera("http")) as other:
        mjpeg.answer = f"HTTP/1.0 {answer.format(other=other.url)}".encode()
        with pytest.raises(DeviceError, match="no MJPEG or RTSP stream") as caught:
            CameraSource.parse(mjpeg.url.replace("//", "//me:sesame@") + ".m3u8?key=sesame")()
        assert other.requests == []
    assert "sesame" not in str(caught.value)


def test_rtsp_logs_in_by_md5_and_says_what_to_do_about_sha256():
    with closing(NetworkCamera("rtsp")) as stream:
        source = CameraSource.parse(stream.url.replace("//", "//me:sesame@"))
        stream.login, stream.digest = "me:sesame", "MD5"
        with source() as camera:
            assert shade(camera) == stream.shade
        stream.digest = "SHA-256"
        with pytest.raises(DeviceError, match="SHA-256, choose MD5"):
            source()


def test_ffmpeg_uses_tcp_and_prints_nothing_in_a_process_that_inherited_no_settings():
    script = "import sys; from hardware.cameras import CameraSource; CameraSource(sys.argv[1])().close()"
    fresh = {name: value for name, value in os.environ.items() if not name.startswith("OPENCV_FFMPEG")}
    with closing(NetworkCamera("rtsp")) as stream:
        done = subprocess.run([sys.executable, "-c", script, stream.url], env=fresh, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert any("Transport: RTP/AVP/TCP" in request for request in stream.requests)


@pytest.fixture
def unplugged(monkeypatch):
    """Names come from a table, and nothing can connect."""
    names = {"camera.local": "192.168.1.30", "camera.example": "203.0.113.9"}

    def look_up(host):
        if host[0].isdigit() or host in names:
            return names.get(host, host)
        raise socket.gaierror

    monkeypatch.setattr(socket, "gethostbyname", look_up)
    monkeypatch.setattr(socket, "socket", None)
    monkeypatch.setattr("cv2.VideoCapture", None)
    return names


@pytest.mark.parametrize(
    "address",
    [
        "http://192.168.1.30:8080/video",
        "rtsp://me:pw@10.0.0.2/h264",
        "HTTP://camera.local",
        "http://asleep.local/",
    ],
)
def test_local_addresses_are_accepted(unplugged, address):
    assert CameraSource.parse(address).is_stream


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("http://203.0.113.9/video", "outside the local network"),
        ("rtsp://camera.example/", "outside the local network"),
        ("http://10.0.0.2@camera.example/", "outside the local network"),
        ("http://169.254.7.7/", "outside the local network"),
        ("file:///video.mp4", "not a stream's address"),
        ("udp://10.0.0.2:5000", "not a stream's address"),
        ("http://10.0.0.2:99999/", "not a stream's address"),
        ("http://[::1/", "not a stream's address"),
        ("http://", "not a stream's address"),
    ],
)
def test_other_addresses_are_refused(unplugged, address, message):
    with pytest.raises(DeviceError, match=message):
        CameraSource.parse(address)


def test_a_name_is_checked_again_on_opening(unplugged):
    source = CameraSource.parse("rtsp://camera.local/")
    unplugged["camera.local"] = "203.0.113.9"
    with pytest.raises(DeviceError, match="outside the local network"):
        source()
