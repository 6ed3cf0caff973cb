"""The ways to take a roll, against positions worked by hand and against brute force."""

from random import Random

import pytest

from companion.bench.rules import LATE_GAME, crowded
from companion.games.messages import RefusalError
from companion.games.space_base.allocation import chains
from companion.games.space_base.allocation.rewards import rewards_of
from companion.games.space_base.allocation.search import every_option, free_options, worthwhile
from companion.games.space_base.allocation.what_if import WhatIf, payouts
from companion.games.space_base.cards.catalogue import base_cards, practice_cards
from companion.games.space_base.model.allocation import Allocation, Hop, Leg
from companion.games.space_base.model.chances import THROWS
from tests.companion.games.space_base.brute_force import BruteForce, random_position

CARDS = {**base_cards(), **{card.id: card for card in practice_cards()}}


def position(dice, active=True, **fields):
    return WhatIf.model_validate({"dice": dice, "active": active, **fields}).position(CARDS)


def totals(options):
    return {(*option.goods[:3], option.sector_13) for option in options}


def listed(dice, active=True, **fields):
    return totals(payouts(position(dice, active, **fields)))


@pytest.mark.parametrize("dice", THROWS)
def test_all_36_rolls_on_a_starting_console(dice):
    two, three, income = (2, 0, 0, 0), (3, 0, 0, 0), (0, 1, 0, 0)
    assert listed(dice) == ({two} if sum(dice) < 7 else {three} if sum(dice) < 9 else {two, income})
    assert listed(dice, active=False) == {(0, 0, 0, 0)}


def test_others_collect_every_deployed_card_and_doubles_pay_twice():
    assert listed([3, 3], False, deployed={3: ["S-03", "L2-03b"], 6: ["L3-06a"]}) == {
        (2, 0, 2, 0),
        (4, 0, 0, 0),
    }


@pytest.mark.parametrize("closed", [{"station": {7: "C-07"}}, {"station": {7: None}}, {"overrun": [7]}])
def test_a_closed_sector_pays_its_owner_nothing_but_its_deployed_ships_still_pay(closed):
    assert listed([3, 4], deployed={7: ["S-07"]}, **closed) == {(2, 0, 0, 0)}
    assert listed([3, 4], False, deployed={7: ["L1-07b"]}, **closed) == {(3, 0, 0, 0)}


def test_no_arrow_gains_the_roller_anything_from_an_overrun_sector():
    console = {"station": {6: "P-02", 2: None, 4: None}, "deployed": {7: ["S-07", "L2-07a"]}}
    assert listed([2, 4], **console) == {(7, 0, 0, 0)}
    assert listed([2, 4], overrun=[7], **console) == {(0, 0, 0, 0)}
    assert listed([3, 4], False, overrun=[7], **console) == {(7, 0, 0, 0)}


def test_the_rulebooks_arrow_from_10_shifted_to_13_pays_nothing_in_between():
    console = {"mode": "shroom-doom", "station": {10: "L1-10b", 11: "L1-11c"}, "green": ["right"] * 2}
    options = listed([6, 4], forecast=[4, 6], **console)
    assert {option for option in options if option[3] == 2} == {(0, 0, 0, 2)}


def test_arrows_chain_and_never_pay_a_card_twice():
    station = {7: "L1-07a", 8: "L1-08b", 9: "L1-09b", 10: "L2-10a"}
    assert listed([3, 4], station=station) == {(10, 0, 0, 0)}
    assert listed([5, 6], station={11: "L1-11b", 12: "L1-12b", 10: None}) == {(2, 0, 0, 0), (0, 0, 3, 0)}


def test_two_arrows_in_one_sector_go_both_ways():
    deployed = {8: ["L1-08b", "L1-09b"], 7: ["S-07"], 9: ["L1-09c"]}
    assert listed([4, 4], False, deployed=deployed) == {(2, 0, 2, 0)}


def test_separate_dice_are_two_chains():
    assert listed([2, 3], station={2: "L1-07a", 3: "L2-03b"}) == {(1, 0, 4, 0)}
    both_ways = {3: "L1-08b", 2: "L2-02a", 4: "L2-04b"}
    assert listed([3, 3], station=both_ways) == {(6, 0, 0, 0), (3, 0, 2, 0), (0, 0, 4, 0)}


