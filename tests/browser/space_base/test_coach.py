from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from companion.games.space_base import SpaceBase
from companion.games.space_base.model.setup import SpaceBaseSetup
from tests.browser.pages import assert_usable
from tests.browser.space_base.players import Player
from tests.browser.tables import HOST

SHIPYARD = [f"L{level}-{sector:02}a" for level in (1, 2, 3) for sector in range(1, 7)]


def seated(live, device, *names, **setup):
    live.table.start(SpaceBase, SpaceBaseSetup(names=names, **setup), HOST)
    players = []
    for name in names:
        page = device(live.join_url)
        page.get_by_role("button", name=f"Sit as {name}").click()
        page.locator("#console").wait_for()
        Player(page, name, players)
    return players


def stock(player, sector, card):
    player.tap(player.sheet.locator(f".keypad [data-number='{sector}']"))
    player.move(player.sheet.locator(f".offer:has([data-card='{card}'])"))


@pytest.fixture
def brisk(monkeypatch):
    """A computer that never pauses, and always throws the same dice. It must come before the table."""
    monkeypatch.setattr("companion.table.computer.secrets", SimpleNamespace(token_hex=lambda: "1"))
    for pause in ("MOVE", "REWARDS"):
        monkeypatch.setattr(f"companion.table.computer._{pause}_SECONDS", 0)


def test_one_person_starts_a_game_against_the_computer_and_keeps_its_shipyard(brisk, live, device):
    page = device(live.host_url)
    page.goto(f"{live.url}/new/space-base")
    page.get_by_label("Player 1").fill("Amber")
    page.get_by_text("Computer players and the shipyard").click()
    page.get_by_role("group", name="Bot 1").get_by_label("Easy").check()
    page.get_by_label("Base game").check()
    assert_usable(page)
    page.get_by_role("button", name="Start").click()
    page.locator("#console").wait_for()
    amber = Player(page, "Amber", [])
    assert_usable(page)

    amber.tap("#coach-refill")
    with amber.in_taps(4):
        stock(amber, 1, "L1-01a")
        stock(amber, 2, "L1-02a")
    assert_usable(page)
    for card in SHIPYARD[2:]:
        live.play({"type": "stock", "card": card})
    page.get_by_role("button", name="Close").click()
    amber.draft(12, live.game.rules.context(live.game.state).cards["L1-12a"].short_name)
    expect(page.locator("#coach-taken")).to_contain_text("take it out of the deck")
    if not live.game.status.turn:
        live.play({"type": "begin", "first": 0})

    live.play({"type": "adjust", "seat": 1, "counter": "credits", "to": 5})
    amber.roll(1, 2)
    amber.tap(amber.key(2))
    expect(amber.sheet.locator(".offers .offer")).to_have_count(4)  # a ship of each level, and the colony
    assert_usable(page)
    page.get_by_role("button", name="Close").click()
    amber.tap(amber.button("Pass"))
    expect(page.locator("#coach-taken")).to_contain_text("take it off the table")
    expect(page.locator("#status")).to_contain_text("Your turn")
    assert_usable(page)

    level = live.game.state.shipyard.taken[-1].card[:2]
    amber.tap("#coach-taken")
    amber.sheet.locator(".shipyard").wait_for()
    assert_usable(page)
    stock(amber, 9, f"{level}-09a")
    amber.sheet.wait_for(state="hidden")
    assert len(live.game.state.shipyard.cards) == 18


def test_a_card_marked_on_another_turn_is_bought_with_one_tap(live, device):
    amber, coral = seated(live, device, "Amber", "Coral")
    coral.tap("#coach-hints")
    expect(coral.page.locator("#coach-hints")).to_contain_text("Hints are on")
    live.play({"type": "begin", "first": 0})
    amber.roll(1, 2)
    expect(coral.page.locator("#coach-hint")).to_contain_text("Take each die")
    assert_usable(coral.page)

    coral.tap(coral.button("Menu"))
    coral.tap(coral.button("What should I buy?"))
    best = coral.sheet.locator(".advice > li", has=coral.page.locator(".advice__mark")).first
    card = best.locator("[data-card]").get_attribute("data-card")
    coral.tap(best.locator(".advice__mark"))
    expect(best.locator(".advice__mark")).to_have_attribute("aria-pressed", "true")
    assert_usable(coral.page)
    coral.tap(coral.button("Close"))
    amber.move(amber.button("Pass"))
    coral.roll(1, 2)
    coral.page.locator("#coach-purchase").wait_for()
    assert_usable(coral.page)
    with coral.in_taps(1):
        coral.move("#coach-purchase")

    assert card in live.game.state.seats[1].console.station.values()
    assert live.game.status.active == 0


def test_a_game_in_progress_is_entered_and_a_seat_handed_over(live, device):
    amber, coral = seated(live, device, "Amber", "Coral", in_progress=True)
    assert_usable(amber.page)
    with amber.in_taps(4):
        for card in ("L2-04a", "L1-04a"):
            amber.tap(amber.key(4))
            amber.sheet.locator(".offers").wait_for()
            assert_usable(amber.page)
            amber.finish(amber.sheet.locator(f".offer:has([data-card='{card}'])"))
    for player in (amber, coral):
        player.move(player.button("That is my console"))
    coral.page.get_by_label("Whose roll is next?").select_option(label="Coral")
    assert_usable(coral.page)
    coral.move(coral.button("Play on"))
    console = live.game.state.seats[0].console
    assert (console.station[4], console.deployed[4][1:], live.game.status.active) == (
        "L2-04a",
        ("L1-04a",),
        1,
    )

    for name in ("Menu", "More", "Leave or hand over"):
        amber.tap(amber.button(name))
    amber.button("Hand the seat over").wait_for()
    assert_usable(amber.page)
    amber.finish(amber.button("Hand the seat over"))
    assert live.game.status.computers == (0,)
    assert_usable(amber.page)
    amber.move(amber.button("I am back"))
    assert live.game.status.absent == ()
