import pytest

from tests.companion.table.dice.camera import ids
from vision.dice import Throw, TrayDie


@pytest.fixture
def throw(table, play):
    def throw(*new, kept=(), **details):
        lying = [TrayDie(old.id, old.die, new=False) for old in kept]
        table.submit_throw(Throw(next(ids), (*lying, *new), **details))
        return table.snapshot.game

    return throw
