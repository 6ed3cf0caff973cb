from contextlib import ExitStack

import pytest

from companion.table.seating import SEATING, Seating
from tests.web.games_in_progress import adjust, game_in_progress
from tests.web.test_access import sit, submit
from web.presence import (
    MOST_STREAMS,
    RECONNECTING_SECONDS,
    SILENT_SECONDS,
    STALLED_SECONDS,
    STREAMS_EACH,
    Presence,
)


class Clock:
    now = 0

    def __call__(self):
        return self.now


@pytest.fixture
def clock(app):
    clock = Clock()
    app.extensions["presence"] = Presence(clock)
    return clock


def seat_of(phone):
    return phone.get("/play").text.partition('data-seat="')[2][:1]


def test_a_paused_game_keeps_its_seats_while_another_is_played(table, join, clock):
    game_in_progress(table, moves=0)
    amber, teal, newcomer = join(), join(), join()
    sit(amber, 0), sit(teal, 2)
    game_in_progress(table, names=("Lime", "Amber"), moves=0)
    clock.now += RECONNECTING_SECONDS + 1
    sit(teal, 0), sit(newcomer, 1)
    assert [seat_of(phone) for phone in (amber, teal, newcomer)] == ["", "0", "1"]
    table.resume(1)
    assert [seat_of(phone) for phone in (amber, teal, newcomer)] == ["0", "2", ""]


def test_a_seat_is_taken_over_only_once_its_phone_is_not_connected(table, join, clock):
    game_in_progress(table)
    old, new = join(), join()
    sit(old, 0)
    with old.get("/live/phone?game=1"):
        clock.now += RECONNECTING_SECONDS + 1
        assert "Close the game on that phone" in new.get("/play").text
        assert sit(new, 0).status_code == 403
    assert sit(new, 0).status_code == 403  # it may only be reconnecting
    clock.now += RECONNECTING_SECONDS + 1
    assert "Take over" in new.get("/play").text
    assert sit(new, 0).status_code == 200
    assert [submit(phone, adjust(0)).status_code for phone in (old, new)] == [403, 200]


def test_the_table_screen_plays_a_seat_whose_phone_has_gone(table, join, clock):
    game_in_progress(table)
    sit(join(), 0)
    screen = join()
    screen.get("/screen")
    clock.now += RECONNECTING_SECONDS + 1
    for page in ("/screen", "/sheets/seats"):
        assert "Play Amber from this screen" in screen.get(page).text
    sit(screen, 0, take=False)
    assert submit(screen, adjust(0)).status_code == 200


def test_a_phone_that_stops_answering_heartbeats_has_gone_though_its_stream_is_open(table, join, clock):
    game_in_progress(table)
    phone, screen = join(), join()
    sit(phone, 0)
    with phone.get("/live/phone?game=1"):
        clock.now += SILENT_SECONDS - 1
        phone.post("/seats/here")
        clock.now += 2
        assert "Play here" not in screen.get("/screen").text
        clock.now += SILENT_SECONDS
        assert "Play here" in screen.get("/screen").text
    assert "Play here" in screen.get("/screen").text


def test_a_browser_that_becomes_the_table_screen_leaves_its_seats_to_phones(table, join, clock):
    game_in_progress(table)
    laptop, typed_the_address, phone = join(), join(), join()
    sit(laptop, 0), sit(typed_the_address, 1)
    assert laptop.post("/seats/screen").json["go"] == "/screen"
    assert sit(phone, 0).status_code == 200
    clock.now += RECONNECTING_SECONDS + 1
    with typed_the_address.get("/live/screen?game=1"):
        typed_the_address.post("/seats/here")
        assert sit(phone, 1).status_code == 200


def test_who_keeps_score_is_chosen_on_sitting_down_and_follows_the_name(table, join):
    def chosen(*names):
        return table.documents.load(SEATING, Seating).keeps_score(names)

    game_in_progress(table, moves=0)
    phone, other = join(), join()
    phone.post("/seats", json={"seat": 2, "take": True, "keeps_score": True})
    other.post("/seats", json={"seat": 0, "take": True, "keeps_score": False})
    assert chosen("Teal", "Lime", "Amber") == [True, False, False]
    other.post("/seats/scoring", json={"keeps_score": True})
    phone.post("/seats/scoring", json={"keeps_score": False})
    assert chosen("Amber", "Coral", "Teal") == [True, False, False]


def test_one_browser_gets_only_its_share_of_streams_and_a_closed_one_makes_room(table, join):
    game_in_progress(table, moves=0)
    greedy = join()
    with ExitStack() as streams:
        opened = [streams.enter_context(greedy.get("/live/phone?game=1")) for _ in range(STREAMS_EACH + 1)]
        assert [response.status_code for response in opened] == [200] * STREAMS_EACH + [503]
        assert streams.enter_context(join().get("/live/phone?game=1")).status_code == 200
    with greedy.get("/live/phone?game=1") as again:
        assert again.status_code == 200


def test_guests_cannot_lock_the_host_out(app, table, join, host):
    game_in_progress(table, moves=0)
    for number in range(MOST_STREAMS):
        assert app.extensions["presence"].acquire(f"guest {number}")
    assert join().get("/live/phone?game=1").status_code == 503
    with host.get("/live/phone?game=1") as stream:
        assert stream.status_code == 200


def test_a_stream_that_is_stuck_loses_its_slot(clock):
    presence = Presence(clock)
    stuck, *reading = (presence.acquire(f"phone {number}") for number in range(MOST_STREAMS))
    clock.now += STALLED_SECONDS - 1
    assert all(map(presence.renew, reading))
    assert presence.acquire("late") is None
    clock.now += 2
    assert presence.acquire("late")
    assert "phone 0" not in presence.connected()
    assert not presence.renew(stuck)


def test_a_colour_and_a_shape_are_one_players_and_follow_the_name(table, join):
    def pick(phone, seat, colour, shape):
        return phone.post("/seats/badge", json={"seat": seat, "colour": colour, "shape": shape}).status_code

    def worn(*names):
        return [(each.colour, each.shape) for each in table.documents.load(SEATING, Seating).badges(names)]

    game_in_progress(table, moves=0)
    phone = join()
    sit(phone, 2)
    before = worn("Amber", "Coral", "Teal")
    assert pick(phone, 0, "pink", "moon") == 403
    assert pick(phone, 2, before[0][0], "moon") == 409
    assert pick(phone, 2, "pink", "moon") == 200
    assert worn("Amber", "Coral", "Teal") == [*before[:2], ("pink", "moon")]
    assert "mark--moon player--pink" in join().get("/screen").text
    crowd = worn("Lime", "Teal", "Lime", "Amber", "Rose", "Gold", "Coral")
    assert crowd[1] == ("pink", "moon")
    assert [len(set(part)) for part in zip(*crowd, strict=True)] == [7, 7]
