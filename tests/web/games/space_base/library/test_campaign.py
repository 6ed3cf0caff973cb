"""The campaign leads, and only the host moves it."""

import re
from random import Random

import pytest

from companion.games.bots import play_out
from companion.games.commands import Roll
from companion.table.commands import Actor

CAMPAIGN = "/space-base/campaign"
FIGURES = {"level": 1, "sector": 4, "cost": 3, "station": "2c", "deployed": "1v"}


def test_a_new_game_defaults_to_the_present_mode_and_asks_about_the_story_card(host):
    for story, mode in ((1, "saga"), (7, "shroom-doom"), (11, "terra-proxima"), (0, "base")):
        host.post(CAMPAIGN, json={"story": story})
        page = host.get("/new/space-base").text
        assert re.findall(r'name="mode" value="([\w-]+)" checked', page) == [mode]
        assert (f"Still on story card {story}?" in page) == bool(story)
        host.post("/new/space-base", json={"names": ["A", "B"], "mode": "base"})


def test_advancing_walks_through_what_is_needed(host):
    def needs(story):
        return re.findall(
            r'id="need-(\w+)"', host.get(host.post(CAMPAIGN, json={"story": story}).json["go"]).text
        )

    assert [needs(story) for story in (3, 4, 5, 7, 11)] == [
        ["cards"],
        [],
        ["cards"],
        ["track", "dice"],
        ["cards"],
    ]


def test_a_guest_has_no_way_to_advance(table, guest, send, library):
    adjust = {"type": "adjust-table", "story": 7}
    answers = (
        guest.post(CAMPAIGN, json={"story": 7}),
        guest.post(CAMPAIGN, json={"story": 7, "in_game": True}),
        send(guest, **adjust),
        guest.post("/new/space-base", json={"names": ["A", "B"], "story": 7}),
    )
    assert [answer.status_code for answer in answers] == [403] * 4
    assert (library().campaign.story, table.snapshot.game.state.story) == (1, 1)


def test_a_request_waits_for_the_host_who_declines_or_grants_it(table, host, guest, library):
    def asked(phone, page="/play"):
        return "Coral asks to go on to story card 2." in phone.get(page).text

    guest.post(f"{CAMPAIGN}/request", json={"story": 2})
    assert (asked(host), asked(host, "/new/space-base"), asked(guest)) == (True, True, False)
    host.post(f"{CAMPAIGN}/decline", json={})
    assert (asked(host), library().campaign.story) == (False, 1)

    guest.post(f"{CAMPAIGN}/request", json={"story": 2})
    host.post(CAMPAIGN, json={"story": 2, "in_game": True})
    assert (asked(host), library().campaign.story, table.snapshot.game.state.story) == (False, 2, 2)


def test_undo_takes_a_story_card_and_a_correction_out_of_the_library(table, host, guest, send, library):
    before = library()
    host.post(CAMPAIGN, json={"story": 2, "in_game": True})
    send(host, type="define", card=before.all_cards["L1-01a"].replace(cost=9).model_dump(mode="json"))
    assert (library().campaign.story, library().all_cards["L1-01a"].cost) == (2, 9)
    host.post("/space-base/card", json={"card": {"name": "Tug", **FIGURES}})

    assert "preview" in send(host, type="undo").json["sheet"]
    for _ in range(2):
        table.submit({"type": "undo"}, Actor("Host"))
    assert [card.name for card in library().cards] == ["Tug"]
    assert library().without_card("Tug") == before


def test_each_phone_is_asked_for_its_cards_until_it_skips_and_again_when_more_unlock(host, guest, send):
    def count(phone):
        return re.findall(r'id="new-cards".*?(\d+ of \d+)', phone.get("/play").text, re.DOTALL)

    send(guest, type="define", card={"id": "TP-07", **FIGURES}, new=True, hand=1)
    assert count(host) == count(guest) == ["1 of 16"]
    assert guest.post("/space-base/new-cards/finish", json={"seat": 0}).status_code == 403
    guest.post("/space-base/new-cards/finish", json={"seat": 1})
    assert (count(host), count(guest)) == (["1 of 16"], [])
    host.post(CAMPAIGN, json={"story": 2, "in_game": True})
    assert count(guest) == ["1 of 32"]


