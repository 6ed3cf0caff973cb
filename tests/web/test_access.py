import socket
from itertools import count
from random import Random

import pytest

from companion.games.messages import RefusalError
from companion.table.commands import Actor
from tests.web.games_in_progress import adjust, game_in_progress
from web.guards import WRONG_CODES_A_MINUTE, GuessLimit

OPEN_TO_STRANGERS = {"/", "/health", "/join", "/join/1", "/language"}
_uids = map(str, count())


def every_route(app):
    for rule in app.url_map.iter_rules():
        if not rule.endpoint.endswith("static"):
            path = rule.build(dict.fromkeys(rule.arguments, 1))[1]
            yield from ((method, path) for method in rule.methods - {"HEAD", "OPTIONS"})


def submit(phone, command, **options):
    return phone.post("/commands", json={"uid": next(_uids), "game": 1, "command": command}, **options)


def sit(phone, seat, take=True):
    return phone.post("/seats", json={"seat": seat, "take": take})


def test_a_stranger_sees_the_first_page_and_nothing_of_the_game(app, table, services, host):
    game_in_progress(table)
    stranger = app.test_client()
    first_page = stranger.get("/")
    assert (first_page.status_code, stranger.get("/health").status_code) == (200, 200)
    assert not any(
        secret in first_page.text for secret in ("Amber", services.codes.join, services.codes.host)
    )
    answers = {
        path: stranger.open(path, method=method, json={}).status_code for method, path in every_route(app)
    }
    assert {path for path, status in answers.items() if status != 401} == OPEN_TO_STRANGERS


def test_settings_are_the_hosts(app, join, host):
    player = join()
    settings = [(method, path) for method, path in every_route(app) if path.startswith("/settings")]
    assert len(settings) >= 6
    assert {player.open(path, method=method, json={}).status_code for method, path in settings} == {403}
    assert host.get("/settings").status_code == 200


def test_only_this_machine_can_claim_a_new_table_and_only_once(app):
    elsewhere = {"REMOTE_ADDR": "192.0.2.7"}  # a label on an in-process request: nothing is sent
    assert app.test_client().post("/claim", json={}, environ_base=elsewhere).status_code == 401
    first = app.test_client()
    assert first.post("/claim", json={}).status_code == 200
    assert first.get("/settings").status_code == 200
    assert app.test_client().post("/claim", json={}).status_code == 401


def test_a_typed_code_may_be_in_any_case_with_spaces(app, services):
    phone, code = app.test_client(), services.codes.join
    assert phone.post("/join", json={"code": f" {code[:3].lower()} - {code[3:]} "}).status_code == 200
    assert phone.get("/games").status_code == 200


def test_guessing_is_stopped_even_when_a_guess_is_right(app, services):
    phone = app.test_client()
    assert {phone.get(f"/join/WRONG{number}").status_code for number in range(WRONG_CODES_A_MINUTE)} == {403}
    assert phone.get(f"/join/{services.codes.join}").status_code == 429


def test_the_limit_is_for_one_address_and_lapses():
    now = [0]
    limit = GuessLimit(lambda: now[0])
    for _ in range(WRONG_CODES_A_MINUTE):
        limit.admit("one", right=False)
    limit.admit("other", right=True)
    with pytest.raises(RefusalError):
        limit.admit("one", right=True)
    now[0] = 61
    limit.admit("one", right=True)


def test_a_phone_acts_for_its_own_seats_alone(table, join, host):
    game_in_progress(table)
    amber, coral = join(), join()
    sit(amber, 0), sit(coral, 1)
    assert [submit(amber, adjust(seat)).status_code for seat in range(3)] == [200, 403, 403]
    assert submit(host, adjust(0)).status_code == 403
    assert (
        submit(coral, {"type": "retract", "key": f"entry:{table.snapshot.game.head.tip}"}).status_code == 403
    )
    assert submit(coral, {"type": "insert", "before": "entry:2", "command": adjust(0)}).status_code == 403
    assert coral.get("/sheets/seat?seat=0").status_code == 403


def test_the_table_screen_plays_the_seats_that_have_no_phone(table, join):
    game_in_progress(table)
    sit(join(), 0)
    screen = join()
    screen.get("/screen")
    assert [submit(screen, adjust(seat)).status_code for seat in range(3)] == [403, 200, 200]


def test_a_setting_lets_anyone_answer_for_an_awaited_seat_and_the_log_says_who(table, join, host):
    game = game_in_progress(table, moves=0)
    answer = game.rules.bot(Random(1)).move(game.state, 0).model_dump(mode="json")
    teal = join()
    sit(join(), 0), sit(teal, 2)
    assert submit(teal, answer).status_code == 403
    host.post("/settings", json={"anyone_answers": True})
    assert submit(teal, answer).status_code == 200
    assert "Teal, for Amber" in " ".join(teal.get("/sheets/log").text.split())


def test_a_taken_seat_is_freed_by_its_phone_or_the_host(table, join, host):
    game_in_progress(table)
    lost, replacement = join(), join()
    sit(lost, 0)
    assert [sit(replacement, 0, take).status_code for take in (True, False)] == [403, 403]
    assert sit(host, 0, take=False).status_code == 200
    assert sit(replacement, 0).status_code == 200
    assert submit(lost, adjust(0)).status_code == 403


def test_a_group_keeps_its_seats_in_the_next_game(table, join):
    game_in_progress(table, moves=0)
    teal = join()
    sit(teal, 2)
    game_in_progress(table, names=("Teal", "Amber"), moves=0)
    assert 'data-seat="0"' in teal.get("/play").text


@pytest.mark.parametrize(("everyone", "player_status"), [(False, 200), (True, 401)])
def test_a_lost_host_phone_can_be_replaced(services, join, everyone, player_status):
    lost, replacement, player = join(services.codes.host), join(services.codes.host), join()
    replacement.post("/settings/codes", json={"everyone": everyone})
    assert lost.get("/settings").status_code in (401, 403)
    assert replacement.get("/settings").status_code == 200
    assert player.get("/games").status_code == player_status


@pytest.mark.parametrize(
    "headers",
    [{"Origin": "http://elsewhere.example"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}],
)
def test_requests_from_other_sites_are_refused(table, host, headers):
    game_in_progress(table)
    sit(host, 0)
    before = table.snapshot.game
    assert submit(host, adjust(0), headers=headers).status_code == 403
    assert table.snapshot.game is before
    assert submit(host, adjust(0), headers={"Origin": "http://localhost"}).status_code == 200


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("elsewhere.example", 400),
        ("localhost.elsewhere.example", 400),
        ("127.0.0.1:8000", 200),
        ("[::1]:8000", 200),
        (f"{socket.gethostname().partition('.')[0]}.local", 200),
    ],
)
def test_the_table_answers_to_its_own_names_alone(app, name, status):
    assert app.test_client().get("/health", headers={"Host": name}).status_code == status


def test_names_stay_text_on_every_page(table, host):
    name = "<img src=x>\"'%(a)s"
    game_in_progress(table, names=(name, "Teal"))
    sit(host, 0)
    table.submit(adjust(1), Actor(name))
    for path in ("/", "/play", "/screen", "/games", "/games/1", "/sheets/log", "/sheets/seats"):
        page = host.get(path).text
        assert "&lt;img src=x&gt;" in page, path
        assert "<img src=x>" not in page, path
