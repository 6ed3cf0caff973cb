from playwright.sync_api import expect

from companion.app import running_table
from hardware.cameras import CameraSource, Webcam
from tests.browser.pages import assert_usable, insecure
from tests.hardware.cameras.test_phone import jpeg
from tests.hardware.fakes.fixtures import wled
from tests.serving import eventually

__all__ = ["wled"]


def lit(wled):
    return [place for place, pixel in enumerate(wled.frame()) if any(pixel)]


def test_the_host_sets_up_a_strip_and_says_which_part_is_whose(live, device, wled):
    page = device(insecure(live.host_url))
    page.goto(insecure(f"{live.url}/settings"))
    page.get_by_role("link", name="LED strip").click()
    expect(page.get_by_label("WLED address")).to_be_hidden()
    page.get_by_label("Connection").select_option("wled")
    page.get_by_label("WLED address").fill(wled.address)
    page.get_by_label("Pixels").fill("12")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="2", exact=True).click()
    for part, owner in enumerate(
        ["Seat 2", "Seat 2", "The whole table's signals", "Leave it out", "Seat 1", "Seat 1"]
    ):
        eventually(lambda part=part: lit(wled) == [2 * part, 2 * part + 1])
        page.get_by_text(owner).click()
    expect(page.get_by_role("link", name="2 mapped")).to_be_visible()
    assert_usable(page)


def test_every_page_suits_a_phone_in_spanish_and_keeps_what_is_chosen(live, device, monkeypatch):
    monkeypatch.setattr("companion.devices.attached.check_reader", lambda folder: ())  # tested with `doctor`
    page = device(insecure(live.host_url), locale="es")
    for name, field, value in [
        ("camera", "mains_hz", "50"),
        ("buttons", "undo", "27"),
        ("strip", "order", "GRBW"),
    ]:
        page.goto(insecure(f"{live.url}/settings/{name}"))
        page.select_option(f"[name={field}]", value)
        with page.expect_navigation():
            page.get_by_role("button", name="Guardar").click()
        expect(page.locator(f"[name={field}] [selected]")).to_have_attribute("value", value)
        assert_usable(page)
    for name in ("strip/parts?seats=7", "card", "mat"):
        page.goto(insecure(f"{live.url}/settings/{name}"))
        assert_usable(page)
    page.goto(insecure(f"{live.url}/settings/doctor"))
    expect(page.get_by_text("Almacenamiento", exact=True)).to_be_visible()
    assert_usable(page)


def test_the_first_game_asks_for_a_camera_and_opens_a_webcam_only_for_a_tap(folder, device, monkeypatch):
    webcams, opened = [Webcam(0, "usb-Lid", "Lid"), Webcam(1, "usb-Tray", "Tray")], []
    monkeypatch.setattr("companion.devices.camera.find_webcams", lambda: webcams)
    monkeypatch.setattr(CameraSource, "snapshot", lambda source: opened.append(source.name) or jpeg(90))
    with running_table(folder, "127.0.0.1", 0, None) as running:
        page = device(f"{running.loopback_address}/join/{running.services.codes.host}")
        page.get_by_role("link", name="New game").click()
        tray = page.get_by_role("listitem").filter(has_text="Tray")
        tray.get_by_role("button", name="Preview").click()
        expect(tray.get_by_role("img", name="What the camera sees")).to_have_js_property("naturalWidth", 320)
        assert opened == ["usb-Tray"]
        assert_usable(page)
        page.get_by_role("button", name="None: enter dice by hand").click()
        expect(page.get_by_text("Which camera looks at the dice?")).to_be_hidden()
        assert running.services.devices.camera.source.is_none
