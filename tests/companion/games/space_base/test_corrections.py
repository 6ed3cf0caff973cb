"""A replay keeps facts, and keeps choices as their intent."""

from companion.games.space_base.model import commands as c
from companion.games.space_base.model.track import Track
from companion.table.commands import Insert
from tests.companion.games.space_base.playing import QUIET, AtTable, die

SHAW, FABIAN = "L1-10b", "L1-01c"


def deployed(table, players):
    """Red has a choice on any roll of 4 and 5."""
    return AtTable(table, players=players).give("L1-04a").give("L1-09a")


def voided(play):
    return [str(entry.headline) for entry in play.now.line() if entry.played.void]


def test_picks_and_a_purchase_stand_when_a_die_is_corrected(table):
    play = AtTable(table).give("L1-06a", 1).set(credits=3).roll(4, 6).take(4, 6).take(4, 6, seat=1)
    play.buy(SHAW, end_turn=True).roll(3, 4).take(3, 4, seat=1).correct("1:roll", 5, 6)
    paid = [[str(line.cause) for line in play.now.ledger(seat) if line.reward] for seat in (0, 1)]
    assert (paid[0][0], paid[1]) == ("Separately: 5 and 6", ["Separately: 5 and 6", "Separately: 3 and 4"])
    assert (play.console().station[10], play.turn, play.me().questions) == (SHAW, 2, ())


def test_a_purchase_that_no_longer_adds_up_stands_and_its_owner_is_asked(table):
    play = AtTable(table).set(credits=2).roll(3, 4).take(7).buy(SHAW, end_turn=True).correct("1:roll", 1, 2)
    question = play.question("mismatch")
    assert (play.console().station[10], play.goods(), play.turn) == (SHAW, (0, 0, 0), 2)
    assert "Shaw for sector 10. It costs 5 credits, and you have 3." in str(question.title)
    assert play.press(question.buttons, "It stands").me().questions == ()
    assert play.retract(question.retract).console().station[10] == "S-10"


def test_the_question_goes_when_a_later_correction_makes_it_add_up(table):
    play = AtTable(table).set(credits=2).roll(3, 4).take(7).buy(SHAW).correct("1:roll", 1, 2)
    assert (bool(play.question("mismatch")), play.correct("1:roll", 2, 5).me().questions) == (True, ())


def test_a_choice_whose_charge_has_gone_opens_again(table):
    play = AtTable(table).give(FABIAN).roll(1, 2).take(1, 2).end().skip().roll(4, 4).take(9)
    assert not play.correct("1:roll", 3, 2).correct("2:roll", 2, 2).latest_roll().chosen


def test_every_sort_of_fact_stands_without_what_earned_it(table):
    play = AtTable(table, "shroom-doom", practice=True).do(c.AdjustOverrun(seat=0, sector=7, level=1))
    play.do(c.AdjustTable(track=QUIET)).give("P-04").give("L3-10b").give("L3-08b").forecast(4).set(tokens=2)
    play.roll(4, 5).take(9).clear(4, 6)
    play.end().skip().roll(4, 6).take(10).buy("L2-03c", task=play.task())
    play.end().skip().roll(4, 4)
    play.do(next(outcome.command for outcome in play.ways() if outcome.allocation.take == "sum"))
    play.do(c.Cure(seat=0, prize=play.prizes()[0].id, overrun=7, pick=c.Pick(card="L1-11a")))
    play.use("L3-08b").do(c.BuyDie(seat=0, turn=5, die=die("orange:vp-2"), price=2))
    before = play.console().placed(), play.seat().dice
    play.correct("1:roll", 1, 2).correct("3:roll", 1, 2).correct("5:roll", 1, 2)
    assert ((play.console().placed(), play.seat().dice), voided(play)) == (before, [])
    assert [str(mismatch.text).split(". ")[-1] for mismatch in play.seat().mismatches] == [
        "No bonus roll was earned.",
        "Nothing earned that card.",
        "That chance at sector 13 has passed.",
        "Collins had too few charges.",
    ]


def test_a_throw_that_was_no_roll_renumbers_the_turns_and_their_choices(table):
    play = deployed(table, 3).roll(1, 1).roll(2, 2).roll(4, 5).take(9, seat=0).retract("2:roll")
    assert (play.turn, play.state.turn.dice, play.latest_roll().allocation.take) == (2, (4, 5), "sum")
    assert play.correct("2:roll", 6, 5).latest_roll().allocation.allocated == (11,)


def test_a_choice_for_a_withdrawn_roll_is_not_given_to_another(table):
    play = deployed(table, 2).roll(4, 5).roll(4, 5).take(9, seat=0).retract("2:roll")
    assert (play.turn, play.latest_roll().chosen) == (1, False)


def test_a_purchase_stays_in_its_players_turn_when_the_next_throw_becomes_that_turns_roll(table):
    play = AtTable(table).roll(1, 2).roll(3, 4).buy("L1-01b").roll(5, 6).retract("2:roll")
    assert (play.turn, play.state.turn.dice, play.console(1).station[1]) == (2, (5, 6), "L1-01b")


def test_a_turn_that_its_player_ended_stays_a_turn_when_its_roll_is_withdrawn(table):
    play = AtTable(table).roll(1, 2).roll(3, 4).buy("L1-01b", end_turn=True).roll(5, 6).retract("2:roll")
    assert (play.turn, play.active, play.console(1).station[1], voided(play)) == (3, 0, "L1-01b", [])


def test_a_missed_roll_is_inserted_and_the_later_ones_move_along(table):
    play = deployed(table, 3).roll(1, 1)
    missed = play.blue(6, 6)
    play.roll(4, 5).take(9, seat=0).do(Insert(before="2:roll", command=missed.model_dump()))
    assert (play.active, play.state.turn.dice, play.latest_roll().chosen) == (2, (4, 5), True)


def test_play_stands_when_a_correction_leaves_an_overrun_without_its_sector(table):
    play = AtTable(table, "shroom-doom", track=Track(spaces=(1,)))
    play.do(c.Overrun(seat=0, turn=1, sector=7), c.Overrun(seat=1, turn=1, sector=7))
    play.roll(1, 2).buy("L1-01b", end_turn=True).retract("overrun:1:1")
    assert (play.turn, play.me().questions[1:], voided(play)) == (2, (), [])
    assert play.press(play.question("overrun", 1).buttons, "8").console(1).overrun == {8: 1}


def test_a_question_that_such_play_passed_over_can_still_be_answered(table):
    play = AtTable(table, "shroom-doom", track=Track(spaces=(1,))).forecast(1, 2, seat=1)
    play.do(c.Overrun(seat=0, turn=1, sector=7), c.Overrun(seat=1, turn=1, sector=7))
    play.roll(1, 2).buy("L1-01b", end_turn=True).retract("overrun:1:1")
    assert play.press(play.question("prize", 1).buttons, "+3 VP").goods(1)[2] == 3
