"""What a player who is not the host can do to the records, the library and everybody's game."""

from itertools import count

import pytest

from companion.games.space_base import SpaceBase
from companion.games.space_base.cards.catalogue import built_in_cards
from tests.web.games_in_progress import game_in_progress

SETUP = {"names": ["Amber", "Coral"]}
COMET = {"name": "Comet", "level": 1, "sector": 3, "cost": 4, "reminder": "as printed"}
_uids = map(str, count())


@pytest.fixture
def send(table):
    def send(phone, **command):
        sent = {"uid": next(_uids), "game": table.snapshot.game.id, "command": command}
        return phone.post("/commands", json=sent)

    return send


@pytest.fixture
def guest(host, join):
    assert host.post("/new/space-base", json=SETUP).status_code == 200
    return join()


@pytest.fixture
def costs(table):
    return lambda: {card.name: card.cost for card in table.library(SpaceBase).cards}


def corrected(table, **changes):
    return table.library(SpaceBase).cards[0].model_dump(mode="json") | changes


@pytest.mark.parametrize("seated", [False, True])
def test_only_the_host_reopens_a_finished_game(table, host, guest, send, seated):
    if seated:
        guest.post("/seats", json={"seat": 1, "take": True})
    assert send(host, type="finish", winners=[0]).status_code == 200
    for command in ({"type": "undo"}, {"type": "go-back", "entry": 1}):
        assert send(guest, **command).status_code == 403
        assert send(guest, type="confirm", token=0, command=command).status_code == 403
    assert host.post("/new/space-base", json=SETUP).status_code == 200
    assert "/resume" not in guest.get("/games/1").text
    assert guest.post("/games/1/resume?replacing=2", json={}).status_code == 403
    assert host.post("/games/1/resume?replacing=2", json={}).status_code == 200
    guest.post("/seats", json={"seat": 1, "take": True})
    assert send(guest, type="define", card=COMET, new=True).status_code in (403, 409)
    assert send(guest, type="adjust", seat=1, counter="vp", by=50).status_code in (403, 409)
    assert (table.past_games()[-1][2].winners, table.snapshot.game.recent[0].id) == ((0,), 2)
    assert send(host, type="undo").status_code == 200
    assert not table.snapshot.game.status.over


def test_a_guest_may_mend_their_own_score_after_the_end_but_not_name_another_winner(table, host, join, send):
    game_in_progress(table, moves=20, variant="base")
    (guest := join()).post("/seats", json={"seat": 1, "take": True})
    send(host, type="finish", winners=[0])
    assert send(guest, type="adjust", seat=1, counter="vp", by=1).status_code == 200
    assert send(guest, type="finish", seat=1, winners=[1]).status_code == 403
    assert table.snapshot.game.status.winners == (0,)


def test_a_guest_corrects_a_known_card_for_this_game_only(table, host, guest, send, costs):
    send(host, type="define", card=COMET, new=True)
    answer = send(guest, type="define", card=corrected(table, cost=9))
    assert "for this game only: Comet" in answer.json["notice"]
    assert [card.cost for card in table.snapshot.game.state.cards] == [9]
    ours = next(card for card in built_in_cards().values() if card.level and not card.missing)
    assert send(guest, type="define", card=ours.replace(cost=1).model_dump(mode="json")).status_code == 200
    assert costs() == {"Comet": 4}
    send(host, type="define", card=corrected(table, cost=7))
    assert costs() == {"Comet": 7}


def test_a_guest_may_mend_a_card_that_they_have_just_entered(table, guest, send, costs):
    send(guest, type="define", card=COMET, new=True)
    assert send(guest, type="define", card=corrected(table, cost=5)).json["notice"] is None
    assert costs() == {"Comet": 5}


def test_going_back_takes_a_card_from_the_library_only_if_the_host_has_seen_it_named(
    table, host, guest, send, costs
):
    def go_back(phone):
        command = {"type": "go-back", "entry": 1}
        asked = send(phone, **command)
        if asked.status_code == 200:
            return ""
        sheet = phone.get(asked.json["sheet"]).text
        token = int(sheet.partition("token")[2].partition(":")[2].partition(",")[0])
        assert send(phone, type="confirm", token=token, command=command).status_code == 200
        return sheet.partition('id="forgotten"')[2].partition("</ul>")[0]

    send(host, type="define", card=COMET, new=True)
    assert (go_back(guest), costs()) == ("", {"Comet": 4})
    send(host, type="go-back", entry=2)
    assert "Comet" in go_back(host)
    assert costs() == {}


@pytest.mark.parametrize("address", ["/new/space-base", "/games/1/resume"])
def test_replacing_a_game_in_progress_is_asked_first(table, host, guest, address):
    other = {"names": ["Teal", "Violet"]}
    host.post("/new/space-base?replacing=1", json=other)
    asked = guest.post(address, json=SETUP)
    assert (asked.status_code, table.snapshot.game.id) == (409, 2)
    assert "Teal, Violet" in asked.json["error"]
    assert guest.post(f"{address}?replacing=1", json=SETUP).status_code == 409
    assert guest.post(asked.json["yes"], json=SETUP).status_code == 200
    assert list(table.snapshot.game.rules.names) == SETUP["names"]


def test_start_sent_three_times_is_one_game(table, host):
    assert {host.post("/new/space-base", json=SETUP).status_code for _ in range(3)} == {200}
    other = {"names": ["Teal", "Violet"]}
    assert {host.post("/new/space-base?replacing=1", json=other).status_code for _ in range(3)} == {200}
    assert len(table.past_games()) == 2
