"""Every page and sheet, in a real browser."""

from tests.browser.pages import PHONE, assert_usable
from tests.browser.space_base.tour import SCENES, stage, visit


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
