from random import Random

import pytest

from companion.bench.strategy import Share, play
from companion.games.bots import next_commands, practice_rules
from companion.games.space_base import SpaceBase
from companion.games.space_base.bots.levels import LEVELS, policy, policy_type
from companion.games.space_base.bots.market import Dealer, Market
from companion.games.space_base.evaluation.holdings import Evaluator
from companion.games.space_base.model import commands as c
from tests.companion.games.space_base.playing import Play, card, die


def move(play, *cards, level="expert", seat=0, **market):
    return policy(level, Random(0)).move(play.game, seat, Market(cards, **market))


def play_turn(play, *cards, **options):
    while play.active == 0 and not play.state.winners and (command := move(play, *cards, **options)):
        play.do(command)
    return play


def test_the_shipyard_lasts_and_slides_with_its_tokens():
    play, dealer = Play("terra-proxima").do(c.AdjustTable(patrol=(2, 0, 1))), Dealer(Random(0))
    before = dealer.market(play.game)
    assert [play.game.cards[card].level for card in before.cards[:19]] == [1] * 6 + [2] * 6 + [3] * 6 + [0]
    assert before.tokens == {*before.cards[:2], before.cards[12]}
    assert dealer.market(play.roll(1, 2).end().game).cards == before.cards
    after = dealer.market(play.give(before.cards[2]).game)
    assert after.cards[5] not in before.cards
    assert after.cards[:5] + after.cards[6:] == before.cards[:2] + before.cards[3:]


@pytest.mark.parametrize("mode", ["base", "shroom-doom", "terra-proxima"])
def test_every_level_plays_a_legal_game_and_buys_only_what_is_on_offer(mode):
    rng = Random(mode)
    rules = practice_rules(SpaceBase, mode, 3, rng)
    bot, state, buyers = rules.bot_at(rng, list(LEVELS)), rules.start(), set()
    while not state.winners:
        for command in next_commands(rules, bot, state):
            if isinstance(command, c.Buy) and "search" not in (command.task or ""):
                assert command.pick.card in bot._market.cards
                buyers.add(command.seat)
            state = state if state.winners else rules.apply(state, command).state
    assert buyers == {0, 1, 2}


@pytest.mark.parametrize("level", LEVELS)
def test_a_seat_waits_for_the_dice_and_passes_in_an_empty_shipyard(level):
    play = Play()
    assert move(play, level=level) is move(play, level=level, seat=1) is None
    assert move(play.roll(1, 1), level=level) == c.EndTurn(seat=0, turn=1)


def test_the_expert_takes_the_credits_that_buy_the_winning_colony():
    play = Play(begin=False).do(c.Begin(first=1)).roll(1, 2).end()
    play.give("L2-03a").give("L1-04a").give("L1-07c").set(vp=37, credits=7).set(1, vp=40).roll(3, 4)
    assert play_turn(play, "C-01", "C-02", "L1-02a").goods()[2] == 41


def test_the_expert_spends_a_charge_for_a_large_reward():
    play = Play().give("L1-01c", cubes=1).give("L3-11b").roll(4, 6)
    assert play.do(move(play)).goods()[2] == 8


def test_the_expert_sets_a_die_towards_its_best_sector():
    play = Play().give("L3-01c", cubes=1).give("L3-06b").give("L3-12b").give("L3-11b")
    assert move(play).face == 6


def test_the_expert_swaps_sectors_only_for_the_better():
    for sector, swaps in ((11, True), (2, False)):
        play = Play().give("L2-10d", cubes=3).give("L3-11b", sector=sector)
        play.give("L3-11a", sector=sector, deployed=True)
        assert isinstance(move(play.roll(3, 3)), c.Use) == swaps


def test_the_expert_wins_with_a_full_armstrong_and_claims_the_best_ship():
    assert play_turn(Play().give("L3-12c", cubes=4).roll(6, 6)).state.winners == (0,)
    play = Play().give("L2-12d", deployed=True, cubes=1).roll(1, 2)
    assert "L2-06a" in play_turn(play, "L2-06a", "L1-06a", "L3-06a").console().held()


def test_the_expert_buys_a_forecast_cube_with_the_change_and_a_die_with_its_tokens():
    play = Play("shroom-doom").forecast(6).forecast(6, seat=1).set(credits=14, tokens=2).roll(1, 2)
    play_turn(play, "L3-05b", dice=((die("orange:vp-3"), 2),))
    assert "L3-05b" in play.console().held()
    assert len(play.console().forecast) == 2
    assert die("orange:vp-3") in play.seat().dice


def test_with_a_choice_of_sector_the_expert_finds_the_best_card_without_trying_each_everywhere(monkeypatch):
    weighed, merits = [], Evaluator.merits
    monkeypatch.setattr(Evaluator, "merits", lambda self, some: weighed.extend(some) or merits(self, some))
    dull = [card(f"Dull {number}", "1c", "1c", cost=2) for number in range(24)]
    cards = (*dull[:9], card("Rich", "9v", "5v", cost=2), *dull[9:], card("Dock", "buyinto7-12", sector=3))
    play = Play(cards=cards).give("Dock").set(credits=2).roll(1, 2)

    assert move(play, *(each.id for each in cards[:-1])).pick.card == "Rich"
    assert len(weighed) < 25 * 6


def test_the_expert_finds_the_best_swap_without_trying_every_pair(monkeypatch):
    weighed, merits = [], Evaluator.merits
    monkeypatch.setattr(Evaluator, "merits", lambda self, some: weighed.extend(some) or merits(self, some))
    dull = [card(f"Dull {number}", "1c", "1c", sector=7 + number % 6) for number in range(20)]
    deployed = [*dull[:9], card("Rich", "9v", "1c", sector=12), *dull[9:]]
    play = Play(cards=(*deployed, card("Crane", "5c swapsides", sector=3))).give("Crane")
    for ship in deployed:
        play.give(ship.id, deployed=True)
    play.roll(1, 2).do(move(play))

    assert 21 < len(weighed) < 12 * 21 * 2 / 3
    assert "Rich" in play_turn(play).console().station.values()


def test_an_interval_is_wilsons():
    assert str(Share(81, 263)) == "30.8% (25.5% to 36.6%) of 263"  # Newcombe's first example, 1998


@pytest.mark.slow
@pytest.mark.parametrize(
    ("levels", "least"),
    [
        (["expert", "simple"], 0.65),
        (["expert", "simple", "simple", "simple"], 0.4),
        (["expert", "steady"], 0.55),
    ],
)
def test_the_levels_are_in_order(levels, least):
    wins, games = play("base", [policy_type(level) for level in levels], games=120, seed=5).share()
    assert wins / games > least
