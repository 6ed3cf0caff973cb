"""Defaults, mistakes and changes by hand."""

from random import Random

import pytest

from companion.games.commands import Face, Roll
from companion.games.space_base.model import commands as c
from companion.games.space_base.model.setup import SpaceBaseLibrary
from companion.games.space_base.model.track import Track
from companion.games.space_base.views import shops, ways
from tests.companion.games.space_base.playing import AtTable, Play, card


def test_a_phone_says_what_was_gained_and_why():
    play = Play().give("L1-09a", 1).give("L2-09a", 1).roll(4, 5)
    gained = play.me(1).gained[0]
    assert (str(gained.payout.summary), gained.outcomes) == ("+7 credits", ())
    assert [str(reason) for reason in gained.payout.reasons] == ["sector 9: +7 credits"]
    assert not play.end().me(1).gained[0].current


@pytest.mark.parametrize(
    ("taste", "paid"), [("credits", (2, 0, 0)), ("income", (0, 1, 0)), ("vp", (0, 1, 0))]
)
def test_the_default_follows_the_preference_which_is_remembered(table, taste, paid):
    command = c.Prefer(seat=0, preference=taste)
    play = AtTable(table).roll(4, 5).do(command)
    library = play.rules.remember(SpaceBaseLibrary(), command, play.state)
    assert play.goods() == Play(library=library).roll(4, 5).goods() == paid


def test_the_default_spends_nothing_and_one_tap_takes_a_whole_outcome():
    play = Play().give("L1-01c", cubes=1).give("L3-08a").roll(3, 4)
    taken, shifted = play.me().gained[0].outcomes
    assert (taken.selected, play.goods(), str(shifted.payout.spends)) == (
        True,
        (3, 0, 0),
        "uses a charge in 1",
    )
    assert (play.do(shifted.command).goods(), play.console().cubes) == ((0, 0, 6), {})
    assert (play.do(taken.command).goods(), play.console().cubes) == ((3, 0, 0), {"L1-01c": 1})


def test_a_worse_way_and_another_payment_can_still_be_picked():
    play = (
        Play("shroom-doom").give("L1-01c", cubes=1).give("L1-02c", cubes=1).own("green:right", on_console=1)
    )
    assert play.give("L3-08a").roll(3, 4).take(3, 4).goods() == (2, 0, 0)
    payments = ways.ways(play.take(8).game, 0, "1:roll").payments
    assert {str(button.label) for button in payments} == {
        "uses Fabian",
        "uses Ride",
        "uses a green die (shift right)",
    }
    assert play.console().green == ("right",)
    play.do(next(button.command for button in payments if button.command.allocation.green))
    assert (play.console().green, play.console().cubes) == ((), {"L1-01c": 1, "L1-02c": 1})


def test_at_most_four_ways_are_shown_and_the_one_taken_is_among_them():
    play = Play("shroom-doom").own("green:right", count=5, on_console=5)
    for ship in ("L1-08a", "L1-09a", "L1-10a", "L1-11a", "L1-12a"):
        play.give(ship)
    gained = play.roll(3, 4).take(12).me().gained[0]
    assert ([outcome.selected for outcome in gained.outcomes], gained.more) == (
        [False, False, False, True],
        2,
    )


def test_the_rules_alone_take_a_choice_only_until_the_seats_pieces_move_again():
    play = Play().give("L1-04a", 1).give("L1-09d", 1, deployed=True).roll(4, 5).take(4, 5)
    mine, yours = play.taking(9), play.taking(4, 5, seat=1)
    play.buy("L1-01b").refuses(mine, "That roll is over")
    assert not play.me().gained[0].changeable
    play.do(yours).end().refuses(yours, "That roll is over")


def test_a_second_blue_pair_is_a_provisional_pass():
    play = Play().set(income=4).roll(1, 2)
    assert not play.request("blue").awaited
    assert (play.roll(1, 2).turn, play.goods(0), play.goods(1)) == (2, (4, 4, 0), (2, 0, 0))
    assert "Red is taken to have passed" in str(play.view().notices[0])


