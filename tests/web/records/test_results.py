import csv
from io import StringIO

import pytest

from companion.games.space_base import SpaceBase
from companion.games.space_base.model import commands as c
from companion.games.space_base.model.setup import SpaceBaseSetup
from companion.table.commands import Actor
from web.records.players import PlayerRecord, records
from web.records.results import results

ANYONE = Actor("Anyone")


@pytest.fixture
def evening(table):
    def play(scores, *, first=0, finish=(), **options):
        table.start(SpaceBase, SpaceBaseSetup(names=tuple(scores), mode="saga"), ANYONE, **options)
        table.submit(c.Begin(first=first), ANYONE)
        for seat, score in enumerate(scores.values()):
            table.submit(c.Adjust(seat=seat, counter="vp", to=score), ANYONE)
        if finish is not None:
            table.submit(c.Finish(winners=finish), ANYONE)

    play({"Amber": 31, "=Coral": 20}, first=1)
    play({"=Coral": 30, "amber": 11, "Teal": 30}, finish=[1])
    play({"Amber": 5, "=Coral": 25})
    play({"Amber": 39, "Teal": 1}, finish=None)
    play({"Amber": 38, "Teal": 1}, practice=True)


def test_records_count_finished_real_games_by_name(table, evening):
    assert records(results(table)) == {
        "space-base": [
            PlayerRecord("Amber", games=3, wins=2, best=31, average=47 / 3, streak=2),
            PlayerRecord("=Coral", games=3, wins=1, best=30, average=25, streak=1),
            PlayerRecord("Teal", games=1, wins=0, best=30, average=30, streak=0),
        ]
    }


def test_the_pages_and_the_export_show_each_result(host, evening):
    page = host.get("/games").text
    assert [page.count(words) for words in ("Saga game", "Story card 1", "went first", "Unfinished")] == [
        5,
        5,
        5,
        1,
    ]
    assert "=Coral" in host.get("/games/players").text

    rows = list(csv.DictReader(StringIO(host.get("/games/results.csv").data.decode("utf-8-sig"))))
    columns = ("game", "player", "started", "score", "place", "won")
    assert [",".join(row[column] for column in columns) for row in rows[:5]] == [
        "1,Amber,0,31,1,1",
        "1,'=Coral,1,20,2,0",
        "2,'=Coral,1,30,2,0",
        "2,amber,0,11,1,1",
        "2,Teal,0,30,2,0",
    ]
    assert (len(rows), rows[0]["mode"], rows[0]["story_card"], rows[-1]["finished"]) == (
        9,
        "Saga game",
        "1",
        "0",
    )


def test_a_game_stored_with_no_outline_gets_one(table, evening, monkeypatch):
    outlined, listed = results(table), table.past_games()
    old = [(number, rules, summary.replace(outline=None)) for number, rules, summary in listed]
    monkeypatch.setattr(table, "past_games", lambda: old)
    assert [game.outline for game in results(table)] == [game.outline for game in outlined]
    assert outlined[-1].outline.scores == (31, 20)
