"""Whole games, played by people who read only their pages."""

from collections import Counter
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.pages import TV, insecure
from tests.browser.space_base.card_entry import tap_keys
from tests.browser.space_base.players import Player, enter_track, open_new_game, seat_everyone, start_game
from tests.web.games.space_base.situations import play_until, setup_for

NAMES = ("Amber", "Coral")
_MOST_TURNS = 120
_AFFORDABLE = "#sheet .offers .offer:not(.offer--beyond)"


class Evening:
    """Seeded dice, and a simple liking for VP. `done` counts what came up."""

    def __init__(self, players, seed):
        self.players, self.rng, self.done = players, Random(seed), Counter()

    def play_out(self):
        for _ in range(_MOST_TURNS):
            self.answer_questions()
            if self.players[0].sees("#review"):
                return
            self.play_turn()
        raise AssertionError("The game did not end.")

    def play_turn(self):
        roller = next(player for player in self.players if player.sees(".card--throw"))
        roller.roll(self.rng.randint(1, 6), self.rng.randint(1, 6), ship=self.rng.random() < 1 / 3)
        for player in self.players:
            if self.rng.random() < 1 / 6 and player.sees("#plutonium button:enabled"):
                player.move("#plutonium button:enabled")
                self.done["hit"] += 1
        self.answer_questions()
        self.buy_extras(roller)
        self.buy_or_pass(roller)

    def answer_questions(self):
        for player in self.players:
            if player.sees(".question--overrun.question--blocking"):
                player.bring_up(".question--overrun")
                player.move(player.page.locator("#console .answers").last)
                self.done["overrun"] += 1
            if player.sees("[data-keys=cure]"):
                self.cure(player)
            while player.sees(".question--prize"):
                player.move(player.bring_up(".question--prize").locator(".choices button").first)
                self.done["prize"] += 1
            if player.sees(".question--last"):
                player.move(player.button("I am done", player.bring_up(".question--last")))

    def cure(self, player):
        player.bring_up("section:has([data-keys=cure])")
        player.tap("#console .answers")
        player.tap("#sheet [data-number='8']")
        player.tap(_AFFORDABLE)
        player.finish("#sheet .verdict button")
        self.done["cure"] += 1

    def buy_extras(self, player):
        if player.counter("tokens") >= 2:
            player.tap(player.button("Extras"))
            player.finish(".die-offer button:enabled:not(.beyond)")
            self.done["die"] += 1
        if self.done["cube"] < 4 and player.counter("credits") >= 4:
            player.tap(player.button("Extras"))
            player.finish("#sheet [id^=cube] button:enabled:not(.beyond)")
            self.done["cube"] += 1

    def buy_or_pass(self, player):
        if player.counter("credits") >= 2:
            player.tap(player.key(self.rng.randint(1, 7)))
            player.sheet.wait_for()
            if player.sees(scoring := f"{_AFFORDABLE}:has(.fx--vp)"):
                player.tap(player.page.locator(scoring).last)
                self.done["card"] += 1
                self.confirm(player)
                return
            player.close()
        player.end_turn()

    def confirm(self, player):
        player.sheet.locator("#bill").wait_for()
        if player.button("Had a token").count():
            player.tap(player.button("Had a token"))
            expect(player.button("Had a token")).to_have_attribute("aria-pressed", "true")
        player.finish(player.button("Buy and end turn"))


def assert_fairly_won(players):
    scores = {player.name: player.counter("vp") for player in players}
    winner = max(scores, key=scores.get)
    assert scores[winner] >= 40
    for player in players:
        expect(player.page.locator("#status")).to_have_text(f"{winner} wins.")
    page = players[0].page
    page.get_by_role("link", name="See how the game went").click()
    ranked = sorted(scores, key=scores.get, reverse=True)
    expect(page.locator("#results tbody th > span")).to_have_text(ranked)
    expect(page.locator("#results td strong")).to_have_text([str(scores[name]) for name in ranked])
    expect(page.locator(".chart").first.locator("polyline")).to_have_count(len(players))


