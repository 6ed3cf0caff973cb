import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from companion.games.messages import RefusalError
from companion.table.commands import Actor, Confirm, GoBack, Insert, Redo, Replace, Retract, Undo
from companion.table.errors import ForbiddenError
from companion.table.history.preview import UnconfirmedError
from companion.table.table import Table
from tests.companion.table.toy import Buy, Pass, Pick, Setup, Toy, roll

FIRST_TURN = (roll(1, 3, 6), Pick(seat=0, turn=1, face=6), Pick(seat=1, turn=1, face=3))


def corrected(turn, *faces):
    return Replace(key=f"turn:{turn}", command=roll(turn, *faces).model_dump())


def announcement(table):
    return [str(note) for note in table.snapshot.game.recent[0].notes]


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
    assert announcement(table) == ["Corrected: roll", "No longer applies: pick"]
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
    state = play(Insert(before="turn:2", command=Buy(turn=1, prize="cup").model_dump()))
    assert (state.turn, state.points, state.prizes) == (2, (3, 3), ("cup",))
    assert announcement(table) == ["Added to turn 1: buy"]


def test_a_refused_correction_leaves_the_game_alone(table, play):
    before = play(*FIRST_TURN, roll(2, 1, 2))
    with pytest.raises(RefusalError):
        play(Replace(key="turn:1", command=roll(7, 1, 1).model_dump()))
    with pytest.raises(RefusalError, match="no longer part"):
        play(Retract(key="turn:9"))
    assert play() == before


def test_turns_under_older_rules_can_be_gone_back_to_but_not_refolded(play, monkeypatch):
    play(*FIRST_TURN)
    monkeypatch.setattr(Toy, "version", 2)
    with pytest.raises(RefusalError, match="older rules"):
        play(corrected(1, 2, 6))
    assert play(GoBack(entry=2)).points == (0, 0)


def test_an_answer_lands_just_after_moves_of_older_rules(play, monkeypatch):
    play(roll(1, 3, 6))
    monkeypatch.setattr(Toy, "version", 2)
    assert play(roll(2, 1, 1), Pick(seat=0, turn=1, face=6)).points == (6, 0)


def test_a_purchase_that_no_longer_adds_up_stands(play):
    play(*FIRST_TURN, Buy(turn=1, prize="cup"), Pass(turn=1))
    state = play(corrected(1, 3, 2))
    assert (state.turn, state.points, state.prizes) == (2, (0, 3), ("cup",))


def test_a_fact_that_nothing_fits_is_void_until_a_replay_finds_it_a_place(table, play):
    before = play(*FIRST_TURN, roll(2, 1, 2), Buy(turn=1, prize="cup"), roll(3, 6, 6))
    play(Pick(seat=0, turn=3, face=6), Buy(turn=3, prize="hat"))
    assert play(Retract(key="turn:3")).prizes == before.prizes
    assert [line.status for line in table.snapshot.game.news[1:4]] == ["void", "undone", "undone"]
    void = table.snapshot.game.head.tip
    assert play(Insert(before=f"entry:{void}", command=roll(3, 1, 1).model_dump())).prizes == ("cup", "hat")


def test_the_throws_after_one_that_was_not_a_roll_move_up(play):
    play(roll(1, 1, 1), roll(2, 2, 2), roll(3, 3, 3))
    state = play(Retract(key="turn:1"))
    assert (state.turn, state.dice) == (2, (3, 3))


def test_a_replay_does_not_swallow_a_bug(play, monkeypatch):
    play(*FIRST_TURN)
    monkeypatch.setattr(Toy, "_pick", lambda *_: Pick(seat="nobody"))
    with pytest.raises(ValidationError):
        play(corrected(1, 2, 6))


def test_a_correction_that_withdraws_more_waits_for_agreement_to_just_that(table, play):
    def submit(command):
        table.submit(command, Actor("Host"), warn=True)

    play(roll(1, 3, 6), Pick(seat=0, turn=1, face=6))
    submit(corrected(1, 2, 6))
    wanted = corrected(1, 1, 1).model_dump()
    preview = table.preview(wanted, Actor("Host"))
    assert ([entry.played.key for entry in preview.withdrawn], preview.counters) == (
        ["pick:1:0"],
        {0: {"points": -6}},
    )
    play(Pick(seat=1, turn=1, face=2))
    for unagreed in (wanted, Confirm(token=preview.token, command=wanted)):
        with pytest.raises(UnconfirmedError):
            submit(unagreed)
    submit(Confirm(token=table.preview(wanted, Actor("Host")).token, command=wanted))
    assert play().points == (0, 0)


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


@settings(max_examples=40)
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
    for entry in list(game.line())[-2::-1]:
        state = game.rules.apply(state, game.log.command(entry.played)).state
        assert game.log.state(entry.id) == state
    assert state == game.state == Table(table.database).snapshot.game.state
