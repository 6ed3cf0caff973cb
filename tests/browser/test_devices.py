from playwright.sync_api import expect

from tests.browser.pages import assert_usable, insecure
from tests.hardware.fakes.fixtures import wled
from tests.serving import eventually

__all__ = ["wled"]


def lit(wled):
    return [place for place, pixel in enumerate(wled.frame()) if any(pixel)]


def test_the_host_sets_up_a_strip_and_says_which_part_is_whose(serve, device, wled):
    served = serve()
    page = device(insecure(served.host_url))
    page.goto(insecure(f"{served.url}/settings"))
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


def test_every_page_suits_a_phone_in_spanish_and_keeps_what_is_chosen(serve, device):
    served = serve()
    page = device(insecure(served.host_url), locale="es")
    for name, field, value in [
        ("camera", "mains_hz", "50"),
        ("buttons", "undo", "27"),
        ("strip", "order", "GRBW"),
    ]:
        page.goto(insecure(f"{served.url}/settings/{name}"))
        page.select_option(f"[name={field}]", value)
        with page.expect_navigation():
            page.get_by_role("button", name="Guardar").click()
        expect(page.locator(f"[name={field}] [selected]")).to_have_attribute("value", value)
        assert_usable(page)
    for name in ("strip/parts?seats=7", "card"):
        page.goto(insecure(f"{served.url}/settings/{name}"))
        assert_usable(page)
    page.goto(insecure(f"{served.url}/settings/doctor"))
    expect(page.get_by_text("Almacenamiento", exact=True)).to_be_visible()
    assert_usable(page)
