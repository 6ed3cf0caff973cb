"""What ordinary habits do to the order of things. Red, Blue and Green sit in that order."""

from itertools import combinations_with_replacement

import pytest

from companion.games.commands import Face
from companion.games.space_base.allocation.routes import Routes
from companion.games.space_base.model import commands as c
from companion.games.space_base.model.track import Track
from companion.games.space_base.views import shops
from companion.games.space_base.views.extras import extras_on_offer
from companion.table import table as table_module
from companion.table.commands import Actor, Confirm, IdentifyDie, Insert, Replace, Undo
from companion.table.history.bookmarks import Bookmark
from companion.table.history.preview import UnconfirmedError
from companion.table.history.revisions import find_move
from tests.companion.games.space_base.playing import HOST, AtTable, card
from vision.dice import UNKNOWN_FACE, Die, Doubt, Throw, TrayDie

RED, BLUE = Actor("Red", frozenset({0})), Actor("Blue", frozenset({1}))
EITHER = [card("Coins", deployed="4c", sector=4), card("Star", deployed="1v", sector=9)]
VP, BONUS = "orange:vp-3", "orange:bonus-roll"


def named(play, name):
    return next(each.id for each in play.game.in_play.values() if name in each.name)


def throw(play, *dice, name=None):
    """Each die is kind:face, with `!` after it if the reader is in doubt."""
    name = name or f"throw {play.now.recent[0].id}"
    lying = (
        TrayDie(f"{name}/{place}", Die(*text.rstrip("!").split(":"), (0, 0, 9, 9), 1.0, doubts(text)), True)
        for place, text in enumerate(dice)
    )
    play.table.submit_throw(Throw(name, tuple(lying)))
    return play.refresh()


def doubts(text):
    return (Doubt.FACE if UNKNOWN_FACE in text else Doubt.COCKED,) if text.endswith("!") else ()


def identify(play, query, shown):
    (unsure,) = (each for each in query.dice if each.doubts)
    kind, face = shown.split(":")
    return play.do(IdentifyDie(query=query.id, die=unsure.id, shows=Face(kind=kind, face=face)))


def undo_after_looking(play, actor):
    """Returns what the preview named."""
    with pytest.raises(UnconfirmedError):
        play.table.submit(Undo(), actor, warn=True)
    preview = play.table.preview({"type": "undo"}, actor)
    play.table.submit(Confirm(token=preview.token, command={"type": "undo"}), actor, warn=True)
    play.refresh()
    return str(preview.overrules)


def test_a_purchase_counts_in_its_turn_though_an_overrun_was_picked_late(table):
    play = AtTable(table, "shroom-doom", track=Track(spaces=(1, 0, 0)))
    play.do(c.Overrun(seat=0, turn=1, sector=7)).roll(1, 2)
    purchase = play.purchase("L1-01b", end_turn=True)
    play.roll(1, 3).press(play.question("overrun", 1).buttons, "3").do(purchase)
    assert (play.console().station[1], play.console(1).overrun, play.turn) == ("L1-01b", {3: 1}, 2)
    assert [(line.turn, line.amounts) for line in play.now.ledger(0) if "buys" in str(line.cause)] == [
        (1, {"credits": -2})
    ]


@pytest.mark.parametrize("ahead", [False, True])
def test_an_overrun_takes_one_sector_however_it_is_answered(table, ahead):
    play = AtTable(table, "shroom-doom", track=Track(spaces=(0, 1, 0))).roll(4, 5)
    if not ahead:
        play.end()
    play.do(c.Overrun(seat=0, turn=2, sector=7), c.Overrun(seat=0, turn=2, sector=8))
    if ahead:
        play.end()
    play.do(c.AdjustOverrun(seat=1, sector=5, level=1))
    assert (play.console(0).overrun, play.console(1).overrun, play.status.awaited) == ({8: 1}, {5: 1}, ())


def test_a_colony_added_to_the_last_turn_wins_the_game(table):
    play = AtTable(table, players=3, cards=EITHER).give("Coins", 1, deployed=True)
    play.give("Star", 1, deployed=True).skip(2).set(1, vp=41).set(2, vp=40).roll(4, 5).take(4, 5, seat=2)
    play.set(2, credits=22).end()
    assert (play.status.awaited, play.status.over) == ((1,), False)
    then = play.rules.context(play.now.open_turn(2).state)
    (deal,) = shops.quote(then, 2, c.Pick(card=named(play, "Hicks"))).deals
    play.do(deal.end_turn).press(play.question("last", 1).buttons, "I am done")
    assert (play.status.winners, play.goods(2)[2]) == ((2,), 47)


