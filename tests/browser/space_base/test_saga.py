"""Four phones play the saga from story card 1 to the module, with cards and a track that we invented."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from companion.games.space_base.cards.card import Card
from tests.browser.pages import assert_usable
from tests.browser.space_base.card_entry import keys_for, tap_keys
from tests.browser.space_base.players import seat_everyone, start_game

NAMES = ("Amber", "Coral", "Teal", "Violet")
FIRST_SHIPS = ((5, "Strekalov"), (2, "Crippen"), (1, "Ryumin"))


def invented(number, station, deployed="", **fields):
    return Card(id=f"TP-{number:02}", station=station, deployed=deployed, **fields)


HANDS = (
    (invented(7, "5c 1i", "2c 1v", sector=6, cost=5), invented(1, "2c up", "1c", sector=3, cost=4)),
    (invented(8, "4v", "3v", sector=4, cost=3), invented(2, "1c", "down", sector=9, cost=2)),
    (invented(9, "18c", "10c", sector=12, cost=14), invented(3, "1p", "1c", sector=2, cost=3)),
    (invented(10, "3c", "2c", sector=8, cost=8), invented(4, "1v", "bonusroll", sector=1, cost=4)),
)
TUNER = invented(23, "3c [2 green: modifydie]", "1c [2L green: modifydie]", sector=6, cost=4)
COLONY = invented(36, "once:6v", kind="colony", sector=10, cost=9)
UPGRADE = invented(84, "7v", kind="upgrade", cost=1)


def fill_in(player, card):
    """From the pad of numbers up to Save."""
    player.tap(f"#slot-{card.number}")
    player.taps += tap_keys(player.page, keys_for(card))


def save(player):
    player.move(player.button("Save and next"))
    player.sheet.locator(".slots").first.wait_for()


def enter_alone(player, card, most_taps):
    player.tap(player.bring_up("#new-cards").locator(".primary"))
    before = player.taps
    fill_in(player, card)
    save(player)
    assert player.taps - before <= most_taps
    player.close()


def skip_the_rest(players):
    for player in players:
        player.tap(player.button("Skip", player.bring_up("#new-cards")))
        player.page.locator("#new-cards").wait_for(state="detached")


def set_up(players, first_ship, forecast=None):
    """Amber's ship is in sector 6, so she starts."""
    for player, (sector, ship) in zip(players, ((6, first_ship), *FIRST_SHIPS), strict=True):
        player.draft(sector, ship)
        if forecast:
            player.answer("forecast", forecast)


def open_menu(player, entry):
    player.tap(player.button("Menu"))
    player.tap(player.sheet.get_by_role("button", name=entry))


def end_game(host):
    open_menu(host, "Adjust")
    host.tap(host.sheet.get_by_role("button", name="end of game"))
    host.tap(host.sheet.get_by_text("End the game now"))
    host.sheet.get_by_label("Amber").check()
    host.finish(host.button("End the game"))


def start_next(players, mode):
    """From the list of what the story card needs. The names are remembered, and so are the seats."""
    host = players[0].page
    host.get_by_role("link", name="On to the game").click()
    expect(host.get_by_role("radio", name=mode)).to_be_checked()
    host.get_by_role("button", name="Start", exact=True).click()
    for player in players:
        player.page.locator(".question--draft").wait_for(state="attached")


def play_story_card_1(players):
    amber, coral, *_ = players
    for player in players:
        player.tap(player.button("Enter my hand"))
    for dealt in zip(*HANDS, strict=True):
        before = [player.taps for player in players]
        for player, card in zip(players, dealt, strict=True):
            fill_in(player, card)
        for player in players:
            save(player)
        assert max(player.taps - taps for player, taps in zip(players, before, strict=True)) <= 9
    coral.tap(coral.button("Shared hand"))
    expect(coral.button("Shared hand")).to_have_attribute("aria-pressed", "true")
    fill_in(coral, invented(16, "6c", "4c", sector=6, cost=2))
    save(coral)
    for player in players:
        expect(player.sheet.get_by_text("9 of 16 entered")).to_be_visible()
    assert_usable(amber.page)
    for player in players:
        player.tap(player.button("Done"))
        player.page.locator("#new-cards").wait_for(state="detached")

    set_up(players, "Fullerton")
    amber.roll(3, 4)
    amber.tap(amber.key(6))
    expect(amber.sheet.locator(".offer").first.locator(".ship > .token")).to_have_text("0")
    expect(amber.sheet.locator(".offer--hand")).to_contain_text(["#16", "#7"])
    amber.tap(amber.offer("#7"))
    expect(amber.page.locator("#bill")).to_contain_text("Pay 3")
    amber.finish(amber.button("Buy and end turn"))
    end_game(amber)


