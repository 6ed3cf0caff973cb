import logging
import zipfile
from io import BytesIO

import pytest

from companion.devices import report
from companion.devices.settings import CAMERA, CameraSettings
from hardware.computer import Computer
from vision.dice import Throw
from vision.worker.doubtful import DoubtfulThrows


@pytest.fixture(autouse=True)
def no_slow_check(monkeypatch):
    monkeypatch.setattr("companion.devices.attached.check_reader", lambda folder: ())


def saved(host, query=""):
    return zipfile.ZipFile(BytesIO(host.get(f"/settings/doctor/report{query}").data))


def test_it_has_versions_findings_timings_and_the_log_but_no_secret(host, join, services, monkeypatch):
    monkeypatch.setattr(Computer, "hotspot", lambda computer: ("Proxima", "wifipassword"))
    stream = "rtsp://me:sesame@192.168.1.30/path-key?token=querykey"
    CAMERA.save(services.table.documents, CameraSettings(source=stream))
    codes = services.codes
    secrets = [codes.join, codes.host, codes.secret, "wifipassword", "sesame", "querykey"]
    links = ["/join/OLDCODE", "/camera/0123456789abcdef", stream]
    logging.getLogger("web").error("It broke: %s", " ".join(secrets + links))
    text = saved(host).read("report.txt").decode()
    for wanted in ("numpy: ", "Storage: ", "welcome.join_by_link: median", "It broke", "rtsp://192.168.1.30"):
        assert wanted in text
    assert [
        secret for secret in (*secrets, "OLDCODE", "0123456789abcdef", "path-key") if secret in text
    ] == []
    assert join().get("/settings/doctor/report").status_code == 403


def test_the_last_doubtful_throws_are_added_only_if_the_host_agrees(host, folder):
    for number in range(report.THROWS + 2):
        DoubtfulThrows(folder.profile).keep(Throw(f"{number:02}", ()), b"photo", {})
    assert f"last {report.THROWS} doubtful" in host.get("/settings/doctor").text
    assert saved(host).namelist() == ["report.txt"]
    photos = zipfile.ZipFile(BytesIO(saved(host, "?throws=on").read("doubtful-throws.zip"))).namelist()
    assert (len(photos), photos[-2][-6:]) == (report.THROWS + 1, "11.jpg")