def test_a_change_by_hand_during_the_last_choices_comes_before_the_end(table):
    play = AtTable(table, players=3, cards=EITHER).give("Coins", 1, deployed=True)
    play.give("Star", 1, deployed=True).skip(2).set(1, vp=41).roll(4, 5).end().give("L1-01b", 0)
    play.press(play.question("last", 1).buttons, "I am done")
    assert (play.status.winners, play.console(0).station[1]) == ((1,), "L1-01b")


def test_a_forgotten_cube_goes_before_the_card(table):
    play = AtTable(table, "shroom-doom").forecast(6).roll(1, 2).set(credits=5).buy("L1-01b").end()
    then = play.rules.context(play.now.at_end_of(1).state)
    cube = extras_on_offer(then, 0).cubes[0].numbers[0]
    assert (cube.claim, cube.refusal) == (None, None)
    play.do(cube.command)
    assert [line.amounts for line in play.now.ledger(0) if line.amounts][-2:] == [
        {"credits": -2},
        {"credits": -3},
    ]
    assert (play.console().forecast, play.question("mismatch")) == ((1, 6), None)


def test_a_corrected_die_keeps_the_credits_that_paid_for_a_card(table):
    play = AtTable(table)
    play.give(named(play, "Allen"), sector=7).set(credits=4).roll(1, 2).buy(named(play, "Volynov"))
    assert play.correct("1:roll", 1, 6).goods() == (0, 0, 0)
    assert (play.me().questions, play.latest_roll().allocation.allocated) == ((), (1, 6))
    assert play.retract("buy:0:1").correct("1:roll", 6, 1).goods() == (4, 0, 2)


def test_so_does_a_corrected_die_of_anothers_turn(table):
    play = AtTable(
        table, cards=[card("Coins", deployed="2c", sector=4), card("Star", deployed="3v", sector=9)]
    )
    play.give("Coins", 1, deployed=True).give("Star", 1, deployed=True).roll(4, 4).end().roll(1, 2)
    play.set(1, vp=0).do(c.Adjust(seat=1, counter="credits", by=1)).buy("L1-10b")
    assert (play.correct("1:roll", 4, 5).me(1).questions, play.goods(1)) == ((), (0, 0, 0))


def test_a_purchase_shows_which_way_a_roll_was_really_taken(table):
    play = AtTable(table)
    play.give(named(play, "Allen"), sector=7).set(credits=4).roll(1, 6)
    assert play.goods() == (4, 0, 2)
    assert play.buy(named(play, "Volynov"), board=6).goods() == (0, 0, 0)


def test_a_new_symbol_that_is_named_late_pays_in_the_turn_of_its_throw(table):
    play = AtTable(table, "saga").own(VP, 1)
    for _ in range(2):
        throw(play, "blue:1", "blue:2", "patrol:blank", f"orange:{UNKNOWN_FACE}!")
    for query in play.now.tray.queries:
        identify(play, query, VP)
    assert [line.turn for line in play.now.ledger(1) if line.amounts.get("vp")] == [1, 2]


def test_such_a_question_moves_with_its_throw_when_an_idle_one_is_withdrawn(table):
    play = AtTable(table, "saga").own(VP, 1).roll(1, 2).roll(3, 3)
    throw(play, "blue:1", "blue:2", "patrol:blank", f"orange:{UNKNOWN_FACE}!").retract("2:roll")
    identify(play, *play.now.tray.queries, VP)
    assert (play.turn, [line.turn for line in play.now.ledger(1) if line.amounts.get("vp")]) == (2, [2])


def add_missed_roll(play, turn):
    missed, _ = play.now.answered(f"{turn}:roll")
    return play.do(Insert(before=missed.key, command=missed.model_dump()))


def turns_of_hits(play, seat):
    return [line.turn for line in play.now.ledger(seat) if "Plutonium" in str(line.cause)]


@pytest.mark.parametrize(("owner", "at_first", "at_last"), [(1, 1, 3), (2, 2, 2), (3, 2, 3)])
def test_plutonium_between_two_turns_is_placed_afresh_when_a_missed_roll_is_added(
    table, owner, at_first, at_last
):
    """With four players, the roller throws none."""
    play = AtTable(table, "saga", 4).own(VP, owner).roll(1, 2).end().plutonium(VP).roll(1, 2)
    assert turns_of_hits(play, owner) == [at_first]
    assert turns_of_hits(add_missed_roll(play, 2), owner) == [at_last]


