"""What people do at every table, and what their phones make of it."""

import pytest
from playwright.sync_api import expect

from companion.games.space_base.model.commands import AdjustOverrun
from companion.games.space_base.model.track import Track
from companion.table.dice.zone_offer import close_zone_offer
from tests.browser.pages import TV, assert_usable
from tests.browser.space_base.players import Player
from tests.companion.table.dice.camera import die
from tests.companion.table.dice.watched import Watched
from tests.serving import eventually
from vision.dice import Doubt
from vision.worker import CameraState, CameraStatus

VOLYNOV, RIDE = "L2-03c", "L1-02c"


@pytest.fixture
def evening(live, device):
    """Starts a game under a camera, and gives phones to the first seats: Red, Blue and Green."""

    def evening(mode="base", phones=2, **options):
        play, players = Watched(live.table, mode, **options), []
        live.services.worker.status = CameraStatus(CameraState.WATCHING)
        close_zone_offer(live.table.documents, play.now)
        for name in play.setup.names[:phones]:
            page = device(live.join_url)
            page.get_by_role("button", name=f"Sit as {name}").click()
            page.locator("#console").wait_for()
            Player(page, name, players)
        return play.caught_up(), *players

    return evening


def notice(player):
    return player.page.locator("#tray-notice")


def moves(player):
    return player.page.locator(".seat .moves")


def test_the_next_player_throws_while_i_am_buying(evening):
    play, red, _ = evening()
    play.set(credits=5).throw(1, 2)
    red.expect_counters(credits=7)
    with red.in_taps(3):
        red.tap(red.key(7))
        red.offer("Brergovoy").wait_for()
        play.throw(3, 4)
        red.entry(play.now.recent[0].id)
        red.tap(red.offer("Brergovoy"))
        red.finish(red.sheet.locator(".verdict .primary"))
    red.expect_total("+2 Credits")  # the ship that the purchase deployed pays on Blue's 7
    red.expect_counters(credits=2)
    assert (play.refresh().position, red.sees("#dock .primary")) == ((2, (3, 4)), False)


def test_so_do_a_cure_a_cube_and_a_die(evening):
    play, red = evening("shroom-doom", phones=1)
    play.do(AdjustOverrun(seat=0, sector=7, level=1)).forecast(2).set(credits=5, tokens=2).throw(2, 2)
    red.bring_up("section:has([data-keys=cure])")
    red.tap(red.key(7))
    red.tap("#sheet [data-number='8']")
    red.sheet.locator(".offer").first.wait_for()
    red.entry(play.throw(1, 1).now.recent[0].id)
    red.tap("#sheet .offer")
    red.finish("#sheet .verdict button")
    for offer in ("[id^=cube]", ".die-offer"):
        red.tap(red.button("Extras"))
        red.finish(f"#sheet {offer} button:enabled:not(.beyond)")
    turns = {entry.played.command["type"]: entry.turn for entry in play.now.line() if entry.played.command}
    assert ([turns[move] for move in ("cure", "buy-cube", "buy-die")], play.refresh().turn) == ([1, 1, 1], 2)


def test_a_throw_that_nobody_announced_is_paid_and_any_phone_can_take_it_back(evening):
    play, red, blue = evening()
    play.throw(1, 2).throw(3, 4)
    for player in (red, blue):
        expect(notice(player)).to_contain_text("Taken as Blue's turn")
    blue.expect_counters(credits=3)
    assert_usable(blue.page)
    with blue.in_taps(1):
        blue.move(blue.button("Not a roll"))
    blue.expect_counters(credits=0)
    play.throw(5, 6)
    with red.in_taps(1):
        red.move(red.button("Red threw again"))
    assert play.refresh().position == (1, (5, 6))
    expect(notice(blue)).to_have_count(0)

    play.throw(2, 2, kind="bonus")
    expect(notice(blue)).to_have_text("Those are the wrong dice. Throw: Blue dice")


def test_a_roller_who_could_reroll_is_asked_first(evening):
    play, red, blue = evening()
    play.give(VOLYNOV, cubes=1).throw(4, 5).caught_up().throw(1, 1)
    for player in (red, blue):
        expect(player.page.locator("#held-throw")).to_be_visible()
    assert_usable(red.page)
    with blue.in_taps(1):
        blue.move(blue.button("Red's reroll"))
    expect(moves(red)).to_contain_text("Take the charge off Volynov")
    red.expect_total("+3 Credits")  # one is the card's