def play_story_cards_2_and_3(players):
    amber, coral, teal, _ = players
    open_menu(coral, "Story card 1")
    coral.tap(coral.button("Ask the host for story card 2"))
    amber.tap(amber.button("On to story card 2", amber.bring_up("#story-request")))
    expect(amber.page.locator("#need-cards")).to_contain_text("17 to 32")
    start_next(players, "Saga game")
    enter_alone(coral, TUNER, 14)
    skip_the_rest(players)

    set_up(players, "#7")
    amber.roll(6, 6)
    amber.expect_counters(credits=10, income=2)

    open_menu(amber, "Story card 2")
    amber.move(amber.button("On to story card 3"))
    expect(amber.sheet).to_contain_text("Alien colonies")
    amber.close()
    enter_alone(teal, COLONY, 8)
    end_game(amber)


def play_shroom_doom(players):
    amber, host = players[0], players[0].page
    host.goto(urljoin(host.url, "/space-base/campaign"))
    host.get_by_text("We are somewhere else").click()
    host.get_by_role("button", name="7", exact=True).click()
    host.get_by_role("link", name="Enter the track").click()
    for level in (0, 2):
        host.locator(f"[data-add-space='{level}']:visible").click()
    host.get_by_role("button", name="Save").click()
    start_next(players, "Shroom Doom")
    skip_the_rest(players)

    set_up(players, "#23", forecast=1)
    amber.roll(6, 6)
    amber.expect_counters(credits=7)
    expect(amber.sector(6).get_by_role("img", name="2 of 2 charged")).to_be_visible()
    amber.set_counter("credits", 9)
    amber.buy(10, "Orin")
    amber.expect_counters(vp=6)
    for player in players:
        player.answer("overrun", 11)
    expect(amber.sector(11)).to_contain_text("L2")
    end_game(amber)


def play_the_module(players):
    amber, coral, _, violet = players
    amber.page.goto(urljoin(amber.page.url, "/new/space-base"))
    expect(amber.page.get_by_text("Still on story card 7?")).to_be_visible()
    amber.tap(amber.button("On to story card 11"))
    start_next(players, "Terra Proxima module")
    enter_alone(violet, UPGRADE, 8)
    skip_the_rest(players)

    set_up(players, "#16", forecast=1)
    amber.roll(2, 4)
    amber.expect_counters(credits=9)
    amber.tap(amber.button("Extras"))
    amber.tap(amber.sheet.get_by_role("button", name="Upgrades"))
    amber.tap(amber.offer("#84"))
    amber.finish(amber.button("Buy and end turn"))
    coral.roll(1, 1)
    amber.expect_counters(vp=7)


def seat_the_saga(table, device):
    host = device(table.host_url)
    host.on("dialog", lambda question: question.accept())
    host.goto(f"{table.url}/new/space-base")
    start_game(host, NAMES, "Saga game")
    return seat_everyone(host, NAMES, lambda: device(table.join_url))


@pytest.mark.slow
def test_four_phones_enter_their_hands_and_buy_from_them(live, device):
    play_story_card_1(seat_the_saga(live, device))


@pytest.mark.slow
def test_four_phones_play_from_story_card_1_to_the_module(serve, device):
    table = serve()
    players = seat_the_saga(table, device)
    host = players[0].page
    for chapter in (play_story_card_1, play_story_cards_2_and_3, play_shroom_doom, play_the_module):
        chapter(players)

    host.goto(f"{table.url}/games")
    expect(host.locator(".result")).to_contain_text(
        ["Story card 11", "Story card 7", "Story card 3", "Story card 1"]
    )
    assert_usable(host)
    host.get_by_role("link", name="Players").click()
    expect(host.locator(".record").first.locator("dd")).to_have_text(["3", "3", "3", "6", "2"])
