"""Chances, advice and the review. They hold for any good fit, so none names a figure of the network's."""

from random import Random

import pytest

from companion.games.bots import play_out, practice_rules
from companion.games.space_base import SpaceBase
from companion.games.space_base.model import commands as c
from companion.games.space_base.strategy.advice import rank_purchases
from companion.games.space_base.strategy.chances import Standings, chances
from companion.games.space_base.strategy.review import review
from tests.companion.games.space_base.playing import Play, card


def advice_on(play, name, seat=0):
    return next(each for each in rank_purchases(play.game, seat, [name]) if each.card)


def reviewed(play):
    return review((command, play.rules.context(state)) for command, state in play.history)


@pytest.mark.parametrize("mode", ["base", "shroom-doom", "terra-proxima"])
@pytest.mark.parametrize("players", [2, 5])
def test_whatever_a_seat_gains_raises_its_chance(mode, players):
    level = chances(Play(mode, players).game)
    assert sum(level) == pytest.approx(1)
    assert all(0.5 < chance * players < 1.5 for chance in level)
    gains = [
        lambda play: play.set(1, credits=8),
        lambda play: play.set(1, income=3),
        lambda play: play.set(1, vp=8),
        lambda play: play.give("L3-06b", 1),
        lambda play: play.give("L3-05a", 1, deployed=True),
    ]
    if mode != "base":
        gains += [lambda play: play.own("orange:vp-3", 1, count=2), lambda play: play.set(1, tokens=6)]
    for gain in gains:
        assert chances(gain(Play(mode, players)).game)[1] > level[1]


def test_it_knows_charges_arrows_and_how_near_the_end_is():
    def chance(play):
        return chances(play.game)[0]

    assert chance(Play().give("L3-12c", cubes=4)) > chance(Play().give("L3-12c"))
    assert (
        advice_on(Play().give("L3-09a"), "L1-08b").per_roll.vp > 0 == advice_on(Play(), "L1-08b").per_roll.vp
    )
    assert chance(Play().set(0, vp=38).set(1, vp=30)) > chance(Play().set(0, vp=8))


def test_the_chances_are_certain_only_once_the_game_is_decided():
    play = Play().set(0, vp=41).set(1, vp=39).roll(1, 2).end()
    assert 0 < chances(play.game)[1] < 0.9
    assert chances(play.roll(1, 2).end().game) == (1, 0)


def test_the_seats_weighed_together_have_the_chances_that_they_have_one_by_one():
    play = Play("shroom-doom", 4).set(1, vp=20).set(2, credits=9).give("L3-06b", 3).roll(1, 2)
    standings = Standings.now(play.game)
    alone = [
        standings.evaluator(seat).prospects([held]).chance[0] for seat, held in standings.holdings.items()
    ]
    assert chances(play.game) == pytest.approx([chance / sum(alone) for chance in alone], abs=1e-4)


def test_a_seat_that_has_left_has_no_chance():
    play = Play(players=3).set(1, vp=30)
    seats = play.state.seats
    play.state = play.state.replace(seats=(seats[0], seats[1].replace(player="nobody"), seats[2]))
    assert chances(play.game) == pytest.approx((0.5, 0, 0.5), abs=0.2)
    assert chances(play.game)[1] == 0
    assert rank_purchases(play.game, 1) == []


def test_the_reason_for_a_ship_is_what_it_adds_to_the_36_rolls():
    """Ryumin pays 2 in sector 1, where 1 was paid, and deploys a ship that pays 1.

    On others' turns a 1 shows on 12 dice of the 36 rolls. On one's own, two of those rolls are 1 and 6,
    which paid 3 as a sum and now pay 3 either way.
    """
    advice = advice_on(Play().set(credits=3), "L1-01a")
    assert advice.per_roll == pytest.approx(((10 + 12) / 2 / 36, 0, 0), abs=1e-3)
    assert (advice.price, advice.short, advice.payback, advice.rolls_to_afford) == (3, 0, 10, 0)


def test_the_whole_catalogue_is_ranked_on_anybodys_turn_with_the_affordable_first():
    play = Play(players=3).set(2, credits=4).give("L1-01a", 0).give("C-01", 2)
    ranked = rank_purchases(play.game, 2)
    cards = [each.card for each in ranked]
    assert len(set(cards)) == len(cards) > 120
    assert not {"L1-01a", "L1-01b", "C-01", "S-02"} & set(cards)
    affordable = [each for each in ranked if not each.short]
    assert ranked[: len(affordable)] == sorted(affordable, key=lambda each: -round(each.value, 5))
    assert all(each.short == max(0, each.price - 4) for each in ranked)
    assert ranked[cards.index(None)].gain == 0
    assert ranked[cards.index("C-02")].vp_now == 4


def test_a_card_entered_tonight_is_judged_by_what_it_does():
    twin, rich = (
        card(name, station, "1c", sector=4, cost=3) for name, station in (("Twin", "2c"), ("Rich", "4c 1v"))
    )
    play = Play(cards=(twin, rich)).set(credits=3)
    assert advice_on(play, "Twin").chance == advice_on(play, "L1-04a").chance < advice_on(play, "Rich").chance


def test_the_review_accounts_for_every_change_of_chance():
    rng = Random(3)
    rules = practice_rules(SpaceBase, "shroom-doom", 2, rng)
    history = [(None, rules.start()), *play_out(rules, rng)]
    story = review((command, rules.context(state)) for command, state in history)
    end = history[-1][1]
    assert story.turns == tuple(range(end.turn.number + 1))
    for index, seat in enumerate(story.seats):
        assert (seat.chances[0], seat.chances[-1]) == (0.5, index in end.winners)
        assert seat.dice + seat.choices + seat.rivals == pytest.approx(seat.chances[-1] - 0.5)
        assert seat.best.gain > seat.worst.gain
        assert {seat.best.card, seat.worst.card} <= end.seats[index].console.held()


def test_the_review_tells_luck_from_a_blunder():
    play = Play().give("L3-12b").set(credits=20)
    play.history = play.history[-1:]
    play.roll(6, 6).do(c.Buy(seat=0, turn=1, pick=c.Pick(card="L1-01b"))).end()
    play.roll(1, 2).end().set(credits=14).roll(1, 2).do(c.Buy(seat=0, turn=3, pick=c.Pick(card="L3-05b")))
    mine, theirs = reviewed(play).seats
    assert mine.dice > 0 > theirs.dice
    assert (mine.worst.turn, mine.worst.card, mine.best.card) == (1, "L1-01b", "L3-05b")
    assert mine.worst.gain < 0
    assert theirs.rivals == pytest.approx(-mine.choices)
    assert theirs.best is None
