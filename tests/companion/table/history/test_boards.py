"""What each seat is told to move, and for how long."""

import json

import pytest

from companion.table.commands import Actor, Dismiss, GoBack, Redo, Replace, Retract, Undo
from companion.table.errors import ForbiddenError
from companion.table.history.boards import Board, Boards, MovedPiece
from companion.table.storage.codec import codec_of
from companion.table.table import Table
from tests.companion.table.history.test_ledger import HIT
from tests.companion.table.toy import Buy, Pass, Pick, Setup, Toy, roll


def turn(number, face):
    return roll(number, face, 1), Pick(seat=0, turn=number, face=face)


def told(table, seat=0):
    instructions = table.snapshot.game.instructions(seat)
    counters = [f"{change.before} → {change.after}" for change in instructions.counters]
    return [*counters, *map(str, instructions.steps), *["until dismissed"] * instructions.lasting]


def show(table):
    game = table.snapshot.game
    table.mark_shown(game.id, 0, game.recent[0].id)


def dismissal(table):
    return Dismiss(seat=0, entry=table.snapshot.game.recent[0].id)


def test_a_plain_instruction_stays_through_the_pass_and_gives_way_to_the_next_roll(table, play):
    play(*turn(1, 3))
    show(table)
    play(Pass(turn=1))
    assert (told(table), told(table, seat=1)) == (["0 → 3"], [])
    play(roll(2, 4, 1))
    assert told(table) == []
    play(Pick(seat=0, turn=2, face=4))
    assert told(table) == ["3 → 7"]


def test_a_phone_that_missed_two_rolls_is_told_both_until_it_dismisses_them(table, play):
    play(*turn(1, 3), *turn(2, 4))
    show(table)
    play(roll(3, 1, 1))
    assert told(table) == ["0 → 7", "until dismissed"]
    play(dismissal(table))
    assert told(table) == []


def test_dismissing_leaves_what_has_come_since_the_page_was_drawn(table, play):
    play(*turn(1, 3))
    stale = dismissal(table)
    play(*turn(2, 4), stale)
    assert told(table) == ["0 → 7", "until dismissed"]


def test_only_its_player_dismisses_a_seats_instructions(table, play):
    with pytest.raises(ForbiddenError):
        table.submit(dismissal(table), Actor("Teal", frozenset({1})))


def test_a_counter_that_comes_back_is_still_listed(table, play):
    play(*turn(1, 3))
    show(table)
    play(Undo())
    assert told(table) == ["3 → 0", "until dismissed"]


def test_my_own_purchase_needs_no_telling_but_its_price_does(table, play):
    play(*turn(1, 6))
    show(table)
    play(Buy(turn=1, prize="cup"))
    assert told(table) == ["6 → 1"]


def test_going_back_past_two_purchases_names_them_through_rolls_restarts_and_other_games(table, play):
    play(*turn(1, 6), Buy(turn=1, prize="cup"), *turn(2, 6), roll(3, 1, 1), Buy(turn=3, prize="hat"))
    play(dismissal(table), GoBack(entry=2))
    show(table)
    play(roll(2, 1, 1))
    expected = ["2 → 0", "Return the cup", "Return the hat", "until dismissed"]
    assert told(table) == told(Table(table.database)) == expected
    table.start(Toy, Setup(), Actor("Host"))
    assert told(table) == []
    table.resume(1)
    assert told(table) == expected


def test_the_owner_of_a_choice_that_opens_again_is_told_why(table, play):
    play(*turn(1, 3), Replace(key="turn:1", command=roll(1, 2, 2).model_dump()))
    notices = [[str(notice) for notice in table.snapshot.game.instructions(seat).notice] for seat in (0, 1)]
    assert notices == [["Corrected: roll", "No longer applies: pick"], ["Corrected: roll"]]


def notice(table, seat=0):
    return [str(line) for line in table.snapshot.game.instructions(seat).notice]


def test_a_second_change_in_a_turn_starts_from_where_the_cube_was_last_shown(table, play):
    play(*turn(1, 6))
    show(table)
    play(Buy(turn=1, prize="cup"))
    show(table)
    play(HIT)
    assert told(table) == ["1 → 2"]


def test_changes_that_were_never_shown_add_up(table, play):
    play(*turn(1, 6), Buy(turn=1, prize="cup"), HIT)
    assert told(table) == ["0 → 2"]


def test_a_run_of_corrections_leaves_one_notice_which_goes_with_the_next_roll(table, play):
    play(*turn(1, 3), Replace(key="turn:1", command=roll(1, 3, 2).model_dump()), Retract(key="pick:1:0"))
    play(Undo(), Redo())
    assert [len(notice(table, seat)) for seat in (0, 1, None)] == [1, 1, 1]
    assert notice(table)[0].startswith("Taken back: pick")
    show(table)
    play(roll(2, 1, 1))
    assert [notice(table, seat) for seat in (0, 1, None)] == [[], [], []]


def test_a_notice_waits_for_a_sleeping_phone_whose_pieces_it_explains(table, play):
    play(*turn(1, 3), Undo(), roll(2, 1, 1), roll(3, 1, 1))
    assert (notice(table, 0), notice(table, 1)) == (["Undone: pick"], [])


def test_a_player_who_moves_no_cubes_has_only_the_other_pieces_to_dismiss(table, play):
    play(*turn(1, 6), *turn(2, 6))
    game = table.snapshot.game
    instructions = game.instructions(0)
    assert instructions.lasting
    assert (bool(rest := instructions.without_cubes(game.rules, game.state)), rest.lasting) == (False, False)
    play(Pass(turn=2), roll(3, 1, 1), Buy(turn=3, prize="cup"), Undo())
    game = table.snapshot.game
    instructions = game.instructions(0).without_cubes(game.rules, game.state)
    assert (instructions.counters, len(instructions.steps), instructions.lasting) == ([], 1, True)


def test_instructions_that_the_second_release_stored_keep_their_pieces_and_latest_notice():
    def said(text, entry):
        return {"text": {"text": text, "plural": None, "values": {}}, "entry": entry}

    chore = {"kind": "counter", "name": "points", "before": 0, "entry": 5, "lasting": True}
    boards = [
        {"chores": [chore], "notices": [said("Undone", 4), said("Redone", 5)], "shown": 3},
        {"chores": [], "notices": [], "shown": 0},
    ]
    own, shared = codec_of(Boards).decode(json.dumps({"format": 1, "boards": boards})).boards
    assert (own.pieces, own.shown, shared) == ((MovedPiece(**chore),), 3, Board())
    assert [str(line) for line in own.notice.lines] == ["Redone"]
