"""Throws that nobody announced, and throws that do not count, in real games of Space Base."""

import pytest

from companion.games.messages import RefusalError
from companion.games.space_base.model.commands import EndTurn
from companion.games.space_base.model.track import Track
from companion.table.commands import InterpretThrow, Undo
from companion.table.table import Table
from tests.companion.table.dice.camera import die
from tests.companion.table.dice.watched import BYSTANDER, Watched
from tests.companion.table.history.careless import new_table
from vision.dice import Doubt

VOLYNOV = "L2-03c"


@pytest.fixture
def twin(table):
    """Another table, for the same game played in order."""
    with new_table() as database:
        yield Table(database)


def test_it_is_paid_as_the_next_turn_and_says_so_until_that_turn_ends(table):
    play = Watched(table).throw(3, 4)
    assert play.guess is None
    assert (play.throw(1, 2).position, play.guess) == ((2, (1, 2)), "Blue's turn")
    assert play.end().guess is None
    assert play.throw(5, 5).guess is None


def test_it_is_a_guess_no_longer_once_the_last_roller_has_finished(table):
    assert Watched(table).throw(3, 4).throw(1, 2).do(EndTurn(seat=0, turn=1)).guess is None


def test_idle_hands_are_taken_back_in_one_tap_with_their_plutonium(table):
    play = Watched(table, "shroom-doom").own("orange:vp-2", 1).throw(3, 4)
    before = play.boards
    assert play.throw(1, 2, others=[die("orange", "vp-2")]).goods(1)[2] == 2
    assert (play.say("idle").boards, play.position, play.guess) == (before, (1, (3, 4)), None)
    with pytest.raises(RefusalError):
        play.say("idle")


@pytest.mark.parametrize("camera", [True, False])
def test_a_second_throw_can_take_the_place_of_the_first(table, twin, camera):
    play = Watched(table)
    (play.throw if camera else play.roll)(3, 4).throw(1, 2).say("again")
    assert (play.boards, play.position) == (Watched(twin).throw(1, 2).boards, (1, (1, 2)))
    assert [each.id for each in play.now.dice] == [each.id for each in play.thrown]
    assert play.guess is None
    assert play.do(Undo()).position == (2, (1, 2))


def test_plutonium_that_was_not_thrown_again_stays_paid(table):
    play = Watched(table, "shroom-doom").own("orange:vp-2", 1).throw(3, 4, others=[die("orange", "vp-2")])
    assert (play.throw(1, 2).say("again").position, play.goods(1)[2]) == ((1, (1, 2)), 2)


def test_a_roller_who_could_reroll_is_asked_first_and_anybody_may_answer(table, twin):
    play = Watched(table).give(VOLYNOV, cubes=1).throw(4, 5)
    before = play.boards
    assert (play.throw(1, 2).question, play.boards) == (["Blue's turn", "Red's reroll"], before)
    assert Table(table.database).snapshot.game.tray.held
    orderly = Watched(twin).give(VOLYNOV, cubes=1).throw(4, 5).use(VOLYNOV, roll="1:roll").throw(1, 2)
    assert (play.say("reroll:0").boards, play.position) == (orderly.boards, (1, (1, 2)))
    assert play.do(Undo()).question == ["Blue's turn", "Red's reroll"]
    assert (play.say("next").position, play.console().cubes) == ((2, (1, 2)), {VOLYNOV: 1})


@pytest.mark.parametrize("declared", [False, True])
def test_one_die_thrown_again_can_only_be_a_reroll(table, declared):
    play = Watched(table).give(VOLYNOV, cubes=1).throw(4, 5)
    assert play.throw(6, kept=play.thrown[:1]).question == ["Red's reroll"]
    play.use(VOLYNOV, roll="1:roll") if declared else play.say("reroll:0")
    assert (play.position, play.question) == ((1, (4, 6)), None)


def test_a_die_that_is_knocked_over_is_no_reroll(table):
    play = Watched(table).give(VOLYNOV, cubes=1).throw(4, 5)
    knocked, other = play.thrown
    play.throw(6, kept=[other], removed=(knocked.die,), lifted=False)
    assert (play.question, str(play.now.tray.unused)) == (None, "Dice were moved; the roll stands")


