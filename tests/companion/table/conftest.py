import pytest

from companion.games.catalogue import GAMES
from companion.table.commands import Actor
from tests.companion.table.toy import Setup, Toy


@pytest.fixture(autouse=True)
def _toy_is_a_game(monkeypatch):
    monkeypatch.setitem(GAMES, Toy.id, Toy)


@pytest.fixture
def play(table):
    """Starts a toy game, and submits commands to it as somebody who may do anything."""
    table.start(Toy, Setup(), Actor("Host"))

    def play(*commands):
        for command in commands:
            table.submit(command, Actor("Host"))
        return table.snapshot.game.state

    return play
