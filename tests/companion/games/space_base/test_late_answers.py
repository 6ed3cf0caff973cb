"""An answer belongs to its moment, however late it is tapped."""

import pytest

from companion.games.space_base.model import commands as c
from companion.games.space_base.model.track import Track
from companion.games.space_base.views import drawn, shops
from companion.games.space_base.views.extras import extras_on_offer
from tests.companion.games.space_base.playing import AtTable, Play, card

GORDON, POPOVICH = "L3-07c", "L3-10b"
EITHER = [card("Coins", deployed="4c", sector=4), card("Star", deployed="1v", sector=9)]


def offered_credits_or_vp(table):
    return AtTable(table, cards=EITHER).give("Coins", 1, deployed=True).give("Star", 1, deployed=True)


def other_outcome(play, seat):
    return next(outcome.command for outcome in play.me(seat).gained[0].outcomes if not outcome.selected)


def test_the_rollers_pass_takes_no_choice_from_anyone(table):
    play = offered_credits_or_vp(table).roll(4, 5).end()
    paid = {play.goods(1), play.do(other_outcome(play, 1)).goods(1)}
    assert (paid, play.turn) == ({(4, 0, 0), (0, 0, 1)}, 2)


def test_a_choice_made_turns_later_is_paid_before_the_purchases_since(table):
    play = offered_credits_or_vp(table).roll(4, 5).take(9, seat=1)
    credits = other_outcome(play, 1)
    play.end().roll(1, 2).buy("L1-01b", end_turn=True).do(credits)
    assert (play.goods(1), play.console(1).station[1]) == ((0, 0, 0), "L1-01b")


def test_a_late_forecast_cannot_cure_the_next_turns_overrun(table):
    play = AtTable(table, "shroom-doom", track=Track(spaces=(0, 1))).forecast(1, 3).roll(1, 3).end()
    play.do(c.Overrun(seat=0, turn=2, sector=7))
    question = play.question("prize")
    play.refuses(c.Cure(seat=0, prize=question.id, overrun=7, pick=c.Pick(card="L1-09a")), "not overrun")
    assert (question.cures, play.press(question.buttons, "+3 VP").goods()[2]) == ((), 3)


def test_a_late_cure_is_offered_as_the_console_then_was(table):
    play = AtTable(table, "shroom-doom").do(c.AdjustOverrun(seat=1, sector=7, level=1))
    play.forecast(1, 3, seat=1).roll(1, 3).end().roll(4, 5)
    buttons = drawn.cure_buttons(play.game, 1, play.question("prize", 1).id, 7, c.Pick(card="L1-09a"))
    play.press(buttons, "Station it, return the cube on 3")
    assert (play.console(1).forecast, play.console(1).overrun, play.turn) == ((1,), {}, 2)
    assert "L1-09a" in [paid for line in play.take(9, seat=1).latest_roll(1).lines for paid in line.cards]


def module(table):
    return AtTable(table, "terra-proxima", practice=True).forecast(1, 3).set(income=2)


def test_an_upgrade_bought_since_does_not_pay_a_late_forecast(table):
    play = module(table).roll(1, 3).buy("P-15")
    assert play.press(play.question("prize").buttons, "+1 income").goods() == (2, 1, 0)


def test_a_late_forecasts_credits_go_with_the_purchase_since(table):
    play = module(table).give("P-14").roll(1, 3).buy("L1-01b")
    assert play.press(play.question("prize").buttons, "+1 income").goods() == (0, 3, 0)


def test_a_late_forecasts_vp_do_not_escape_gordon(table):
    play = AtTable(table, "shroom-doom").forecast(1, 3, seat=1).give(GORDON, cubes=1).roll(1, 3).use(GORDON)
    assert play.press(play.question("prize", 1).buttons, "+3 VP").goods(1)[2] == 0


def test_late_plutonium_and_a_late_bonus_roll_come_before_the_purchase(table):
    play = AtTable(table, "saga").own("orange:bonus-roll").roll(1, 2).buy("L1-01b")
    play.plutonium("orange:bonus-roll").end().clear(1, 2)
    assert (play.goods(), play.turn, play.bonus_queue()) == ((0, 0, 0), 2, ())


def test_a_second_report_of_a_turns_purchase_is_refused(table):
    play = AtTable(table).set(credits=9).roll(1, 2)
    again, another = play.purchase("L1-01b", end_turn=True), play.purchase("L1-01a")
    play.do(again)
    play.refuses(again, "already has")
    play.refuses(another, "already bought")


def test_unused_claims_lapse_with_the_turn_and_can_be_added_as_forgotten(table):
    play = AtTable(table).give(POPOVICH).roll(4, 6).take(10)
    assert [question.kind for question in play.me().questions] == ["shop", "shop"]
    assert (play.end().me().questions, play.skip(7).me().questions) == ((), ())
    claim = play.me().lapsed[0].id
    assert "L2-03c" in {offer.card.id for offer in shops.shop(play.game, 0, claim).offers}
    play.do(shops.quote(play.game, 0, c.Pick(card="L2-03c"), claim).deals[0].more)
    assert (play.console().station[3], len(play.me().lapsed), play.turn) == ("L2-03c", 1, 9)


def test_a_claim_earned_on_anothers_turn_outlasts_their_pass_until_the_next_roll():
    play = Play(cards=[card("Hook", deployed="claim1xL1")]).give("Hook", 1, deployed=True).roll(1, 2).end()
    assert (bool(play.question("shop", 1)), play.roll(3, 4).question("shop", 1)) == (True, None)


@pytest.mark.parametrize("counter", ["credits", "income", "tokens"])
def test_my_board_wins_in_one_more_tap_and_is_logged(table, counter):
    play = AtTable(table, "terra-proxima", practice=True).roll(1, 2).set(credits=4, income=1, tokens=1)
    if counter == "tokens":
        button = extras_on_offer(play.game, 0).dice[0].prices[0]
        claim, command = button.claim, button.command
    else:
        deal = shops.quote(play.game, 0, c.Pick(card="L1-10b" if counter == "credits" else "P-15")).deals[0]
        claim, command = deal.claim, deal.more
    play.refuses(command.replace(board=None), "It costs")
    play.do(command)
    assert (claim, play.seat().goods.count_of(counter)) == (5 if counter == "credits" else 2, 0)
    assert play.notes[1].startswith(f"Red's board says {claim} ")
    assert [line.amounts for line in play.now.ledger(0)[-2:]] == [{counter: 1}, {counter: -claim}]


def test_a_quick_opponent_cannot_take_the_rollers_reroll_away(table):
    play = AtTable(table, "saga", cards=[card("Shaker", "[1 blue: reroll]")]).give("Shaker", cubes=1)
    play.own("orange:bonus-roll", 1).roll(3, 4).plutonium("orange:bonus-roll").clear(1, 2)
    play.do(play.me().abilities[0].buttons[0].command).roll(5, 6)
    assert (play.state.turn.dice, play.goods(1), play.me(1).questions) == ((5, 6), (2, 0, 0), ())


def test_the_shop_stays_open_when_the_next_player_throws(table):
    play = AtTable(table, players=3).set(credits=4).roll(1, 2).roll(4, 5)
    assert (play.now.open_turn(1), play.now.open_turn(2)) == (None, None)
    then = play.now.open_turn(0)
    (deal,) = shops.quote(play.rules.context(then.state), 0, c.Pick(card="L1-09a")).deals
    assert (play.do(deal.end_turn).goods(), play.turn, play.now.open_turn(0)) == ((3, 0, 0), 2, None)
