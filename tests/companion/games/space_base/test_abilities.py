"""Every ability of the base game's cards."""

import re

import pytest

from companion.games.space_base.cards.catalogue import base_cards
from companion.games.space_base.model import commands as c
from tests.companion.games.space_base.brute_force import face
from tests.companion.games.space_base.playing import Play, card

SHIP_SIDES = [
    (card.id, side) for card in base_cards().values() if card.is_ship for side in ("station", "deployed")
]


@pytest.mark.parametrize(("card", "side"), SHIP_SIDES)
def test_each_side_of_each_ship_pays_what_the_table_says(card, side):
    printed, seat = face(card, side, 2), int(side == "deployed")
    play = Play().give(card, seat, sector=7, deployed=bool(seat)).roll(3, 4)
    way = {"take": "sum", "legs": [{"sector": 7}]}
    play.do(c.Take(seat=seat, roll="1:roll", allocation=way))
    amounts = {word[-1]: int(word[:-1]) for word in printed["words"] if word[0].isdigit()}
    assert play.goods(seat) == tuple(amounts.get(letter, 0) for letter in "civ")
    assert play.console(seat).cubes == ({card: 1} if printed["does"] else {})
    assert len(play.seat(seat).tasks) == sum(int(word[5]) for word in printed["words"] if "claim" in word)


USED_ON_THEIR_OWN = [
    (card, side)
    for card, side in SHIP_SIDES
    if (does := face(card, side, 2)["does"]) and not does.startswith(("shift", "double", "reroll", "win"))
]


@pytest.mark.parametrize(("card", "side"), USED_ON_THEIR_OWN)
def test_each_ability_takes_its_cubes_and_does_what_the_table_says(card, side):
    printed = face(card, side, 2)
    play = Play().set(1, vp=9).give(card, deployed=side == "deployed", cubes=printed["price"])
    before = play.console()
    play.use(card, face=6)

    def figure(pattern):
        return sum(int(found[1]) for word in printed["does"].split() if (found := re.match(pattern, word)))

    follow_ups = figure(r"(?:claim|buy)(\d)") + len(re.findall("buyinto|charge|exchange", printed["does"]))
    assert (play.goods(), play.console().cubes) == ((figure(r"(\d+)c"), 0, figure(r"(\d+)v")), {})
    assert (len(play.seat().tasks), play.goods(1)[2]) == (follow_ups, 9 - figure(r"others-(\d)"))
    assert play.state.turn.set_dice == (6,) * ("setdie" in printed["does"])
    moved = {sector for sector, held in before.station.items() if play.console().station[sector] != held}
    assert moved == {figure(r"swap(\d+)"), figure(r"swap\d+-(\d+)")} - {0}


def test_separate_squares_take_one_cube_an_activation_and_give_one_a_use():
    play = Play().give("L3-03c", cubes=2).roll(3, 3).take(3)
    assert play.console().cubes == {"L3-03c": 3}
    assert (play.use("L3-03c").use("L3-03c").goods(), play.console().cubes) == ((6, 0, 0), {"L3-03c": 1})


@pytest.mark.parametrize(("players", "needed"), [(2, 4), (3, 3), (4, 2), (5, 2), (7, 2)])
def test_linked_squares_go_by_the_number_of_players(players, needed):
    play = Play(players=players).give("L3-02a", cubes=needed - 1)
    play.refuses(play.using("L3-02a"), "cannot be used now")
    play.roll(2, 2).take(2).use("L3-02a")
    assert (play.goods(), play.console().cubes) == ((20, 0, 0), {})


def test_blue_works_on_ones_own_turn_and_green_on_any():
    play = Play().give("L3-12c", 1, deployed=True, cubes=1).give("L3-03c", 1, deployed=True, cubes=1)
    assert [ability.card.id for ability in play.me(1).abilities] == ["L3-03c"]
    assert [ability.card.id for ability in play.skip().me(1).abilities] == ["L3-03c", "L3-12c"]


def test_a_set_die_is_declared_first_and_only_the_other_is_thrown():
    play = Play().give("L3-01c", cubes=2)
    play.refuses(play.using("L3-01c"), "which face")
    assert play.use("L3-01c", face=6).request("blue").needs[0].count == 1
    assert play.roll(2).state.turn.dice == (6, 2)
    assert play.goods() == (4, 0, 0)
    play.refuses(play.using("L3-01c", face=1), "cannot be used now")


def test_a_set_die_may_be_entered_along_with_the_thrown_one():
    play = Play().give("L3-01c", cubes=1).use("L3-01c", face=6)
    play.refuses(play.blue(2, 3), "not the dice")
    assert play.roll(2, 6).state.turn.dice == (6, 2)


def test_two_set_dice_need_no_throw_but_for_the_patrol_die():
    base = Play().give("L3-01c", cubes=2).use("L3-01c", face=6).use("L3-01c", face=5)
    saga = Play("saga").give("L3-01c", cubes=2).use("L3-01c", face=6).use("L3-01c", face=5)
    assert (base.state.turn.dice, saga.state.turn.dice) == ((6, 5), None)
    assert (saga.roll(ship=True).state.turn.dice, saga.state.patrol) == ((6, 5), (0, 0, 1))