def test_a_pause_shows_on_every_page_and_the_strip(evening, live, device):
    play, red, blue = evening()
    screen, home = device(live.join_url, TV), device(live.join_url)
    screen.goto(f"{live.url}/screen")
    playing = live.services.strip()
    with red.in_taps(1):
        red.tap("#pause")
    for page in (red.page, blue.page, screen):
        expect(page.locator("#tray-notice")).to_contain_text("Camera paused")
    home.goto(live.url)
    expect(home.locator("#paused")).to_be_visible()
    eventually(lambda: live.services.strip() != playing)
    assert play.throw(6, 6).throw(1, 2).position == (1, None)
    assert_usable(blue.page)
    blue.move(blue.button("Count the last throw"))
    red.expect_counters(credits=2)
    expect(screen.locator("#tray-notice")).to_have_count(0)


def test_what_the_table_waits_for_comes_first_and_the_console_answers_it(evening):
    play, red, _ = evening("shroom-doom", track=Track(spaces=(0, 1)))
    play.throw(4, 5)
    red.end_turn()
    expect(red.page.locator(".question--overrun.question--blocking")).to_be_visible()
    expect(red.page.locator("[data-next]")).to_be_hidden()
    with red.in_taps(1):
        red.move(red.key(9))
    assert (dict(play.refresh().console().overrun), red.sheet.is_visible()) == ({9: 1}, False)


def test_undo_names_what_is_not_mine_before_it_takes_it(evening):
    play, red, blue = evening()
    play.set(credits=5).throw(1, 2)
    red.expect_counters(credits=7)
    red.buy(7, "Brergovoy")
    play.throw(3, 4)
    red.expect_total("+2 Credits")
    red.tap("#undo")
    expect(red.sheet).to_contain_text("Blue rolls 3 and 4")
    assert play.refresh().position == (2, (3, 4))
    red.finish(red.button("Undo it"))
    assert (play.refresh().position, "L1-07b" in play.console().held()) == ((2, None), True)
    for player in (red, blue):
        expect(moves(player).locator("li").last).to_have_text("Undone: Blue rolls 3 and 4.")
        expect(player.page.locator("#toast")).to_be_empty()


def test_what_a_sheet_covered_has_not_been_seen(evening, live):
    play, red, blue = evening(players=2)
    play.give(RIDE, 1, deployed=True).give("L1-03a", 1, deployed=True).caught_up()
    blue.tap(blue.button("Odds"))
    blue.sheet.wait_for()
    play.throw(3, 2)
    with red.page.expect_response("**/shown"):  # as long as it takes an uncovered page
        red.expect_counters(credits=2)
    play.throw(6, 6).throw(6, 6)
    blue.close()
    expect(moves(blue)).to_contain_text("1 charge on the ship deployed in 2")
    expect(blue.page.locator("#counter-credits s")).to_have_text("0 →")


def test_a_question_about_plutonium_names_its_throw_and_pays_in_its_turn(evening):
    play, _, blue = evening("shroom-doom")
    play.own("orange:vp-3", 1).own("orange:vp-2", 1).caught_up()
    for faces in ((4, 5), (1, 5)):
        play.throw(*faces, others=[die("orange", "?", Doubt.FACE)])
    expect(blue.page.locator(".query:visible")).to_contain_text("Turn 2")
    for turn in (2, 1):
        asked = blue.bring_up(f".query:has-text('Turn {turn}')")
        expect(asked.locator(".query__throw .die")).to_have_count(2)
        blue.move(asked.get_by_role("button", name="3 VP"))
    assert [line.turn for line in play.now.ledger(1) if line.amounts == {"vp": 3}] == [1, 2]


def test_the_ledger_opens_after_the_game(evening, live):
    play, red = evening(phones=1)
    play.set(0, vp=40).skip(2).throw(6, 6).end()
    red.tap(red.button("Ledger"))
    expect(red.sheet.locator(".ledger__turn")).to_have_text(["Turn 1", "Set-up"])
    expect(red.sheet.locator(".ledger__line").last).to_contain_text("At the start")
    assert_usable(red.page)
    red.tap(red.button("Green", red.sheet))
    expect(red.sheet).to_contain_text("Green's ledger")
    red.close()

    # Another game takes the table while the review is loading, and the old page hears of it.
    loading = []
    red.page.route("**/games/1", lambda route: loading.append(route))
    red.page.evaluate("EventSource.prototype.close = () => console.log('closed')")
    with red.page.expect_request("**/games/1"):
        red.page.locator("#review").click(no_wait_after=True)
    with red.page.expect_console_message():
        Watched(live.table)
    loading[0].continue_()
    red.tap("#ledgers")
    expect(red.page.locator(".ledger__line").last).to_contain_text("At the start")
    assert_usable(red.page)
