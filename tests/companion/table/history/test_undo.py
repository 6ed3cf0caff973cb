"""What an undo takes back, and all that goes with it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.commands import Face
from companion.table.commands import Actor, Confirm, GoBack, IdentifyDie, Redo, Replace, Retract, Undo
from companion.table.history.patches import edits_between, inverse, patched
from companion.table.history.preview import UnconfirmedError
from tests.companion.table.toy import Buy, Pass, Pick, Toy, roll
from vision.dice import Die, Doubt, Throw, TrayDie

AMBER, TEAL = Actor("Amber", frozenset({0})), Actor("Teal", frozenset({1}))


def agreed(table, actor):
    return Confirm(token=table.preview({"type": "undo"}, actor).token, command={"type": "undo"})


@pytest.fixture
def tap(table, play):
    def tap(actor, command):
        table.submit(command, actor, warn=True)
        return table.snapshot.game.state

    play(roll(1, 3, 6))
    return tap


def test_undo_walks_back_through_what_happened_and_names_whatever_is_not_mine(table, tap):
    tap(AMBER, Pick(seat=0, turn=1, face=3))
    tap(TEAL, Pick(seat=1, turn=1, face=3))
    tap(AMBER, Pick(seat=0, turn=1, face=6))
    assert tap(AMBER, Undo()).points == (3, 3)
    with pytest.raises(UnconfirmedError):
        tap(AMBER, Undo())
    assert tap(AMBER, agreed(table, AMBER)).points == (3, 0)
    assert [tap(AMBER, Redo()).points for _ in range(2)] == [(3, 3), (6, 3)]


def test_undoing_a_correction_or_a_retraction_says_in_one_line_what_is_back(table, tap):
    tap(AMBER, Pick(seat=0, turn=1, face=3))
    tap(AMBER, Retract(key="pick:1:0"))
    tap(AMBER, Replace(key="turn:1", command=roll(1, 2, 6).model_dump()))
    said = [str(table.submit(command, AMBER)) for command in (Undo(), Undo(), Redo(), Redo())]
    assert said == ["Back to: roll", "Put back: pick", "Taken back: pick", "Corrected: roll"]


def test_with_nothing_of_my_own_left_undo_names_yours_first(table, tap):
    tap(AMBER, Pick(seat=0, turn=1, face=6))
    with pytest.raises(UnconfirmedError):
        tap(TEAL, Undo())
    assert str(table.preview({"type": "undo"}, TEAL).overrules) == "Amber: pick"


def test_a_throw_is_its_throwers_to_undo(tap):
    assert tap(AMBER, Undo()).dice == ()


def test_an_action_of_long_ago_is_not_undone_by_surprise(table, tap, play):
    tap(TEAL, Pick(seat=1, turn=1, face=6))
    play(*(command for turn in (1, 2) for command in (Pass(turn=turn), roll(turn + 1, 1, 1))), Pass(turn=3))
    assert str(table.preview({"type": "undo"}, TEAL).overrules) == "Host: pass"


def test_undoing_an_answer_asks_about_the_die_again_and_redo_settles_it(table, play):
    lying = TrayDie("die", Die("orange", "blank", (0, 0, 9, 9), 0.5, (Doubt.GLARE,)), new=True, zone=0)
    table.submit_throw(Throw("throw", (lying,)))
    asked = table.snapshot.game.tray.queries
    play(IdentifyDie(query=asked[0].id, die="die", shows=Face(kind="orange", face="hit")))
    assert (play(Undo()).points, table.snapshot.game.tray.queries) == ((0, 0), asked)
    assert (play(Redo()).points, table.snapshot.game.tray.queries) == ((1, 0), ())


@pytest.mark.parametrize("taking_back", [Undo(), GoBack(entry=3), Retract(key="entry:4")], ids=repr)
def test_the_library_forgets_what_a_withdrawn_move_taught(table, play, taking_back):
    play(roll(1, 6, 6), Pick(seat=0, turn=1, face=6), Buy(turn=1, prize="cup"))
    play(taking_back)
    assert table.library(Toy).prizes == ()
    play(Redo() if isinstance(taking_back, Undo) else Undo())
    assert table.library(Toy).prizes == ("cup",)


def test_a_replay_teaches_nothing_twice_and_an_ordinary_tap_never_opens_the_library(table, play, monkeypatch):
    play(roll(1, 6, 6), Pick(seat=0, turn=1, face=6), Buy(turn=1, prize="cup"))
    with monkeypatch.context() as patch:
        patch.setattr(Toy, "library_type", None)
        play(Pass(turn=1), Replace(key="turn:1", command=roll(1, 6, 5).model_dump()))
    play(Retract(key="entry:4"))
    assert table.library(Toy).prizes == ()


def test_taking_back_an_edit_leaves_the_edits_of_others():
    volk, ride, shaw = ({"id": name, "cost": 3} for name in ("Volk", "Ride", "Shaw"))
    before = {"cards": [volk], "story": 4, "tracks": {}}
    mine = {"cards": [volk | {"cost": 5}, ride], "story": 5, "tracks": {"2": [0, 1]}}
    theirs = mine | {"cards": [shaw, *mine["cards"]], "story": 9}
    undone = patched(theirs, inverse(list(edits_between(before, mine))))
    assert undone == {"cards": [shaw, volk], "story": 9, "tracks": {}}


records = st.lists(st.integers(0, 5), unique=True).map(lambda ids: [{"id": each} for each in ids])
documents = st.dictionaries(
    st.sampled_from("abc"),
    st.none() | records | st.lists(st.integers(0, 1)) | st.dictionaries(st.sampled_from("de"), records),
)


@given(documents, documents)
def test_edits_lead_from_one_document_to_another_and_back(before, after):
    edits = list(edits_between(before, after))
    assert (patched(before, edits), patched(after, inverse(edits))) == (after, before)
