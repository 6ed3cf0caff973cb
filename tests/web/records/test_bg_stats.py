import json
import re
from html import unescape
from urllib.parse import unquote

import pytest

from companion.games.space_base import SpaceBase
from companion.games.space_base.model import commands as c
from companion.games.space_base.model.setup import SpaceBaseSetup
from companion.table.commands import Actor

ANYONE = Actor("Anyone")
ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="


@pytest.fixture
def play(table, host, monkeypatch):
    """Plays a game, and returns the address that its review links to."""
    monkeypatch.setattr("companion.table.table.time", lambda: 1769886300)
    clock = [0]
    monkeypatch.setattr("companion.table.table.monotonic", lambda: clock[0])

    def play(scores, *, finish=(), practice=False, **setup):
        game = table.start(SpaceBase, SpaceBaseSetup(names=tuple(scores), **setup), ANYONE, practice=practice)
        clock[0] += 7 * 60
        table.submit(c.Begin(first=1), ANYONE)
        for seat, score in enumerate(scores.values()):
            table.submit(c.Adjust(seat=seat, counter="vp", to=score), ANYONE)
        if finish is not None:
            table.submit(c.Finish(winners=finish), ANYONE)
        found = re.search(r'id="bg-stats" href="([^"]*)"', host.get(f"/games/{game.id}").text)
        return found and unescape(found[1])

    return play


def data_of(link):
    assert link.startswith(ADDRESS)
    return json.loads(unquote(link.removeprefix(ADDRESS)))


def test_a_finished_game_links_to_its_play(play):
    link = play({"Amber & Té": 31, 'C+"al"': 42})

    assert not set(link.removeprefix(ADDRESS)) & set(' +&"')
    data = data_of(link)
    assert data.pop("sourcePlayId") != data_of(play({"Amber & Té": 31, 'C+"al"': 42}))["sourcePlayId"]
    assert data == {
        "sourceName": "Proxima Companion",
        "playDate": "2026-01-31 19:05:00",
        "durationMin": 7,
        "game": {
            "name": "Space Base",
            "sourceGameId": "space-base",
            "bggId": 242302,
            "highestWins": True,
            "noPoints": False,
        },
        "players": [
            {
                "name": "Amber & Té",
                "sourcePlayerId": "amber & té",
                "score": 31,
                "rank": 2,
                "winner": False,
                "startPlayer": False,
            },
            {
                "name": 'C+"al"',
                "sourcePlayerId": 'c+"al"',
                "score": 42,
                "rank": 1,
                "winner": True,
                "startPlayer": True,
            },
        ],
    }


def test_a_game_without_scores_still_has_every_boolean(play):
    data = data_of(play({"Amber": 0, "Coral": 0}, finish=[0], dice_only=True))

    assert data["game"]["noPoints"] is True
    assert data["players"][1] == {
        "name": "Coral",
        "sourcePlayerId": "coral",
        "winner": False,
        "startPlayer": True,
    }


@pytest.mark.parametrize("how", [{"finish": None}, {"practice": True}])
def test_only_a_real_finished_game_is_offered(play, how):
    assert play({"Amber": 3, "Coral": 4}, **how) is None
