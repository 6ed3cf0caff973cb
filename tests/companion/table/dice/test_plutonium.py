"""Questions about Plutonium, answered late."""

import pytest

from companion.table.commands import Retract, Undo
from tests.companion.table.dice.camera import die, shows
from tests.companion.table.dice.watched import Watched
from vision.dice import Doubt


@pytest.fixture
def play(table):
    return Watched(table, "shroom-doom").own("orange:vp-3", 1).own("orange:vp-2", 1)


def new_symbol():
    return die("orange", "?", Doubt.FACE)


def name_it(play, place):
    query = play.now.tray.queries[place]
    return play.do(shows(query, query.dice[0].id, "orange", "vp-3"))


def turns_with_a_hit(play):
    return [line.turn for line in play.now.ledger(1) if line.amounts == {"vp": 3}]


@pytest.mark.parametrize("first", [0, 1])
def test_a_new_symbol_in_each_of_two_throws_pays_once_in_each_turn(play, first):
    play.throw(4, 5, others=[new_symbol()]).throw(1, 5, others=[new_symbol()])
    assert turns_with_a_hit(name_it(name_it(play, first), 0)) == [1, 2]


def test_a_question_follows_its_throw_when_a_turn_before_it_is_taken_out(play):
    play.throw(1, 1).throw(2, 2).throw(4, 5, others=[new_symbol()]).do(Retract(key="2:roll"))
    assert turns_with_a_hit(name_it(play, 0)) == [2]


@pytest.mark.parametrize("doubts", [(Doubt.FACE,), (Doubt.FACE, Doubt.GLARE), (Doubt.COCKED,)])
def test_a_green_die_is_not_asked_about_while_nobody_owns_one(table, doubts):
    play = Watched(table, "saga", story=8).own("orange:vp-3", 1)
    play.throw(1, 4, others=[die("green", "?", *doubts, runner_up=("green", "right"))])
    assert (play.position, play.now.tray.queries) == ((1, (1, 4)), ())


def test_undoing_the_answer_about_a_cocked_die_leaves_all_of_its_throw_waiting(play):
    before = play.throw(2, 3).boards
    cocked = die("blue", "1", Doubt.COCKED)
    play.throw(1, others=[cocked, die("patrol", "blank"), die("orange", "vp-3")])
    answer = shows(play.now.tray.queries[0], cocked.id, "blue", "4")
    assert turns_with_a_hit(play.do(answer)) == [2]
    assert (play.do(Undo()).boards, turns_with_a_hit(play)) == (before, [])
    assert turns_with_a_hit(play.do(answer)) == [2]
