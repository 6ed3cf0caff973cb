"""How many taps each everyday thing takes."""

from playwright.sync_api import expect


def test_each_thing_takes_no_more_taps_than_promised(pair):
    amber, coral = pair

    with amber.in_taps(2), coral.in_taps(0):
        amber.roll(3, 4)
        amber.expect_gain("+3 credits")
        expect(amber.gain).to_contain_text("sector 7: Scobee")
        expect(coral.gain).to_contain_text("nothing")
        amber.expect_counters(credits=5)
    assert not amber.sees(".outcome")
    for control in (amber.key(1), amber.key(12), amber.button("Pass"), amber.gain):
        expect(control).to_be_in_viewport(ratio=1)
    assert amber.page.evaluate("scrollY") == 0

    with coral.in_taps(2):
        coral.tap(coral.button("Blue 4"))
        coral.finish(coral.button("Blue 6", coral.sheet))
    amber.expect_gain("+1 income")

    with amber.in_taps(1):
        amber.move(amber.gain.get_by_role("button", name="Separately: 3 and 6"))
    amber.expect_counters(credits=4, income=0)

    with coral.in_taps(1):
        coral.move("#plutonium button")
    expect(coral.page.locator(".console__green")).to_be_visible()

    with amber.in_taps(3):
        amber.tap(amber.key(7))
        expect(amber.offer("Makarov")).to_contain_class("offer--beyond")
        amber.tap(amber.offer("Brergovoy"))
        expect(amber.page.locator("#bill")).to_have_text("Pay 2 and lose 2")
        amber.finish(amber.button("Buy and end turn"))
    amber.expect_counters(credits=0)

    for player in (coral, amber):
        player.roll(2, 5, ship=True)
        with player.in_taps(1):
            player.end_turn()

    coral.roll(2, 5, ship=True)  # the third token lands on level 1
    with coral.in_taps(4):
        coral.buy(2, "Crippen", "Had a token")
    coral.expect_counters(credits=0, tokens=2)

    amber.roll(1, 2)
    amber.expect_counters(credits=10)  # Scobee paid 2 on each of two turns, Brergovoy 4, and this roll 2
    with amber.in_taps(4):
        amber.buy(1, "Demin", "From my hand")
    expect(amber.sector(1).get_by_role("img", name="0 of 1 charged")).to_be_visible()

    coral.roll(3, 4)
    with coral.in_taps(3):
        coral.tap(coral.button("Search"))
        coral.sheet.get_by_role("searchbox").fill("gurrag")
        coral.tap(coral.sheet.locator(".offer:visible"))
        coral.finish(coral.button("Buy, then more"))
    expect(coral.button("End turn")).to_be_visible()
