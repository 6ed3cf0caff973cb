"""`companion serve` on a pretend Pi: frames go in through picamera2, and pixels come out through SPI."""

import sqlite3
import subprocess
from contextlib import closing
from random import Random
from urllib.error import HTTPError

import pytest

from companion.bench.phone import Phone
from companion.games.bots import play_out
from companion.games.space_base import SpaceBase
from companion.table.commands import Actor
from companion.table.recovery.opening import open_table
from models.scenes.tray import TrayRenderer, scatter
from tests.companion.devices.test_doctor import doctor
from tests.hardware.fakes.pretend_pi import COMMAND
from tests.hardware.fakes.streams import NetworkCamera
from tests.serving import Served, eventually
from vision.calibration.photos import calibrate_folder
from vision.calibration.profile_file import save_profile

WHITE, OFF = (255, 255, 255), (0, 0, 0)
STRIP = {"output": "spi", "length": 36, "order": "RGB", "brightness": 100, "milliamps": 3000}
JPEG = b"\xff\xd8"
LIVE_PICTURE = "/camera/now.jpg"
END_TURN, UNDO, READ_AGAIN = 17, 27, 22


class Night:
    def __init__(self, pi, served):
        self.pi, self.served, self.host = pi, served, Phone(served.host_url)

    def choose(self, page, **settings):
        assert self.host.post(f"/settings/{page}", **settings)[0] == 200

    def camera_says(self, words):
        eventually(lambda: words in self.host.get("/settings/camera/finding"))

    def press(self, pin, *levels):
        for level in levels or ("down", "up"):
            print(level, pin, file=self.served.process.stdin, flush=True)

    def stretch(self, seat):
        return self.pi.strip()[12 * (seat + 1) : 12 * (seat + 2)]

    def lights_show(self, *, active, paid=None):
        def shown():
            stretch = self.stretch(active)
            return (
                stretch and stretch[0] == stretch[-1] == WHITE and paid in (None, set(stretch[1:-1]) != {OFF})
            )

        eventually(shown)

    def entries(self):
        with closing(sqlite3.connect(self.served.data / "table.db")) as database:
            return database.execute("SELECT count(*) FROM entries").fetchone()[0]


@pytest.fixture
def game(folder):
    """A game for two, ready for its first roll."""
    with open_table(folder) as table:
        game = table.start(SpaceBase, SpaceBase.practice("base", ("Amber", "Teal"), Random(1)), Actor("Host"))
        for command, _ in play_out(game.rules, Random(1)):
            table.submit(command, Actor("Host"))
            if table.snapshot.game.status.turn:
                return table.snapshot.game
    raise AssertionError("set-up never ended")


@pytest.fixture
def first(game):
    return game.status.active


def fetch(phone, path):
    """The body, or the status of a refusal."""
    try:
        with phone.open(path) as response:
            return response.read()
    except HTTPError as refusal:
        with refusal:
            return refusal.code


def serve(pi, folder):
    return Served(folder.path, command=(*COMMAND, "serve"), env=pi.environment, stdin=subprocess.PIPE)


def test_a_turn_from_the_camera_to_the_strip_and_the_buttons(pi, folder, first, tmp_path):
    tray = TrayRenderer()
    tray.write_calibration(tmp_path / "photos", kinds=("blue",))
    save_profile(calibrate_folder(tmp_path / "photos"), folder.profile)
    pi.show(tray.draw())
    with serve(pi, folder) as served, served.process.stdin:
        night = Night(pi, served)
        night.choose("strip", **STRIP)
        night.choose("buttons", end_turn=END_TURN, undo=UNDO, read_again=READ_AGAIN, shut_down=UNDO)
        night.lights_show(active=first, paid=False)
        eventually(lambda: pi.frames_taken() > 20)  # dice that lie in the first still picture are no throw

        pi.show(tray.draw(scatter([("blue", "2"), ("blue", "5")], 3)))
        night.lights_show(active=first, paid=True)
        night.press(END_TURN)
        night.lights_show(active=1 - first)
        assert set(night.stretch(first)[1:-1]) != {OFF}, "gains stay until the next throw"
        night.press(UNDO)
        night.lights_show(active=first, paid=True)
        night.press(UNDO)
        night.lights_show(active=first, paid=False)
        night.press(READ_AGAIN)
        night.lights_show(active=first, paid=True)

        entries = night.entries()
        night.press(UNDO, "down")
        told = pi.root / "systemctl-was-told"
        eventually(lambda: told.exists() and "poweroff" in told.read_text())
        night.press(UNDO, "up")
    assert night.entries() == entries
    assert set(pi.strip()) == {OFF}


