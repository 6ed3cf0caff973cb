"""Set-up, buying, income and the end of the game."""

import pytest

from companion.games.space_base.model import commands as c
from tests.companion.games.space_base.playing import Play


def draft(seat, *cards, **options):
    return c.DraftShips(seat=seat, picks=[c.Pick(card=card) for card in cards], **options)


def test_the_highest_sector_starts_and_the_others_get_their_bonuses():
    play = Play(players=5, begin=False)
    play.do(draft(0, "L1-01a"), draft(1, "L1-02b"), draft(2, "L1-12a"), draft(3, "L1-08b"))
    assert (play.turn, play.status.awaited, play.rules.dice_wanted(play.state)) == (0, (4,), [])
    play.do(draft(4, "L1-03c"))
    assert (play.turn, play.active) == (1, 2)
    assert [play.goods(seat) for seat in range(5)] == [(2, 1, 0), (3, 1, 0), (3, 0, 0), (1, 0, 0), (3, 0, 0)]
    assert (play.console(2).station[12], play.console(2).deployed) == ("L1-12a", {12: ("S-12",)})


def test_a_tie_for_first_is_asked_and_a_draft_can_be_changed():
    play = Play(players=3, begin=False).do(draft(0, "L1-02a"), draft(0, "L1-09a"), draft(1, "L1-09c"))
    play.refuses(draft(2, "L1-09a"), "Red already has Hartsfield")
    play.refuses(draft(2, "L2-01a"), "not ships that you can have drawn")
    play.do(draft(2, "L1-02a"))
    assert [button.selected for button in play.view().starters] == [True, True, False]
    assert play.do(c.Begin(first=1)).active == 1
    play.refuses(c.Begin(first=0), "already begun")


def test_light_speed():
    play = Play(begin=False, light_speed=True)
    play.refuses(draft(0, "L2-01a", "L2-01b", "L1-01a"), "cannot afford")
    play.do(draft(0, "L2-01a", "L1-01a", "L1-12a"), draft(1, "L1-02b", done=False))
    assert play.turn == 0
    play.do(play.me(1).questions[0].buttons[0].command)
    assert (play.active, play.goods(0), play.goods(1)) == (1, (4, 1, 0), (13, 1, 0))
    assert play.console().deployed[1] == ("S-01", "L2-01a")


def test_six_players_start_with_two_ships_that_the_owner_must_describe():
    play = Play(players=6).roll(3, 4)
    assert [card.id for card in play.me(1).incomplete] == ["S-07x", "S-08x"]
    assert "not recorded" in str(play.me(1).gained[0].payout.reminders[0])


def test_a_buy_takes_all_credits_deploys_the_old_ship_and_changes_the_next_payout():
    play = Play().set(credits=5)
    play.refuses(play.purchase("L1-09a"), "rolled first")
    play.roll(1, 2)
    play.refuses(play.purchase("L1-09a", seat=1), "not your turn")
    play.refuses(play.purchase("L2-01b"), "costs 8 credits, and you have 7")
    play.refuses(play.purchase("L1-09a", sector=8), "cannot go in sector 8")
    assert play.buy("L1-09a").goods() == (0, 0, 0)
    play.set(credits=9).refuses(play.purchase("L1-01a"), "already bought")
    assert play.set(credits=0).end().roll(4, 5).goods() == (3, 0, 0)
    assert play.end().roll(4, 5).goods() == (9, 0, 0)


@pytest.mark.parametrize(("card", "cubes", "kept"), [("L2-03c", 3, {"L2-03c": 2}), ("L3-02a", 2, {})])
def test_cubes_move_to_the_deployed_side_as_far_as_they_fit(card, cubes, kept):
    play = Play().give(card, sector=3, cubes=cubes).roll(6, 1).buy("L1-03b")
    assert play.console().cubes == kept


@pytest.mark.parametrize(("income", "credits"), [(1, 2), (5, 5)])
def test_income_is_a_floor_at_the_end_of_ones_own_turn(income, credits):
    play = Play().set(income=income).set(1, income=3).roll(1, 2).end()
    assert (play.goods(0)[0], play.goods(1)[0]) == (credits, 0)


def test_a_colony_scores_at_once_and_closes_its_sector():
    play = Play().set(credits=30).roll(1, 2).buy("C-07", end_turn=True)
    assert play.goods() == (0, 0, 9)
    assert play.roll(3, 4).goods() == (2, 0, 9)
    assert play.end().roll(3, 4).payouts() == {(2, 0, 0), (0, 0, 0)}
    play.refuses(play.purchase("L1-07b"), "has a colony")


def test_reaching_40_on_any_turn_ends_the_game_when_the_round_is_complete():
    play = Play(players=3).give("L2-01b", 2, deployed=True).set(2, vp=39).roll(1, 3)
    assert play.view().last_round
    play.end().skip().roll(2, 3)
    assert not play.status.over
    assert play.request("blue") is None
    assert (play.end().status.winners, play.turn) == ((2,), 3)
    play.refuses(c.EndTurn(seat=2, turn=3), "game is over")


def test_losing_vp_does_not_call_off_the_last_round():
    play = Play().set(1, vp=41).give("L3-07c", cubes=1).use("L3-07c").skip(2)
    assert (play.goods(1)[2], play.status.winners) == (37, (1,))


@pytest.mark.parametrize(("ties", "winners"), [("play-on", ()), ("one-round", (0, 1))])
def test_a_tie_means_another_round(ties, winners):
    play = Play(ties=ties).set(0, vp=40).set(1, vp=40).skip(2)
    assert not play.status.over
    assert play.skip(2).status.winners == winners
    assert winners or play.set(1, vp=41).skip(2).status.winners == (1,)


def test_at_light_speed_equal_credits_go_to_the_highest_sector_bought():
    play = Play(light_speed=True, begin=False)
    ships = ["L1-01a", "L1-02a"]
    assert len({play.game.cards[ship].cost for ship in ships}) == 1
    play.do(*(c.DraftShips(seat=seat, picks=[c.Pick(card=ship)]) for seat, ship in enumerate(ships)))
    assert (play.turn, play.active) == (1, 1)