def test_so_it_is_when_an_idle_roll_is_withdrawn(table):
    play = AtTable(table, "saga", 4).own(VP, 3).roll(1, 2).roll(6, 6).roll(1, 2).end().plutonium(VP)
    assert turns_of_hits(play, 3) == [3]
    assert turns_of_hits(play.retract("2:roll"), 3) == [3]


def test_a_change_by_hand_before_the_dice_stays_before_the_missed_roll(table):
    play = AtTable(table, "saga", 4).own(VP, 1).roll(1, 2).end().set(2, credits=20).plutonium(VP).roll(1, 2)
    add_missed_roll(play, 2)
    missed = next(entry for entry in play.now.line() if entry.played.key == "2:roll")
    assert play.now.before(missed).status.tallies[2]["credits"] == 20


def test_a_guess_that_its_owner_has_acted_on_stays(table):
    play = AtTable(table, "saga", 4).own(BONUS, 1).roll(1, 2).end().plutonium(BONUS).clear(1, 2).roll(1, 2)
    add_missed_roll(play, 2)
    assert (play.seat(1).tasks, play.seat(1).mismatches) == ((), ())


@pytest.mark.parametrize(("bookmarked", "paid_by"), [(False, "S-09"), (True, "L1-04a")])
def test_an_ability_counts_before_the_dice_when_its_player_says_so(table, bookmarked, paid_by):
    """It swaps sectors 4 and 9."""
    play = AtTable(table).give("L2-07d", cubes=3).give("L1-04a").roll(3, 6).take(9)
    swap = c.Use(seat=0, turn=1, card="L2-07d")
    play.do(Insert(before="1:roll", command=swap.model_dump()) if bookmarked else swap)
    assert [line.cards for line in play.latest_roll().lines] == [(paid_by,)]


def test_before_the_dice_is_before_their_plutonium_too(table):
    """The others lose 3 VP, of which Blue has none yet."""
    play = AtTable(table, "saga").own(VP, 1).give("L3-07c", cubes=1)
    throw(play, "blue:1", "blue:2", "patrol:blank", VP)
    bookmark = Bookmark.find(play.now, f"before:{find_move(play.now.line(), '1:roll').origin}")
    table.submit(bookmark.correction(c.Use(seat=0, turn=1, card="L3-07c").model_dump()), HOST)
    assert play.refresh().goods(1)[2] == 3


def test_a_missed_roll_is_added_at_that_bookmark(table):
    play = AtTable(table, "saga").own(VP, 1).roll(1, 2)
    throw(play, "blue:3", "blue:4", "patrol:blank", VP)
    bookmark = Bookmark.find(play.now, f"before:{find_move(play.now.line(), '2:roll').origin}")
    missed, _ = play.now.answered("2:roll")
    assert missed.key in [request.id for request in bookmark.snapshot().requests]
    table.submit(bookmark.correction(missed.model_dump()), HOST)
    assert (play.refresh().turn, turns_of_hits(play, 1)) == (3, [3])


def test_ships_that_anothers_card_lets_me_move_before_the_dice_are_paid_where_they_went(table):
    cards = [card("Drift", "once:movedeployed"), card("Coins", deployed="4c", sector=4)]
    play = AtTable(table, "terra-proxima", cards=cards).give("Coins", 1, deployed=True)
    play.give("L3-07c", cubes=1).set(credits=9).use("L3-07c").buy(named(play, "Drift"), task=play.task())
    assert play.answer(1, sector=4).roll(2, 3).goods(1)[0] == 4


def test_a_bonus_roll_made_before_the_turns_dice_can_be_taken_another_way_after_a_change_by_hand(table):
    play = AtTable(table, "saga").own("orange:bonus-roll").plutonium("orange:bonus-roll").clear(4, 5)
    assert play.set(vp=7).take(4, 5).goods() == (2, 0, 7)


def test_a_reroll_passes_over_a_player_who_has_left(table):
    play = AtTable(table, players=3, cards=[card("Shaker", "[1 blue: reroll]")]).give("Shaker", cubes=1)
    play.do(c.HandOver(seat=2, to="nobody")).roll(3, 4).use("Shaker", roll="1:roll").roll(5, 6)
    assert (play.turn, play.state.turn.dice) == (1, (5, 6))


