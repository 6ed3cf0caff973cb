"""The rules of every saga game, and the cards that the rulebook clarifies."""

import pytest

from companion.games.space_base.cards.catalogue import built_in_cards
from companion.games.space_base.model import commands as c
from companion.games.space_base.model.hands import DealCard
from companion.games.space_base.play.rolls import next_patrol_spot
from companion.games.space_base.views import shops
from tests.companion.games.space_base.playing import AtTable, Play, card


def with_figures(number, **figures):
    """A clarified card as its owner would complete it."""
    known = built_in_cards()[f"TP-{number}"]
    return known.replace(**{"cost": 1, **figures})


def holding(*cards, mode="saga", **options):
    return Play(mode, cards=cards, **options)


def test_a_ship_from_the_hand_costs_two_less_and_still_takes_all_credits():
    play = Play("saga").roll(1, 2)
    play.refuses(play.purchase("L1-08b", hand=True), "costs 3 credits")
    play.refuses(play.purchase("C-01", hand=True), "from your hand")
    assert play.set(credits=4).buy("L1-08b", hand=True).goods() == (0, 0, 0)
    assert holding(card("Cheap", "1c")).roll(1, 2).set(credits=0).buy("Cheap", hand=True).goods() == (0, 0, 0)
    base = Play().roll(1, 2)
    base.refuses(base.purchase("L1-01a", hand=True), "from your hand")


def test_a_variable_sector_runs_up_to_12():
    play = holding(card("Rover", "1c", sector=9, variable=True), mode="terra-proxima").roll(1, 2)
    assert [offer.sector for offer in shops.shop(play.game, 0).offers if offer.card.id == "Rover"] == [
        9,
        10,
        11,
        12,
    ]
    play.refuses(play.purchase("Rover"), "which sector")
    play.refuses(play.purchase("Rover", sector=8), "cannot go")
    assert play.buy("Rover", sector=11).console().station[11] == "Rover"


def test_patrol_tokens_fill_column_by_column_from_level_3():
    rows, spots = [0, 0, 0], []
    while spot := next_patrol_spot(rows):
        spots.append(spot)
        rows[spot[0] - 1] += 1
    assert spots == [(level, column) for column in range(1, 7) for level in (3, 2, 1)]
    full = Play("saga").do(c.AdjustTable(patrol=(6, 6, 6))).roll(1, 2, ship=True)
    assert (full.state.patrol, full.view().shipyard.placed) == ((6, 6, 6), None)


def test_a_token_goes_to_the_buyer_and_the_others_slide_left():
    play = Play("saga").do(c.AdjustTable(patrol=(2, 2, 2))).roll(1, 2, ship=True)
    assert (play.view().shipyard.placed, play.seat().goods.tokens) == ((3, 3), 0)
    assert play.buy("L1-01b", token=True, end_turn=True).seat().goods.tokens == 1
    assert play.roll(1, 2, ship=True).view().shipyard.placed == (1, 2)


def test_a_buyer_is_asked_about_a_token_only_if_its_row_has_one():
    play = Play("saga").roll(1, 2, ship=True).set(credits=14)
    deals = [shops.quote(play.game, 0, c.Pick(card=ship)).deals for ship in ("L1-01b", "L3-01a")]
    assert [any(deal.token for deal in each) for each in deals] == [False, True]
    play.refuses(play.purchase("L1-01b", token=True), "No patrol token")


@pytest.mark.parametrize(
    ("station", "deployed", "seat", "paid"),
    [
        ("1c up", "", 0, (1, 0, 1)),
        ("upright", "", 0, (2, 0, 1)),
        ("", "down", 1, (3, 0, 1)),
        ("", "downright", 1, (3, 0, 1)),
    ],
)
def test_directional_arrows_cross_to_the_other_side(station, deployed, seat, paid):
    play = holding(card("Relay", station, deployed, sector=7)).give("Relay", seat, deployed=bool(seat))
    play.give("L2-01b", seat, sector=7, deployed=True).give("L1-08c", seat, deployed=True)
    if station == "1c up":
        play.do(c.AdjustCard(seat=0, card="S-07"))
    assert play.roll(3, 4).goods(seat) == paid


def test_a_down_arrow_gets_nothing_from_a_colony():
    play = holding(card("Relay", "", "1c down", sector=7)).give("Relay", 1, deployed=True).give("C-07", 1)
    assert play.roll(3, 4).goods(1) == (3, 0, 0)


TUNER = card("Tuner", "1c [3 green: modifydie]", sector=12)


