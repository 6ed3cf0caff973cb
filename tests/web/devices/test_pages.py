import errno
import re
from dataclasses import replace
from random import Random

import pytest

from companion.devices.settings import BUTTONS, CAMERA, STRIP
from companion.games.catalogue import GAMES
from companion.table.commands import Actor
from hardware.computer import Computer
from tests.companion.table.toy import Setup, Toy
from tests.serving import eventually

PAGES = [
    "mat",
    "camera",
    "camera/finding",
    "strip",
    "strip/parts?seats=2",
    "buttons",
    "doctor",
    "card",
    "power",
]
OFF = (0, 0, 0)


def save_strip(host, **settings):
    answer = host.post("/settings/strip", json={"output": "spi", "length": 12, "brightness": 100, **settings})
    assert answer.status_code == 200


def shows(bus, lit):
    eventually(
        lambda: bus.frames and [place for place, pixel in enumerate(bus.frames[-1]) if pixel != OFF] == lit
    )


@pytest.mark.parametrize("page", PAGES)
def test_only_the_host_sees_these_pages(host, join, page):
    assert host.get(f"/settings/{page}").status_code == 200
    assert join().get(f"/settings/{page}").status_code == 403


def test_nothing_is_driven_until_the_host_asks(host, bus, header):
    assert "None is set up" in host.get("/settings/strip").text
    assert (bus.open_handles, header.pins) == (0, {})


@pytest.mark.parametrize(
    ("page", "body"),
    [
        ("camera", {"source": "/home"}),
        ("camera", {"mains_hz": 55}),
        ("camera", {"source": "stream"}),
        ("camera", {"source": "stream", "address": "/home"}),
        ("camera", {"source": "stream", "address": "file:///home"}),
        ("camera", {"source": "usb-x/../../home"}),
        ("strip", {"length": 0}),
        ("strip", {"milliamps": "lots"}),
        ("strip", {"output": "wled"}),
        ("strip", {"wled_host": "two words"}),
        ("strip/parts", {"seats": 2, "owners": [0, 1]}),
        ("strip/parts", {"seats": 2, "owners": [0, 1, 2, 0, 1, 0]}),
        ("buttons", {"undo": 10}),
        ("buttons", {"undo": 17, "end_turn": 17}),
    ],
)
def test_a_bad_setting_is_refused_and_not_saved(host, table, page, body):
    assert host.post(f"/settings/{page}", json=body).status_code == 400
    assert [table.documents.find(each.name, each.shape) for each in (CAMERA, STRIP, BUTTONS)] == [None] * 3


def test_the_test_pattern_shows_the_order_and_the_length(host, bus):
    save_strip(host, order="GRB")
    host.post("/settings/strip/test", json={})
    shows(bus, [0, 1, 2, 11])
    assert bus.frames[-1][:3] == [(0, 255, 0), (255, 0, 0), (0, 0, 255)]


def test_a_shorter_strip_leaves_no_pixel_stuck_on(host, bus):
    save_strip(host)
    shows(bus, list(range(12)))
    save_strip(host, length=8)
    shows(bus, list(range(8)))
    assert [frame for frame in bus.frames if len(frame) == 12][-1] == [OFF] * 12


def test_mapping_lights_each_part_then_moves_the_seats_and_outlasts_other_changes(
    host, bus, table, monkeypatch
):
    monkeypatch.setitem(GAMES, Toy.id, Toy)
    table.start(Toy, Setup(names=("<b>Amber", "Teal")), Actor("Host"))
    save_strip(host)
    shows(bus, [4, 8])
    owners = [1, 1, "track", "nobody", 0, 0]
    for part in range(6):
        page = host.get("/settings/strip/parts", query_string={"seats": 2, "owner": owners[:part]})
        assert "&lt;b&gt;Amber" in page.text
        shows(bus, [2 * part, 2 * part + 1])
    host.post("/settings/strip/parts", json={"seats": 2, "owners": owners})
    save_strip(host, brightness=50)
    shows(bus, [0, 8])
    host.post("/settings/strip/parts", json={"seats": 2})
    shows(bus, [4, 8])


def test_mapping_with_no_number_of_players_goes_to_the_page_that_asks(host):
    assert "Connection" in host.get("/settings/strip/parts", follow_redirects=True).text


