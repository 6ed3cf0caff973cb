"""Each way of mending the past, by the buttons that a phone shows."""

from random import Random

import pytest

from companion.games.bots import next_commands
from companion.games.space_base.model import commands as c
from companion.games.space_base.model.track import Track
from tests.companion.games.space_base.playing import HOST, QUIET, AtTable, die
from tests.web.games_in_progress import game_in_progress
from tests.web.history.tapping import Phone

SHAW, BREZNEV = "L1-10b", "L1-09a"


def in_the_ledger(phone, turn, text, line=None):
    """Taps a button of that turn, or of its line with this text."""
    found = phone.ledger().find(text, within=f"ledger-{turn}")
    return phone.press(next(each for each in found if line is None or line in phone.text_of(each.within[-1])))


def buy(phone, card, sector):
    return phone.tap(sector=sector).tap(card=card)


def test_a_choice_is_changed_after_the_purchase_that_followed_it(table, join):
    play = AtTable(table).set(credits=5).roll(4, 6).take(10).buy(SHAW, end_turn=True).skip(2)
    assert play.goods()[1] == 1
    in_the_ledger(Phone(join(), 0), 1, "Choose again").tap("Separately")
    assert (play.refresh().goods()[1], play.console().station[10], play.turn) == (0, SHAW, 4)


def test_a_choice_is_changed_for_a_throw_that_waited_for_an_overrun(table, join):
    play = AtTable(table, "shroom-doom", track=Track(spaces=(1,))).roll(4, 6)
    play.do(*(c.Overrun(seat=seat, turn=1, sector=7) for seat in (0, 1))).end().skip(2)
    in_the_ledger(Phone(join(), 0), 1, "Choose again").tap("Separately")
    assert play.refresh().goods()[1] == 0


def test_the_sector_of_an_overrun_is_changed(table, join):
    play = AtTable(table, "shroom-doom", track=Track(spaces=(1,)))
    play.do(*(c.Overrun(seat=seat, turn=1, sector=7) for seat in (0, 1))).skip(2).caught_up()
    in_the_ledger(Phone(join(), 0), 1, "Change this", "is overrun").tap(type="overrun", sector=8)
    assert play.refresh().console().overrun == {8: 1}


@pytest.mark.parametrize("turns_since", [0, 2])
def test_the_card_bought_is_changed(table, join, turns_since):
    play = AtTable(table).set(credits=5).roll(1, 2).buy(SHAW, end_turn=True).skip(turns_since)
    phone = in_the_ledger(Phone(join(), 0), 1, "Change this", "Shaw")
    buy(phone, BREZNEV, 9).tap(type="buy")
    station = play.refresh().console().station
    assert (station[9], station[10], play.turn) == (BREZNEV, "S-10", 2 + turns_since)


def test_a_forgotten_card_upgrade_cube_and_die_are_added(table, join):
    play = AtTable(table, "terra-proxima", practice=True).forecast(1).set(credits=9, income=5, tokens=2)
    play.roll(2, 3).end().skip(3)
    phone = Phone(join(), 0)

    def forgotten():
        return in_the_ledger(phone, 1, "Add something forgotten")

    forgotten().tap("Extras").tap(type="buy-cube", cost=2, number=6)
    buy(forgotten(), SHAW, 10).tap(type="buy")
    buy(forgotten().tap("Extras"), "P-15", 13).tap(type="buy")
    forgotten().tap("Extras").tap(type="buy-die", die=die("orange:vp-2")._asdict(), price=2)
    console = play.refresh().console()
    assert (console.station[10], console.upgrades, console.forecast) == (SHAW, ("P-15",), (1, 6))
    assert (die("orange:vp-2") in play.seat().dice, play.turn) == (True, 5)
    assert [str(line.cause) for line in play.now.ledger(0) if "board says" in str(line.cause)] == []


def test_an_ability_that_was_used_before_the_dice_is_added_there(table, join):
    """It swaps sectors 4 and 9."""
    play = AtTable(table).give("L2-07d", cubes=3).give("L1-04a").roll(3, 6).take(9)
    in_the_ledger(Phone(join(), 0), 1, "Add something from before the dice").tap(type="use")
    assert [line.cards for line in play.refresh().latest_roll().lines] == [("L1-04a",)]