def test_a_command_for_a_turn_that_play_has_not_reached_is_refused(table):
    play = AtTable(table, "shroom-doom")
    play.refuses(play.blue(1, 2).replace(request="2:roll"), "meant for turn 2")
    play.refuses(c.Forecast(seat=0, turn=10**9, numbers=[3]), "not being played")
    far = play.blue(1, 2).replace(request="999999:roll")
    play.roll(1, 2).refuses(Replace(key="1:roll", command=far.model_dump()), "not being played")


def test_a_hit_tapped_just_after_the_pass_is_that_turns(table):
    play = AtTable(table, "saga").own(VP, 1).roll(1, 2).end()
    play.do(play.me(1).dice[0].hit).roll(1, 2)
    play.do(play.me(1).dice[0].hit)
    assert [line.turn for line in play.now.ledger(1) if line.amounts.get("vp")] == [1, 2]


def test_undo_after_anothers_correction_of_my_roll_names_it_and_takes_it_back(table):
    play = throw(AtTable(table), "blue:3", "blue:2")
    roll, _ = play.now.answered("1:roll")
    corrected = roll.replace(dice=(roll.dice[0].replace(face="6"), roll.dice[1]))
    table.submit(Replace(key=roll.key, command=corrected.model_dump()), BLUE)
    assert undo_after_looking(play, RED) == "Blue: Corrected: Red rolls 6 and 2."
    assert play.state.turn.dice == (3, 2)


def test_undo_takes_the_roll_that_followed_my_purchase_and_names_it_first(table):
    play = AtTable(table, players=3).skip().roll(1, 2)
    table.submit(play.purchase("L1-01b", end_turn=True), BLUE)
    throw(play, "blue:5", "blue:6")
    assert undo_after_looking(play, BLUE) == "Camera: Green rolls 5 and 6."
    assert (play.state.turn.dice, play.console(1).station[1]) == (None, "L1-01b")


@pytest.mark.parametrize("second", [("blue:5", "blue:6"), ("blue:5", "blue:6!"), ("bonus:5", "bonus:6")])
def test_undo_after_an_accidental_throw_leaves_the_real_roll(table, second):
    play = throw(throw(AtTable(table), "blue:1", "blue:2"), *second).do(Undo())
    assert (play.turn, play.state.turn.dice, play.now.tray.queries) == (1, (1, 2), ())


def test_undoing_the_answer_about_a_cocked_die_makes_all_of_its_throw_wait(table):
    play = AtTable(table, "saga").own(VP, 1).roll(1, 2).end()
    asked = throw(play, "blue:3", "blue:4!", "patrol:blank", VP).now.tray
    assert identify(play, asked.queries[0], "blue:4").goods(1)[2] == 3
    assert (play.do(Undo()).goods(1)[2], play.now.tray) == (0, asked)


def test_a_previewed_correction_is_replayed_once(table, monkeypatch):
    play, calls = AtTable(table).roll(1, 2).roll(3, 4).roll(5, 6), []
    carry_out = table_module.carry_out
    monkeypatch.setattr(table_module, "carry_out", lambda *asked: calls.append(asked) or carry_out(*asked))
    wanted = {"type": "retract", "key": "2:roll"}
    with pytest.raises(UnconfirmedError):
        table.submit(wanted, HOST, warn=True)
    table.submit(Confirm(token=table.preview(wanted, HOST).token, command=wanted), HOST, warn=True)
    assert (len(calls), play.refresh().turn, play.state.turn.dice) == (1, 2, (5, 6))


def test_a_replay_does_not_search_the_same_rolls_again(table, monkeypatch):
    play = AtTable(table, players=4)
    for dice in combinations_with_replacement(range(1, 7), 2):
        play.roll(*dice).end()
    searched, search = [], Routes.all
    monkeypatch.setattr(Routes, "all", lambda self: searched.append(self.position.dice) or search(self))
    play.correct("1:roll", 6, 6)
    assert set(searched) <= {(6, 6)}


def test_a_replay_stops_once_the_game_stands_as_it_did(table, monkeypatch):
    play = AtTable(table).set(credits=5).roll(1, 2).buy("L1-01b", end_turn=True).skip(8)
    before, reapplied, reapply = play.state, [], play.rules.reapply
    monkeypatch.setattr(play.rules, "reapply", lambda *asked: reapplied.append(asked[1]) or reapply(*asked))
    assert play.correct("1:roll", 3, 4).state == before
    assert max(command.turn for command in reapplied if command.type == "end-turn") == 2
    assert table.past_game(play.now.id).state == before
