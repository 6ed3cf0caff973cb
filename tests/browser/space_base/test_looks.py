"""Every page and sheet, in a real browser."""

import pytest

from tests.browser.pages import PHONE, assert_usable
from tests.browser.space_base.tour import SCENES, visit


@pytest.mark.slow
@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: next(iter(scene.stops)))
def test_every_page_and_sheet_is_usable_on_a_small_phone_in_spanish(live, device, scene):
    """Spanish has the longer words."""
    page = device(live.host_url, PHONE, "es-MX")
    for name in visit(page, live, scene):
        assert_usable(page)
        assert page.evaluate("sheet.scrollWidth <= sheet.clientWidth"), name
