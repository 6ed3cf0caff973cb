"""The option that is taken unasked, and the one that is pointed out."""

from dataclasses import replace
from random import Random

import pytest

from companion.bench import default as benchmark
from companion.games.space_base.allocation.default import advice, default_option, same_intent
from companion.games.space_base.allocation.rewards import rewards_of
from companion.games.space_base.allocation.search import worthwhile
from companion.games.space_base.allocation.what_if import WhatIf, payouts
from companion.games.space_base.cards.catalogue import base_cards, practice_cards
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model.allocation import Allocation, Leg
from tests.companion.games.space_base.brute_force import random_position
from tests.companion.games.space_base.playing import Play

CARDS = {**base_cards(), **{card.id: card for card in practice_cards()}}
ARMSTRONG, COLLINS = "L3-12c", "L3-08b"
CREDITS_OR_VP = {"dice": [3, 4], "station": {3: "L2-03a", 4: "L1-04a", 7: "L1-07c"}}  # 5 credits, or 2 VP
LAST_TURN = {"last_round": True, "turns_after": 0}


def situation(active=True, upgrades=(), outlook=None, **fields):
    what_if = WhatIf.model_validate({"active": active, **fields})
    position = what_if.position(CARDS)
    console = position.console.replace(upgrades=upgrades)
    position = replace(position, console=console, cards={**CARDS, **position.cards})
    return position, replace(what_if.outlook(position, base_cards()), **(outlook or {}))


def default(**fields):
    return default_option(*situation(**fields))


def test_credits_come_first_early_and_vp_late():
    assert default(**CREDITS_OR_VP).goods == Goods(credits=5)
    assert default(**CREDITS_OR_VP, rival_vp=30).goods == Goods(vp=2)


def test_credits_beyond_anything_for_sale_are_worth_nothing():
    assert default(**CREDITS_OR_VP, credits=42).goods == Goods(vp=2)


def test_income_is_taken_only_while_it_has_turns_to_pay_on():
    assert default(dice=[4, 5]).goods == Goods(income=1)
    assert default(dice=[4, 5], rival_vp=36).goods == Goods(credits=2)


@pytest.mark.parametrize("preference", ["balanced", "credits"])
@pytest.mark.parametrize("credits", [0, 5, 30])
def test_40_against_41_on_the_last_turn_takes_the_vp(preference, credits):
    outlook = {**LAST_TURN, "preference": preference}
    assert default(**CREDITS_OR_VP, credits=credits, vp=40, rival_vp=41, outlook=outlook).goods == Goods(vp=2)


def test_the_seat_that_closes_a_round_takes_the_vp_that_end_the_game():
    closing = {"turns_after": 0, "preference": "credits"}
    assert default(**CREDITS_OR_VP, vp=38, rival_vp=39, outlook=closing).goods == Goods(vp=2)
    assert default(**CREDITS_OR_VP, vp=37, rival_vp=39, outlook=closing).goods == Goods(credits=5)


def test_before_a_last_purchase_credits_are_worth_the_colony_that_they_reach():
    behind = {**CREDITS_OR_VP, "vp": 38, "rival_vp": 41, "outlook": LAST_TURN}
    assert default(**behind, credits=7).goods == Goods(credits=5)
    assert default(**behind, credits=3).goods == Goods(vp=2)


def test_a_seat_that_has_had_its_last_turn_takes_vp_over_any_credits():
    piles = {"dice": [5, 6], "active": False, "deployed": {11: ["L3-11a"], 5: ["L2-05b"]}, "rival_vp": 40}
    assert default(**piles).goods == Goods(credits=8)
    assert default(**piles, outlook={"turns_to_buy": None}).goods == Goods(vp=1)


@pytest.mark.parametrize("last_roll", [False, True])
@pytest.mark.parametrize(("players", "cubes"), [(2, 4), (3, 3), (5, 2)])
def test_the_charge_that_fills_armstrong_is_taken(players, cubes, last_roll):
    console = {"dice": [6, 6], "players": players, "rival_vp": 30, "station": {12: ARMSTRONG, 6: "L3-06b"}}
    assert default(**console, charges={ARMSTRONG: cubes}, last_roll=last_roll).charges == {ARMSTRONG: 1}
    assert default(**console, charges={ARMSTRONG: cubes - 1}, last_roll=last_roll).goods == Goods(vp=6)


def test_a_charge_is_spent_to_reach_armstrong():
    console = {"station": {12: ARMSTRONG, 1: "L1-01c"}, "charges": {ARMSTRONG: 4, "L1-01c": 1}}
    assert default(dice=[5, 6], **console).charges == {ARMSTRONG: 1, "L1-01c": -1}


