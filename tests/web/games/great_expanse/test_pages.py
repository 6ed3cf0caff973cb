import re

import pytest

from companion.games.great_expanse import GreatExpanse
from companion.games.great_expanse.state import Core, GreatExpanseSetup
from companion.table.commands import Actor
from web.games.great_expanse import pages

HOST = Actor("Host")
NAMES = ("<i>Amber", "Coral", "Teal", "Violet", "Tan")
_LEAKS = re.compile(r"%\(\w+\)s|text=&#39;|>None<|<i>")


@pytest.fixture
def screen(host):
    """The table screen, which may play any seat that has no phone."""
    host.get("/screen")
    return host


def drawn(screen, path, language="en", **arguments):
    answer = screen.get(path, query_string={"seat": 0, **arguments}, headers={"Accept-Language": language})
    assert answer.status_code == 200, (path, answer.text)
    assert not _LEAKS.search(answer.text)
    return answer.text


def play(table, kind, **fields):
    table.submit({"type": kind, "seat": 0, **fields}, HOST)


@pytest.mark.parametrize(
    ("core", "before", "after"),
    [
        (Core.CHAOTIC, None, "To Mist"),
        (Core.DYNAMIC, "Its side of the Star", None),
        (Core.RED_DWARF, "draw two new planets", None),
        (Core.BLUE_GIANT, None, "They pick 2 resources"),
    ],
)
def test_each_core_offers_its_action_and_every_sheet_is_drawn(table, screen, core, before, after):
    game = table.start(GreatExpanse, GreatExpanseSetup(players=NAMES, core=core, starting={"gas": 2}), HOST)
    for name in ("<i>Ember", "Mist"):
        play(table, "state-planet", tile={"name": name, "cost": {"gas": 2}})
    play(table, "adjust-life", planet="<i>Ember", owner=1, by=1)
    assert (before or "First alignment") in drawn(screen, "/sheets/seat")
    side = "gas" if core is Core.DYNAMIC else None
    play(table, "place-planet", turn=1, alignments=["gas", "water"], side=side)
    assert ("Use the star" in drawn(screen, "/sheets/seat")) == bool(after)
    assert not after or after in drawn(screen, "/sheets/core")
    for name in pages.sheets:
        drawn(
            screen,
            f"/sheets/{name}",
            "es",
            **{"planet": {"name": "<i>Ember"}, "alignments": {"turn": 1}}.get(name, {}),
        )
    play(table, "finish", winners=[0, 4])
    for path in ("/screen", f"/games/{game.id}"):
        assert "&lt;i&gt;Amber, Tan" in drawn(screen, path)


def test_the_last_of_five_players_is_told_to_replace_a_planet(table, screen):
    table.start(GreatExpanse, GreatExpanseSetup(players=NAMES), HOST)
    assert "Last turn" not in drawn(screen, "/sheets/seat")
    play(table, "adjust", counter="star", by=-24)
    assert "Last turn" in drawn(screen, "/sheets/seat")


def test_the_table_screen_has_no_tray_and_no_sheet_of_a_seat(table, screen):
    table.start(GreatExpanse, GreatExpanseSetup(players=NAMES[:2]), HOST)
    assert 'id="tray"' not in drawn(screen, "/screen")
    assert screen.get("/sheets/adjust").status_code == 404
