"""The track, overruns, forecasts and cures."""

import pytest

from companion.games.space_base.model import commands as c
from companion.games.space_base.model.setup import SpaceBaseLibrary
from companion.games.space_base.model.track import Track
from companion.games.space_base.views import drawn
from tests.companion.games.space_base.playing import AtTable, Play, die


def doom(*spaces, **options):
    return Play("shroom-doom", track=Track(spaces=spaces or (0,)), **options)


def choose(play, seat, sector, ahead=0):
    return c.Overrun(seat=seat, turn=play.turn + ahead, sector=sector)


def overrun(play, *sectors, seat=0):
    return play.do(*(c.AdjustOverrun(seat=seat, sector=sector, level=1) for sector in sectors))


def curing(play, sector, card, seat=0, which=0, **options):
    return c.Cure(
        seat=seat, prize=play.prizes(seat)[which].id, overrun=sector, pick=c.Pick(card=card), **options
    )


def test_set_up():
    play = doom(begin=False)
    assert (play.seat().dice, play.seat().cube_slots, play.seat().goods) == (
        (die("green:right"),),
        (2, 4, 6),
        (5, 0, 0, 1),
    )
    play.do(
        *(
            c.DraftShips(seat=seat, picks=[c.Pick(card=card)])
            for seat, card in enumerate(["L1-01a", "L1-02a"])
        )
    )
    assert play.status.awaited == (0, 1)
    play.do(play.me(0).questions[0].buttons[3].command, play.me(1).questions[0].buttons[0].command)
    assert (play.turn, play.console().forecast, play.view().track.position) == (1, (4,), 1)


def test_without_an_entered_track_ours_is_used_and_says_so():
    assert Play("shroom-doom", library=SpaceBaseLibrary()).view().track.track.practice
    assert not doom(0, 1).view().track.track.practice


@pytest.mark.parametrize(
    ("at_end", "levels"),
    [("stop", [1, 0, 2, 0, 0]), ("restart", [1, 0, 2, 1, 0]), ("repeat", [1, 0, 2, 2, 2])],
)
def test_what_happens_at_the_end_of_the_track(at_end, levels):
    assert [Track(spaces=(1, 0, 2), at_end=at_end).level(step) for step in range(1, 6)] == levels


def test_the_first_turn_can_overrun_and_the_ship_is_deployed():
    play = doom(2).give("C-01")
    assert (play.view().phase, play.status.awaited, play.rules.cues(play.state).alarm) == (
        "overrun",
        (0, 1),
        True,
    )
    play.refuses(choose(play, 0, 1), "has a colony")
    play.do(choose(play, 0, 7), choose(play, 1, 7)).refuses(choose(play, 0, 8), "No overrun is waiting")
    assert (play.console().overrun, play.console().deployed[7]) == ({7: 2}, ("S-07",))
    assert (play.roll(3, 4).payouts(), play.goods(1)) == ({(2, 0, 0), (0, 0, 0)}, (2, 0, 0))
    play.refuses(play.purchase("L1-07b"), "Sector 7 is overrun")


def test_an_overrun_is_announced_and_can_be_answered_a_turn_early():
    play = doom(0, 0, 3)
    assert (play.view().track.turns_to_overrun, play.view().notices) == (2, ())
    play.skip().do(choose(play, 0, 5, ahead=1))
    assert "comes next turn" in str(play.view().notices[0])
    assert (play.console().overrun, play.skip().console().overrun, play.status.awaited) == ({}, {5: 3}, (1,))


def test_the_last_free_sector_is_not_asked_for_and_with_none_the_overrun_is_skipped():
    play = overrun(overrun(doom(0, 2), *range(1, 13)), *range(1, 12), seat=1).skip()
    assert (play.status.awaited, play.console(0).overrun[12], play.console(1).overrun[12]) == ((), 1, 2)


def test_throws_that_beat_the_choice_pay_at_once_and_the_sector_goes_in_before_them(table):
    play = (
        AtTable(table, "shroom-doom", track=Track(spaces=(1, 0)))
        .own("orange:vp-2", 1)
        .do(c.Overrun(seat=0, turn=1, sector=7))
    )
    play.roll(3, 4, ship=True).plutonium("orange:vp-2").roll(1, 2).plutonium("orange:vp-2")
    assert (play.goods(), play.state.patrol, play.status.awaited) == ((2, 0, 0), (0, 0, 1), (1,))
    play.press(play.question("overrun", 1).buttons, "7")
    assert (play.turn, play.goods(0), play.goods(1), play.state.patrol) == (
        2,
        (2, 0, 0),
        (4, 0, 4),
        (0, 0, 1),
    )