def test_a_card_that_will_fill_armstrong_is_charged():
    console = {"dice": [4, 4], "station": {12: ARMSTRONG, 8: COLLINS, 4: "L3-04b"}}
    assert default(**console, charges={ARMSTRONG: 4}).charges == {COLLINS: 1}
    assert default(**console, charges={ARMSTRONG: 3}).goods == Goods(vp=6)


def test_a_charge_is_worth_what_its_ability_pays():
    assert default(dice=[3, 4], station={7: "L3-07c", 3: "L2-03a"}).charges == {"L3-07c": 1}
    assert default(dice=[1, 3], station={4: "L1-04c", 3: "L2-03a"}).goods == Goods(credits=4)
    shepard = {"dice": [1, 1], "players": 4, "station": {2: "L3-02a", 1: "L1-01a"}}
    assert default(**shepard, charges={"L3-02a": 1}).charges == {"L3-02a": 1}
    assert default(**shepard, rival_vp=40).goods == Goods(credits=4)


def test_a_cube_that_only_replaces_the_one_spent_is_no_gain():
    position, outlook = situation(dice=[5, 1], station={4: "P-05", 5: "L2-05d"}, charges={"P-05": 1})
    assert default_option(position, outlook).goods == Goods(credits=4)
    assert Goods(credits=2) not in [option.goods for option in worthwhile(position)]


def test_a_roll_keeps_its_plain_option_where_the_only_other_just_replaces_a_cube():
    position, _ = situation(dice=[5, 1], station={4: "P-05"}, charges={"P-05": 1})
    assert [(option.goods, option.cost) for option in worthwhile(position)] == [(Goods(credits=2), 0)]


def test_sector_13_is_worth_what_its_upgrades_pay():
    console = {
        "dice": [6, 6],
        "mode": "terra-proxima",
        "rival_vp": 30,
        "station": {12: "L1-07a", 6: "L1-06d"},
    }
    assert default(**console).goods == Goods(vp=2)
    assert default(**console, upgrades=("P-15",)).sector_13 == 1


SHIFTING = {"dice": [4, 6], "charges": {"L1-01c": 1}}


def test_a_much_better_use_of_a_charge_is_pointed_out_and_not_taken():
    position, outlook = situation(**SHIFTING, station={1: "L1-01c", 11: "L3-11b"})
    assert not default_option(position, outlook).cost
    assert advice(position, outlook).goods == Goods(vp=8)
    assert advice(*situation(**SHIFTING, station={1: "L1-01c", 10: "L1-10a", 11: "L1-11a"})) is None


def test_on_the_last_roll_a_charge_is_spent_for_vp_and_for_nothing_less():
    assert default(**SHIFTING, last_roll=True, station={1: "L1-01c", 11: "L1-11c"}).goods == Goods(vp=4)
    assert not default(**SHIFTING, last_roll=True, station={1: "L1-01c", 11: "L3-11a"}).cost


def test_a_choice_keeps_its_intent_on_corrected_dice():
    separately = Allocation(take="separate", legs=[Leg(sector=4), Leg(sector=6)])
    assert same_intent(*situation(dice=[5, 6]), separately).allocated == (5, 6)
    shifted = Allocation(take="sum", legs=[Leg(sector=11)], cards=["L1-01c"])
    console = {"station": {1: "L1-01c", 10: "L3-10a"}, "charges": {"L1-01c": 1}}
    assert same_intent(*situation(dice=[4, 6], **console), shifted) == shifted
    assert same_intent(*situation(dice=[5, 6], **console), shifted) == shifted.replace(cards=())
    assert same_intent(*situation(dice=[3, 6], **console), shifted).allocated == (10,)
    assert same_intent(*situation(dice=[4, 6]), shifted) is None


def test_the_table_pays_the_vp_that_win_on_the_last_turn():
    play = Play().skip().give("L2-03a", 1).give("L1-04a", 1).give("L1-07c", 1)
    play.set(0, vp=41).set(1, vp=40, credits=8).roll(3, 4).end()
    assert (play.goods(1)[2], play.state.seats[1].goods.credits) == (42, 8)


def test_the_benchmark_finds_no_lead_between_equals(monkeypatch):
    assert sum(benchmark.measure("base", 2, "simple", games=2, seed=1).leads)
    monkeypatch.setattr(benchmark, "FittedValuation", benchmark.Valuation)
    match = benchmark.measure("base", 2, "simple", games=2, seed=1)
    assert (sum(match.wins), sum(match.leads)) == (1, 0)


@pytest.mark.parametrize("seed", range(60))
def test_the_default_is_legal_and_worthwhile_and_spends_only_to_win(seed):
    position, outlook = situation(**random_position(Random(seed)), rival_vp=seed % 45)
    option = default_option(position, outlook)
    paid = rewards_of(position, option.allocation)
    assert (paid.goods, paid.cubes) == (option.goods, option.charges)
    assert len(payouts(position, option)) == len(payouts(position))
    assert not option.cost or ARMSTRONG in position.spots
