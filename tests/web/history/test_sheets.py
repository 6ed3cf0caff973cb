"""The ledger, the log and previews, used as a phone uses them."""

import json
import re
from html import unescape
from itertools import count

import pytest

from companion.games.commands import Face, Roll
from companion.games.space_base import SpaceBase
from companion.games.space_base.model.commands import DraftShips, EndTurn, Pick
from companion.games.space_base.model.setup import SpaceBaseSetup
from companion.table.commands import Actor
from tests.web.games_in_progress import adjust, game_in_progress

_uids = map(str, count())


def roll(turn, *faces):
    return Roll(request=f"{turn}:roll", dice=tuple(Face(kind="blue", face=str(face)) for face in faces))


def send(phone, command, **extra):
    return phone.post("/commands", json={"uid": next(_uids), "game": 1, "command": command, **extra})


def commands_in(page):
    assert page.status_code == 200, page.text
    return [json.loads(unescape(found)) for found in re.findall(r"""data-command='([^']*)'""", page.text)]


def bookmark(page, label):
    return re.search(rf'data-past="([^"]*)"[^>]*>{label}', page.text)[1]


@pytest.fixture
def phones(table, join):
    """Three turns of a base game: 4 and 6, 1 and 2, then 5 and 3."""
    table.start(SpaceBase, SpaceBaseSetup(names=("Amber", "Teal")), Actor("Host"))
    opening = [DraftShips(seat=seat, picks=(Pick(sector=12 - seat, level=1, cost=2),)) for seat in (0, 1)]
    for command in (*opening, roll(1, 4, 6), EndTurn(seat=0, turn=1), roll(2, 1, 2), roll(3, 5, 3)):
        table.submit(command, Actor("Camera"))
    phones = [join(), join()]
    for seat, phone in enumerate(phones):
        phone.post("/seats", json={"seat": seat, "take": True})
    return phones


def test_the_ledger_runs_to_the_counter(table, host):
    game = game_in_progress(table)
    host.post("/seats", json={"seat": 0, "take": True})
    page = host.get("/sheets/ledger?seat=0&counter=credits").text
    balances = [int(found) for found in re.findall(r"Balance </span>(\d+)", page)]
    assert balances[0] == game.status.tallies[0]["credits"]
    assert len(set(balances)) > 1


def test_a_ledger_is_its_owners(phones):
    assert phones[0].get("/sheets/ledger?seat=1").status_code == 403
    assert phones[0].get("/sheets/ledger?seat=0&counter=cheese").status_code == 404


def test_an_earlier_choice_is_changed_on_the_page_as_it_was_then(table, phones):
    amber = phones[0]
    past = bookmark(amber.get("/sheets/ledger?seat=0&before=2"), "Choose again")
    ways = [
        each for each in commands_in(amber.get(f"/sheets/past?seat=0&past={past}")) if "allocation" in each
    ]
    outcomes = set()
    for way in ways:
        past = bookmark(amber.get("/sheets/ledger?seat=0&before=2"), "(?:Choose again|Change this)")
        assert send(amber, way, past=past).status_code == 200
        outcomes.add(str(table.snapshot.game.status.tallies[0]))
        assert table.snapshot.game.status.turn == 3
    assert len(outcomes) == len(ways) > 1


def test_a_missed_roll_is_previewed_and_moves_the_later_ones_along(table, phones):
    amber = phones[0]
    past = bookmark(amber.get("/sheets/ledger?seat=0"), "Add a missed roll")
    [form] = commands_in(amber.get(f"/sheets/enter_dice?seat=0&past={past}"))
    asked = send(amber, roll(3, 6, 6).model_dump() | form, past=past)
    assert (asked.status_code, table.snapshot.game.status.turn) == (409, 3)
    preview = amber.get(asked.json["sheet"])
    assert "Turn 3 → 4" in preview.text
    [confirmation] = commands_in(preview)
    assert send(amber, confirmation).status_code == 200
    game = table.snapshot.game
    assert (game.status.turn, [die.face for die in game.dice]) == (4, ["5", "3"])


def test_taking_back_an_old_roll_asks_first(table, phones):
    asked = send(phones[0], {"type": "retract", "key": "1:roll"})
    assert (asked.status_code, table.snapshot.game.status.turn) == (409, 3)
    assert "Amber rolls 4 and 6" in phones[0].get(asked.json["sheet"]).text


def test_undo_names_another_players_move_before_touching_it(table, phones, join):
    send(phones[1], adjust(1, 3))
    before, guest = table.snapshot.game.state, join()
    preview = guest.get(send(guest, {"type": "undo"}).json["sheet"])
    assert re.search('id="overruled">Teal: ', preview.text)
    assert table.snapshot.game.state == before
    assert send(guest, *commands_in(preview)).json["notice"] is None  # a toast would cover the total
    assert all("Undone: " in phone.get("/play").text for phone in phones)
    assert table.snapshot.game.state != before


def test_the_log_marks_a_replaced_roll_and_lists_replays_once(phones):
    send(phones[0], {"type": "replace", "key": "1:roll", "command": roll(1, 5, 6).model_dump()})
    entries = phones[0].get("/sheets/log").text.split("<li ")[1:]
    assert ["Replaced" in entry for entry in entries if "rolls 4 and 6" in entry] == [True]
    assert ["chip" in entry for entry in entries if "rolls 1 and 2" in entry] == [False]


@pytest.mark.parametrize(("showing", "lasting"), [(0, False), (1, True)], ids=["mine", "another phone"])
def test_instructions_give_way_once_my_phone_has_shown_them(table, phones, showing, lasting):
    def seen():
        return table.snapshot.game.recent[0].id

    table.submit(roll(4, 1, 1), Actor("Camera"))
    send(phones[0], {"type": "dismiss", "seat": 0, "entry": seen()})
    table.submit(roll(5, 1, 2), Actor("Camera"))
    phones[showing].post("/shown", json={"game": 1, "entry": seen(), "seats": [0, None]})
    table.submit(roll(6, 1, 2), Actor("Camera"))
    assert table.snapshot.game.instructions(0).lasting == lasting


@pytest.mark.parametrize("past", ["end", "before:0", "after:999", "instead:-1", "end:1e9", "before:1"])
def test_a_bookmark_that_names_nothing_is_refused(table, phones, past):
    before = table.snapshot.game
    assert phones[0].get(f"/sheets/past?seat=0&past={past}").status_code in (400, 409)
    assert send(phones[0], adjust(0), past=past).status_code in (400, 409)
    assert table.snapshot.game is before
