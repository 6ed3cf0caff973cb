"""Entering cards and tracks: the taps that it takes, and that nothing typed is lost."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from companion.games.space_base import SpaceBase
from companion.games.space_base.cards.card import Card
from companion.games.space_base.cards.catalogue import base_cards
from companion.games.space_base.library.box import read_import, write_box
from companion.games.space_base.model.setup import SpaceBaseLibrary, SpaceBaseSetup
from tests.browser.pages import assert_usable
from tests.browser.space_base.card_entry import keys_for, tap_keys
from tests.browser.tables import HOST

SMALL_PHONE = {"width": 360, "height": 640}
NUMBER_AND_SAVE = 2

_ENTER_EACH = """cards => cards.map(keys => {
    localStorage.clear();
    const blank = document.querySelector('card-editor'), editor = blank.cloneNode();
    blank.replaceWith(editor);
    for (const key of keys) editor.querySelector(`[data-key="${key}"]`).click();
    const {form} = editor;
    return [JSON.parse(form.elements.card.value), form.querySelector('[data-save]').textContent];
})"""


@pytest.fixture
def host(live, device):
    page = device(live.host_url, SMALL_PHONE)
    page.on("dialog", lambda question: question.accept())
    return page


def visit(page, path):
    page.goto(urljoin(page.url, f"/space-base/{path}"))


def stored(page):
    box = page.evaluate("fetch('/space-base/box.json').then(answer => answer.text())")
    return read_import(box.encode(), SpaceBaseLibrary()).applied_to(SpaceBaseLibrary())


def test_every_ship_of_the_base_game_can_be_entered_within_the_promised_taps(host):
    ships = [card for card in base_cards().values() if card.kind == "ship"]
    visit(host, "card")
    host.locator(".card-face").wait_for()
    entered = host.evaluate(_ENTER_EACH, [keys_for(ship) for ship in ships])
    most = {"plain": 0, "other": 0}
    for ship, (fields, main_button) in zip(ships, entered, strict=True):
        assert Card.model_validate(fields | {"id": ship.id, "name": ship.name, "doubt": ship.doubt}) == ship
        assert main_button == "Save"
        kind = "other" if ship.station.ability or ship.deployed.ability else "plain"
        most[kind] = max(most[kind], len(keys_for(ship)) + NUMBER_AND_SAVE)
    assert most == {"plain": 9, "other": 14}


def test_the_editor_fits_a_small_phone_and_loses_nothing(host):
    visit(host, "card?id=TP-07")
    tap_keys(host, ["number-4", "number-8", "credits-2"])
    for control in (".card-face", "[data-key=up-right]", "[data-save]"):
        expect(host.locator(control)).to_be_in_viewport(ratio=1)
    assert_usable(host)

    host.reload()
    expect(host.get_by_text("Not saved yet")).to_be_visible()
    tap_keys(host, ["tab-ability", "shift", "by-players", "with-2-4", "with-4-5-2", "linked"])
    assert_usable(host)
    host.get_by_role("button", name="Save and next").click()

    host.get_by_role("heading", name="Card 8").wait_for()
    tap_keys(host, ["same-as-last", "number-5"])
    host.get_by_text("Name, kind and reminder").click()
    host.get_by_label("Name (optional)").fill("Worlorn")
    host.locator("[data-save]").click()
    expect(host.locator(".problem")).to_have_text("That is the name of card TP-02.")
    host.get_by_label("Name (optional)").fill("")
    host.locator("[data-save]").click()
    host.get_by_role("heading", name="Card 9").wait_for()

    first, second = stored(host).cards
    assert (first.level, str(first.station), str(first.deployed)) == (2, "2c", "[4/4/2L green: shift+1]")
    assert second == first.replace(id="TP-08", sector=5)


def test_a_third_icon_stays_on_its_side_and_a_draft_outlives_a_refusal_and_a_reload(host):
    visit(host, "card?id=TP-07")
    tap_keys(host, ["number-4", "number-8", "credits-2", "vp-1", "right", "deployed", "vp-2"])
    host.get_by_text("Name, kind and reminder").click()
    host.get_by_label("Name (optional)").fill("Worlorn")
    host.get_by_label("Reminder").fill("Sing")
    host.locator("[data-save]").click()
    expect(host.locator(".problem")).to_be_visible()
    host.reload()
    host.get_by_text("Name, kind and reminder").click()
    host.get_by_label("Name (optional)").fill("")
    host.locator("[data-save]").click()
    host.get_by_role("heading", name="Card 8").wait_for()
    (card,) = stored(host).cards
    assert (str(card.station), str(card.deployed), card.reminder) == ("2c 1v right", "2v", "Sing")


def test_a_partly_known_card_asks_for_the_rest_and_keeps_its_note_until_it_has_it(live, host):
    host.request.post(f"{live.url}/space-base/campaign", data={"story": 5})
    for number, keys in ((33, []), (35, ["vp-4"]), (48, [])):
        visit(host, f"card?id=TP-{number}")
        tap_keys(host, ["number-4", "number-8", *keys])
        expect(host.locator(f".face__{'deployed' if number == 48 else 'station'}")).to_have_attribute(
            "aria-pressed", "true"
        )
        host.locator("[data-save]").click()
        host.get_by_role("heading", name=f"Card {number + 1}").wait_for()
    notes = [card.doubt for card in live.table.library(SpaceBase).cards]
    assert notes == ["VP not known", "", "squares guessed; deployed side not known"]


def test_an_editor_that_was_open_in_a_game_comes_back_after_a_reload(live, host):
    live.table.start(SpaceBase, SpaceBaseSetup(names=("Amber", "Coral"), mode="saga"), HOST)
    live.seat(host, 0)
    host.goto(f"{live.url}/play")
    host.evaluate(
        "import('/static/sheets.js').then(({openSheet}) => openSheet('/sheets/define?seat=0&card=TP-07'))"
    )
    tap_keys(host, ["number-4"])
    host.reload()
    expect(host.locator(".face__sector")).to_contain_text("4")


def test_a_search_that_finds_nothing_says_so(host):
    visit(host, "cards")
    expect(host.get_by_text("No card has that name")).to_be_hidden()
    host.get_by_role("searchbox").fill("zzz")
    expect(host.get_by_text("No card has that name")).to_be_visible()


def test_tracks_keep_their_spaces_across_tabs_and_an_import_is_previewed(host):
    visit(host, "share")
    file = host.get_by_label("A box file")
    rows = b"name,sector,cost,station,deployed\nBad,14,1,1c,1c\nWorse,1,1,warp,1c\n"
    file.set_input_files({"name": "ours.csv", "mimeType": "text/csv", "buffer": rows})
    expect(host.locator(".problem")).to_contain_text(["ours.csv", "In row 2", "In row 3"])
    theirs = SpaceBaseLibrary().with_cards([base_cards()["L1-01a"].replace(cost=5)])
    file.set_input_files({"name": "box.json", "mimeType": "application/json", "buffer": write_box(theirs)})
    expect(host.get_by_text("1 card changes")).to_be_visible()
    assert_usable(host)
    assert stored(host).cards == ()
    host.get_by_role("button", name="Import").click()
    host.wait_for_url("**/cards")

    visit(host, "campaign")
    host.get_by_text("We are somewhere else").click()
    host.get_by_role("button", name="7", exact=True).click()
    host.get_by_role("link", name="Enter the track").click()
    for band, spaces in (("2-3", "01"), ("6-7", "003"), ("2-3", "2")):
        host.get_by_role("button", name=band).click()
        for level in spaces:
            host.locator(f"[data-add-space='{level}']:visible").click()
    assert_usable(host)
    host.get_by_role("button", name="Save").click()
    host.wait_for_url("**/unlocks*")
    library = stored(host)
    assert {band: track.spaces for band, track in library.tracks.items()} == {
        "2-3": (0, 1, 2),
        "6-7": (0, 0, 3),
    }
    assert library.cards == theirs.cards
