import re

import pytest

from models.scenes.tray import DrawnDie
from tests.serving import eventually
from tests.vision.tracking.clips import drawn
from tests.vision.worker.cameras import Stage
from vision.dice import Throw

SQUARE = [[0.1, 0.1], [0.9, 0.1], [0.9, 0.9], [0.1, 0.9]]


@pytest.fixture
def watching(services, folder, tmp_path):
    stage = Stage(tmp_path)
    stage.show(drawn((DrawnDie("blue", "3", 400, 350),)))
    services.worker.watch(stage, folder.profile)
    eventually(lambda: services.worker.status.sees)
    return stage


def test_the_pages_are_the_hosts_alone(join):
    assert join().get("/calibration/picture.jpg").status_code == 403
    assert join().post("/calibration/presence", json={}).status_code == 403


def test_without_a_camera_the_pages_say_so(host):
    assert "Teaching needs a working camera." in host.get("/calibration/").text
    assert host.post("/calibration/empty", json={}).json == {"error": "The camera is not ready."}


def test_an_open_page_keeps_throws_from_the_game_until_the_host_finishes(host, services):
    host.post("/calibration/presence", json={})
    assert services.worker.status.calibrating
    host.post("/calibration/finish", json={})
    assert not services.worker.status.calibrating


@pytest.mark.parametrize("last_words", [{"finished": 0}, {"finished": 0, "leaving": True}, {"leaving": True}])
def test_a_page_that_unloads_after_finishing_keeps_no_throw_from_the_game(host, services, last_words):
    host.post("/calibration/presence", json={"finished": 0})
    host.post("/calibration/finish", json={})
    host.post("/calibration/presence", json=last_words)
    assert not services.worker.status.calibrating
    assert 'data-finished="1"' in host.get("/calibration/").text
    host.post("/calibration/presence", json={"finished": 1})
    assert services.worker.status.calibrating


def test_a_bare_tray_is_accepted_and_a_die_that_the_edge_cuts_is_named(host, services, watching):
    def show(*dice):
        before = services.worker.picture()
        watching.show(drawn(dice))
        eventually(lambda: services.worker.picture() != before)

    assert "occupied" in host.post("/calibration/empty", json={}).json["go"]
    show()
    assert "occupied" not in host.post("/calibration/empty", json={}).json["go"]
    show(DrawnDie("blue", "3", 400, 350), DrawnDie("blue", "5", 800, 22))
    photo = host.post("/calibration/photo", json={"kind": "blue"}).text
    assert (photo.count("<select"), "1 die is left out" in photo) == (1, True)


def test_test_throws_start_empty(host, services):
    services.worker.test_throw = Throw("a teaching photo", ())
    host.get("/calibration/test")
    assert host.get("/calibration/test/throw").status_code == 204


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("tray", {"outline": SQUARE[:3]}),
        ("tray", {"outline": [SQUARE[0], SQUARE[2], SQUARE[1], SQUARE[3]]}),
        ("tray", {"outline": [[0.5, 0.5]] * 4}),
        ("tray", {"outline": SQUARE, "seats": 99}),
        ("tray/zones", {"outline": [[2, 0], *SQUARE[1:]]}),
        ("dice", {"kind": "../<b>"}),
        ("faces", {"photo": "a", "kind": "blue", "faces": [" "]}),
        ("forget", {"examples": []}),
    ],
)
def test_bad_input_is_refused(host, route, body):
    assert host.post(f"/calibration/{route}", json=body).status_code == 400


@pytest.mark.usefixtures("watching")
def test_a_kind_of_the_owners_own_is_taught_and_every_page_shows(host, services):
    assert host.post("/calibration/dice", json={"kind": " Moon Dice"}).json["go"].endswith("/dice/moon-dice")
    form = host.post("/calibration/photo", json={"kind": "moon-dice"}).text
    photo = re.search("[0-9a-f]{32}", form)[0]
    lesson = {"photo": photo, "kind": "moon-dice", "faces": ["Cráter 1"]}
    assert host.post("/calibration/faces", json=lesson).json["notice"] == "Learnt 1 die."
    assert "Take it again" in host.post("/calibration/faces", json=lesson).json["error"]
    assert services.worker.status.learnt == {("moon-dice", "cráter-1")}
    assert "cráter-1" in host.get("/calibration/dice/moon-dice").text
    for page in (
        "",
        "aim",
        "aim/advice",
        "tray",
        "empty",
        "dice/orange",
        "dice/red",
        "test",
        "report",
        "corrections",
    ):
        response = host.get(f"/calibration/{page}")
        assert response.status_code == 200
        assert "green" not in response.text.lower().replace("/dice/green", "")
