import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.messages import RefusalError
from companion.table.commands import Actor, Backdate, GoBack, Redo, Replace, Retract, Undo
from companion.table.errors import ForbiddenError
from companion.table.table import Table
from tests.companion.table.toy import Buy, Pass, Pick, Setup, Toy, roll

FIRST_TURN = (roll(1, 3, 6), Pick(seat=0, turn=1, face=6), Pick(seat=1, turn=1, face=3))


def corrected(turn, *faces):
    return Replace(key=f"turn:{turn}", command=roll(turn, *faces).model_dump())


def announcement(table):
    entry = table.snapshot.game.revision
    return [str(note) for note in entry.notes], entry.changes


def test_undo_and_redo_walk_the_same_states(play):
    states = [play(), *(play(command) for command in FIRST_TURN)]
    assert [play(Undo()) for _ in range(3)] == states[2::-1]
    with pytest.raises(RefusalError, match="nothing to undo"):
        play(Undo())
    assert [play(Redo()) for _ in range(3)] == states[1:]
    with pytest.raises(RefusalError, match="nothing to redo"):
        play(Redo())


def test_a_new_move_ends_redo_but_the_log_still_leads_back(table, play):
    abandoned = play(*FIRST_TURN)
    entry = table.snapshot.game.recent[0].id
    branch = play(Undo(), Pick(seat=1, turn=1, face=6))
    with pytest.raises(RefusalError):
        play(Redo())
    assert play(GoBack(entry=entry)) == abandoned
    assert play(Undo()) == branch


def test_two_people_undoing_at_once_undo_one_move(table, play):
    play(*FIRST_TURN)
    both = Undo(tip=table.snapshot.game.head.tip)
    play(both)
    with pytest.raises(RefusalError, match="just changed"):
        play(both)
    assert play().points == (6, 0)


def test_correcting_a_roll_keeps_valid_picks_and_announces_the_rest(table, play):
    before = play(*FIRST_TURN)
    state = play(corrected(1, 2, 6))
    assert (state.dice, state.points, state.picked) == ((2, 6), (6, 0), (0,))
    assert announcement(table) == (["Corrected: roll", "No longer applies: pick"], {1: {"points": -3}})
    assert play(Undo()) == before
    assert play(Redo()) == state


def test_taking_back_my_pick_leaves_yours(table, play):
    play(*FIRST_TURN)
    with pytest.raises(ForbiddenError):
        table.submit(Retract(key="pick:1:0"), Actor("Teal", frozenset({1})))
    table.submit(Retract(key="pick:1:0"), Actor("Amber", frozenset({0})))
    assert play().points == (0, 3)
    assert [entry.actor for entry in table.snapshot.game.recent[:2]] == ["Amber", "Host"]


@pytest.mark.parametrize("ending", [(Pass(turn=1),), ()], ids=["passed", "closed by the next roll"])
def test_a_forgotten_purchase_goes_in_before_its_turn_ended(table, play, ending):
    play(*FIRST_TURN, *ending, roll(2, 1, 2), Pick(seat=0, turn=2, face=2))
    state = play(Backdate(turn=1, command=Buy(turn=1, prize="cup").model_dump()))
    assert (state.turn, state.points, state.prizes) == (2, (3, 3), ("cup",))
    assert announcement(table) == (["Added to turn 1: buy"], {0: {"points": -5}})


def test_a_refused_correction_leaves_the_game_alone(table, play):
    before = play(*FIRST_TURN, roll(2, 1, 2))
    with pytest.raises(RefusalError):
        play(Replace(key="turn:1", command=roll(7, 1, 1).model_dump()))
    with pytest.raises(RefusalError, match="no longer part"):
        play(Retract(key="turn:9"))
    with pytest.raises(RefusalError, match="has not ended"):
        play(Backdate(turn=2, command=Buy(turn=2, prize="cup").model_dump()))
    assert play() == before


def test_turns_under_older_rules_can_be_gone_back_to_but_not_refolded(play, monkeypatch):
    play(*FIRST_TURN)
    monkeypatch.setattr(Toy, "version", 2)
    with pytest.raises(RefusalError, match="older rules"):
        play(corrected(1, 2, 6))
    assert play(GoBack(entry=2)).points == (0, 0)


turns, faces, seats = st.integers(1, 3), st.integers(1, 2), st.integers(0, 1)
actions = st.one_of(
    st.builds(roll, turns, faces, faces),
    st.builds(Pick, seat=seats, turn=turns, face=faces),
    st.builds(Pass, turn=turns),
    st.builds(corrected, turns, faces, faces),
    st.builds(lambda turn, seat: Retract(key=f"pick:{turn}:{seat}"), turns, seats),
    st.builds(GoBack, entry=st.integers(1, 12)),
    st.sampled_from([Undo(), Redo()]),
)


@given(st.lists(actions, min_size=10, max_size=40))
def test_whatever_happens_the_state_is_its_line_replayed_and_the_log_only_grows(table, actions):
    table.database.rows("PRAGMA synchronous = OFF")
    table.start(Toy, Setup(), Actor("Host"))
    log = []
    for action in actions:
        try:
            table.submit(action, Actor("Host"))
        except RefusalError:
            continue
        earlier, log = log, table.snapshot.game.log.latest(10**4)[::-1]
        assert log[: len(earlier)] == earlier
    game = table.snapshot.game
    state = game.rules.start()
    for command, stored in game.history():
        state = game.rules.apply(state, command).state if command else state
        assert stored == state
    assert state == game.state == Table(table.database).snapshot.game.state
