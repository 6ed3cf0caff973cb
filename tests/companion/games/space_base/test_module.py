"""The Terra Proxima module, and the campaign that leads to it."""

import pytest

from companion.games.messages import RefusalError
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.model import commands as c
from companion.games.space_base.model.saga import Campaign, Mode, Rule
from companion.games.space_base.model.setup import SpaceBaseLibrary
from companion.games.space_base.views import drawn, extras, shops
from tests.companion.games.space_base.playing import Play


def module(**options):
    return Play("terra-proxima", practice=True, **options)


def test_set_up():
    play = module(players=7, begin=False).do(c.Begin(first=0))
    assert [play.goods(seat)[:2] for seat in range(7)] == [(credits, 1) for credits in (5, 6, 7, 8, 8, 9, 9)]
    assert (play.seat().dice, play.view().track) == ((), None)
    assert module(begin=False, light_speed=True).goods() == (15, 1, 0)


def test_nothing_is_bought_during_set_up():
    play = module(begin=False)
    play.refuses(c.BuyCube(seat=0, turn=0, cost=2, number=1), "not your turn")
    play.refuses(play.purchase("P-14", seat=0), "not your turn")


def test_the_scanner_gives_an_income_or_a_token():
    play = module().forecast(2).roll(2, 2)
    chance = play.prizes()[0].id
    assert play.seat().goods == (2, 1, 0, 0)
    assert play.do(c.Collect(seat=0, prize=chance, reward="tokens")).seat().goods == (2, 0, 0, 1)
    play.refuses(c.Collect(seat=0, prize=chance, reward="vp"), "does not give that")


def test_upgrades_cost_income_share_the_turn_and_all_pay_on_anyones_turn():
    play = module().forecast(2).set(income=4).roll(1, 3).buy("P-14").buy("P-15").buy("P-16")
    play.refuses(play.purchase("P-19"), "costs 1 income, and you have 0")
    play.buy("L1-01b", end_turn=True).roll(2, 2)
    assert (play.goods(), play.console().cubes) == ((3, 1, 2), {"P-16": 1})


def test_sector_13_takes_only_upgrades_and_none_can_be_exchanged():
    play = module().give("P-14").give("L2-09d", cubes=1).use("L2-09d")
    play.refuses(c.Answer(seat=0, task=play.task(), card="P-14"), "cannot be picked")
    play.refuses(c.AdjustCard(seat=0, card="L1-01a", sector=13), "Only upgrades")
    play.refuses(c.AdjustCard(seat=0, card="P-15", sector=12), "Only upgrades")


@pytest.mark.parametrize(
    ("story", "rules"),
    [
        (2, {Rule.MODIFY_DIE}),
        (3, {Rule.ALIEN_COLONIES}),
        (5, {Rule.CHARGED_ONGOING}),
        (7, {Rule.GREEN_DICE, Rule.SECTOR_13, Rule.NEUROMYCELIA}),
        (11, {Rule.UPGRADES}),
    ],
)
def test_each_gate_unlocks_its_rules(story, rules):
    assert set(Campaign(story=story).unlocked) - set(Campaign(story=story - 1).unlocked) == rules


def test_later_modes_are_locked():
    assert SpaceBaseLibrary().campaign.modes == (Mode.BASE, Mode.SAGA)
    with pytest.raises(RefusalError, match="locked until story card 11"):
        Play("terra-proxima", story=10)


def test_an_early_saga_game_shows_nothing_from_later_in_the_story():
    play = Play("saga", story=1, begin=False)
    shown = [play.view(0), drawn.draft_shop(play.game, 0)]
    play.do(c.Begin(first=0)).roll(6, 6)
    shown += [play.view(0), shops.shop(play.game, 0), extras.extras_on_offer(play.game, 0)]
    text = repr((shown, play.game.in_play, play.rules.dice_wanted(play.state))).lower()
    assert "zartas" in text
    for spoiler in (
        "asogi",
        "abasheli",
        "delorian",
        "helios",
        "neuromycelia",
        "sector 13",
        "left-right",
        "alien",
    ):
        assert spoiler not in text
    assert Icon.MODIFY_DIE not in play.game.campaign.icons
    play.refuses(play.purchase("TP-33", sector=1), "no such card")


def test_the_story_can_move_on_in_mid_game_and_is_remembered():
    play, command = Play("saga", story=None), c.AdjustTable(story=3)
    assert "TP-33" in play.do(command).game.in_play
    assert play.rules.remember(SpaceBaseLibrary(), command, play.state).campaign.story == 3


def test_each_rule_has_a_switch():
    campaign = Campaign(
        story=12, switches={Rule.PATROL: False, Rule.MODIFY_DIE: False, Rule.NEUROMYCELIA: False}
    )
    play = Play("shroom-doom", library=SpaceBaseLibrary(campaign=campaign), practice=True)
    assert ([need.kind for need in play.request("blue").needs], play.view().track) == (["blue"], None)
    assert ("P-05" in play.game.in_play, "P-04" in play.game.in_play) == (False, True)


def test_the_checklist_names_the_scanner_even_with_upgrades_switched_off():
    library = SpaceBaseLibrary(campaign=Campaign(switches={Rule.UPGRADES: False}))
    assert "Cryptoshroom Scanner" in " ".join(map(str, module(begin=False, library=library).view().checklist))
