from contextlib import closing

import pytest

from companion.games.messages import RefusalError
from companion.table.commands import Actor
from companion.table.errors import DataError, ForbiddenError, MalformedError
from companion.table.storage.database import Database
from companion.table.table import Table
from tests.companion.table.toy import Buy, Pick, Setup, Toy, roll

HOST = Actor("Host")


def test_a_command_is_on_disk_before_anyone_hears_of_it(table, folder, play):
    found = []

    def look_with_another_connection():
        with closing(Database(folder.database)) as other:
            found.append(Table(other).snapshot.game.state.dice)

    table.subscribe(look_with_another_connection)
    play(roll(1, 3, 4))
    assert found == [(3, 4)]


def test_a_retried_command_acts_once(table, play):
    play(
        roll(1, 6, 6),
        Pick(seat=0, turn=1, face=6),
        roll(2, 6, 6),
        Pick(seat=0, turn=2, face=6),
        roll(3, 1, 1),
    )
    for _ in range(2):
        table.submit(Buy(turn=3, prize="cup"), HOST, uid="tap")
    assert play().prizes == ("cup",)


@pytest.mark.parametrize(
    ("command", "error"),
    [
        ({"type": "pick", "seat": 0, "turn": 1, "face": 5}, RefusalError),
        ({"type": "pick", "seat": 1, "turn": 1, "face": 3}, ForbiddenError),
        ({"type": "pick", "seat": 0}, MalformedError),
        ({"type": ["undo"]}, MalformedError),
        ({"type": "go-back", "entry": 99}, RefusalError),
        ({}, MalformedError),
    ],
)
def test_a_refused_command_changes_nothing(table, play, command, error):
    play(roll(1, 3, 4))
    before = table.snapshot
    with pytest.raises(error):
        table.submit(command, Actor("Amber", frozenset({0})))
    assert table.snapshot is before
    assert len(before.game.log.latest(10)) == 2


def test_a_page_left_on_an_earlier_game_cannot_act_on_the_next(table, play):
    earlier = table.snapshot.game.id
    table.start(Toy, Setup(), HOST)
    with pytest.raises(RefusalError, match="no longer on the table"):
        table.submit(roll(1, 1, 1), HOST, game=earlier)


def test_an_earlier_game_can_be_put_back_on_the_table(table, play):
    state = play(roll(1, 3, 4))
    table.start(Toy, Setup(names=("Coral", "Violet")), HOST)
    table.resume(1)
    assert Table(table.database).snapshot.game.state == state
    assert [summary.names for _, _, summary in table.past_games()] == [("Coral", "Violet"), ("Amber", "Teal")]
    assert table.last_setup(Toy).names == ("Coral", "Violet")


@pytest.mark.parametrize(("practice", "kept"), [(False, ("cup",)), (True, ())])
def test_the_library_learns_from_real_games_alone(table, practice, kept):
    table.start(Toy, Setup(), HOST, practice=practice)
    for command in (roll(1, 5, 5), Pick(seat=0, turn=1, face=5), Buy(turn=1, prize="cup")):
        table.submit(command, HOST)
    assert table.library(Toy).prizes == kept


def test_a_full_disk_refuses_the_command_and_play_goes_on_once_there_is_room(table, play):
    table.database.rows("PRAGMA max_page_count = 1")  # SQLite raises this to the file's present size
    with pytest.raises(DataError, match="disk is full"):
        play(*(roll(turn, 1, 2) for turn in range(1, 500)))
    stored = table.snapshot.game.state
    assert Table(table.database).snapshot.game.state == stored
    table.database.rows("PRAGMA max_page_count = 100000")
    assert play(roll(stored.turn + 1, 5, 6)).dice == (5, 6)


def test_a_failing_subscriber_does_not_make_a_saved_command_look_refused(table, play):
    table.subscribe(lambda: 1 / 0)
    assert play(roll(1, 3, 4)).dice == (3, 4)
