"""What the pages call things, and what they leave out."""

import pytest

from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.model.setup import SpaceBaseSetup
from companion.table.commands import Actor
from tests.web.games.space_base.situations import play_until, replay, setup_for
from tests.web.test_access import sit

HOST = Actor("Host")


@pytest.fixture
def base_game(table, host):
    """Amber has rolled 3 and 4 in a new owner's first game, and has 5 credits."""
    replay(table, SpaceBaseSetup(names=("Amber", "Coral")))
    for seat, ship in enumerate(("L1-06b", "L1-01a")):
        table.submit({"type": "draft", "seat": seat, "picks": [{"card": ship}]}, HOST)
    dice = [{"kind": "blue", "face": face} for face in "34"]
    table.submit({"type": "roll", "request": table.snapshot.game.awaited_roll.id, "dice": dice}, HOST)
    sit(host, 0)
    return host


@pytest.mark.parametrize(
    "path",
    [
        "/play",
        "/screen",
        "/sheets/adjust?seat=0",
        "/sheets/ledger?seat=0",
        "/sheets/odds?seat=0",
        "/sheets/shop?seat=0",
        "/sheets/turn?seat=0",
        "/sheets/sector?seat=0&number=6",
        "/sheets/edit_sector?seat=0&number=6",
        "/sheets/confirm?seat=0&sector=7&card=L1-07a",
    ],
)
def test_a_base_game_shows_nothing_of_the_saga_and_names_no_starting_ship(base_game, path):
    answer = base_game.get(path)
    assert answer.status_code == 200
    assert [word for word in ("Tokens", "Cards to complete", "Sharma", "Scobee") if word in answer.text] == []


def test_only_icons_that_the_story_has_revealed_are_explained(table, base_game):
    def explained():
        return {icon for icon in Icon if base_game.get(f"/sheets/explain?icon={icon}").status_code == 200}

    assert {Icon.CREDITS, Icon.SHIFT} <= explained() <= set(Icon) - {Icon.MODIFY_DIE, Icon.PROLONG}
    assert base_game.get("/sheets/explain?card=TP-33").status_code == 409
    assert base_game.get("/sheets/explain?owner=2&sector=1").status_code == 409
    replay(table, setup_for("terra-proxima", 2))
    assert explained() == set(Icon)


def test_levels_are_abbreviated_in_spanish_too(base_game):
    text = base_game.get("/sheets/shop?seat=0&sector=6", headers={"Accept-Language": "es"}).text
    assert ">N1<" in text
    assert ">L1<" not in text


def test_the_screen_draws_plutonium_in_its_own_colours(table, host):
    play_until(table, setup_for("shroom-doom", 2), lambda view: view.turn == 1)
    text = host.get("/screen").text
    assert "die--green" in text
    assert "die--orange" not in text


def test_a_phone_that_keeps_score_is_told_to_move_no_cube(base_game):
    assert "counter--moved" in base_game.get("/play").text
    assert base_game.post("/seats", json={"seat": 0, "take": True, "keeps_score": True}).status_code == 200
    text = base_game.get("/play").text
    assert "seat--keeps-score" in text
    assert "counter--moved" not in text