def test_a_bonus_roll_may_be_rerolled_unannounced_too(table):
    play = Watched(table, "shroom-doom").give(VOLYNOV, 1, cubes=1).own("orange:bonus-roll", 1)
    play.throw(4, 5, others=[die("orange", "bonus-roll")]).throw(1, 1, kind="bonus").throw(2, 2, kind="bonus")
    assert play.question == ["Blue's reroll"]
    assert (play.say("reroll:1").latest_roll(1).dice, play.console(1).cubes) == ((2, 2), {})


@pytest.mark.parametrize("apart", [False, True])
def test_no_overrun_is_set_off_without_a_tap(table, apart):
    play = Watched(table, "shroom-doom", track=Track(spaces=(0, 1))).throw(3, 4)
    if apart:
        play.throw(1).throw(2, others=[die("patrol", "blank")], kept=play.thrown)
    else:
        play.throw(1, 2)
    assert (play.question, play.now.cues.alarm) == (["Blue's turn", "Red threw again"], False)
    assert play.say("next", play.now.tray.held.throw).now.cues.alarm


def test_the_question_outlasts_the_rollers_pass_and_later_throws_wait_for_it(table):
    play = Watched(table).give(VOLYNOV, cubes=1).throw(4, 5).throw(1, 1)
    idle = play.latest
    assert play.end().question == ["Blue rolls"]
    assert (play.throw(2, 6).position, play.now.tray.later_throws) == ((2, None), 1)
    assert play.say("idle", idle).position == (2, (2, 6))


def test_entering_the_roll_by_hand_settles_the_question(table):
    play = Watched(table).give(VOLYNOV, cubes=1).throw(4, 5).throw(1, 2).roll(1, 2)
    assert (play.question, play.position) == (None, (2, (1, 2)))


def test_correcting_the_roll_before_it_leaves_the_question_open(table):
    play = Watched(table).give(VOLYNOV, cubes=1).throw(4, 5).throw(1, 2).correct("1:roll", 4, 6)
    assert play.say("next").position == (2, (1, 2))


def test_the_game_ends_only_on_a_tap(table):
    play = Watched(table).set(0, vp=40).skip(2).throw(1, 1).throw(6, 6)
    assert (play.question, play.status.over) == (["End the game", "Green threw again"], False)
    assert (play.say("end").status.winners, play.now.tray.unused) == ((0,), None)


def test_the_wrong_dice_say_so_until_the_right_ones_land(table):
    play = Watched(table, "shroom-doom").throw(3, 4, kind="bonus")
    assert str(play.now.tray.unused) == "Those are the wrong dice. Throw: Blue dice, Patrol die"
    assert play.set(1, vp=1).now.tray.unused
    assert play.throw(3, 4, others=[die("bonus", "1")]).now.tray.unused is None
    assert play.throw(3, 4, kind="bonus").roll(1, 1).now.tray.unused is None


def test_a_throw_during_the_set_up_says_that_no_dice_are_wanted(table):
    assert "no dice are wanted" in str(Watched(table, begin=False).throw(3, 4).now.tray.unused)


def test_what_may_not_be_a_die_raises_nothing(table):
    play = Watched(table).give(VOLYNOV, cubes=1).throw(4, 5)
    for kind in ("blue", "bonus"):
        play.throw(others=[die(kind, "1", Doubt.MAYBE_NOT_A_DIE)])
        assert (play.question, play.now.tray.unused) == (None, None)


def test_a_paused_camera_pays_nothing_and_its_last_throw_can_be_counted_once(table):
    play = Watched(table)
    table.pause(True)
    assert play.throw(6, 6).throw(3, 4).position == (1, None)
    for _ in range(2):
        table.pause(False, counting=play.latest)
    assert play.refresh().position == (1, (3, 4))
    table.pause(True)
    play.throw(5, 5)
    table.pause(False)
    assert play.refresh().position == (1, (3, 4))


def test_one_tap_is_enough_though_somebody_has_chosen_how_to_take_the_roll(table):
    play = Watched(table).throw(4, 5).take(4, 5).throw(3, 4).take(3, 4, seat=1)
    table.submit(InterpretThrow(throw=play.latest, meaning="again"), BYSTANDER, warn=True)
    assert play.refresh().position == (1, (3, 4))