@pytest.mark.parametrize("faces", [["1"], ["1", "7"], ["1", "2", "3"], ["1", "blank"]])
def test_the_wrong_dice_are_refused(faces):
    Play().refuses(
        Roll(request="1:roll", dice=[Face(kind="blue", face=face) for face in faces]), "not the dice"
    )


def test_stale_commands_and_empty_seats_are_refused():
    play = Play()
    first = play.blue(1, 2)
    play.do(first).refuses(first, "not waiting for those dice")
    play.end().roll(1, 2).refuses(c.EndTurn(seat=0, turn=1), "meant for turn 1")
    play.refuses(c.Adjust(seat=5, counter="vp", by=1), "Nobody sits in seat 6")


def test_a_forgotten_purchase_goes_into_its_turn_and_the_rolls_since_are_paid_again(table):
    play = AtTable(table, players=3).roll(3, 4).roll(4, 5).roll(4, 5)
    forgotten = c.Buy(seat=0, turn=play.me().forgotten, pick=c.Pick(card="L1-09a"))
    play.refuses(forgotten.replace(pick=c.Pick(card="L1-09c")), "you have 3")
    assert (play.do(forgotten).turn, play.goods(), play.me().forgotten) == (3, (6, 0, 0), None)


def test_withdrawing_the_purchase_that_ended_a_turn_keeps_what_came_after_it(table):
    play = AtTable(table, "saga").give("L3-01c", 1, cubes=1).own("orange:vp-2").roll(3, 4)
    play.buy("L1-01a", end_turn=True).plutonium("orange:vp-2").use("L3-01c", 1, face=6).roll(2)
    play.retract("buy:0:1")
    assert (play.turn, play.state.turn.dice, play.goods()[2], play.console().station[1]) == (
        2,
        (6, 2),
        2,
        "S-01",
    )


def test_one_pick_is_taken_back_without_anothers(table):
    play = AtTable(table).give("L1-04a", 1).give("L1-09d", 1, deployed=True).roll(4, 5)
    play.take(4, 5).take(4, 5, seat=1).retract(play.me().gained[0].retract)
    assert (play.goods(0), play.goods(1)) == ((0, 1, 0), (1, 0, 0))


def test_the_shop_greys_what_cannot_be_had_and_the_quote_shows_the_credits_lost():
    play = Play().give("C-02").give("L1-01b", 1).set(credits=4).roll(3, 4)
    shop = shops.shop(play.game, 0)
    refusals = {offer.card.id: str(offer.refusal) for offer in shop.offers}
    assert (shop.closed, "L1-01b" in refusals, refusals["L2-01a"]) == ((2,), False, "None")
    assert refusals["L2-01b"] == "It costs 8 credits, and you have 7."
    quote = shops.quote(play.game, 0, c.Pick(card="L1-01a"))
    assert ([deal.lost for deal in quote.deals], quote.displaces.id) == ([4], "S-01")
    assert play.do(quote.deals[0].end_turn).turn == 2


def test_an_unknown_card_is_a_reminder_until_it_is_completed(table):
    play = AtTable(table).roll(1, 2).buy(sector=9, end_turn=True).skip().roll(4, 5).take(9)
    (unknown,) = play.me().incomplete
    assert "not recorded" in str(play.me().gained[0].payout.reminders[0])
    command, before = c.Define(card=card("New Ship", "4v", "1c", sector=9), replaces=unknown.id), play.goods()
    assert (play.do(command).goods(), play.console().station[9]) == ((before[0], 0, 4), "New-Ship")
    assert play.rules.remember(SpaceBaseLibrary(), command, play.state).cards == (command.card,)