def test_shifts_combine_raise_only_the_sum_and_keep_the_free_way_on_offer():
    console = {"station": {1: "L1-01c", 2: "L2-02c", 10: "L2-10b"}, "charges": {"L1-01c": 1, "L2-02c": 1}}
    assert listed([3, 4], **console) == {(3, 0, 0, 0), (0, 1, 0, 0), (0, 0, 5, 0)}


@pytest.mark.parametrize(("cubes", "shifted"), [(1, set()), (2, {(3, 0, 0, 0)})])
def test_linked_squares_must_all_be_full(cubes, shifted):
    assert listed([2, 4], deployed={1: ["L1-01c"]}, charges={"L1-01c": cubes}) == {(2, 0, 0, 0), *shifted}


@pytest.mark.parametrize(("mode", "reached"), [("base", set()), ("terra-proxima", {(0, 0, 0, 1)})])
def test_shifts_stop_at_the_last_sector(mode, reached):
    console = {"mode": mode, "station": {1: "L2-01c"}, "charges": {"L2-01c": 1}}
    assert listed([6, 6], **console) == {(2, 0, 0, 0), (0, 1, 0, 0), *reached}


def test_a_charge_or_a_claim_is_worth_listing_although_it_pays_nothing():
    assert listed([1, 3], station={4: "L1-04c"}) == {(2, 0, 0, 0), (0, 0, 0, 0)}
    assert listed([1, 3], station={4: "L1-04c"}, charges={"L1-04c": 1}) == {(2, 0, 0, 0)}
    assert listed([2, 6], station={8: "L3-08c"}) == {(2, 0, 0, 0), (0, 0, 0, 0)}


def test_double_pays_one_allocated_sector_again_and_only_on_the_right_turn():
    blue = {"station": {8: "L2-08c", 3: "L2-03b"}, "deployed": {3: ["S-03"]}, "charges": {"L2-08c": 1}}
    assert listed([3, 3], **blue) == {(0, 0, 4, 0), (0, 0, 6, 0), (1, 0, 0, 0), (2, 0, 0, 0)}
    assert listed([3, 3], False, **blue) == {(2, 0, 0, 0)}
    red = {"deployed": {8: ["L2-08c"], 9: ["L1-09a"]}, "charges": {"L2-08c": 1}}
    assert listed([4, 5], False, **red) == {(4, 0, 0, 0), (8, 0, 0, 0)}
    assert listed([4, 5], **red) == {(2, 0, 0, 0), (0, 1, 0, 0)}


def test_the_second_payment_does_not_charge_the_doubling_card():
    start = position([4, 5], False, deployed={8: ["L2-08c"], 9: ["L1-09b"]}, charges={"L2-08c": 1})
    plain, onto_it = Leg(sector=9), Leg(sector=9, hops=[Hop(card="L1-09b", arrow="either", sector=8)])
    assert rewards_of(start, Allocation(take="sum", legs=[plain, onto_it], cards=["L2-08c"])).cubes == {
        "L2-08c": -1
    }
    assert rewards_of(start, Allocation(take="sum", legs=[onto_it, plain], cards=["L2-08c"])).cubes == {}


def test_a_cube_that_the_roll_puts_back_is_not_spent():
    start = position([4, 4], False, deployed={8: ["L2-08c", "L1-08a"]}, charges={"L2-08c": 1})
    assert totals(payouts(start)) == {(6, 0, 0, 0)} <= totals(free_options(start))


def test_green_dice_shift_an_arrow_and_cards_do_not():
    console = {"station": {7: "L1-07a", 9: "L2-09b"}, "mode": "shroom-doom"}
    assert listed([3, 4], green=["right"], **console) == {(4, 0, 0, 0), (1, 0, 5, 0)}
    assert listed([3, 4], deployed={1: ["L1-01c"]}, charges={"L1-01c": 2}, **console) == {(4, 0, 0, 0)}


