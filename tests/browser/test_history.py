"""Mending the past from a phone."""

from playwright.sync_api import expect

from companion.table.recovery.opening import open_table
from tests.browser.pages import assert_usable
from tests.browser.test_shell import seated
from tests.web.games_in_progress import game_in_progress


def test_a_missed_roll_is_added_from_the_ledger_after_a_preview(folder, serve, device):
    with open_table(folder) as table:
        turn = game_in_progress(table, moves=24, variant="base").total_turn
    phone = seated(device, serve(), "Amber")
    phone.locator("#counters button").first.tap()
    sheet = phone.locator("#sheet")
    sheet.locator(f"#ledger-{turn} summary").first.tap()
    assert_usable(phone)
    sheet.get_by_role("button", name="Add a missed roll before this").first.tap()
    for die in range(2):
        sheet.locator(".faces").nth(die).locator("label").last.tap()
    expect(sheet.locator("#shifted")).to_contain_text(f"Turn {turn} → {turn + 1}")
    assert_usable(phone)
    sheet.get_by_role("button", name="Go ahead").tap()
    # The new roll paid Amber nothing, so her ledger has only the one that it moved along.
    expect(sheet.locator(f"#ledger-{turn + 1}")).to_be_visible()
    expect(sheet.locator(f"#ledger-{turn}")).to_have_count(0)
    assert "rolls 6 and 6" in phone.evaluate("fetch('/sheets/log').then(answer => answer.text())")
