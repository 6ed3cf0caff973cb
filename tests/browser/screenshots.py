"""Retakes the manual's pictures and animation, with no spoilers: `python -m tests.browser.screenshots`."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from companion.games.space_base.model.setup import SpaceBaseSetup
from companion.table.storage.folder import DataFolder
from tests.browser.pages import launch_chromium
from tests.browser.space_base.tour import opens, tap
from tests.browser.tables import FolderCamera, live_table
from tests.serving import eventually
from tests.web.games.space_base.situations import commands_until, replay

IMAGES = Path(__file__).parents[2] / "docs" / "images"
_SETUP = SpaceBaseSetup(names=("North", "East", "South", "West"))
_PHONE = {"width": 375, "height": 720}
_GAP = 24
_FILM_MS, _FRAME_MS, _FILM_WIDTH = 1000, 50, 1200
_HOLD_ANIMATIONS = """() => {
    window.held = [];
    const hold = each => (each.pause(), held.push(each));
    addEventListener('redrawn', () => document.getAnimations().forEach(hold));
}"""


def _is_a_good_turn(view):
    roll = next(iter(view.me.gained), None)
    rich = view.me.may_buy_card and view.me.goods.credits >= 7 and view.me.goods.vp >= 8
    return rich and len(roll.outcomes) == 2 and sum(map(bool, roll.payout.goods)) > 1


def _shot(page, *taps, path="/play"):
    page.goto(path)
    for selector in taps:
        tap(page, selector)
    page.wait_for_timeout(1000)  # for pictures
    return _grab(page)


def _grab(page, **options):
    return Image.open(BytesIO(page.screenshot(**options)))


def _row(*shots):
    height = max(shot.height for shot in shots)
    row = Image.new("RGB", (sum(shot.width + _GAP for shot in shots) - _GAP, height), "#2b3040")
    left = 0
    for shot in shots:
        row.paste(shot, (left, 0))
        left += shot.width + _GAP
    return row


def _save(name, *shots):
    _row(*shots).save(IMAGES / f"{name}.webp", quality=85, method=6)


def _film(pages, throw):
    """The pages as a throw pays out. Their animations are stepped, so a slow machine drops no frame."""

    def frame():
        row = _row(*(_grab(page, scale="css") for page in pages))
        return row.resize((_FILM_WIDTH, row.height * _FILM_WIDTH // row.width), Image.Resampling.LANCZOS)

    frames = [frame()]
    for page in pages:
        page.emulate_media(reduced_motion="no-preference")
        page.evaluate(_HOLD_ANIMATIONS)
    throw()
    for time in range(0, _FILM_MS, _FRAME_MS):
        for page in pages:
            page.evaluate("time => held.forEach(each => each.currentTime = time)", time)
        frames.append(frame())
    durations = [1000, *[_FRAME_MS] * (len(frames) - 2), 2500]
    frames[0].save(
        IMAGES / "payout.webp",
        save_all=True,
        append_images=frames[1:],
        duration=durations,
        quality=60,
        minimize_size=True,
    )


def retake(browser, live, camera):
    def device(link, **options):
        page = browser.new_page(base_url=live.url, reduced_motion="reduce", **options)
        page.goto(link)
        return page

    def throw():
        camera.throw("blue", *(die.face for die in roll.dice))
        expect(phone.locator(".outcomes")).to_be_visible(timeout=60_000)
        expect(screen.locator(".tray img")).not_to_have_js_property("naturalWidth", 0, timeout=60_000)

    *commands, roll = commands_until(_SETUP, _is_a_good_turn)
    replay(live.table, _SETUP)
    phone = device(live.host_url, viewport=_PHONE, device_scale_factor=1.5)
    opening = [_shot(phone, path="/new/space-base"), _shot(phone)]
    live.seat(phone, 0)
    _save("start", *opening, _shot(phone))

    for command in commands:
        live.play(command)
    live.keep_up()
    for seat in range(1, len(_SETUP.names)):
        rival = device(live.join_url)
        assert rival.request.post("/seats", data={"seat": seat, "take": True}).ok
        rival.goto("/play")
    eventually(lambda: live.services.worker.status.sees)
    by_hand = _shot(phone)
    screen = device(live.join_url, viewport={"width": 1280, "height": 720})
    _shot(screen, path="/screen")
    _film([screen, phone], throw)

    sector, offer = "#console [data-number='6']", "#sheet .offer:not(.offer--beyond):has(.fx--vp)"
    _save("phones", _shot(phone), _shot(phone, sector), _shot(phone, sector, offer))
    _save("mending", by_hand, _shot(phone, opens("fix_die")), _shot(phone, "#counter-credits"))
    _save("screen", _shot(screen, path="/screen"))


if __name__ == "__main__":
    with sync_playwright() as playwright, TemporaryDirectory() as scratch:
        frames = FolderCamera(Path(scratch, "frames"))
        with live_table(DataFolder(Path(scratch, "data")), frames.folder) as table:
            retake(launch_chromium(playwright), table, frames)
