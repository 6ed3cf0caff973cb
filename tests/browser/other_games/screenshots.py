"""Retakes these two games' pictures for the manual: `python -m tests.browser.other_games.screenshots`."""

from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from companion.games.bots import play_out
from companion.games.exobase import ExoBase
from companion.games.great_expanse import GreatExpanse
from companion.table.storage.folder import DataFolder
from tests.browser.pages import launch_chromium
from tests.browser.tables import HOST, live_table

IMAGES = Path(__file__).parents[3] / "docs" / "images"
_GAP = 24


def _in_mid_placement(state):
    return state.turn > 5 and not state.agenda and sum(pawn.placed for pawn in state.pawns) == 2


def _about_to_create_life(state):
    return state.turn > 15 and state.active == 0 and state.placed


_SCENES = (
    (ExoBase, ["North"], _in_mid_placement),
    (GreatExpanse, ["North", "East", "South", "West", "Centre"], _about_to_create_life),
)


def retake(browser, live):
    phone, screen = (browser.new_page(viewport={"width": width, "height": 720}) for width in (380, 1280))
    for page in (phone, screen):
        page.goto(live.join_url)
    for rules, names, is_the_scene in _SCENES:
        game = live.table.start(rules, rules.practice(rules.id, names, Random(1)), HOST)
        for command, state in play_out(game.rules, Random(1)):
            live.play(command)
            if is_the_scene(state):
                break
        live.seat(phone, 0)
        picture, left = Image.new("RGB", (380 + _GAP + 1280, 720), "#2b3040"), 0
        for page, path in ((phone, "/play"), (screen, "/screen")):
            page.goto(live.url + path)
            page.wait_for_timeout(1000)  # for the fonts and icons
            picture.paste(shot := Image.open(BytesIO(page.screenshot())), (left, 0))
            left += shot.width + _GAP
        picture.save(IMAGES / f"{rules.id}.webp", quality=85)
        for page in (phone, screen):
            page.goto("about:blank")


if __name__ == "__main__":
    with (
        sync_playwright() as playwright,
        TemporaryDirectory() as scratch,
        live_table(DataFolder(Path(scratch))) as table,
    ):
        retake(launch_chromium(playwright), table)
