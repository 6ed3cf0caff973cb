"""Retakes the pictures of the manual, with no spoilers: `python -m tests.browser.screenshots`."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from companion.games.space_base.model.setup import SpaceBaseSetup
from companion.table.seating import hand_over
from companion.table.storage.folder import DataFolder
from tests.browser.pages import PHONE, launch_chromium
from tests.browser.space_base.tour import opens, tap
from tests.browser.tables import FolderCamera, live_table
from tests.serving import eventually
from tests.web.games.space_base.situations import commands_until, replay

IMAGES = Path(__file__).parents[2] / "docs" / "images"
_SETUP = SpaceBaseSetup(names=("North", "East", "South", "West"))
_GAP = 36


def _is_a_good_turn(view):
    roll = next(iter(view.me.gained), None)
    rich = view.me.may_buy_card and view.me.goods.credits >= 7 and view.me.goods.vp >= 8
    return rich and len(roll.outcomes) == 2 and sum(map(bool, roll.payout.goods)) > 1


def _shot(page, *taps, path="/play"):
    page.goto(path)
    for selector in taps:
        tap(page, selector)
    page.wait_for_timeout(1000)  # for pictures, and the strip
    return Image.open(BytesIO(page.screenshot()))


def _save(name, *shots):
    width, height = shots[0].size
    row = Image.new("RGB", (len(shots) * (width + _GAP) - _GAP, height), "#2b3040")
    for index, shot in enumerate(shots):
        row.paste(shot, (index * (width + _GAP), 0))
    row.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=8).save(IMAGES / f"{name}.png", optimize=True)


def retake(browser, live, camera):
    def device(link, **options):
        page = browser.new_page(base_url=live.url, reduced_motion="reduce", **options)
        page.goto(link)
        return page

    *commands, roll = commands_until(_SETUP, _is_a_good_turn)
    replay(live.table, _SETUP)
    phone = device(live.host_url, viewport=PHONE, device_scale_factor=1.25)
    opening = [_shot(phone, path="/new/space-base"), _shot(phone)]
    live.seat(phone, 0)
    _save("start", *opening, _shot(phone))

    for command in commands:
        live.play(command)
    for seat in range(1, len(_SETUP.names)):
        hand_over(live.table.documents, live.game, seat, f"phone {seat}")
    eventually(lambda: live.services.worker.status.sees)
    by_hand = _shot(phone)
    camera.throw("blue", *(die.face for die in roll.dice))
    expect(phone.locator(".outcomes")).to_be_visible(timeout=60_000)
    sector, offer = "#console [data-number='6']", "#sheet .offer:not(.offer--beyond):has(.fx--vp)"
    _save("phones", _shot(phone), _shot(phone, sector), _shot(phone, sector, offer))
    _save("mending", by_hand, _shot(phone, opens("fix_die")), _shot(phone, "#counter-credits"))
    _save("screen", _shot(device(live.join_url, viewport={"width": 1280, "height": 720}), path="/screen"))


if __name__ == "__main__":
    with sync_playwright() as playwright, TemporaryDirectory() as scratch:
        frames = FolderCamera(Path(scratch, "frames"))
        with live_table(DataFolder(Path(scratch, "data")), frames.folder) as table:
            retake(launch_chromium(playwright), table, frames)
