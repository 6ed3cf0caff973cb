"""A first game of ExoBase, with every roll read from camera frames. The figures are made up for the test."""

import pytest
from playwright.sync_api import expect

from tests.browser.other_games.tapping import new_game, open_screen, tap
from tests.browser.pages import assert_usable, hold, watch_flights
from tests.browser.tables import FolderCamera

FOUNDERS = ("Aoki", "Kamal", "Li", "Burman")


def save(place, title, fields=None, picks=None):
    """Fill in the form of figures that has this title, and wait until it has gone."""
    heading = place.get_by_role("heading", level=2).filter(has_text=title)
    expect(heading).to_be_visible()
    for name, value in (fields or {}).items():
        place.locator(f"[name='figures.{name}']").fill(str(value))
    for name, value in (picks or {}).items():
        place.locator(f"[name='figures.{name}'][value='{value}']").check()
    tap(place, "Save")
    expect(heading).to_be_hidden()


def set_up(phone):
    phone.get_by_label("Your name").fill("Solo")
    for number, name in enumerate(FOUNDERS, start=1):
        phone.get_by_label(f"Founder {number}").fill(name)
    tap(phone, "Start the game")
    asked = phone.locator("#missing")
    green = {f"0.green.{name}": 1 for name in ("minerals", "metal", "water", "gas", "food")}
    save(asked, "Time and Production", {"0.last_day": 3, **green})
    save(asked, "Starting layout", picks={"0.opposite_hab": "Power Station"})
    for target, name in enumerate(("Greenhouse", "Hab", "Machine Shop", "Power Station"), start=1):
        save(asked, name, picks={"0.target": target, "0.levels": 2})
    for name in FOUNDERS:
        save(asked, name)
    tap(phone, "Begin day 1")


def expect_stored(page, **amounts):
    for name, amount in amounts.items():
        expect(page.locator(f"#store-{name} > .token")).to_contain_text(str(amount))


def expect_health(page, founder, health):
    hearts = page.locator(".pawn", has_text=founder).get_by_role("img")
    expect(hearts).to_have_accessible_name(f"Health {health}")


@pytest.mark.slow
def test_a_first_game_is_won_with_dice_read_by_the_camera(tmp_path, serve, device):
    camera = FolderCamera(tmp_path / "frames")
    table = serve(camera.folder)
    phone = new_game(device, table, "ExoBase")
    sheet, roll = phone.locator("#sheet"), phone.locator("#throw-0")
    set_up(phone)
    expect_stored(phone, food=1, energy=2)  # Aoki's food, and Kamal's energy

    # Kamal works a space with two danger dice, one of which hurts.
    shop = phone.get_by_role("region", name="Machine Shop")
    tap(shop, "+ Work space")
    save(sheet, "Machine Shop", {"0.gain.metal": 3}, {"0.danger": 2})
    phone.get_by_role("radio", name="Kamal").check()
    expect(hold(shop.get_by_role("button", name="3 Metal"))).to_contain_text("Danger: throw this many dice")
    watch_flights(phone)
    tap(shop, "3 Metal")
    expect(roll).to_contain_text("Danger check for Kamal")
    expect(roll).to_contain_text("Enter dice")  # offered so only once the camera is watching
    camera.throw("d6", 5, 2)
    expect_stored(phone, metal=3)
    expect_health(phone, "Kamal", 3)
    assert phone.evaluate("flights") == [["metal", "metal"]]
    phone.emulate_media(reduced_motion="reduce")

    station = phone.get_by_role("region", name="Power Station")
    tap(station, "+ Level 2")
    benefits = {f"0.production.{name}": 1 for name in ("minerals", "metal", "water")}
    save(sheet, "Power Station", {"0.cost.metal": 2, "0.generates": 2, **benefits}, {"0.energy": 0})
    tap(station, "Level 2 2 Metal")
    expect_stored(phone, metal=1, energy=4)

    phone.get_by_text("Build from the location row").click()
    tap(phone, "+ Another location")
    tap(sheet, "Lab")
    expect(sheet).to_contain_text("comes from the rulebook")
    assert_usable(phone)
    save(sheet, "Lab", {"1.cost.food": 1}, {"0.target": 5, "0.levels": 2})
    tap(phone.locator("#builds"), "Lab")
    phone.get_by_role("checkbox", name="Hab").check()
    tap(phone.locator("#connecting"), "Done")
    tap(phone.locator("#question"), "Gas")
    expect_stored(phone, food=0, energy=3)
    expect(phone.locator("#claim")).to_contain_text("8 points")
    assert_usable(phone)

    # A 4 on day 1 finds no row for 5. The water is lacking, and no location shows the first target, a 6.
    tap(phone, "Leave the others in the Hab")
    expect(roll).to_contain_text("Hazard roll")
    camera.throw("d6", 4)
    save(phone.locator("#missing"), "Hazard 5", {"0.lose.water": 1}, {"0.targets": 1})
    tap(phone.locator("#question"), "Li")
    expect(roll).to_contain_text("Target roll 1 of 1")
    camera.throw("d6", 6)
    expect(phone.locator("#latest")).to_contain_text("no location shows 6")
    camera.throw("d6", 3)
    expect(phone.locator("#latest")).to_contain_text("Machine Shop is damaged")
    for founder, health in zip(FOUNDERS, (4, 1, 3, 4), strict=True):
        expect_health(phone, founder, health)

    tap(phone, "Next day")
    expect_stored(phone, minerals=1, metal=2, water=1, gas=1, food=1)
    tap(shop, "Repair")
    expect(shop).not_to_contain_text("Damaged")
    screen = open_screen(device, table)
    expect(screen.locator("#day")).to_contain_text("Day 2 of 3")
    assert_usable(screen)

    tap(phone, "The base is ready")
    expect(screen.locator("#verdict")).to_contain_text("You win with 7 points")
    phone.get_by_role("link", name="See how the game went").click()
    expect(phone.get_by_role("row", name="Days left")).to_contain_text("2")
