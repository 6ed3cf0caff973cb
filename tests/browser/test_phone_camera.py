from contextlib import closing
from random import Random

import pytest
from playwright.sync_api import expect

from companion.app import running_table
from companion.bench.phone_camera import film_throws, launch_phone
from companion.devices.settings import CAMERA, CameraSettings
from companion.games.bots import play_out
from companion.games.space_base import SpaceBase
from companion.table.commands import Actor
from companion.table.storage.documents import open_documents
from hardware.cameras import CameraSource
from tests.browser.pages import PHONE, assert_usable
from tests.serving import eventually

HOST = Actor("Host")
_SPY = """
window.wakeLocks = 0;
window.sent = [];
const send = fetch;
window.fetch = (url, options) => (sent.push(options.body?.length ?? 0), send(url, options));
if (navigator.wakeLock) navigator.wakeLock.request = async () => ({ released: !++wakeLocks });
"""


@pytest.fixture
def spare_phone(browser, tmp_path):
    clip = film_throws([[("blue", "2"), ("blue", "5")]], tumbling_frames=4).save(tmp_path / "clip.mjpeg")
    with closing(launch_phone(browser.browser_type, clip)) as phone:
        page = phone.new_page(ignore_https_errors=True, viewport=PHONE)
        page.set_default_timeout(30_000)
        yield page


def ready_to_roll(table):
    game = table.start(SpaceBase, SpaceBase.practice("base", ("Amber", "Teal"), Random(1)), HOST)
    for command, _ in play_out(game.rules, Random(1)):
        table.submit(command, HOST)
        if table.snapshot.game.status.turn:
            return


def test_the_host_pairs_a_phone_whose_pictures_become_a_roll(folder, spare_phone):
    page = spare_phone
    with open_documents(folder.path) as documents:
        CAMERA.save(documents, CameraSettings(source="none"))
    with running_table(folder, "127.0.0.1", 0, None) as running:
        services, table = running.services, running.services.table
        ready_to_roll(table)
        page.goto(f"{services.address()}/join/{services.codes.host}")
        page.goto(f"{services.address()}/settings/camera")
        page.get_by_role("button", name="Use a phone as the camera").click()
        expect(page.get_by_text("Go past the browser's warning")).to_be_visible()
        assert_usable(page)
        page.add_init_script(_SPY)
        page.get_by_role("link", name="Use this phone as the camera").click()
        page.wait_for_url("https://*/camera/*")
        page.get_by_role("button", name="Use this phone as the camera").click()
        state = page.get_by_role("status")
        expect(state).to_contain_text("Watching the tray")
        dice = eventually(lambda: table.snapshot.game.dice)
        assert sorted((die.kind, die.face) for die in dice) == [("blue", "2"), ("blue", "5")]
        assert page.evaluate("wakeLocks") == 1
        assert_usable(page)

        eventually(lambda: page.evaluate("sent.slice(-2)") == [0, 0])  # a still tray gets only heartbeats

        page.route("**/camera/*", lambda route: route.abort())
        expect(state).to_contain_text("Stopped: the table does not answer")
        page.unroute("**/camera/*")
        expect(state).to_contain_text("Watching the tray")

        page.evaluate("document.querySelector('video').srcObject.getTracks()[0].stop()")
        eventually(lambda: page.evaluate("document.querySelector('video').srcObject.active"))

        services.code_store.renew(everyone=False)
        expect(state).to_contain_text("This phone is not paired")
        eventually(lambda: not page.evaluate("document.querySelector('video').srcObject.active"))


_SAMSUNG = """
const labels = ["camera2 2, facing back", "camera2 1, facing front", "camera2 0, facing back"];
const real = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.enumerateDevices = async () =>
  labels.map((label) => ({ kind: "videoinput", label, deviceId: label }));
navigator.mediaDevices.getUserMedia = async ({ video }) => {
  if (localStorage.gone) throw new DOMException("", "NotFoundError");
  const stream = await real({ video: true });
  window.lens = video.deviceId?.exact ?? labels[0];
  Object.defineProperty(stream.getVideoTracks()[0], "label", { value: lens });
  return stream;
};
"""


def test_the_main_lens_opens_another_can_be_chosen_and_a_missing_camera_is_named(folder, spare_phone):
    page = spare_phone
    with running_table(folder, "127.0.0.1", 0, CameraSource("phone")) as running:
        page.add_init_script(_SAMSUNG)
        page.goto(running.services.pairing_link())

        def start_and_see(words):
            page.reload()
            page.get_by_role("button", name="Use this phone as the camera").click()
            expect(page.get_by_role("status")).to_contain_text(words)
            return page.evaluate("window.lens")

        assert start_and_see("Watching the tray") == "camera2 0, facing back"
        page.get_by_role("button", name="Switch lens").click()
        eventually(lambda: page.evaluate("lens") == "camera2 2, facing back")
        assert start_and_see("Watching the tray") == "camera2 2, facing back"
        page.evaluate("localStorage.gone = 1")
        start_and_see("finds no camera")