def test_a_switch_changes_one_rule_and_keeps_the_story(host, library):
    host.post(CAMPAIGN, json={"story": 7})
    host.post(f"{CAMPAIGN}/switches", json={"switches": {"patrol": False}})
    campaign = library().campaign
    assert (campaign.story, campaign.is_on("patrol"), campaign.is_on("hand")) == (7, False, True)


def test_a_track_saved_before_the_first_roll_is_used_and_a_later_one_waits(table, host):
    def save(*spaces):
        notice = host.post("/space-base/tracks", json={"tracks": {"2-3": {"spaces": spaces}}}).json["notice"]
        game = table.snapshot.game
        return notice.partition(".")[0], game.rules.context(game.state).track.spaces

    host.post("/space-base/campaign", json={"story": 7})
    host.post("/new/space-base", json={"names": ["Amber", "Coral"], "mode": "shroom-doom"})
    host.post("/seats", json={"seat": 0, "take": True})
    assert all("ractice track" in host.get(path).text for path in ("/sheets/setup", "/screen"))
    assert save(0, 0, 1) == ("Saved", (0, 0, 1))
    assert "ractice track" not in host.get("/screen").text
    game = table.snapshot.game
    for command, _ in play_out(game.rules, Random(1)):
        if isinstance(command, Roll) and not table.snapshot.game.dice:
            assert save(0, 0, 2) == ("Saved", (0, 0, 2))
        table.submit(command, Actor("Host"))
        if table.snapshot.game.dice:
            break
    assert save(0, 0, 3) == ("Saved for the next game", (0, 0, 2))


@pytest.mark.parametrize(
    ("keep", "expected"), [("game", ("10v", "10v")), ("library", ("9v", "9v")), ("both", ("9v", "10v"))]
)
def test_a_card_entered_twice_asks_which_is_right(table, host, guest, send, library, keep, expected):
    def figures(vp):
        return {"id": "TP-07", "story": 1, "level": 1, "sector": 4, "cost": 3, "station": f"{vp}v"}

    host.post("/space-base/card", json={"card": figures(9), "new": True})
    assert "entered on the Cards page" in guest.get("/sheets/define?seat=1&card=TP-07").text
    send(guest, type="define", card=figures(10), new=True)
    assert "which is right?" in guest.get("/play").text
    assert all("which is right?" in host.get(path).text for path in ("/play", "/space-base/cards"))
    ruling = {"card": "TP-07", "keep": keep}
    answers = [phone.post("/space-base/card/conflict", json=ruling).status_code for phone in (guest, host)]
    assert answers == ([200, 409] if keep == "library" else [403, 200])
    (in_game,) = table.snapshot.game.state.cards
    assert (str(library().all_cards["TP-07"].station), str(in_game.station)) == expected
    assert not any("which is right?" in phone.get("/play").text for phone in (host, guest))


def test_a_base_game_offers_no_discovery_card_to_enter(host):
    host.post("/new/space-base", json={"names": ["Amber", "Coral"], "mode": "base"})
    host.post("/seats", json={"seat": 0, "take": True})
    for name, shown in (("new_cards", "Add a card with no number"), ("define", "<card-editor")):
        sheet = host.get(f"/sheets/{name}?seat=0").text
        assert (shown in sheet, 'class="slot"' in sheet) == (True, False)


@pytest.mark.parametrize("on_the_cards_page_too", [False, True])
def test_a_nameless_card_sent_three_times_in_a_game_is_one_card(
    table, host, guest, send, library, on_the_cards_page_too
):
    if on_the_cards_page_too:
        host.post("/space-base/card", json={"card": FIGURES, "new": True})
    for figures in (FIGURES, FIGURES, FIGURES, FIGURES | {"cost": 4}):
        assert send(guest, type="define", card=figures, new=True).status_code == 200
    assert sorted(card.cost for card in library().cards) == [3, 4]
    assert set(table.snapshot.game.state.cards) == set(library().cards)
