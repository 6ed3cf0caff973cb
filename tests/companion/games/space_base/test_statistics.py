"""Odds before a roll, and the review after a game."""

import pytest

from companion.games.space_base.model import commands as c
from companion.games.space_base.views import odds
from companion.games.space_base.views.review import review
from tests.companion.games.space_base.playing import Play
from tests.web.games_in_progress import game_in_progress


def reviewed(play):
    return review(play.rules.context(state) for _, state in play.history)


def test_each_sectors_chance():
    play = Play()
    in_36 = [11, 12, 13, 14, 15, 16, 6, 5, 4, 3, 2, 1]
    assert [sector.chance * 36 for sector in odds.odds(play.game, 0).sectors] == pytest.approx(in_36)


def test_expected_gain_before_and_after_a_purchase():
    play = Play(players=3)
    before, after = odds.odds(play.game, 0), odds.odds(play.game, 0, c.Pick(card="L1-09a"))
    # Fifteen rolls pay 2 credits, eleven pay 3, and ten pay 1 income. Four of those ten are nines.
    assert before.own_turn == pytest.approx((63 / 36, 10 / 36, 0, 0))
    assert before.other_turn == (0, 0, 0, 0)
    assert after.own_turn == pytest.approx((87 / 36, 6 / 36, 0, 0))
    assert after.per_turn.credits == pytest.approx((87 + 2 * 12) / 36 / 3)
    assert (after.sectors[8].station.credits, after.sectors[8].deployed.credits) == (6, 3)


def test_the_review_charts_vp_counts_dice_and_weighs_luck():
    play = Play().set(credits=9).roll(3, 4).buy("C-01", end_turn=True).roll(2, 2).end()
    review = reviewed(play)
    red, blue = review.seats
    assert (red.vp, blue.vp, review.doubles) == ((0, 3, 3, 3), (0, 0, 0, 0), 1)
    assert [tally.count for tally in review.faces] == [0, 2, 1, 1, 0, 0]
    assert (review.sums[5].value, review.sums[5].count, review.sums[5].expected) == (
        7,
        1,
        pytest.approx(1 / 3),
    )
    assert (blue.rolled, blue.expected) == (2, pytest.approx(93 / 36))
    assert red.luck == pytest.approx(3 - (93 + 12) / 36)


def test_only_the_dice_that_stood_are_counted():
    play = Play().give("L2-03c", cubes=1).give("L3-01c", 1, cubes=1).roll(1, 2)
    play.use("L2-03c", roll="1:roll").roll(5, 5).end().use("L3-01c", 1, face=6).roll(6)
    assert [tally.count for tally in reviewed(play).faces] == [0, 0, 0, 0, 2, 0]


def test_a_games_milestones_give_the_same_review_as_all_its_states(table):
    game = game_in_progress(table, moves=120)
    every_state = [game.log.state(entry.id) for entry in game.line()][::-1]
    milestones = list(game.milestones())
    assert len(milestones) < len(every_state) / 2
    assert review(map(game.rules.context, milestones)) == review(map(game.rules.context, every_state))
