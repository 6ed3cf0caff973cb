"""The console: as a keypad, under a finger, and beside the rivals'."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import assert_usable, centre, hold


def swipe(player, across):
    x, y = centre(player.page.locator("#deck"))
    player.page.mouse.move(x + 20, y + 20)
    player.page.mouse.down()
    player.page.mouse.move(x + 20 + across, y + 20, steps=2)
    player.page.mouse.up()


def test_holding_explains_and_swiping_shows_a_rival_and_neither_is_a_tap(pair):
    amber, _ = pair
    amber.roll(3, 4)
    expect(amber.page.locator("#console")).to_have_attribute("data-paid", "7")
    expect(hold(amber.key(7))).to_contain_text("+3 credits")
    expect(hold(amber.page.locator("#counter-income .token"))).to_contain_text("Income is a floor")
    expect(amber.sheet).to_be_hidden()

    swipe(amber, -120)
    rival = amber.page.get_by_role("group", name="Coral")
    expect(rival.locator("[data-number='1'] .box--station .token")).to_have_text("2")  # Ryumin
    expect(amber.sheet).to_be_hidden()
    assert_usable(amber.page)
    swipe(amber, 120)

    amber.tap(amber.key(6))
    expect(hold(amber.offer("Gardner"))).to_contain_text("When you take the sum, make it one higher.")
    expect(amber.sheet.locator("#bill")).to_have_count(0)


def test_an_overrun_comes_before_a_choice_and_takes_one_sector(live, pair):
    amber, coral = pair
    live.play({"type": "adjust-table", "track": {"spaces": [0, 1, 0]}})
    amber.roll(4, 5)
    expect(amber.page.locator(".outcome")).to_have_count(2)
    amber.end_turn()
    for player in pair:
        question = player.page.locator(".question--overrun")
        expect(question).to_be_visible()
        expect(player.page.locator("[data-next]")).to_be_hidden()
        assert centre(question)[1] < centre(player.page.locator("#total"))[1]
    amber.key(9).dblclick()
    coral.move(coral.key(3))
    assert [list(seat.console.overrun) for seat in live.game.state.seats] == [[9], [3]]
    expect(amber.sheet).to_be_hidden()


@pytest.mark.parametrize("taps_before_the_throw", [0, 1, 2])
def test_a_purchase_takes_its_three_taps_whenever_the_next_player_throws(live, pair, taps_before_the_throw):
    amber, coral = pair
    amber.roll(3, 4)
    taps = [amber.key(7), amber.offer("Brergovoy"), amber.button("Buy and end turn")]
    with amber.in_taps(3):
        for target in taps[:taps_before_the_throw]:
            amber.tap(target)
        request = next(asked for asked in live.game.requests if asked.counted and asked.seat == 1)
        dice = [{"kind": "blue", "face": face} for face in "34"] + [{"kind": "patrol", "face": "blank"}]
        live.play({"type": "roll", "request": request.id, "dice": dice})
        amber.entry(live.game.recent[0].id)
        for target in taps[taps_before_the_throw:-1]:
            amber.tap(target)
        amber.finish(taps[-1])
    amber.expect_total("+2 Credits")  # from the ship that the purchase deployed
    expect(coral.page.locator("#status")).to_have_text("Your turn")
    expect(amber.button("Pass")).to_be_hidden()


def test_rewards_travel_for_under_a_second_and_never_under_reduced_motion(pair):
    amber, coral = pair
    watch = """() => {
        const animate = Element.prototype.animate;
        window.moves = [];
        Element.prototype.animate = function (frames, timing) {
            moves.push([this.className, (timing.delay ?? 0) + timing.duration, total.textContent.trim()]);
            return animate.call(this, frames, timing);
        };
    }"""
    amber.page.emulate_media(reduced_motion="no-preference")
    for player in pair:
        player.page.evaluate(watch)
    amber.roll(3, 4)
    moves = amber.page.evaluate("moves")
    assert {"face", "token fx--credits flying"} <= {name for name, _, _ in moves}
    assert all(end < 1000 and "+3" in total for _, end, total in moves)
    assert coral.page.evaluate("moves") == []


def test_the_screen_lights_every_console_and_a_refusal_neither_covers_nor_stays(live, pair, device):
    amber, coral = pair
    screen = device(live.join_url, {"width": 1280, "height": 720})
    screen.clock.install()
    screen.goto(f"{live.url}/screen")
    amber.roll(1, 6)
    for name, paid in (("Amber", "7"), ("Coral", "1")):
        console = screen.get_by_role("region", name=name).locator(".console")
        expect(console).to_have_attribute("data-paid", paid)
        expect(console.locator(".sector")).to_have_count(12)
    expect(screen.locator("#strip")).to_be_hidden()

    screen.evaluate("import('/static/requests.js').then(({send}) => send('/commands', {}))")
    toast = screen.locator("#toast")
    expect(toast).not_to_be_empty()
    assert centre(toast)[1] > centre(screen.locator("#race"))[1] + 100
    screen.clock.fast_forward(10_000)
    expect(toast).to_be_empty()

    screen.clock.pause_at(screen.evaluate("Date.now()") / 1000 + 60)  # only dice can end the overrun's moment
    live.play({"type": "adjust-table", "track": {"spaces": [0, 1, 0]}})
    amber.end_turn()
    expect(screen.locator("#moment")).to_be_visible()
    for player in pair:
        player.move(player.key(9))
    coral.roll(2, 2)
    expect(screen.locator("#moment")).to_be_hidden()
