"""Retakes the README's pictures: `python -m tests.browser.screenshots`."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.pages import PHONE, TV, launch_chromium
from tests.browser.space_base.tour import SCENES, stage, visit
from tests.serving import COMPANION, Served

IMAGES = Path(__file__).parents[2] / "docs" / "images"
_STOPS = {"gain", "shop", "confirm"}
_GAP = 36


def _shot(page):
    return Image.open(BytesIO(page.screenshot()))


def phones(browser, data):
    scenes = [scene for scene in SCENES if _STOPS & scene.stops.keys()]
    stage(data, scenes)
    with Served(data, "--camera", "none") as table:
        page = browser.new_page(viewport=PHONE, device_scale_factor=1.5, reduced_motion="reduce")
        page.goto(table.host_url)
        shots = [_shot(page) for _ in visit(page, table.url, scenes, _STOPS)]
    width, height = shots[0].size
    row = Image.new("RGBA", (len(shots) * (width + _GAP) - _GAP, height))
    for index, shot in enumerate(shots):
        row.paste(shot, (index * (width + _GAP), 0))
    return row


def screen(browser, data):
    with Served(data, command=(*COMPANION, "demo")) as table:
        page = browser.new_page(viewport=TV, device_scale_factor=0.75, reduced_motion="reduce")
        page.goto(table.join_url)
        page.goto(f"{table.url}/screen")
        page.wait_for_timeout(45_000)  # a few turns
        page.locator("#rolled").wait_for()
        return _shot(page)


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        for take in (phones, screen):
            with TemporaryDirectory() as folder:
                take(chromium, Path(folder)).save(IMAGES / f"{take.__name__}.png", optimize=True)
