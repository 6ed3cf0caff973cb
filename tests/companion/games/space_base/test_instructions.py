"""Whatever changes on a real board, its phone says so."""

import pytest

from companion.games.space_base.model import commands as c
from companion.games.space_base.model.track import Track
from companion.table.commands import GoBack
from tests.companion.games.space_base.playing import AtTable, Play, die

GORDON, RIDE = "L3-07c", "L1-02c"


def test_an_overrun_that_everyone_chose_early_is_told_to_everyone(table):
    play = AtTable(table, "shroom-doom", track=Track(spaces=(0, 1))).give("L1-11a").roll(1, 1)
    play.do(c.Overrun(seat=0, turn=2, sector=11), c.Overrun(seat=1, turn=2, sector=3)).caught_up().end()
    assert play.told(0) == ["Deploy the ship in 11, and lay a level 1 card face down"]
    assert "Deploy the ship in 3, and lay a level 1 card face down" in play.told(1)
    assert (play.view().event.kind, play.now.cues.alarm) == ("overrun", True)
    assert play.told(None) == ["Move the neuromycelia marker to space 2"]
    assert "ship in 3, and lay" in " ".join(play.roll(1, 1).roll(1, 1).told(1))
    assert (play.view().event, play.now.cues.alarm) == (None, False)


def see(play, seat):
    play.table.mark_shown(play.now.id, seat, play.now.recent[0].id)


def test_the_roller_is_told_of_the_marker_and_the_patrol_token_for_all_of_their_turn(table):
    marker, token = "Move the neuromycelia marker to space 2", "Put a patrol token on level 3, card 1"
    play = AtTable(table, "shroom-doom", track=Track(spaces=(0, 0, 0))).roll(1, 1).caught_up().end()
    assert (play.told(0), play.told(1)) == ([], [marker])
    see(play, 1)
    see(play, None)
    play.roll(6, 6, ship=True)
    assert [step for step in play.told(1) if "credits" not in step and "income" not in step] == [
        marker,
        token,
    ]
    see(play, 1)
    play.end().roll(1, 1)
    assert (play.told(1), play.told(0)[-1]) == (["credits 0 to 1"], "Move the neuromycelia marker to space 3")


def test_the_marker_is_left_to_the_next_roller_if_a_phone_sleeps_through_its_turn(table):
    play = AtTable(table, "shroom-doom", track=Track(spaces=(0, 0, 0))).roll(1, 1).end().roll(1, 1).end()
    assert ["marker" in " ".join(play.told(seat)) for seat in (0, 1)] == [True, False]


def test_nobody_has_to_dismiss_the_marker_on_a_television(table):
    play = AtTable(table, "shroom-doom").roll(1, 1).roll(1, 1).roll(1, 1)
    assert (len(play.told(None)), play.now.instructions(None).lasting) == (1, False)
    see(play, None)
    assert play.roll(1, 1).told(None) == []


def test_vp_that_an_opponent_takes(table):
    play = AtTable(table).set(1, vp=9).give(GORDON, cubes=1).roll(1, 2).caught_up().use(GORDON)
    assert (play.told(1), play.told(0)) == (["vp 9 to 5"], ["Take the charge off Gordon"])
    assert str(play.view(1).notices[0]) == "Red uses Gordon: the others lose 4 VP."
    assert (str(play.now.ledger(1)[-1].cause), play.now.total(1)) == ("Red's Gordon", {})


def test_income_spent_on_an_upgrade(table):
    play = AtTable(table, "terra-proxima", practice=True).set(income=3).roll(1, 2).caught_up()
    assert play.buy("P-15").told() == ["income 3 to 1"]


def test_a_token_gained_and_spent(table):
    play = AtTable(table, "saga").do(c.AdjustTable(patrol=(1, 0, 0))).set(tokens=1).roll(1, 2).caught_up()
    assert play.buy("L1-01b", token=True).told() == ["credits 2 to 0", "tokens 1 to 2"]
    play.caught_up().do(c.BuyDie(seat=0, turn=1, die=die("orange:vp-2"), price=2))
    assert play.told() == ["tokens 2 to 0"]


def test_a_cure_in_place_of_a_forecasts_vp(table):
    play = AtTable(table, "shroom-doom").do(c.AdjustOverrun(seat=0, sector=7, level=1)).forecast(2)
    play.roll(2, 2).caught_up()
    play.do(c.Cure(seat=0, prize=play.prizes()[0].id, overrun=7, pick=c.Pick(card="L1-09a")))
    assert (play.told(), play.view().event.kind) == (["vp 3 to 0"], "cure")


def test_going_back_past_two_purchases_names_their_cards_until_dismissed(table):
    play = AtTable(table).set(credits=9).roll(1, 2)
    before = play.now.head.tip
    play.buy("L1-10b", end_turn=True).skip().set(credits=9).roll(1, 2).buy("L1-11a").caught_up()
    play.do(GoBack(entry=before)).roll(1, 2).roll(1, 2)
    assert {"Take Shaw out of 10", "Take Savitskaya out of 11"} < set(play.told())
    assert sum(step.startswith("Turn over the ship deployed in") for step in play.told()) == 2
    assert play.caught_up().told() == []


def test_a_correction_names_the_charge_that_it_removes(table):
    play = AtTable(table).give(RIDE).roll(2, 3).take(2, 3).caught_up()
    assert "Take the charge off Ride" in play.correct("1:roll", 4, 3).told()


def test_a_correction_names_the_cube_that_it_returns(table):
    play = AtTable(table, "shroom-doom").forecast(1, 3).roll(1, 3)
    play.press(play.question("prize").buttons, "+3 VP").caught_up().correct("1:roll", 1, 4)
    assert set(play.told()) == {
        "vp 3 to 0",
        "Move a forecast cube from slot 2 to 1",
    }


def test_dice_only_play_tells_no_counter_that_it_cannot_know(table):
    play = AtTable(table, "saga", dice_only=True).own("orange:vp-2").roll(1, 2).caught_up()
    assert (play.plutonium("orange:vp-2").told(), play.now.total(0)) == ([], {"vp": 2})


def test_the_free_cube_has_a_line_in_the_log():
    assert "Blue collects sector 13: +3 VP." in Play("shroom-doom").forecast(5, seat=1).roll(5, 5).notes


def test_a_roll_that_only_charges_a_card_has_a_line_in_the_log():
    play = Play().give(RIDE, 1, deployed=True).roll(2, 6)
    assert "Blue gets a charge on Ride (Separately: 2 and 6)." in play.notes
    assert play.me(1).paid == (2,)


@pytest.mark.parametrize("buys", [False, True])
def test_the_end_of_a_turn_is_logged_in_that_turn(table, buys):
    play = AtTable(table).skip(7).roll(3, 4)
    play.buy("L1-01b", end_turn=True) if buys else play.end()
    assert (play.now.recent[0].turn, play.turn) == (8, 9)


def test_one_total_covers_the_roll_plutonium_a_bonus_roll_and_a_forecast(table):
    play = AtTable(table, "shroom-doom").forecast(1).own("orange:credit-3").own("orange:bonus-roll")
    play.set(income=9).roll(1, 1).plutonium("orange:credit-3", "orange:bonus-roll").clear(2, 3).end()
    assert play.now.total(0) == {"credits": 2 + 3 + play.latest_roll().goods.credits, "vp": 3}
    assert [(str(line.cause), line.balances["credits"]) for line in play.now.ledger(0) if line.amounts][
        -1
    ] == (
        "Income",
        9,
    )