def test_a_claim_for_an_overrun_sector_is_deployed():
    play = overrun(doom(), 3).give("L3-08c").roll(4, 4).take(8)
    assert play.buy("L1-03a", task=play.task()).console().deployed[3] == ("S-03", "L1-03a")


def test_the_free_cube_collects_at_once_on_anyones_doubles_and_may_then_move():
    play = doom().forecast(5, seat=1)
    play.refuses(c.Forecast(seat=1, turn=1, numbers=[2]), "on your own turn")
    assert (play.roll(5, 5).goods(1), play.console(1).forecast) == ((0, 0, 3), (5,))
    assert play.do(c.Forecast(seat=1, turn=1, numbers=[2])).console(1).forecast == (2,)
    assert not doom().forecast(5).roll(5, 4).prizes()


def test_a_bought_cube_is_never_spent_unasked_and_may_be_kept():
    play = doom().forecast(1, 3).roll(1, 3)
    collect, keep = play.me().questions[0].buttons
    assert (play.goods(), play.do(collect.command).goods(), play.console().forecast) == (
        (2, 0, 0),
        (2, 0, 3),
        (3,),
    )
    play.do(keep.command)
    assert (play.goods(), play.console().forecast, play.me().questions) == ((2, 0, 0), (1, 3), ())


def test_a_forecast_can_be_collected_until_the_next_roll():
    play = doom().forecast(1, 3, seat=1).roll(1, 3).end()
    collect = play.me(1).questions[0].buttons[0].command
    assert play.do(collect).goods(1) == (0, 0, 3)
    play.roll(2, 2).refuses(collect, "has passed")


def test_the_rulebooks_two_cubes_for_eight_credits():
    play = doom().forecast(1).roll(1, 2).set(credits=9)
    play.do(c.BuyCube(seat=0, turn=1, cost=2, number=3))
    play.refuses(c.BuyCube(seat=0, turn=1, cost=6, number=3), "only one forecast cube")
    play.do(c.BuyCube(seat=0, turn=1, cost=6, number=4))
    play.refuses(c.BuyCube(seat=0, turn=1, cost=4, number=5), "costs 4 credits")
    play.do(c.Forecast(seat=0, turn=1, numbers=[2, 5, 6])).refuses(
        c.Forecast(seat=0, turn=1, numbers=[2]), "each cube"
    )
    assert (play.me().may_buy_card, play.end().goods(), play.seat().cube_slots) == (True, (1, 0, 0), (4,))


def test_the_rulebooks_arrow_and_two_green_dice_into_13_with_a_forecast(table):
    play = (
        AtTable(table, "shroom-doom")
        .give("L1-10b")
        .own("green:right", count=2, on_console=2)
        .forecast(4, 6, 1)
        .roll(6, 4)
        .take(10, 13)
    )
    assert (play.goods(), play.console().green, play.console().forecast) == ((0, 0, 3), (), (1, 4, 6))
    play.do(c.Collect(seat=0, prize=play.me().questions[0].id, reward="vp"))
    assert (play.goods(), play.console().forecast, play.seat().cube_slots) == ((0, 0, 6), (1, 6), (4, 6))
    play.take(6, 4)
    assert (play.goods(), play.console().green, play.console().forecast) == (
        (2, 0, 3),
        ("right",) * 2,
        (1, 6),
    )


def test_a_bonus_roll_forecasts_for_its_owner_alone():
    play = doom().forecast(6).forecast(6, seat=1).own("orange:bonus-roll").roll(1, 2)
    play.plutonium("orange:bonus-roll").clear(6, 6)
    assert (play.goods(0)[2], play.goods(1)[2]) == (3, 0)


def test_modify_die_can_make_a_forecast_come_true():
    play = doom(practice=True).give("P-05", cubes=1).forecast(5).roll(4, 5)
    assert (play.goods()[2], play.take(5).goods()) == (0, (2, 0, 3))


def test_the_rulebooks_cure_into_a_colonys_sector():
    play = overrun(doom(), 7).give("C-09").forecast(2).roll(2, 2)
    console = play.do(curing(play, 7, "L1-09a")).console()
    assert (console.overrun, 7 in console.station, console.deployed[9]) == ({}, False, ("S-09", "L1-09a"))
    assert play.goods() == (2, 0, 0)


@pytest.mark.parametrize(("before", "paid"), [(None, (4, 0, 0)), (True, (4, 0, 0)), (False, (2, 0, 0))])
def test_a_ship_revealed_into_the_rolled_sector_can_pay_at_once(before, paid):
    play = overrun(doom(), 7).forecast(2).roll(2, 2)
    assert play.do(curing(play, 7, "L1-02a", before=before)).goods() == paid