def test_two_players_can_hold_nameless_cards_with_the_same_figures():
    play, library = Play(), SpaceBaseLibrary()
    for seat in (0, 1):
        play.roll(1, 2).buy(pick=c.Pick(sector=9))
        figures = {"sector": 9, "station": "4v", "deployed": "1c"}
        command = c.Define(card=figures, replaces=play.console(seat).station[9])
        library = play.rules.remember(library, command, play.do(command).state)
        play.do(c.EndTurn(seat=seat, turn=play.turn))
    held = {play.console(seat).station[9] for seat in (0, 1)}
    assert (len(held), {card.id for card in library.cards}) == (2, held)


def test_an_unknown_colony_scores_when_it_is_named():
    play = Play().roll(1, 2).buy(pick=c.Pick(sector=3, kind="colony"))
    assert play.do(c.IdentifyCard(seat=0, held=play.console().station[3], card="C-03")).goods() == (0, 0, 5)


def test_a_card_corrected_in_mid_purchase_is_bought_as_corrected():
    play = Play().roll(1, 2)
    corrected = play.game.in_play["L2-03c"].replace(cost=2)
    assert play.do(c.Define(card=corrected)).buy("L2-03c").console().station[3] == "L2-03c"
    assert (
        play.rules.config.cards[play.rules.config.cards.index(SpaceBaseLibrary().all_cards["L2-03c"])].cost
        == 6
    )


def test_a_reminder_is_shown_when_its_card_pays():
    play = Play(cards=[card("Odd", "2c", reminder="Sing <b>loudly</b>")]).give("Odd").roll(1, 2)
    assert [str(reminder) for reminder in play.me().gained[0].payout.reminders] == ["Odd: Sing <b>loudly</b>"]


def test_a_counter_adjusted_by_hand_survives_a_change_of_way_and_never_goes_negative(table):
    play = AtTable(table).roll(4, 5).do(c.Adjust(seat=0, counter="credits", by=5))
    assert play.take(4, 5).goods() == (7, 0, 0)
    play.refuses(c.Adjust(seat=0, counter="vp", by=-1), "below 0")
    assert play.set(credits=1).take(9).goods() == (1, 1, 0)


def test_a_track_entered_in_mid_game_is_used_and_remembered():
    play, command = Play("shroom-doom", 4), c.AdjustTable(track=Track(spaces=(0, 0, 2)))
    assert play.do(command).view().track.turns_to_overrun == 2
    assert play.rules.remember(SpaceBaseLibrary(), command, play.state).tracks == {"4-5": command.track}


def test_dice_only_play_names_sectors_and_tracks_the_rest():
    play = (
        Play("shroom-doom", dice_only=True, track=Track(spaces=(1,)))
        .forecast(3, 4)
        .own("green:right", on_console=1)
    )
    play.do(c.Overrun(seat=0, turn=1, sector=7), c.Overrun(seat=1, turn=1, sector=2)).roll(3, 4, ship=True)
    assert str(play.me().may_collect) == "Collect your station in sectors 3 and 4, or sector 7. Closed: 7."
    assert str(play.me(1).may_collect) == "Collect your deployed ships in sectors 3 and 4, or sector 7."
    assert (play.me().questions[0].kind, play.take(8).console().green) == ("prize", ())
    play.do(c.BuyCube(seat=0, turn=1, cost=6, number=1)).buy(pick=c.Pick(sector=5, level=3), token=True)
    assert (play.seat().goods.tokens, play.me().incomplete, play.set(vp=50).end().skip().status.over) == (
        1,
        (),
        False,
    )
    play.refuses(c.Finish(), "Say who won")
    assert play.do(c.Finish(winners=[1])).status.winners == (1,)


def test_bots_play_on_from_a_state_that_they_did_not_make():
    play = Play("shroom-doom", practice=True, light_speed=True, begin=False)
    play.do(c.DraftShips(seat=0), c.Forecast(seat=0, turn=0, numbers=[1]))
    for seed in range(40):
        bot = play.rules.bot(Random(seed))
        play.do(
            *(
                [move]
                if (move := bot.move(play.state, 1) or bot.move(play.state, 0))
                else bot.throw(play.state)
            )
        )
    assert play.turn > 3
