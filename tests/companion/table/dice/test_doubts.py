"""A question is put only when its answer could change a reward."""

import pytest

from companion.games.commands import Face
from companion.games.dice import PIPS, DiceNeed, DiceRequest
from companion.games.messages import say
from companion.table.commands import AcceptThrow
from tests.companion.table import toy
from tests.companion.table.dice.camera import die, pair, shows
from vision.dice import Doubt


@pytest.fixture
def owning(monkeypatch):
    def owning(*symbols):
        need = DiceNeed(kind="orange", faces=("blank", "hit", "star", "moon"), count=None, owned=symbols)
        monkeypatch.setattr(toy, "ORANGE", (need,))

    return owning


@pytest.mark.parametrize(
    ("orange", "asked"),
    [
        (die("orange", "blank", Doubt.MAYBE_NOT_A_DIE), False),
        (die("orange", "blank", Doubt.KIND, runner_up=("green", "blank")), False),
        (die("orange", "blank", Doubt.FACE, runner_up=("orange", "moon")), False),
        (die("orange", "blank", Doubt.FACE, runner_up=("orange", "hit")), True),
        (die("orange", "blank", Doubt.FACE, runner_up=("orange", "?")), True),
        (die("orange", "blank", Doubt.COCKED), True),
        (die("orange", "hit", Doubt.MAYBE_NOT_A_DIE), True),
        (die("orange", "?", Doubt.FACE), True),
    ],
)
def test_plutonium_is_asked_about_only_if_it_may_be_a_hit(owning, throw, orange, asked):
    owning("hit", "star")
    game = throw(*pair(1, 2), orange)
    assert (game.state.dice, bool(game.tray.queries)) == ((1, 2), asked)


def test_a_new_symbol_is_asked_about_among_the_dice_that_are_owned(owning, throw):
    owning("star", "hit")
    [query] = throw(die("orange", "?", Doubt.FACE, runner_up=("orange", "star"))).tray.queries
    assert [choice.face for choice in query.choices(query.dice[0])] == ["star", "hit", "blank"]


def test_a_symbol_that_nobody_owns_is_logged_and_not_asked_about(owning, throw):
    owning()
    game = throw(die("orange", "?", Doubt.FACE))
    assert (game.tray.queries, str(game.recent[0].notes[0])) == ((), "1 die ignored: not expected now")


def test_two_dice_that_show_one_new_symbol_are_asked_about_once(owning, table, throw, play):
    owning("hit", "star")
    first, other, second = (die("orange", "?", Doubt.FACE, symbol=symbol) for symbol in (0, 1, 0))
    play(shows(throw(first, other, second).tray.queries[0], first.id, "orange", "hit"))
    [query] = table.snapshot.game.tray.queries
    assert [each.id for each in query.dice if each.doubts] == [other.id]
    assert play(shows(query, other.id, "orange", "star")).points == (2, 0)
    assert table.snapshot.game.tray.waived == (second.id,)  # one answer must not teach the reader twice


@pytest.mark.parametrize(("face", "asked"), [("hit", True), ("blank", False)])
def test_plutonium_that_may_only_have_slid_is_asked_about_if_it_would_pay(throw, face, asked):
    game = throw(die("orange", face, Doubt.MAYBE_NOT_THROWN))
    assert (bool(game.tray.queries), game.state.points) == (asked, (0, 0))


def test_a_roll_with_a_die_that_may_only_have_slid_waits_for_one_tap(throw, play):
    game = throw(*(die("blue", face, Doubt.MAYBE_NOT_THROWN) for face in "34"), die("patrol", "blank"))
    [query] = game.tray.queries
    assert (game.state.dice, len(query.maybe_moved)) == ((), 2)
    assert play(AcceptThrow(query=query.id)).dice == (3, 4)
    assert throw(*pair(1, 2), die("blue", "6", Doubt.MAYBE_NOT_THROWN)).state.dice == (1, 2)


def test_a_face_that_leads_to_the_same_state_either_way_is_not_asked_about(throw):
    patrol = die("patrol", "blank", Doubt.FACE, runner_up=("patrol", "ship"))  # the toy ignores it
    game = throw(*pair(1, 2)[:2], patrol)
    assert (game.state.dice, game.tray.waived) == ((1, 2), (patrol.id,))


def test_what_may_not_be_a_die_is_left_out_of_a_roll_that_is_complete_without_it(throw):
    assert throw(*pair(1, 2), die("blue", "6", Doubt.MAYBE_NOT_A_DIE)).state.dice == (1, 2)
    assert throw(*pair(3, 4)[1:], die("blue", "6", Doubt.MAYBE_NOT_A_DIE)).tray.queries


def test_a_missed_die_matters_only_once_somebody_owns_plutonium_and_holds_up_nothing(owning, throw, play):
    owning()
    assert throw(*pair(1, 2), doubts=(Doubt.MAYBE_MISSED_A_DIE,)).tray.queries == ()
    owning("hit")
    game = throw(*pair(3, 4), doubts=(Doubt.MAYBE_MISSED_A_DIE,))
    assert game.state.dice == (3, 4)
    assert play(AcceptThrow(query=game.tray.queries[0].id)).points == (0, 0)
    [query] = throw(*pair(5, 6), doubts=(Doubt.HIDDEN,)).tray.queries
    assert play(shows(query, "by-hand", "orange", "hit")).points == (1, 0)


def test_a_missing_die_is_asked_about_once(owning, table, throw, play):
    owning("hit")
    game = throw(*pair(1, 2)[1:], doubts=(Doubt.MAYBE_MISSED_A_DIE,))
    play(shows(game.tray.queries[0], "by-hand", "blue", "1"))
    assert table.snapshot.game.tray.queries == ()


@pytest.fixture
def with_clear_dice(monkeypatch):
    """A roll of two clear dice is welcome too, though not awaited."""
    wanted, clear = toy.Toy.dice_wanted, DiceNeed(kind="clear", faces=PIPS, count=2)
    own_roll = DiceRequest(id="orange:clear", title=say("Roll"), needs=(clear,), awaited=False)
    monkeypatch.setattr(toy.Toy, "dice_wanted", lambda rules, state: [*wanted(rules, state), own_roll])


def test_a_die_may_be_named_as_one_of_another_roll_which_takes_its_fellow_along(
    with_clear_dice, throw, play, table
):
    throw(*pair(1, 2))
    first, second = (die("blue", face, Doubt.KIND, runner_up=("clear", face)) for face in "34")
    [query] = throw(first, second).tray.queries
    assert Face(kind="clear", face="3") in query.choices(query.dice[0])[:2]
    play(shows(query, first.id, "clear", "3"))
    [query] = table.snapshot.game.tray.queries
    assert [(each.kind, each.face) for each in query.dice] == [("clear", "3"), ("clear", "4")]


def test_a_stray_die_beside_a_roll_is_passed_over_even_if_the_roll_was_asked_about(
    with_clear_dice, throw, play, table
):
    [query] = throw(*pair(1, 2)[1:], die("clear", "1")).tray.queries
    assert play(shows(query, "by-hand", "blue", "1")).dice == (2, 1)
    assert not table.snapshot.game.tray.queries


def test_one_thing_that_may_not_be_a_die_is_no_roll(throw):
    assert not throw(die("blue", "1", Doubt.MAYBE_NOT_A_DIE), die("orange", "blank")).tray.queries
