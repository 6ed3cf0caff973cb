"""Putting things right from a phone."""

from playwright.sync_api import expect

from tests.browser.space_base.card_entry import tap_keys


def test_a_pick_is_taken_back_and_a_forgotten_purchase_added(pair):
    amber, coral = pair
    amber.roll(4, 5)
    amber.move(amber.gain.get_by_role("button", name="Separately"))
    coral.move("#plutonium button")
    amber.tap("#total")
    amber.move(amber.button("Take back my pick"))
    amber.close()
    amber.expect_counters(credits=2, income=1)
    expect(coral.page.locator("#plutonium .kept")).to_be_visible()

    amber.end_turn()
    coral.roll(3, 4)
    amber.expect_counters(credits=2)
    amber.tap(amber.button("Forgot to buy"))
    amber.tap(amber.sheet.locator("[data-number='7']"))
    amber.tap(amber.offer("Brergovoy"))
    amber.finish(amber.button("Add to that turn"))
    amber.expect_total("+2 Credits")  # Scobee, now deployed
    amber.expect_counters(credits=3)  # after income

    coral.set_counter("vp", 12)
    amber.tap(amber.button("Table"))
    expect(amber.sheet.locator("#standing-1 .standings__vp")).to_have_text("12")
    coral.move(coral.button("Undo"))
    expect(amber.sheet.locator("#standing-1 .standings__vp")).to_have_text("0")


def test_an_unknown_card_is_completed_with_icons_and_then_works(pair):
    amber, coral = pair
    amber.roll(3, 4)
    amber.tap(amber.key(2))
    amber.tap(amber.sheet.get_by_text("Not listed?"))
    amber.sheet.get_by_label("Give its cost").fill("4")
    amber.tap(amber.button("L1"))
    amber.finish(amber.button("Buy and end turn"))

    amber.tap(".incomplete")
    amber.tap(amber.button("It has no number"))
    tap_keys(amber.page, ["credits-1", "deployed", "vp-3", "tab-ability", "set-die"])
    amber.tap(amber.sheet.get_by_text("Name, kind and reminder"))
    amber.sheet.get_by_label("Name (optional)").fill("Our Tug")
    amber.finish("[data-save]")
    assert not amber.sees(".incomplete")

    amber.tap(amber.sector(2))
    amber.tap(amber.button("Edit"))
    amber.move(amber.button("Deploy it", amber.sheet.locator("section", has_text="Our Tug")))
    amber.close()
    amber.tap(amber.sector(2))
    expect(amber.sheet).to_contain_text("+3 VP, 1 square, on your turn: set a die")
    amber.close()

    coral.roll(2, 3)
    amber.expect_total("+1 Credits", "+3 VP")  # the credit is the starting ship's
    coral.end_turn()
    amber.move(amber.button("6", amber.page.locator(".ability")))
    amber.move(".entry [value='1']")
    expect(amber.gain).to_contain_text("Sum: 7")


def test_a_card_is_corrected_in_mid_purchase(pair):
    amber, _ = pair
    amber.roll(3, 4)
    amber.tap(amber.key(7))
    amber.tap(amber.offer("Merbold"))
    amber.tap(amber.button("Correct"))
    tap_keys(amber.page, ["cost", "number-1"])
    amber.move("[data-save]")
    expect(amber.page.locator("#bill")).to_have_text("Pay 1 and lose 4")
    amber.tap(amber.button("Cubes"))
    amber.move(amber.button("5", amber.sheet.locator("#cube-4")))
    expect(amber.page.locator("#bill")).to_have_text("Pay 1")
    amber.finish(amber.button("Buy and end turn"))
    expect(amber.page.get_by_role("img", name="Forecast cubes on 1, 5")).to_be_visible()
    expect(amber.sector(7).get_by_role("img", name="arrow right")).to_be_visible()
