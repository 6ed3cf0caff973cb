"""From camera frames, through the real reader and server, to three phones."""

import subprocess

from playwright.sync_api import expect

from companion.table.storage.folder import DataFolder
from models.scenes.tray import TrayRenderer, scatter
from tests.browser.pages import TV
from tests.browser.space_base.players import enter_track, open_new_game, seat_everyone, start_game
from tests.serving import COMPANION
from vision.images import encode

NAMES = ("Amber", "Coral", "Teal")


class Camera:
    """A folder that `serve` watches, and a profile calibrated on the same dice."""

    def __init__(self, scratch):
        self.tray, self.folder, self.throws = TrayRenderer(), scratch / "frames", 0
        self.folder.mkdir()
        self.tray.write_calibration(scratch / "calibration", kinds=("blue", "patrol", "green"))
        data = DataFolder(scratch / "data")
        data.create()
        subprocess.run([*COMPANION, "calibrate", scratch / "calibration", "--out", data.profile], check=True)

    def throw(self, first, second, *others):
        self.throws += 1
        dice = [("blue", str(first)), ("blue", str(second)), *(others or [("patrol", "blank")])]
        partial = self.folder.with_name("partial")
        partial.write_bytes(encode(self.tray.draw(scatter(dice, seed=self.throws)), ".png"))
        partial.replace(self.folder / f"{self.throws}.png")


def expect_paid(players, roller, *payments):
    """The credits that each player gains, and those that they then have."""
    for player, (gain, credits) in zip(players, payments, strict=True):
        expect(player.page.locator("#status")).to_contain_text(
            "Your turn" if player.name == roller else f"{roller} to buy"
        )
        player.expect_total(f"+{gain} Credits" if gain else "+0")
        player.expect_counters(credits=credits)


def test_three_phones_are_paid_from_camera_frames(tmp_path, serve, device):
    camera = Camera(tmp_path)
    table = serve(camera.folder)
    host = open_new_game(device, table.host_url)
    enter_track(host, [0, 0, 1, 0, 0, 0])
    start_game(host, NAMES, "Shroom Doom")
    amber, coral, teal = players = seat_everyone(host, NAMES, lambda: device(table.join_url))
    screen = device(table.join_url, TV)
    screen.get_by_role("button", name="Use this as the table screen").click()
    expect(screen.locator("#dice")).to_be_attached()
    expect(screen.locator(".reader")).to_have_count(0)  # the camera has started

    # Each starts with 5 credits and pays for a ship. The highest sector starts; the others get 1 and 2.
    for player, sector, ship in zip(players, (6, 5, 2), ("Fullerton", "Remek", "Crippen"), strict=True):
        player.draft(sector, ship)
        player.answer("forecast", 1)
    for player, credits in zip(players, (2, 2, 5), strict=True):
        player.expect_counters(credits=credits)

    camera.throw(2, 5, ("patrol", "ship"))
    amber.tap(amber.button("No zones"))
    expect_paid(players, "Amber", (3, 5), (1, 3), (1, 6))
    expect(screen.locator(".track__bed")).to_have_attribute("aria-label", "The marker is on space 1 of 6")
    expect(screen.get_by_role("img", name="Level 3: 1")).to_be_visible()
    screen.set_viewport_size({"width": 1280, "height": 720})
    expect(screen.get_by_alt_text("The tray as the camera saw it")).to_be_in_viewport(ratio=0.99)
    amber.buy(7, "Brergovoy")

    # Without that purchase Amber would get nothing for a 7.
    camera.throw(3, 4)
    expect_paid(players, "Coral", (2, 2), (3, 6), (0, 6))
    amber.answer("overrun", 12)  # a turn ahead
    coral.end_turn()

    expect(screen.locator(".track__bed")).to_have_attribute("aria-label", "The marker is on space 3 of 6")
    coral.answer("overrun", 8)
    camera.throw(2, 6)
    expect(screen.get_by_role("img", name="Blue 6")).to_be_visible()  # before Teal has chosen
    teal.answer("overrun", 8)
    expect(teal.sector(8)).to_contain_class("sector--overrun")
    expect_paid(
        players,
        "Teal",
        (1, 3),
        (2, 8),  # deployed by the overrun
        (2, 8),  # sector 8 would have paid 3
    )

    camera.throw(1, 6)  # Teal forgets to pass
    expect_paid(players, "Amber", (4, 7), (0, 8), (0, 8))
    expect(screen.locator("#table-notices")).to_contain_text("Teal is taken to have passed.")
