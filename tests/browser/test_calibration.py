"""A host teaches the reader on a phone, from photos that arrive in the camera's folder."""

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from models.scenes.tray import DrawnDie, TrayRenderer
from tests.browser.pages import assert_usable
from tests.serving import eventually
from vision.calibration.profile_file import load_profile


class Host:
    def __init__(self, page, url, photos):
        self.page, self.url, self._photos, self._tray = page, url, photos, TrayRenderer()

    def lay(self, kind, *faces, y=400):
        """Put dice in a row in the tray, and wait until the camera shows them."""
        picture = self._tray.draw(
            [DrawnDie(kind, face, 260 + 190 * n, y, 25 * n) for n, face in enumerate(faces)]
        )
        cv2.imwrite(str(self._photos / f"{len(list(self._photos.iterdir()))}.png"), picture)
        eventually(lambda: self._shows(picture))

    def tap(self, name):
        self.page.get_by_role("button", name=name).or_(self.page.get_by_role("link", name=name)).click()

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def teach(self, kind, *faces):
        self.lay(kind, *faces)
        self.tap("Take a photo")
        choices = self.page.locator("#naming select")
        expect(choices).to_have_count(len(faces))
        for choice, face in zip(choices.all(), faces, strict=True):
            choice.select_option(face)
        assert_usable(self.page)
        with self.page.expect_navigation():
            self.tap("Learn these")
        self.sees(f"Learnt {len(faces)} dice.")

    def _shows(self, picture):
        response = self.page.request.get(f"{self.url}/calibration/picture.jpg")
        if not response.ok:
            return False
        seen = cv2.imdecode(np.frombuffer(response.body(), np.uint8), cv2.IMREAD_COLOR)
        small = [cv2.resize(each, (160, 120), interpolation=cv2.INTER_AREA) for each in (seen, picture)]
        return cv2.absdiff(*small).max() < 25


@pytest.fixture
def served(serve, tmp_path):
    (tmp_path / "photos").mkdir()
    cv2.imwrite(str(tmp_path / "photos" / "0.png"), TrayRenderer().draw())
    return serve(tmp_path / "photos")


def aim_and_outline(host):
    host.tap("Start with the camera")
    host.sees("No dice are in view.")
    host.lay("blue", "2", "5", y=600)
    host.sees("A good view, with 2 dice in it.")
    assert_usable(host.page)
    host.tap("Lock the camera")

    host.page.get_by_label("Seat zones").select_option("4")
    expect(host.page.locator(".outline__numbers span")).to_have_count(4)
    host.page.get_by_label("Corner 1").drag_to(
        host.page.locator(".outline"), target_position={"x": 8, "y": 8}, force=True
    )
    host.tap("Turn them")
    assert_usable(host.page)
    host.tap("Save and go on")

    host.tap("The tray is empty")
    host.sees("There still seems to be a die in the tray.")
    host.lay("blue")
    host.tap("The tray is empty")


@pytest.mark.slow
def test_calibration_from_aiming_to_taking_back_a_correction(served, device, tmp_path):
    host = Host(device(served.host_url), served.url, tmp_path / "photos")
    page = host.page
    host.lay("blue")
    page.goto(f"{served.url}/settings")
    host.tap("Teach it your dice")
    assert "green" not in page.locator("main").text_content().lower()
    aim_and_outline(host)

    host.teach("blue", "1", "2", "3", "4")
    expect(page.locator(".chip")).to_have_text(["5", "6"])
    host.teach("blue", "6", "5")
    page.goto(f"{served.url}/calibration/")
    page.get_by_text("More dice").click()
    assert_usable(page)
    host.tap("We have read story card 7")
    host.teach("green", "right", "blank", "left-right")
    host.tap("Next: Test throws")

    host.lay("blue", "3", "6", y=720)
    dice = page.locator(".tile")
    expect(dice).to_contain_text(["Blue dice · zone 3", "Blue dice · zone 3"])
    assert sorted(choice.input_value() for choice in dice.locator("select").all()) == ["3", "6"]
    assert_usable(page)
    dice.first.locator("select").select_option("4")
    host.sees("Corrected.")
    host.tap("Next: Weak faces")
    host.sees("This looks like another face")
    assert_usable(page)

    spanish = device(served.host_url, locale="es")
    spanish.goto(f"{served.url}/calibration/")
    with spanish.expect_download() as download:
        spanish.get_by_role("link", name="Exportar").click()
    assert download.value.suggested_filename == "doubtful-throws.zip"
    spanish.get_by_role("link", name="Correcciones").click()
    spanish.wait_for_url("**/corrections")
    spanish.get_by_role("button", name="Retirar").click()
    expect(spanish.get_by_text("No hay correcciones.")).to_be_visible()

    profile = load_profile(served.services.folder.profile)
    assert profile.faces == {"blue": list("123456"), "green": ["blank", "left-right", "right"]}
    assert (len(profile.examples), len(profile.zones), profile.empty.shape) == (9, 4, (960, 1280, 3))
    assert profile.outline[0] == pytest.approx((0.025, 0.033), abs=0.01)
