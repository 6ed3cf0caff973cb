"""Every page and sheet, in a real browser."""

import pytest

from tests.browser.pages import PHONE, TV, assert_usable
from tests.browser.space_base.tour import SCENES, Scene, stage, visit
from tests.web.games.space_base.situations import setup_for

_FIRST_LOAD_BYTES = 150_000
_TRANSFERRED = """() => performance.getEntries()
    .filter(entry => 'transferSize' in entry)
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""


def test_every_page_and_sheet_is_usable_on_a_small_phone_in_spanish(tmp_path, serve, device):
    """Spanish has the longer words."""
    stage(tmp_path / "data")
    table = serve()
    page = device(table.host_url, PHONE, "es-MX")
    visited = []
    for name in visit(page, table.url):
        visited.append(name)
        assert_usable(page)
        assert page.evaluate("sheet.scrollWidth <= sheet.clientWidth"), name
    assert visited == [name for scene in SCENES for name in scene.stops]


@pytest.fixture
def late_game(tmp_path, serve):
    def crowded(view):
        return view.round >= 6 and len(view.notices) >= 2 and view.dice

    stage(tmp_path / "data", [Scene(setup_for("shroom-doom", 7), crowded, {})])
    return serve()


def test_seven_players_fit_a_television_and_a_phone_loads_little(late_game, device):
    for locale in ("en-GB", "es-MX"):
        screen = device(late_game.join_url, TV, locale)
        screen.goto(f"{late_game.url}/screen")
        assert screen.evaluate("document.documentElement.scrollHeight") <= TV["height"]
    assert_usable(screen)

    phone = device("about:blank")
    for path, fields in (
        ("/join", {"code": late_game.join_url.rpartition("/")[2]}),
        ("/seats", {"seat": 0, "take": True}),
    ):
        assert phone.request.post(late_game.url + path, data=fields).ok
    phone.goto(f"{late_game.url}/play", wait_until="load")
    assert phone.locator("#console").is_visible()
    assert 30_000 < phone.evaluate(_TRANSFERRED) < _FIRST_LOAD_BYTES
