"""Leaving, coming back, and joining a game that was begun without us."""

import pytest

from companion.games.space_base.model import commands as c
from companion.games.space_base.model.track import Track
from tests.companion.games.space_base.playing import AtTable, Play


def leave(seat):
    return c.HandOver(seat=seat, to="nobody")


def test_a_seat_that_has_left_is_skipped_and_unpaid_until_it_comes_back():
    play = Play(players=3).give("L1-03a", seat=1, deployed=True).do(leave(1))

    assert play.roll(3, 3).goods(1) == (0, 0, 0)
    assert play.request("blue").seat == 2
    assert play.end().active == 2
    play.do(c.HandOver(seat=1, to="person")).roll(3, 3)
    assert play.goods(1) == (2, 0, 0)
    assert play.end().skip().active == 1


@pytest.mark.parametrize(("rolled", "turn"), [(False, 1), (True, 2)])
def test_the_roller_who_leaves_passes_the_dice_on(rolled, turn):
    play = Play(players=3)
    (play.roll(1, 2) if rolled else play).do(leave(0))

    assert (play.active, play.turn) == (1, turn)


@pytest.mark.parametrize(("leaver", "last"), [(0, 3), (1, 3), (3, 2)])
def test_the_last_round_still_ends_with_the_last_seat_and_a_leaver_cannot_win(leaver, last):
    play = Play(players=4).skip(2).set(2, vp=40).set(leaver, vp=50).do(leave(leaver))
    while not play.status.over:
        active = play.active
        play.skip()

    assert (active, play.status.winners) == (last, (2,))
    assert play.view().standings[leaver].rank == 4


def test_no_overrun_waits_for_a_leaver():
    play = Play("shroom-doom", 3, track=Track(spaces=(0, 1, 1))).skip().do(leave(2))
    assert play.status.awaited == (0, 1)

    play.do(*(c.Overrun(seat=seat, turn=2, sector=12) for seat in (0, 1))).skip()
    assert play.status.awaited == (0, 1)


def test_the_last_two_cannot_leave_each_other():
    Play().refuses(leave(1), "needs two players")


def test_whoever_comes_back_is_told_what_the_computer_did(table):
    play = AtTable(table).set(credits=5).caught_up().do(c.HandOver(seat=0, to="simple"))
    play.roll(1, 2).buy("L1-09a", end_turn=True).do(c.HandOver(seat=0, to="person"))

    assert play.told()[0] == "credits 5 to 0"
    assert any(play.game.cards["L1-09a"].short_name in step for step in play.told())


def test_a_game_in_progress_is_taken_as_it_stands():
    play = Play(players=3, begin=False, in_progress=True)
    play.give("L2-04a").give("L1-04a", deployed=True).set(credits=7, vp=38).set(1, credits=1)
    play.do(*(c.DraftShips(seat=seat) for seat in range(3)))
    assert play.turn == 0

    play.do(c.Begin(first=1, active=2))
    assert (play.active, play.goods(0), play.goods(1)) == (2, (7, 0, 38), (1, 0, 0))
    assert (play.console().station[4], len(play.console().deployed[4])) == ("L2-04a", 2)
    assert not play.set(vp=40).skip().status.over
    assert play.skip().status.winners == (0,)
