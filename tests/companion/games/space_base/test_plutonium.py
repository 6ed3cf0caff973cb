"""Buying Plutonium, and finding out whose die came up and when."""

import pytest

from companion.games.space_base.model import commands as c
from companion.games.space_base.model.dice import supply
from companion.games.space_base.model.saga import Campaign, Rule
from companion.games.space_base.model.setup import SpaceBaseLibrary
from companion.table.commands import Actor
from tests.companion.games.space_base.playing import AtTable, Play, die

VP, CREDITS = "orange:vp-2", "orange:credit-3"


def buying(play, name, price=2):
    return c.BuyDie(seat=play.active, turn=play.turn, die=die(name), price=price)


def test_dice_are_bought_with_tokens_after_the_roll_and_first_thrown_next_turn():
    play = Play("saga", begin=False).do(c.Begin(first=0))
    assert play.seat().goods.tokens == 1
    play.set(tokens=7).refuses(buying(play, VP), "rolled first")
    play.roll(1, 2).do(buying(play, "orange:income-2", 4), buying(play, VP))
    play.refuses(buying(play, VP), "costs 2 patrol tokens, and you have 1")
    play.set(tokens=2).refuses(buying(play, "orange:income-2"), "no such die left")
    assert play.plutonium(VP).goods()[2] == 0
    assert play.end().roll(1, 2).plutonium(VP).goods()[2] == 2


def test_saga_1_dice_are_an_option():
    library = SpaceBaseLibrary(campaign=Campaign(switches={Rule.SAGA_1_DICE: True}))
    without, having = Play("saga"), Play("saga", library=library)
    assert [sum(supply(play.game.rules).values()) for play in (without, having)] == [25, 55]
    having.own("red:patrol-ship").own("pink:credit-2").plutonium("red:patrol-ship", "pink:credit-2")
    assert having.seat().goods == (2, 0, 0, 1)


@pytest.mark.parametrize(("players", "vp"), [(2, 2), (3, 2), (4, 0), (7, 0)])
def test_from_four_players_nobody_throws_on_their_own_turn(players, vp):
    play = Play("saga", players).own(VP).roll(1, 2)
    assert (play.me().dice[0].hit is not None, play.plutonium(VP).goods()[2]) == (bool(vp), vp)


def test_a_symbol_goes_to_its_zone_or_else_its_only_possible_owner():
    play = Play("saga", 3).own(VP, 1).own(VP, 2).own(CREDITS, 1).roll(1, 2)
    play.plutonium(VP, CREDITS, "orange:blank", zone=2)
    assert (play.goods(1), play.goods(2)) == ((3, 0, 0), (0, 0, 2))


def test_otherwise_the_possible_owners_are_asked_and_nothing_is_held_up():
    play = Play("saga", 3).own(VP, 1).own(VP, 2).roll(1, 2).plutonium(VP)
    assert ([len(play.me(seat).questions) for seat in range(3)], play.status.awaited) == ([0, 1, 1], (1, 2))
    play.end().do(play.me(2).questions[0].buttons[0].command)
    assert (play.goods(1)[2], play.goods(2)[2], play.me(1).questions) == (0, 2, ())


def test_as_many_symbols_as_dice_need_no_asking():
    play = Play("saga").own(VP, 0).own(VP, 1).roll(1, 2).plutonium(VP, VP)
    assert (play.goods(0)[2], play.goods(1)[2]) == (2, 2)


def test_a_die_pays_once_a_turn_and_a_symbol_without_an_owner_is_announced():
    play = Play("saga").own(VP, 1).roll(1, 2)
    tap = play.me(1).dice[0].hit
    play.do(tap).refuses(tap, "no such die to throw")
    assert play.plutonium(VP).goods(1)[2] == 2
    assert "Nobody can have thrown" in str(play.view().notices[0])
    assert play.me(1).gained[-1].retract == tap.key


@pytest.mark.parametrize(("bought", "credits"), [(False, 5), (True, 4)])
def test_a_hit_after_the_pass_can_be_moved_back_before_the_income(table, bought, credits):
    play = AtTable(table, "saga").own(CREDITS).set(income=4).roll(1, 2)
    play.buy("L1-01b", end_turn=True) if bought else play.end()
    assert play.plutonium(CREDITS).goods()[0] == 7
    play.do(play.me().gained[-1].buttons[0].command)
    assert (play.goods()[0], play.me().dice[0].hit is not None) == (credits, True)


def test_a_late_hit_of_the_next_player_can_only_be_from_the_last_turn(table):
    play = AtTable(table, "saga", 4).own(VP, 1).roll(1, 2).end().plutonium(VP)
    assert (play.goods(1)[2], play.seat(1).receipts[-1].turn) == (2, 1)


def test_a_hit_can_be_handed_to_another_owner(table):
    play = AtTable(table, "saga").own(VP, 0).own(VP, 1).roll(1, 2).plutonium(VP, zone=0)
    play.do(play.me().gained[-1].buttons[0].command)
    assert (play.goods(0)[2], play.goods(1)[2]) == (0, 2)