@pytest.mark.slow
def test_shroom_doom_on_plain_http(serve, device):
    table = serve()
    host = open_new_game(device, insecure(table.host_url))
    assert not host.evaluate("isSecureContext")
    enter_track(host, [0, 1, 0, 0, 0, 0, 2])
    start_game(host, NAMES, "Shroom Doom")
    players = seat_everyone(host, NAMES, lambda: device(insecure(table.join_url)))
    for player, sector, ship in zip(players, (6, 5), ("Savinykh", "Strekalov"), strict=True):
        player.draft(sector, ship)
        player.answer("forecast", sector)
    evening = Evening(players, seed=1)
    evening.play_out()
    assert evening.done["overrun"] == 4
    assert {"card", "cube", "cure", "die", "hit"} <= set(evening.done)
    assert_fairly_won(players)


@pytest.mark.parametrize("to_the_end", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_the_module_at_light_speed(live, device, to_the_end):
    host = open_new_game(device, live.host_url)
    start_game(host, NAMES, "Terra Proxima module", "Light-speed start")
    amber, coral = players = seat_everyone(host, NAMES, lambda: device(live.join_url))
    drafts = ({6: "Patsayev", 4: "Kizim"}, {5: "Dobrovolsky", 3: "Tamayo", 7: "Allen"})
    for player, ships in zip(players, drafts, strict=True):
        for sector, ship in ships.items():
            player.draft(sector, ship)
        player.move(player.button("That is all"))
        player.answer("forecast", 3)
    amber.expect_counters(credits=5, income=1)
    coral.expect_counters(credits=3, income=1)

    amber.roll(1, 2)
    amber.tap(amber.button("Extras"))
    amber.tap(amber.button("Upgrades"))
    amber.tap(amber.offer("Zener Diode"))  # nobody has told us its figures yet
    tap_keys(amber.page, ["number-1", "vp-1"])
    amber.move(amber.button("Save"))
    amber.tap(_AFFORDABLE)
    amber.finish(amber.button("Buy and end turn"))
    amber.expect_counters(credits=7, income=0)
    coral.roll(3, 3)
    amber.expect_counters(vp=1)
    coral.end_turn()

    if to_the_end:
        evening = Evening(players, seed=1)
        evening.play_out()
        assert {"card", "cube", "die", "prize"} <= set(evening.done)
        assert_fairly_won(players)


def test_the_last_rounds_of_a_game_on_plain_http(live, device):
    """The sample of those whole games."""
    setup = setup_for("shroom-doom", 2)
    play_until(live.table, setup, lambda view: view.phase == "roll" and view.round == 2)
    players = []
    for seat, name in enumerate(NAMES):
        page = device(insecure(live.join_url))
        assert not page.evaluate("isSecureContext")
        page.get_by_role("button", name=f"Sit as {name}").click()
        page.locator(f"#seat-{seat}").wait_for()
        Player(page, name, players)
    players[0].set_counter("vp", 40)
    Evening(players, seed=1).play_out()
    assert_fairly_won(players)


def test_dice_only_from_the_table_screen_alone(live, device):
    host = open_new_game(device, live.host_url)
    start_game(host, NAMES, "Saga game", "Dice only")
    host.set_viewport_size(TV)
    host.get_by_role("button", name="Use this as the table screen").click()
    host.wait_for_url("**/screen")
    screen = Player(host, "screen", [])
    screen.move(screen.button("Coral goes first."))
    screen.tap(screen.button("Play for Coral"))
    screen.sheet.wait_for()
    screen.roll(2, 6, ship=True)
    expect(screen.sheet).to_contain_text("Collect your station in sectors 2 and 6, or sector 8.")
    screen.tap(screen.key(8))
    screen.tap(screen.button("L3"))
    screen.tap(screen.button("Had a token"))
    expect(screen.button("Had a token")).to_have_attribute("aria-pressed", "true")
    screen.move(screen.button("Buy and end turn"))
    screen.expect_counters(tokens=2)
    screen.tap(screen.button("Adjust"))
    screen.tap(screen.button("Turn, boards and end of game"))
    screen.tap(screen.sheet.get_by_text("End the game now"))
    screen.sheet.get_by_label("Amber").check()
    screen.finish(screen.button("End the game"))
    expect(host.locator("#headline")).to_contain_text("Amber wins.")