def test_a_lapsed_claim_is_added_from_the_menu(table, join):
    play = AtTable(table).give("L3-10b").roll(4, 6).take(10).end().skip(3)
    phone = Phone(join(), 0).open("/sheets/menu?seat=0").tap("claim")
    buy(phone, "L2-03c", 3).tap(type="buy")
    assert (play.refresh().console().station[3], play.turn) == ("L2-03c", 5)


def test_my_board_says_9_in_one_more_tap(table, join):
    play = AtTable(table).roll(1, 2).set(credits=8)
    phone = buy(Phone(join(), 0), "C-01", 1)
    assert not phone.find(type="buy")
    phone.tap("My board says 9").tap("Buy and end turn")
    assert play.refresh().console().station[1] == "C-01"
    assert "board says 9 credits, not 8" in phone.open("/sheets/log").html


def test_a_cure_is_changed_to_another_ship(table, join):
    play = AtTable(table, "shroom-doom", track=QUIET).do(c.AdjustOverrun(seat=0, sector=7, level=1))
    play.forecast(4).roll(4, 4)
    play.do(c.Cure(seat=0, prize=play.prizes()[0].id, overrun=7, pick=c.Pick(card=SHAW))).end().skip(2)
    phone = in_the_ledger(Phone(join(), 0), 1, "Change this", "Sector 13").tap(overrun=7)
    buy(phone, BREZNEV, 9).tap("Station it")
    assert (play.refresh().console().station[9], play.console().find(SHAW)) == (BREZNEV, None)


def test_a_phone_that_slept_through_two_rolls_lists_what_each_of_its_seats_missed(table, join):
    play = AtTable(table, players=3).give("L2-07a", 1, deployed=True).give("L2-05d", 2, deployed=True)
    client = join()
    phones = [Phone(client, seat) for seat in (1, 2)]
    play.set(1, credits=1).caught_up().roll(3, 4).end().roll(2, 3)
    assert (play.told(1), play.told(2)) == (["credits 1 to 8"], ["vp 0 to 1"])
    assert "1→" in phones[0].home().text_of("counter-credits").replace(" ", "")
    assert phones[0].find(type="dismiss", seat=1)


def first_move_reopened(table, join, variant, names, kind):
    """Five turns in, the first seat's page as it was before its first move of this kind."""
    game = game_in_progress(table, names, moves=0, variant=variant)
    bot, phone = game.rules.bot(Random(0)), Phone(join(), 0)
    while (game := table.snapshot.game).status.turn < 6:
        table.submit(next_commands(game.rules, bot, game.state)[0], HOST)
    *_, move = (
        each for each in game.line() if each.played.command.get("type") == kind and not each.played.seat
    )
    changes = {each.attributes["data-past"]: each for each in phone.ledger().find("Change this")}
    return phone.press(changes[f"instead:{move.origin}"]), move


def replacement(table, phone, move):
    if phone.find("Go ahead"):
        phone.tap("Go ahead")
    [entry] = (each for each in table.snapshot.game.line() if each.played.replaces == move.origin)
    assert table.snapshot.game.status.turn == 6
    return entry.played.command


def test_exobases_first_job_is_given_to_another_founder(table, join):
    phone, move = first_move_reopened(table, join, "exobase", ["Amber"], "place")
    placed = move.played.command
    other = next(pawn.name for pawn in table.snapshot.game.state.pawns if pawn.name != placed["founder"])
    phone.press(phone.find(type="place")[0], founder=other, job=placed["job"])
    assert replacement(table, phone, move)["founder"] == other


def test_the_great_expanses_first_planet_pays_something_else(table, join):
    phone, move = first_move_reopened(table, join, "great-expanse", ["Amber", "Teal"], "place-planet")
    others = ["water", "water"] if move.played.command["alignments"][0] == "gas" else ["gas", "gas"]
    phone.press(phone.find(type="place-planet")[0], alignments=others, side=move.played.command["side"])
    assert replacement(table, phone, move)["alignments"] == others
