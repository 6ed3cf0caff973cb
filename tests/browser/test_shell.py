"""What the shell gives every game: joining, coming back, and taps that are never lost or doubled."""

import io
import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from companion.bench.phone import Phone
from companion.table.commands import Actor
from companion.table.recovery.opening import open_table
from tests.browser.pages import INSECURE_HOST, TV, assert_usable, insecure
from tests.serving import Served, eventually
from tests.web.games_in_progress import adjust, game_in_progress
from vision.dice import Die, Doubt, Guess, Throw, TrayDie

_POST = (
    """body => fetch("/commands?", {method: "POST", headers: {"Content-Type": "application/json"}, body})"""
)


@pytest.fixture
def game(folder):
    """Stopped just before a turn's roll."""
    with open_table(folder) as table:
        game = game_in_progress(table, moves=10, variant="base")
        while not game.awaited_roll:
            table.submit(game.rules.end_turn(game.state), Actor("Host"))
            game = table.snapshot.game
        return game


def seated(device, server, name):
    page = device(insecure(server.join_url))
    page.get_by_role("button", name=f"Sit as {name}").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    return page


def screen_of(server):
    """Something that can act for the seats with no phone."""
    screen = Phone(server.join_url)
    screen.get("/screen")
    return screen


def set_hidden(page, hidden):
    page.evaluate(
        """hidden => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def entry_shown(page):
    return int(page.locator("#view").get_attribute("data-entry"))


def test_a_newcomer_with_no_camera_is_offered_the_demo_and_play_by_hand(serve, device):
    page = device(serve().url)
    expect(page.get_by_role("button", name="Try the demo")).to_be_visible()
    assert_usable(page)
    page.get_by_role("button", name="Play by hand").tap()
    expect(page.get_by_role("link", name="Space Base")).to_be_visible()


def test_a_typed_code_joins_and_a_wrong_one_says_so(game, serve, device):
    server = serve()
    page = device(insecure(server.url))
    for code, answer in (("WRONG1", "not this table's code"), (server.join_url[-6:].lower(), "Take a seat")):
        page.get_by_role("textbox").fill(code)
        page.get_by_role("button", name="Join").click()
        expect(page.get_by_text(answer)).to_be_visible()


def test_a_phone_that_slept_comes_back_to_what_it_gained(game, serve, device):
    server = serve()
    page = seated(device, server, "Amber")
    same_phone = page.context.new_page()
    same_phone.goto(insecure(f"{server.url}/games"))
    set_hidden(page, True)
    same_phone.evaluate(
        """command => fetch("/commands", {method: "POST", headers: {"Content-Type": "application/json"},
            body: JSON.stringify({uid: "asleep", game: 1, command})})""",
        adjust(0, by=7),
    )
    set_hidden(page, False)
    now = game.status.tallies[0]["credits"] + 7
    expect(page.locator("#counter-credits strong")).to_have_text(str(now))
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("Amber")


def test_a_phone_rides_out_a_restart_of_the_table(game, folder, device):
    options = ("--allow-host", INSECURE_HOST, "--camera", "none")
    with Served(folder.path, *options) as server:
        page = seated(device, server, "Amber")
        before = entry_shown(page)
        server.process.kill()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    with Served(folder.path, *options, "--port", str(server.port)) as server:
        screen_of(server).command(adjust(1))
        expect(page.locator("#view")).to_have_attribute("data-entry", str(before + 1))
        expect(page.get_by_text("Reconnecting")).to_be_hidden()
        expect(page.get_by_role("heading", level=1)).to_have_text("Amber")


def test_a_game_in_progress_is_put_away_only_after_a_yes(game, live, device):
    page = device(live.join_url)
    page.goto(live.url)
    live.services.demo.start = lambda spoilers: game_in_progress(live.table, moves=0)
    for answer in ("dismiss", "accept"):
        assert live.game.id == game.id
        page.once("dialog", lambda question, answer=answer: getattr(question, answer)())
        with page.expect_event("dialog") as asked:
            page.locator('[data-post="/demo"]').click()
        assert "Amber, Coral, Teal" in asked.value.message
        expect(page.locator("[aria-busy]")).to_have_count(0)
    eventually(lambda: live.game.id != game.id)


def test_an_update_closes_no_menu_and_forgets_no_half_entered_roll(game, serve, device):
    server = serve()
    roller = game.status.active
    page, screen = seated(device, server, game.rules.names[roller]), screen_of(server)
    before = entry_shown(page)
    blue = page.locator(".card--throw [role=radiogroup]").filter(has=page.locator(".die--blue"))
    blue.first.locator("[value='4']").tap()
    page.get_by_role("button", name="Menu").tap()
    screen.command(adjust((roller + 1) % 3))
    expect(page.locator("#view")).to_have_attribute("data-entry", str(before + 1))
    expect(page.get_by_role("dialog", name="Menu")).to_be_visible()
    page.get_by_role("button", name="Close").tap()
    blue.last.locator("[value='6']").tap()
    expect(page.locator("#rolled .die--blue").first).to_have_attribute("aria-label", re.compile("4"))
    expect(page.locator("#rolled .die--blue").last).to_have_attribute("aria-label", re.compile("6"))


def test_nothing_moves_under_a_finger(game, serve, device):
    server = serve()
    page, watcher = seated(device, server, "Amber"), seated(device, server, "Coral")
    before = entry_shown(page)
    page.get_by_role("button", name="Menu").hover()
    page.clock.install()
    page.clock.pause_at("2100-01-01")  # or a slow machine could outlast the longest press
    page.mouse.down()
    screen_of(server).command(adjust(2))
    expect(watcher.locator("#view")).to_have_attribute("data-entry", str(before + 1))
    assert entry_shown(page) == before
    page.mouse.up()
    page.clock.resume()
    expect(page.get_by_role("dialog", name="Menu")).to_be_visible()
    expect(page.locator("#view")).to_have_attribute("data-entry", str(before + 1))


def test_a_double_tap_acts_once_and_so_does_a_tap_whose_answer_was_lost(game, serve, device):
    page = seated(device, serve(), "Amber")
    body = {"uid": "mine", "game": game.id, "command": adjust(0)}
    page.evaluate(_POST, json.dumps(body))
    page.reload()
    before, answers = entry_shown(page), []

    def lose_the_first_answer(route):
        answers.append(route.request.post_data_json["uid"])
        if len(answers) == 1:
            page.evaluate(_POST, route.request.post_data)
            route.abort()
        else:
            route.continue_()

    page.route(lambda url: url.endswith("/commands"), lose_the_first_answer)
    with page.expect_response(lambda response: response.url.endswith("/commands")) as retried:
        page.locator("#undo").dblclick(delay=120)
    assert retried.value.status == 200
    assert answers == [answers[0]] * 2
    page.reload()
    assert entry_shown(page) == before + 1


def test_an_unsure_die_is_shown_and_settled_with_one_tap(game, folder, serve, device):
    doubtful = Die("blue", "4", (0, 0, 9, 9), 0.5, (Doubt.FACE,), (Guess("blue", "6", 0.4),))
    dice = [doubtful, Die("blue", "2", (0, 0, 9, 9), 1), Die("patrol", "blank", (0, 0, 9, 9), 1)]
    picture = io.BytesIO()
    Image.new("RGB", (96, 96), "blue").save(picture, "JPEG")
    with open_table(folder) as table:
        table.submit_throw(
            Throw(
                "1", tuple(TrayDie(str(n), die, True, None, picture.getvalue()) for n, die in enumerate(dice))
            )
        )
    page = seated(device, serve(), "Amber")
    query = page.get_by_role("region", name="Check the dice")
    expect(query.locator("img")).to_have_js_property("naturalWidth", 96)
    assert_usable(page)
    query.locator("button.face").nth(1).tap()
    expect(query).to_be_hidden()
    expect(page.locator("#rolled .die--blue").first).to_have_attribute("aria-label", re.compile("6"))


@pytest.mark.parametrize("locale", [pytest.param("en-GB", marks=pytest.mark.slow), "es-ES"])
def test_the_shell_is_usable_by_everyone(game, serve, device, locale):
    server = serve()
    page = device(server.host_url, locale=locale)
    for sheet in ("enter_dice", "log", "camera", "seats", "invite"):
        page.locator("#menu").tap()
        if sheet in ("camera", "invite"):
            page.locator("[data-sheet=more]").tap()
        page.locator(f"#sheet [data-sheet={sheet}]").tap()
        expect(page.locator("#sheet")).to_have_attribute("data-nested", "")
        assert_usable(page)
        page.locator("[data-sheet-close]").tap()
    for path in ("/", "/new", "/games", "/guide", "/settings", "/no-such-page"):
        page.goto(server.url + path)
        assert_usable(page)
    assert_usable(device(server.join_url, size=TV, locale=locale))