def test_a_green_die_stays_on_the_console_until_spent_and_is_thrown_again_the_turn_after():
    play = (
        Play("shroom-doom").give("L1-08a", 1, deployed=True).roll(1, 2).plutonium("green:right", zone=1).end()
    )
    assert (play.console(1).green, play.me(1).dice[0].hit) == (("right",), None)
    play.skip().roll(3, 4).take(8, seat=1)
    assert (play.console(1).green, play.me(1).dice[0].hit) == ((), None)
    assert play.end().me(1).dice[0].hit


def test_a_green_die_that_lay_on_the_console_is_not_asked_about_a_turn_later():
    play = Play("shroom-doom").give("L1-08a", 1, deployed=True).roll(1, 2).plutonium("green:right", zone=1)
    play.end().skip().roll(3, 4).plutonium("green:right", zone=0).plutonium("green:right", zone=1)
    play.take(8, seat=1).end().roll(1, 2)
    assert play.rules.status(play.state).awaited == ()


def test_a_green_die_or_a_charge_can_shift_the_roll_that_it_came_with(table):
    green = AtTable(table, "shroom-doom").roll(4, 4).plutonium("green:right", zone=0).take(9)
    charge = AtTable(
        table, "saga", library=SpaceBaseLibrary(campaign=Campaign(switches={Rule.SAGA_1_DICE: True}))
    )
    charge.own("red:charge").give("L1-01c").roll(4, 4).plutonium("red:charge").answer(card="L1-01c")
    assert green.goods() == charge.take(9).goods() == (0, 1, 0)


def test_credits_tapped_after_the_purchase_went_with_it(table):
    play = AtTable(table, "saga").own(CREDITS).own(VP).roll(1, 2).buy("L1-01b").plutonium(CREDITS, VP)
    assert play.goods() == (0, 0, 2)


def test_a_token_can_be_spent_in_the_turn_that_it_is_gained():
    play = Play("saga").do(c.AdjustTable(patrol=(1, 0, 0))).set(tokens=1).roll(1, 2).buy("L1-01b", token=True)
    assert (play.do(buying(play, VP)).seat().dice, play.seat().goods.tokens) == ((die(VP),), 0)


BLANK = "orange:blank"


def test_a_handful_thrown_alone_goes_to_the_seat_that_owns_exactly_those_dice():
    play = Play("saga", 3).own(VP, 0).own(VP, 1).own(CREDITS, 1).own(VP, 2).own("green:right", 2).roll(1, 2)
    play.plutonium(VP, BLANK).plutonium(VP, "green:blank")
    assert ([play.goods(seat)[2] for seat in range(3)], play.state.unclaimed) == ([0, 2, 2], ())


def test_a_seat_that_has_thrown_its_blanks_is_not_asked_about_the_next_handful():
    play = Play("saga").own(VP, 0).own(CREDITS, 0).own(VP, 1).own("orange:vp-3", 1).roll(1, 2)
    assert play.plutonium(CREDITS, BLANK).plutonium(VP, BLANK).goods(1)[2] == 2


def test_only_seats_with_such_a_handful_are_asked_and_one_answer_settles_all_of_it():
    play = Play("saga", 3).own(VP, 0)
    for seat in (1, 2):
        play.own(VP, seat).own(CREDITS, seat)
    play.roll(1, 2).plutonium(VP, CREDITS)
    assert [standing.candidate for standing in play.view().standings] == [False, True, True]
    assert play.status.awaited == (1, 2)
    assert play.me(1).gained[0].kind == "roll"
    assert play.press(play.question("owner", 2).buttons, "It is mine").goods(2) == (3, 0, 2)


def test_not_mine_leaves_the_others_and_pays_the_last_of_them():
    play = Play("saga", 3).own(VP, 0).own(VP, 1).own(VP, 2).roll(1, 2)
    assert play.plutonium(VP).question("owner").die == die(VP)
    play.press(play.question("owner").buttons, "Not mine")
    assert [standing.candidate for standing in play.view().standings] == [False, True, True]
    assert play.press(play.question("owner", 2).buttons, "Not mine").goods(1)[2] == 2


def test_a_wrong_owner_is_mended_from_any_phone_even_in_the_next_turn(table):
    play = AtTable(table, "saga", 3).own(CREDITS, 0).own(CREDITS, 1).roll(1, 2).plutonium(CREDITS, zone=0)
    (hit,) = play.end().roll(1, 2).view(2).hits
    before = [play.goods(seat)[0] for seat in (0, 1)]
    table.submit(hit.buttons[0].command, Actor("Green", frozenset({2})))
    assert [seat.goods.credits for seat in play.now.state.seats[:2]] == [before[0] - 3, before[1] + 3]


def test_a_die_bought_now_cannot_have_shown_in_the_last_turn():
    play = Play("saga", 3).own(VP, 0).own(VP, 2).set(1, tokens=2).roll(1, 2).plutonium(VP, BLANK).roll(1, 2)
    play.own(VP, 2, count=0)
    assert play.do(buying(play, VP)).question("owner", 1) is None