def test_a_reroll_takes_back_everyones_provisional_payout():
    play = Play("saga").give("L2-03c", cubes=1).give("L1-07b", 1, deployed=True).roll(2, 5, ship=True)
    assert play.me(1).gained[0].provisional
    stale = play.taking(7, seat=1)
    play.do(play.me().abilities[0].buttons[0].command)
    request = play.request("blue")
    assert (play.goods(0), play.goods(1), request.rethrow, len(request.needs)) == (
        (1, 0, 0),
        (0, 0, 0),
        True,
        1,
    )
    play.roll(2, 2).refuses(stale, "roll is over")
    assert (play.turn, play.goods(), play.state.patrol, play.view().provisional) == (
        1,
        (3, 0, 0),
        (0, 0, 1),
        False,
    )


def test_a_charge_from_this_roll_cannot_reroll_it_and_nor_can_one_after_buying():
    assert not Play().give("L2-03c").roll(3, 3).take(3).me().abilities
    assert not Play().give("L2-03c", cubes=1).roll(2, 5).buy("L1-01b").me().abilities


def test_extra_buys_cost_their_exact_price_and_keep_the_normal_buy():
    play = Play().give("L2-02d", cubes=1).use("L2-02d").buy("L1-01a", task="1:buy:0:1")
    assert (play.goods(), play.seat().tasks) == ((1, 0, 0), ())
    assert play.roll(3, 4).buy("L1-03b").goods() == (0, 0, 0)


def test_an_unused_extra_buy_lapses_with_the_turn():
    assert not Play().give("L2-02d", cubes=1).use("L2-02d").skip().seat().tasks


def test_buying_into_a_chosen_sector():
    play = Play().give("L3-10c", cubes=1).set(credits=9).use("L3-10c")
    play.refuses(play.purchase("L2-01a", sector=6, task=play.task()), "cannot go in sector 6")
    play.buy("L2-01a", sector=8, task=play.task())
    assert (play.console().station[8], play.goods()) == ("L2-01a", (2, 0, 0))


def test_claims_are_free_of_one_level_and_not_into_a_colony():
    play = Play().give("L3-08c").give("C-02").roll(4, 4).take(8)
    play.refuses(play.purchase("L2-01a", task=play.task()), "cannot be had this way")
    play.refuses(play.purchase("L1-02a", task=play.task()), "has a colony")
    play.buy("L1-08b", task=play.task()).answer()
    assert (play.console().station[8], play.me().may_buy_card, play.seat().tasks) == ("L1-08b", True, ())


def test_changing_the_way_takes_back_its_claims():
    assert not Play().give("L3-08c").roll(4, 4).take(8).take(4).seat().tasks


def test_swapped_sectors_change_all_their_cards_and_later_buys_go_by_the_print():
    play = Play().give("L2-07d", cubes=3).give("L1-04a").give("C-09").use("L2-07d").roll(3, 6)
    assert (play.console().station[4], play.console().station[9]) == ("C-09", "L1-04a")
    assert (play.console().deployed[4], play.console().deployed[9]) == (("S-09",), ("S-04",))
    assert play.buy("L1-09a").console().station[9] == "L1-09a"


def test_exchange_with_a_deployed_ship_but_never_a_colony():
    play = Play().give("L2-09d", cubes=1).give("L3-02b", deployed=True).give("C-01").use("L2-09d")
    play.refuses(c.Answer(seat=0, task=play.task(), card="C-01"), "cannot be picked")
    play.answer(card="L3-02b")
    assert (play.console().station[9], play.console().deployed[2]) == ("L3-02b", ("L2-09d",))


def test_placing_and_moving_charges():
    play = Play().give("L3-08b", cubes=1).give("L3-03c", cubes=1).give("L3-12c").use("L3-08b")
    play.refuses(c.Answer(seat=0, task=play.task(), card="L3-08b"), "cannot be picked")
    play.answer(card="L3-12c").answer(card="L3-03c").answer(card="L3-12c")
    assert (play.console().cubes, play.seat().tasks) == ({"L3-12c": 2}, ())


def test_the_others_lose_vp_but_not_below_zero():
    play = (
        Play(players=3)
        .set(0, vp=5)
        .set(1, vp=9)
        .set(2, vp=1)
        .give("L3-07c", cubes=1)
        .roll(1, 2)
        .use("L3-07c")
    )
    assert ([play.goods(seat)[2] for seat in range(3)], len(play.seat().tasks)) == ([5, 5, 0], 2)
    assert [play.me(seat).gained[0].changeable for seat in (1, 2)] == [True, True]


def test_the_instant_win_works_on_any_turn():
    assert Play().set(vp=39).give("L3-12c", 1, cubes=5).use("L3-12c", 1).status.winners == (1,)


@pytest.mark.parametrize("set_dice", [1, 2])
def test_a_set_die_can_be_rerolled(set_dice):
    cards = [card("Setter", "[2 blue: setdie]"), card("Shaker", "[1 blue: reroll]", sector=2)]
    play = Play(cards=cards).give("Setter", cubes=2).give("Shaker", cubes=1).use("Setter", face=6)
    play.use("Setter", face=6) if set_dice == 2 else play.roll(6)
    assert play.use("Shaker", roll="1:roll").roll(3, 4).state.turn.dice == (3, 4)