def test_by_default_a_cure_comes_after_the_roll_where_the_old_ship_pays_more():
    play = overrun(doom(), 7).give("L3-02b").forecast(2).roll(2, 2)
    buttons = drawn.cure_buttons(play.game, 0, play.prizes()[0].id, 7, c.Pick(card="L1-02a"))
    assert [str(button.label) for button in buttons] == [
        "Station it",
        "Station it, before the roll pays",
        "Deploy it",
    ]
    assert play.do(buttons[0].command).goods() == (8, 0, 0)


def test_on_anothers_turn_a_ship_cured_and_deployed_pays_at_once():
    play = overrun(doom(), 7, seat=1).forecast(2, seat=1).roll(2, 2)
    play.refuses(curing(play, 8, "L1-02a", seat=1), "not overrun")
    assert play.do(curing(play, 7, "L1-02a", seat=1, deploy=True)).goods(1) == (2, 0, 0)
    play.refuses(c.Collect(seat=1, prize=play.prizes(1)[0].id, reward="vp"), "has passed")


def test_nothing_is_bought_for_an_overrun_sector_but_a_ship_that_an_effect_places_there_is_deployed():
    play = overrun(doom(), 7).give("L2-02d", cubes=1).give("L3-10c", cubes=1).set(credits=30).roll(1, 1)
    play.refuses(play.purchase("C-07"), "Sector 7 is overrun")
    play.use("L2-02d").refuses(play.purchase("L1-07b", task=play.task()), "Sector 7 is overrun")
    play.answer().use("L3-10c").refuses(play.purchase("C-01", sector=7, task=play.task()), "is overrun")
    assert play.buy("L1-01a", sector=7, task=play.task()).console().deployed[7] == ("S-07", "L1-01a")


def test_a_shift_into_13_cures_and_returns_no_cube():
    play = overrun(doom(), 7).give("L1-01c", cubes=1).forecast(1, 2).roll(6, 6).take(13)
    console = play.do(curing(play, 7, "L1-07b")).console()
    assert (console.station[7], console.forecast, console.cubes, play.goods()) == (
        "L1-07b",
        (1, 2),
        {},
        (0, 0, 0),
    )


def test_modify_die_does_not_forecast_with_the_sum():
    play = doom(practice=True).give("P-05", cubes=1).forecast(5).roll(4, 5)
    assert {outcome.payout.sector_13 for outcome in play.ways() if outcome.allocation.take == "sum"} == {0}


@pytest.mark.parametrize(("declined", "winner"), [(False, 0), (True, 1)])
def test_an_unanswered_forecast_counts_towards_the_final_score(declined, winner):
    play = doom().skip().forecast(3, 4).set(0, vp=39).set(1, vp=41).roll(3, 4)
    if declined:
        play.do(c.Collect(seat=0, prize=play.prizes()[0].id))
    play.end()
    if not declined:
        play.press(play.view().buttons, "End the game now")
    assert play.status.winners == (winner,)


def test_the_player_picks_the_cube_that_a_cure_returns():
    play = overrun(doom(), 7).forecast(4, 5).roll(4, 5)
    buttons = drawn.cure_buttons(play.game, 0, play.question("prize").id, 7, c.Pick(card="L1-11a"))
    assert play.press(buttons, "Deploy it, return the cube on 5").console().forecast == (4,)


def test_curing_a_card_of_another_level_is_queried():
    play = overrun(doom(), 7).forecast(2).roll(2, 2)
    play.refuses(curing(play, 7, "L3-08a"), "is level 3, but the face-down card was level 1")
    greyed = {offer.card.id for offer in drawn.cure_shop(play.game, 0, 7).offers if offer.refusal}
    assert ("L3-08a" in greyed, "L1-08a" in greyed) == (True, False)
    station = drawn.cure_buttons(play.game, 0, play.prizes()[0].id, 7, c.Pick(card="L3-08a"))[0]
    assert str(station.label).endswith("was level 1. Station it anyway")
    assert play.do(station.command).console().station[8] == "L3-08a"


def test_the_roller_gains_nothing_from_an_overrun_sector_by_an_arrow():
    play = overrun(doom(practice=True).give("P-02").give("L2-07a"), 7).roll(2, 4)
    assert play.take(6).goods() == (0, 0, 0)


def test_the_sector_that_green_dice_shift_an_arrow_past_pays_nothing():
    """Our ruling on the rulebook's example: a shift moves where the arrow lands."""
    play = doom().give("L1-10b").give("L1-11a").own("green:right", count=2, on_console=2).roll(6, 4)
    assert [outcome.payout.sectors for outcome in play.ways() if 13 in outcome.payout.sectors] == [(10, 13)]