def test_play_goes_on_while_the_camera_and_strip_fail_and_both_come_back(pi, folder, game, first):
    pi.write("loose-ribbon")
    (pi.root / "dev/spidev0.0").unlink()
    with serve(pi, folder) as served, served.process.stdin:
        night = Night(pi, served)
        night.choose("strip", **STRIP)
        night.camera_says("ribbon cable")
        night.host.post("/seats", seat=first, take=True)
        dice = [{"kind": "blue", "face": face} for face in "25"]
        assert night.host.command({"type": "roll", "request": game.requests[0].id, "dice": dice})[0] == 200
        _, said = doctor(pi, folder.path)
        assert "ribbon cable" in said["Camera"]
        assert "SPI is switched off" in said["LED strip"]

        (pi.root / "loose-ribbon").unlink()
        pi.write("dev/spidev0.0")
        night.lights_show(active=first, paid=True)
        night.camera_says("Watching the tray")
        night.choose("camera", source="none")
        night.camera_says("switched off")


def test_a_webcam_opens_only_when_the_host_asks_and_is_followed_as_it_comes_and_goes(pi, folder, game):
    lid, opened = "usb-Lid_Camera-video-index0", pi.root / "webcam-was-opened"
    pi.write("no-camera-module")
    pi.write("usb-port", "webcam")
    pi.write("dev/v4l/by-id/video0")
    (pi.root / "dev/v4l/by-id" / lid).symlink_to("video0")
    with serve(pi, folder) as served, served.process.stdin:
        night, guest = Night(pi, served), Phone(served.join_url)
        night.camera_says("No camera has been chosen")
        assert "Lid Camera" in night.host.get("/new")
        assert "Lid Camera" not in guest.get("/new")
        preview = f"/settings/camera/preview?webcam={lid}"
        assert fetch(guest, preview) == 403
        assert not opened.exists()

        assert fetch(night.host, preview).startswith(JPEG)
        assert opened.exists()
        assert fetch(guest, LIVE_PICTURE) == 404

        pi.write("usb-port")
        night.choose("camera/source", source=lid)
        night.camera_says("USB camera 0 cannot be opened")
        pi.write("usb-port", "webcam")
        night.camera_says("Watching the tray")
        assert fetch(guest, LIVE_PICTURE).startswith(JPEG)
        assert "Lid Camera" not in night.host.get("/new")
        pi.write("usb-port")
        night.camera_says("fault found")


def test_settings_outlast_a_restart_and_reach_wled(pi, folder, first, wled):
    with serve(pi, folder) as served, served.process.stdin:
        night = Night(pi, served)
        night.choose("camera", source="none")
        night.choose("strip", **STRIP | {"output": "wled", "wled_host": wled.address})
    eventually(lambda: set(wled.frame()) == {OFF})
    with serve(pi, folder) as served, served.process.stdin:
        Night(pi, served).camera_says("switched off")
        assert wled.frame()[12 * (first + 1)] == WHITE


def test_a_network_camera_that_drops_is_taken_up_again(folder):
    with closing(NetworkCamera("http")) as stream, Served(folder.path, "--camera", stream.url) as served:
        night = Night(None, served)
        night.camera_says("Watching the tray")
        stream.state = "dropped"
        night.camera_says("fault found")
        stream.state = "streaming"
        night.camera_says("Watching the tray")