def test_modify_die_wraps_repeats_and_changes_nobody_elses_dice():
    play = holding(TUNER).give("Tuner", cubes=2).give("L3-06b").give("L3-06a", 1, deployed=True).roll(1, 4)
    assert (play.take(4, 6).goods(), play.console().cubes) == ((1, 0, 3), {"Tuner": 1})
    assert (0, 0, 6) not in play.payouts()
    assert (play.end().roll(1, 1).goods(1), play.end().roll(1, 2).take(6, 2).console().cubes) == (
        (2, 0, 0),
        {},
    )
    twice = holding(TUNER).give("Tuner", cubes=2).give("L3-06b").roll(4, 6).take(6)
    assert (twice.goods(), twice.console().cubes) == ((0, 0, 6), {})


def test_modify_die_never_changes_the_sum_and_its_card_pays_a_credit_even_when_full():
    play = holding(TUNER).give("Tuner", cubes=3).roll(6, 6)
    assert {way.allocation.allocated for way in play.ways() if way.allocation.take == "sum"} <= {(12,)}
    play.do(c.Take(seat=0, roll="1:roll", allocation={"take": "sum", "legs": [{"sector": 12}]}))
    assert (play.goods(), play.console().cubes) == ((1, 0, 0), {"Tuner": 3})


def test_the_hard_way_pays_on_its_exact_roll_or_by_modify_die():
    def rolled(*dice):
        twin = card("Twin", "1c hard4+4:5v", sector=8)
        return holding(twin, TUNER).give("Twin").give("Tuner", cubes=1).roll(*dice).payouts()

    assert (1, 0, 5) in rolled(4, 4)
    assert rolled(2, 6) == {(2, 0, 0), (1, 0, 0)}
    assert (2, 0, 5) in rolled(4, 5)


SCOUT = card("Scout", "bonusroll", "bonusroll", sector=2)


def test_a_bonus_roll_pays_only_its_owner_from_the_station_and_can_earn_another():
    play = holding(SCOUT).give("Scout", 1, deployed=True).give("L1-07b", deployed=True).roll(2, 3)
    assert ([need.kind for need in play.request("bonus").needs], play.status.awaited) == (["bonus"], (1,))
    assert (play.clear(3, 4).goods(1), play.goods(0)) == ((3, 0, 0), (2, 0, 0))
    again = holding(SCOUT).give("Scout").roll(2, 3).clear(2, 4)
    assert (again.bonus_queue(), again.clear(5, 3).goods()) == ((0,), (5, 0, 0))


def test_a_bonus_roll_ignores_claims_but_may_shift_and_reroll():
    play = holding(SCOUT).give("Scout", 1, deployed=True).give("L3-08c", 1).give("L1-01c", 1, cubes=1)
    play.give("L2-03c", 1, cubes=1).roll(2, 6).clear(2, 6)
    assert not any(way.payout.follow_ups for way in play.ways(1))
    assert (0, 1, 0) in play.payouts(1)
    play.do(play.me(1).abilities[0].buttons[0].command)
    assert (play.request("bonus").rethrow, play.clear(2, 5).goods(1), play.state.turn.dice) == (
        True,
        (4, 0, 0),
        (2, 6),
    )


def test_bonus_rolls_queue_in_seat_order_and_outlast_the_turn():
    play = Play("saga", 3).own("orange:bonus-roll", 2).own("orange:bonus-roll", 1).roll(1, 2)
    play.plutonium("orange:bonus-roll", zone=2).plutonium("orange:bonus-roll", zone=1).end()
    assert (play.bonus_queue(), play.clear(3, 4).goods(1), play.bonus_queue()) == (
        (1, 2),
        (3, 0, 0),
        (2,),
    )


@pytest.mark.parametrize(("cubes", "credits"), [(1, 4), (2, 7)])
def test_a_charged_ongoing_reward_works_once_full_and_is_never_spent(cubes, credits):
    echo = card("Echo", "[2 ongoing: doublebonus]", "[2 ongoing: doublebonus]", sector=12)
    play = holding(SCOUT, echo).give("Scout").give("Echo", cubes=cubes).give("L1-12a").roll(2, 3).clear(3, 4)
    assert (play.goods()[0], play.console().cubes, play.me().abilities) == (credits, {"Echo": cubes}, ())


def test_card_33_sends_everyone_at_40_back_to_39_once():
    play = holding(with_figures(33, sector=2)).roll(1, 3).set(1, vp=41)
    play.refuses(play.purchase("TP-33"), "more than 40")
    play.set(1, vp=40).buy("TP-33", end_turn=True).set(0, vp=45).skip()
    assert (play.goods(0)[2], play.goods(1)[2], play.status.over, play.view().last_round) == (
        39,
        39,
        False,
        False,
    )
    play.roll(3, 4).buy("L1-02b").set(vp=40).end().skip()
    assert play.status.winners == (0,)


def test_card_34_fetches_a_ship_with_an_arrow_before_the_colony_lands():
    play = holding(with_figures(34, sector=7)).roll(1, 2).buy("TP-34")
    offered = {offer.card.id for offer in shops.shop(play.game, 0, play.task()).offers if offer.sector}
    assert offered == {"L1-07a", "L1-08b", "L1-09b", "L1-10b", "L1-11b", "L1-12b"}
    assert play.buy("L1-07a", task=play.task()).console().deployed[7] == ("S-07", "L1-07a")