def test_green_dice_go_left_only_with_the_double_arrow_and_only_with_the_sum():
    console = {"station": {2: "L2-02b", 3: "L2-03b", 4: "L3-04b"}, "mode": "shroom-doom"}
    assert listed([4, 1], green=["right"], **console) == {(1, 0, 3, 0)}
    assert listed([6, 3], green=["left-right"], **console) == {(1, 0, 2, 0), (0, 1, 0, 0), (3, 0, 0, 0)}


@pytest.mark.parametrize("dice", THROWS)
@pytest.mark.parametrize("active", [True, False])
def test_the_rulebooks_forecast_on_1_3_and_4(dice, active):
    hits = [{1}, {3}, {4}, {1, 3}, {1, 4}, {3, 4}]
    options = listed(dice, active, mode="shroom-doom", forecast=[1, 3, 4])
    assert {option[3] for option in options} == {int(set(dice) in hits)}


@pytest.mark.parametrize("seed", [*range(200), 1193, 1238, 1806])
def test_the_search_agrees_with_brute_force(seed):
    fields = random_position(Random(seed))
    start = position(**fields)
    legal, best = BruteForce(fields).payouts()
    options = payouts(start)
    assert totals(options) == best
    assert totals(every_option(start)) <= {payout for _, payout in legal}
    for option in options:
        rewards = rewards_of(start, option.allocation)
        assert (option.allocation.take, (*rewards.goods[:3], rewards.reached_13 + rewards.forecast)) in legal
        assert rewards.goods == option.goods


def test_the_benchmarks_console_is_a_late_game_and_its_search_is_exact():
    start = LATE_GAME.replace(dice=(3, 5)).position(base_cards())
    assert (len(start.spots), len(start.console.cubes)) == (40, 8)
    fields = LATE_GAME.replace(dice=(3, 5), charges={"L1-06c": 2, "L2-05c": 1}).model_dump()
    assert listed(**fields) == BruteForce(fields).payouts()[1]


def test_a_console_full_of_arrows_is_searched_within_the_bound(monkeypatch):
    steps, advance = [], chains.Chains._advance
    monkeypatch.setattr(chains, "BREADTH", 20)
    monkeypatch.setattr(chains.Chains, "_advance", lambda *given: steps.append(1) or advance(*given))
    options = worthwhile(crowded(2).position(base_cards()))
    assert len(steps) <= 20 * 24 * 14  # the breadth, for each arrow, from each start
    # Each die's arrows reach all twelve sectors, which pay 28 credits between them.
    assert max(option.goods.credits for option in options if not option.cost) >= 2 * 28


@pytest.mark.parametrize(
    ("allocation", "because"),
    [
        (Allocation(take="sum", legs=[Leg(sector=8)]), "not what that way takes"),
        (Allocation(take="sum", legs=[Leg(sector=7)], green=["right"]), "not what that way takes"),
        (Allocation(take="sum", legs=[Leg(sector=6)], green=["right"]), "not what that way takes"),
        (Allocation(take="sum", legs=[Leg(sector=8)], cards=["L1-07a"]), "cannot use now"),
        (Allocation(take="sum", legs=[Leg(sector=13)]), "no sector 13"),
        (Allocation(take="sum", legs=[Leg(sector=7), Leg(sector=8)]), "Only an allocated sector"),
        (Allocation(take="separate", legs=[Leg(sector=3)]), "two sectors"),
        (
            Allocation(take="separate", legs=[Leg(sector=3), Leg(sector=5)], green=["right"]),
            "not what that way takes",
        ),
        (
            Allocation(take="sum", legs=[Leg(sector=7, hops=[Hop(card="L1-07a", arrow="left", sector=6)])]),
            "No arrow",
        ),
        (
            Allocation(take="sum", legs=[Leg(sector=7, hops=[Hop(card="X", arrow="right", sector=8)])]),
            "No arrow",
        ),
        (Allocation(take="sum", legs=[Leg(sector=7)], own_dice=True), "no roll of your own"),
    ],
)
def test_an_illegal_allocation_is_refused(allocation, because):
    with pytest.raises(RefusalError, match=because):
        rewards_of(position([3, 4], station={7: "L1-07a"}, green=["right"]), allocation)
