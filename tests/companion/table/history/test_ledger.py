"""Late answers, the ledger and the turn's total."""

from companion.games.commands import Face, Roll
from companion.table.commands import Undo
from tests.companion.table.toy import Buy, Pass, Pick, roll

HIT = Roll(request="orange:1", dice=(Face(kind="orange", face="hit", zone=0),))


def lines(table):
    return [
        (line.turn, str(line.cause), line.amounts["points"], line.balances["points"])
        for line in table.snapshot.game.ledger(0)
    ]


def test_every_change_has_a_line_and_only_rewards_count_in_the_total(table, play):
    play(roll(1, 6, 1), HIT, Pick(seat=0, turn=1, face=6), Buy(turn=1, prize="cup"), Pass(turn=1))
    assert lines(table) == [(1, "roll", 1, 1), (1, "pick", 6, 7), (1, "buy", -5, 2)]
    assert (table.snapshot.game.total(0), table.snapshot.game.total(1)) == ({"points": 7}, {})
    play(roll(2, 1, 1))
    assert table.snapshot.game.total(0) == {}


def test_a_pass_is_logged_under_the_turn_that_it_ends(table, play):
    play(roll(1, 6, 1), Pass(turn=1), roll(2, 1, 1), roll(3, 1, 1))
    assert [entry.turn for entry in table.snapshot.game.recent[:4]] == [3, 2, 1, 1]


def test_a_late_answer_goes_in_its_turn_and_one_undo_takes_it_out(table, play):
    before = play(roll(1, 6, 1), Pass(turn=1), roll(2, 2, 3), Pick(seat=0, turn=2, face=2))
    play(Pick(seat=0, turn=1, face=6))
    game = table.snapshot.game
    assert lines(table) == [(1, "pick", 6, 6), (2, "pick", 2, 8)]
    assert (game.total(0), game.instructions(0).notice) == ({"points": 2}, ())
    assert [line.entry.turn for line in game.news] == [1, 2, 2, 1, 1, 1]
    assert play(Undo()) == before


def test_a_second_answer_takes_the_place_of_the_first_however_late(table, play):
    play(roll(1, 6, 1), Pick(seat=0, turn=1, face=6), *(roll(turn, 2, 2) for turn in range(2, 7)))
    play(Pick(seat=0, turn=1, face=1))
    assert lines(table) == [(1, "pick", 1, 1)]
    picks = [line.status for line in table.snapshot.game.news if str(line.entry.headline) == "pick"]
    assert picks == ["stands", "replaced"]
    assert play(Undo()).points == (6, 0)