def test_card_35_sets_one_die_on_each_of_ones_own_turns():
    play = holding(with_figures(35, sector=2)).give("TP-35").use("TP-35", face=6)
    play.refuses(play.using("TP-35", face=6), "cannot be used now")
    assert not play.roll(1).end().me().abilities
    assert play.skip().use("TP-35", face=3).state.turn.set_dice == (3,)


def test_card_37_lets_everyone_move_deployed_ships_right_but_not_into_13():
    play = holding(with_figures(37, sector=2), mode="terra-proxima").give("L1-12a", 1).give("L1-05a", 1)
    play.roll(1, 3).buy("TP-37").answer(0)
    play.refuses(c.Answer(seat=1, task=play.task(1), sector=12), "cannot be picked")
    assert play.answer(1, sector=5).console(1).deployed == {6: ("S-05",), 12: ("S-12",)}


def test_card_39_swaps_sides_and_keeps_the_charges_that_fit():
    play = holding(with_figures(39, sector=2)).give("L1-06c", deployed=True, cubes=2).roll(1, 3).buy("TP-39")
    play.refuses(c.Answer(seat=0, task=play.task(), card="TP-39"), "cannot be picked")
    console = play.answer(card="S-06").answer(card="L1-06c").console()
    assert (console.station[6], console.deployed[6], console.cubes) == ("L1-06c", ("S-06",), {"L1-06c": 1})


def test_card_48_gives_its_owner_alone_a_second_pair_to_choose_from(table):
    play = (
        AtTable(table, "saga", cards=[with_figures(48, sector=12, level=3)])
        .give("TP-48", 1, cubes=1)
        .give("L1-09a", 1)
    )
    play.roll(1, 2)
    assert (play.request("bonus").seat, play.request("bonus").awaited, play.goods(1)) == (1, False, (0, 0, 0))
    assert (play.clear(4, 5).goods(1), play.goods(0), play.request("bonus")) == ((3, 0, 0), (2, 0, 0), None)


def upgraded(number):
    return holding(with_figures(number), mode="terra-proxima").give(f"TP-{number}", cubes=1)


@pytest.mark.parametrize(("number", "sums"), [(68, {(6,), (7,), (8,)}), (72, {(7,), (8,), (9,)})])
def test_cards_68_and_72_shift_the_sum(number, sums):
    play = upgraded(number).give("L1-06d").give("L1-08a").roll(3, 4)
    assert {way.allocation.allocated for way in play.ways() if way.allocation.take == "sum"} == sums


def test_card_70_buys_a_colony_into_a_chosen_sector_at_its_exact_price():
    play = upgraded(70).set(credits=10).use("TP-70")
    play.buy("C-01", sector=12, task=play.task())
    assert (play.console().station[12], play.goods()) == ("C-01", (1, 0, 3))


def test_card_77_deploys_any_ships_but_no_colony():
    play = upgraded(77).give("C-01").use("TP-77").answer(sector=2).answer(sector=3)
    play.refuses(c.Answer(seat=0, task=play.task(), sector=1), "cannot be picked")
    assert (play.answer().console().deployed.keys(), play.roll(2, 3).payouts()) == (
        {1, 2, 3},
        {(1, 0, 0), (0, 0, 0)},
    )


def test_a_colonys_rewards_are_not_gained_again_by_dice_arrows_or_doubling():
    alien = card("Alien", "once:4v ongoing:setdie", kind="colony", level=0, sector=8, story=3)
    play = holding(alien).give("Alien").give("L1-07a").give("L2-08c", sector=1, cubes=1).roll(3, 4)
    assert {vp for _, _, vp in play.payouts() | play.end().skip().roll(4, 4).payouts()} == {0}


def test_a_remembered_hand_comes_first_in_the_shop_with_its_discount():
    play = Play("saga", practice=True).do(DealCard(card="P-04", hand=0), DealCard(card="P-06", hand=1))
    shop = shops.shop(play.roll(3, 4).set(credits=5).game, 0)
    refusals = {offer.card.id: offer.refusal for offer in shop.offers}
    assert [(offer.card.id, offer.price, offer.refusal) for offer in shop.hand] == [("P-04", 5, None)]
    assert (shop.offers[0].card.id, refusals["P-06"] is None) == ("P-04", False)
    assert [deal.price for deal in shops.quote(play.game, 0, c.Pick(card="P-04")).deals] == [5, 7]


def test_the_figures_given_for_an_unentered_card_are_kept():
    play = Play("saga").roll(3, 4).buy(pick=c.Pick(card="TP-01", sector=5, cost=2))
    assert (play.game.cards["TP-01"].sector, play.game.cards["TP-01"].cost) == (5, 2)
