"""How many taps each everyday thing takes."""

from playwright.sync_api import expect


def test_each_thing_takes_no_more_taps_than_promised(pair):
    amber, coral = pair

    with amber.in_taps(2), coral.in_taps(0):
        amber.roll(3, 4)
        amber.expect_total("+3 Credits")
        expect(amber.gain).to_contain_text("sector 7: +3 credits")
        coral.expect_total("+0")
        amber.expect_counters(credits=5)
    assert not amber.sees(".outcome")
    for control in (amber.key(1), amber.key(12), amber.button("Pass"), amber.gain):
        expect(control).to_be_in_viewport(ratio=1)
    assert amber.page.evaluate("scrollY") == 0

    with coral.in_taps(2):
        coral.tap(coral.button("Blue 4"))
        coral.finish(coral.button("Blue 6", coral.sheet))
    amber.expect_total("+1 Income")

    with amber.in_taps(1):
        amber.move(amber.gain.get_by_role("button", name="Separately: 3 and 6"))
    amber.expect_counters(credits=4, income=0)

    with coral.in_taps(1):
        coral.move("#plutonium button")
    expect(coral.page.locator("#plutonium .kept")).to_be_visible()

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


def test_my_board_wins_in_one_more_tap_and_quick_taps_on_a_stepper_all_count(pair):
    amber, _ = pair
    amber.roll(3, 4)
    with amber.in_taps(4):
        amber.tap(amber.key(7))
        amber.tap(amber.offer("Makarov"))
        amber.tap(amber.sheet.get_by_role("button", name="My board says"))
        amber.finish(amber.button("Buy and end turn"))
    expect(amber.page.locator("#status")).to_contain_text("Coral to roll")

    amber.tap(amber.button("Adjust"))
    amber.button("More: VP").click(click_count=5)
    amber.expect_counters(vp=5)
    amber.tap(amber.button("Turn, boards and end of game"))
    marker = amber.sheet.locator(".stepper", has_text="Marker").locator("output")
    before = int(marker.inner_text())
    amber.button("More: Marker").click(click_count=4)
    expect(marker).to_have_text(str(before + 4))


def test_an_overrun_is_one_tap_on_the_console_and_buzzes_first(pair):
    amber, coral = pair
    coral.page.evaluate("() => { window.buzzes = 0; navigator.vibrate = () => ++window.buzzes; }")
    amber.tap(amber.button("Menu"))
    amber.tap(amber.button("Adjust", amber.sheet))
    amber.tap(amber.button("Turn, boards and end of game"))
    amber.tap(amber.button("Correct the track"))
    amber.tap("#sheet [data-add-space='1']:visible")
    amber.move(amber.button("Save"))
    amber.close()
    amber.roll(3, 4)
    amber.end_turn()
    expect(coral.page.locator(".question--overrun.question--blocking")).to_be_visible()
    assert coral.page.evaluate("buzzes") > 0
    with coral.in_taps(1):
        coral.move(coral.key(9))
    expect(coral.sector(9)).to_contain_class("sector--overrun")
