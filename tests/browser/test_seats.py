"""Sitting down, and going on when a phone has gone."""

from playwright.sync_api import expect

from companion.table.seating import SEATING, Seating
from tests.browser.pages import TV
from tests.web.games_in_progress import NAMES, game_in_progress


def test_a_player_says_who_keeps_score_and_open_pages_notice_a_phone_that_has_gone(live, device, monkeypatch):
    def chosen():
        return live.table.documents.load(SEATING, Seating).keeps_score(NAMES)

    monkeypatch.setattr("web.presence.RECONNECTING_SECONDS", 0.3)
    game_in_progress(live.table, moves=10, variant="base")
    amber, coral, screen = device(live.join_url), device(live.join_url), device(live.join_url, TV)
    screen.get_by_role("button", name="Use this as the table screen").click()
    amber.get_by_label("The phone keeps score").check()
    for phone, name in ((amber, "Amber"), (coral, "Coral")):
        phone.get_by_role("button", name=f"Sit as {name}").click()
        expect(phone.get_by_role("heading", level=1)).to_have_text(name)
    assert chosen() == [True, False, False]

    coral.get_by_role("button", name="Menu").click()
    coral.get_by_role("button", name="Seats").click()
    with coral.expect_response("**/seats/scoring"):
        coral.get_by_label("The phone keeps score").check()
    assert chosen() == [True, True, False]
    ambers = coral.locator(".seat-row", has_text="Amber")
    expect(ambers).to_contain_text("On another phone")
    amber.close()
    expect(ambers).to_contain_text("Its phone is not connected")
    screen.get_by_role("button", name="Play Amber from this screen").click()
    expect(ambers).to_contain_text("Free")