def test_only_the_host_can_switch_off_and_only_a_pi(host, join, monkeypatch):
    ran = []
    monkeypatch.setattr("hardware.computer.output_of", lambda *command: ran.append(command[-1]) or "")
    monkeypatch.setattr(Computer, "model", None)
    assert "could not be switched off" in host.post("/settings/power", json={}).json["error"]
    monkeypatch.setattr(Computer, "model", "Raspberry Pi 5")
    assert (join().post("/settings/power", json={}).status_code, ran) == (403, [])
    assert (host.post("/settings/power", json={}).status_code, ran) == (200, ["poweroff"])


def test_a_fault_is_shown_with_its_remedy_in_the_phones_language(host, bus):
    bus.error = OSError(errno.EACCES, "Permission denied")
    save_strip(host)
    eventually(lambda: "Add it to the spi group" in host.get("/settings/strip").text)
    assert "grupo spi" in host.get("/settings/strip", headers={"Accept-Language": "es"}).text


@pytest.mark.parametrize("typed", ["{}", " {} ", "http://{}/", "HTTP://{}/settings"])
def test_a_wled_address_may_be_pasted_from_a_browser(host, wled, typed):
    save_strip(host, output="wled", wled_host=typed.format(wled.address))
    assert len(wled.frame()) == 12


def test_only_the_host_pairs_a_phone(host, join, services):
    assert join().post("/settings/camera/phone", json={}).status_code == 403
    assert not services.devices.camera.source.is_phone
    assert host.post("/settings/camera/phone", json={}).json["go"] == "/settings/camera/phone"
    assert services.devices.camera.source.is_phone
    assert join().get("/settings/camera/phone").status_code == 403


@pytest.mark.parametrize(("variant", "told"), [("base", False), ("shroom-doom", True)])
def test_the_key_shows_the_track_only_to_those_who_play_with_it(host, table, variant, told):
    rules = GAMES["space-base"]
    table.start(rules, rules.practice(variant, ("Amber", "Teal"), Random(0)), Actor("Host"))
    page = host.get("/settings/strip").text
    assert ("track" in page, "hazard" in page, "overrun" in page) == (told, told, False)


def test_a_stuck_button_is_noticed(host, header):
    host.post("/settings/buttons", json={"undo": 27})
    assert "Ready" in host.get("/settings/buttons").text
    header.pin(27).drive_low()
    assert "GPIO 27 reads as pressed" in host.get("/settings/buttons").text


def test_a_damaged_setting_falls_back_to_the_defaults(host, table):
    table.database.insert("documents", None, "strip", "{")
    table.documents.announce_all()
    assert 'value="60"' in host.get("/settings/strip").text


@pytest.mark.parametrize(("system", "remedy"), [("win32", "Windows Firewall"), ("darwin", "Local Network")])
def test_the_page_that_a_starter_opens_has_the_code_and_the_remedies_even_during_a_game(
    app, join, services, table, system, remedy
):
    app.jinja_env.globals["system"] = system
    app.extensions["companion"] = replace(services, other_addresses=lambda: ["http://127.0.0.2:8000"])
    rules = GAMES["space-base"]
    table.start(rules, rules.practice("base", ("Amber", "Teal"), Random(0)), Actor("Host"))
    page = app.test_client().get(f"/join/{services.codes.host}?home", follow_redirects=True).text
    assert [words for words in ("Scan to join", remedy, "http://127.0.0.2:8000") if words not in page] == []
    assert "127.0.0.2" not in join().get("/").text


def test_the_mat_has_a_zone_for_each_seat_clockwise_and_writes_nothing_inside_them(host):
    page = host.get("/settings/mat?seats=3").text
    assert re.findall(r'points="([^"]*) "', page) == [
        "0.0,0.0 120.0,0.0 120.0,85.0 0.0,85.0",
        "120.0,0.0 240.0,0.0 240.0,85.0 120.0,85.0",
        "0.0,85.0 240.0,85.0 240.0,170.0 0.0,170.0",
    ]
    assert re.findall(r"translate\(\S+ (\S+)\)", page) == ["-7", "-7", "177"]
    assert host.get("/settings/mat?seats=9").status_code == 404
