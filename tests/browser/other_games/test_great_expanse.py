"""A short game of The Great Expanse on two phones."""

import pytest
from playwright.sync_api import expect

from companion.games.great_expanse import GreatExpanse
from companion.games.great_expanse.state import GreatExpanseSetup
from tests.browser.other_games.tapping import new_game, open_screen, tap
from tests.browser.pages import SCREENS, assert_usable, hold, insecure, watch_flights
from tests.browser.tables import HOST


def place_planet(phone, first, second):
    phone.get_by_role("group", name="First alignment").get_by_label(first).check()
    phone.get_by_role("group", name="Second alignment").get_by_label(second).click()


def expect_held(phone, **amounts):
    for name, amount in amounts.items():
        expect(phone.locator(f"#my-{name} .token")).to_contain_text(str(amount))


@pytest.mark.slow
def test_two_phones_play_under_the_blue_giant_until_the_star_is_spent(live, device):
    amber = new_game(device, live, "The Great Expanse")
    amber.get_by_label("Player 1").fill("Amber")
    amber.get_by_label("Player 2").fill("Coral")
    amber.get_by_label("Blue Giant").check()
    amber.get_by_label("Energy on the Star").fill("3")
    tap(amber, "Start the game")
    tap(amber, "Sit as Amber")
    coral = device(insecure(live.join_url))
    tap(coral, "Sit as Coral")
    expect(coral.locator("#turn")).to_contain_text("It is the turn of Amber")

    # The rulebook's example: Gravity turns an Energy into the Gas that Life needs.
    watch_flights(amber)
    place_planet(amber, "Energy", "Water")
    expect_held(amber, energy=2, gas=0, water=1, gravity=1)
    expect(coral.locator("#pool")).to_contain_text("9")
    tap(amber, "Energy → Gas")
    expect_held(amber, gas=1)
    assert amber.evaluate("flights") == [[name, name] for name in ("energy", "water", "gravity")]
    amber.emulate_media(reduced_motion="reduce")
    expect(hold(amber.locator("#my-gravity"))).to_contain_text("spend it to exchange a resource")
    expect(amber.locator("#sheet")).to_be_hidden()
    assert_usable(amber)
    tap(amber, "On a planet not listed yet")
    sheet = amber.locator("#sheet")
    sheet.get_by_label("What you call it").fill("<b>Ember</b>")
    for resource in ("Energy", "Gas"):
        sheet.get_by_label(resource).fill("1")
    tap(sheet, "Create Life")
    expect(sheet).to_be_hidden()
    expect_held(amber, energy=0, gas=0, water=1, gravity=0)
    tap(amber, "End the turn")

    # Coral sends that Life home, so Amber picks two resources out of turn.
    place_planet(coral, "Gas", "Gas")
    tap(coral, "Use the star")
    tap(coral, "Amber, from <b>Ember</b>")
    tap(amber.locator("#pick"), "Water")
    expect(amber.locator("#pick")).to_contain_text("Pick 1 resource")
    tap(amber.locator("#pick"), "Gas")
    expect_held(amber, gas=1, water=2)
    expect(coral.locator("#core")).to_be_hidden()
    tap(coral, "End the turn")

    place_planet(amber, "Water", "Water")
    screen = open_screen(device, live)
    supply = screen.get_by_role("region", name="Amber").locator(".explorer__supply .token")
    expect(supply).to_have_text(["1 Energy", "1 Gas", "4 Water", "1 Gravity"])
    assert_usable(screen)
    tap(amber, "The Star is spent")
    sheet.get_by_label("Coral").check()
    tap(sheet, "End the game")
    expect(screen.locator("#turn")).to_contain_text("Won by Coral")


def test_five_players_fit_the_table_screen_and_a_seat_played_there_stays_open(live, device):
    names = [f"Bartholomew the {place}th" for place in range(4, 9)]
    live.table.start(
        GreatExpanse, GreatExpanseSetup(players=names, core="chaotic", starting={"gas": 2}), HOST
    )
    for number in range(12):
        planet = f"The giant with rings {number}"
        live.play({"type": "state-planet", "seat": 0, "tile": {"name": planet, "cost": {"gas": 1}}})
        for owner in range(number % 3, 5, 2):
            live.play({"type": "adjust-life", "seat": 0, "planet": planet, "owner": owner, "by": 1})
    screen = open_screen(device, live)
    tap(screen, f"Play for {names[0]}")
    place_planet(screen, "Gas", "Water")
    screen.locator("#life").get_by_role("button", name="rings 7").click()
    expect_held(screen, gas=2)
    tap(screen, "End the turn")
    tap(screen, "Close")
    for size in SCREENS:
        screen.set_viewport_size(size)
        assert screen.locator("#board").evaluate("board => board.scrollHeight <= board.clientHeight + 1"), (
            size
        )
