"""The winner follows from the standings, once every last choice is in or waived."""

import pytest

from companion.games.commands import Face, Roll
from companion.games.space_base.model import commands as c
from tests.companion.games.space_base.playing import HOST, AtTable, Play, card

GORDON, ARMSTRONG, COLLINS = "L3-07c", "L3-12c", "L3-08b"
CARDS = [card("Coins", deployed="4c", sector=4), card("Star", deployed="2v", sector=9)]


def last_turn(play, red, blue):
    """Blue, the last seat, is to roll."""
    return play.skip().set(0, vp=red).set(1, vp=blue)


def with_a_choice(play, seat=0):
    return play.give("Coins", seat, deployed=True).give("Star", seat, deployed=True)


def test_an_adjustment_after_the_end_changes_the_winner():
    play = last_turn(Play(), 41, 40).roll(1, 2).end()
    assert (play.status.winners, play.set(1, vp=45).status.winners) == ((0,), (1,))
    assert play.notes[-1] == "Blue wins."


def test_so_does_one_made_a_point_at_a_time():
    play = last_turn(Play(), 41, 40).roll(1, 2).end()
    one_more = c.Adjust(seat=1, counter="vp", by=1)
    assert [play.do(one_more).status.winners for _ in range(2)] == [(), (1,)]


@pytest.mark.parametrize(("vp", "extra_rounds"), [(40, 1), (30, 0)])
def test_an_adjustment_that_leaves_no_winner_lets_play_go_on(vp, extra_rounds):
    play = last_turn(Play(), 41, 40 if extra_rounds else 20).roll(1, 2).end().set(0, vp=vp)
    assert play.request("blue").seat == 0
    assert (play.press(play.view().buttons, "Play on").turn, play.state.extra_rounds) == (3, extra_rounds)


@pytest.mark.parametrize(("named", "winner"), [((), 1), ((0,), 0)])
def test_a_game_stopped_early_follows_the_standings_unless_its_winner_was_named(named, winner):
    assert Play().set(vp=9).do(c.Finish(winners=named)).set(1, vp=10).status.winners == (winner,)


def test_the_end_waits_for_a_choice_of_the_last_roll(table):
    play = last_turn(with_a_choice(AtTable(table, cards=CARDS)), 40, 41).roll(4, 5).end()
    assert (play.view().phase, play.status.awaited, play.status.over) == ("closing", (0,), False)
    assert play.request("blue") is None
    credits = next(outcome for outcome in play.me().gained[0].outcomes if outcome.payout.goods.credits)
    assert play.do(credits.command).status.winners == (1,)


def test_the_default_of_the_last_roll_takes_the_win_once_it_is_waived():
    play = last_turn(with_a_choice(Play(cards=CARDS)), 40, 41).roll(4, 5).end()
    assert play.press(play.question("last").buttons, "I am done").status.winners == (0,)


def owed(play, what):
    """Red is owed 3 VP by a roll of 3 and 4, and has not yet answered when Blue passes."""
    if what == "forecast":
        play.forecast(3, 4).roll(3, 4).end()
        return play.question("prize").buttons[0].command
    if what == "hit":
        play.own("orange:vp-3").roll(3, 4).end()
        return c.ClaimHit(seat=0, turn=2, die=("orange", "vp-3"))
    play.give("Moon").own("orange:bonus-roll").roll(3, 4).plutonium("orange:bonus-roll").end()
    return Roll(request=play.request("bonus").id, dice=[Face(kind="bonus", face="6")] * 2)


def doom(table):
    return AtTable(table, "shroom-doom", practice=True, cards=[card("Moon", "3v", sector=12)])


@pytest.mark.parametrize("what", ["forecast", "hit", "bonus roll"])
@pytest.mark.parametrize("scores", [(38, 30), (41, 41), (39, 41)])
def test_what_is_owed_from_the_last_roll_decides_the_game(table, what, scores):
    play = last_turn(doom(table), *scores)
    answer = owed(play, what)
    assert not play.status.over
    play.do(answer)
    if play.status.awaited:
        play.press(play.view().buttons, "End the game now")
    assert (play.status.winners, play.turn, play.goods()[2]) == ((0,), 2, scores[0] + 3)


def test_card_33_resets_after_the_collecting(table):
    play = last_turn(doom(table).give("P-09", 1), 38, 30)
    play.do(owed(play, "forecast"))
    assert (play.goods()[2], play.console(1).find("P-09"), play.turn, play.status.over) == (
        39,
        None,
        3,
        False,
    )


def test_a_win_collected_after_the_next_throw_ends_the_game_and_what_followed_waits_uncounted(table):
    play = last_turn(doom(table), 38, 30)
    collect = owed(play, "forecast")
    play.do(c.Overrun(seat=0, turn=3, sector=7), c.Overrun(seat=1, turn=3, sector=7))
    play.roll(1, 2).buy("L1-01b")
    warned = table.preview(collect.model_dump(), HOST).withdrawn
    assert {"3:roll", "buy:0:3"} <= {entry.played.key for entry in warned}
    assert (play.do(collect).status.winners, play.turn) == ((0,), 2)
    assert (play.set(0, vp=39).turn, play.console().station[1], play.status.over) == (3, "L1-01b", False)


def test_a_default_that_reached_the_goal_does_not_end_the_game_once_it_is_changed(table):
    play = with_a_choice(AtTable(table, cards=CARDS), 1).set(1, vp=38).give(GORDON, cubes=1)
    play.roll(4, 5).take(9, seat=1).use(GORDON)
    assert (play.view().last_round, play.take(4, 5, seat=1).goods(1)) == (True, (4, 0, 34))
    assert (play.end().skip().status.over, play.view().last_round) == (False, False)


def test_a_full_armstrong_is_pointed_out_and_the_end_waits_for_it(table):
    play = last_turn(AtTable(table).give(ARMSTRONG, cubes=5), 10, 41).roll(1, 2).end()
    (ability,) = play.me().abilities
    assert (ability.urgent, play.status.awaited) == (True, (0,))
    assert play.do(ability.buttons[0].command).status.winners == (0,)


def test_collins_takes_no_charge_back():
    play = Play().give(ARMSTRONG).give(COLLINS, cubes=1).give("L1-01c", cubes=1).roll(1, 2).use(COLLINS)
    play.answer(card=ARMSTRONG).answer(card="L1-01c")
    play.refuses(c.Answer(seat=0, task=play.task(), card=COLLINS), "cannot be picked")
    assert play.answer(card=ARMSTRONG).console().cubes == {ARMSTRONG: 2}


def test_nor_do_two_such_cards_recharge_each_other():
    play = Play(cards=[card("Relay", "[1 green: placecharge]")]).give("Relay").give(COLLINS, cubes=1)
    play.use(COLLINS).answer(card="Relay").answer().use("Relay")
    play.refuses(c.Answer(seat=0, task=play.task(), card=COLLINS), "cannot be picked")


def test_a_task_with_nothing_to_pick_is_not_asked():
    play = Play().give(ARMSTRONG).give(COLLINS, cubes=1).use(COLLINS).answer(card=ARMSTRONG)
    assert (len(play.seat().tasks), play.me().questions) == (1, ())
