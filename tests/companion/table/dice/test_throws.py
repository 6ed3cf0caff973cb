import pytest

from companion.games.messages import RefusalError
from companion.table.commands import AcceptThrow, IgnoreThrow, Redo, Replace, Retract, Undo
from companion.table.dice.pictures import MOST_PICTURES
from companion.table.history.pending import PendingThrows
from companion.table.table import Table
from tests.companion.table.dice.camera import die, pair, shows
from tests.companion.table.toy import Pass, Reroll, roll
from vision.dice import Doubt


def test_a_sure_throw_is_a_roll_and_its_plutonium_belongs_to_the_new_turn(throw, play):
    throw(*pair(1, 2))
    game = throw(die("orange", "hit", zone=1), *pair(3, 4))
    assert (game.state.turn, game.state.dice, game.state.points) == (2, (3, 4), (0, 1))
    assert [each.roll for each in game.dice] == ["turn:2"] * 3 + ["orange:2"]
    assert play(Undo()).dice == (1, 2)


def test_the_counted_roll_is_shown_before_plutonium_that_was_thrown_earlier(throw):
    throw(die("orange", "hit", zone=1))
    assert [each.kind for each in throw(*pair(3, 4)).dice] == ["blue", "blue", "patrol", "orange"]


def test_blanks_are_logged_and_undone_on_their_own(throw, play):
    throw(*pair(1, 2))
    assert throw(die("orange", "blank")).recent[0].move.dice
    assert [play(Undo()).dice for _ in range(2)] == [(1, 2), ()]


def test_a_doubtful_die_is_asked_about_and_one_tap_settles_it(table, throw, play):
    doubtful = die("blue", "4", Doubt.FACE, runner_up=("blue", "6"))
    game = throw(doubtful, *pair(1, 2)[1:])
    [query] = Table(table.database).snapshot.game.tray.queries
    assert game.state.dice == ()
    assert [choice.face for choice in query.choices(query.dice[0])] == ["4", "6", "1", "2", "3", "5"]
    assert table.pictures.of(doubtful.id) == b"jpeg"
    assert play(shows(query, doubtful.id, "blue", "6")).dice == (6, 2)


def test_doubtful_plutonium_holds_up_nothing_and_can_be_settled_next_turn(throw, play):
    doubtful = die("orange", "blank", Doubt.GLARE, zone=1)
    assert throw(*pair(1, 2), doubtful).state.dice == (1, 2)
    game = throw(*pair(3, 4))
    assert game.state.dice == (3, 4)
    assert play(shows(game.tray.queries[0], doubtful.id, "orange", "hit")).points == (0, 1)


def test_throws_behind_an_unanswered_roll_wait_and_then_count_in_order(throw, play):
    doubtful = die("blue", "4", Doubt.FACE)
    throw(doubtful, *pair(1, 2)[1:], die("orange", "hit"))
    game = throw(*pair(5, 5))
    assert (game.state.dice, game.state.points, len(game.tray.waiting)) == ((), (0, 0), 2)
    state = play(shows(game.tray.queries[0], doubtful.id, "blue", "4"))
    assert (state.turn, state.dice, state.points) == (2, (5, 5), (1, 0))


def test_ignoring_a_doubtful_throw_lets_the_next_take_its_place(throw, play):
    throw(die("blue", "4", Doubt.FACE), *pair(1, 2)[1:])
    state = play(IgnoreThrow(query=throw(*pair(5, 6)).tray.queries[0].id))
    assert (state.turn, state.dice) == (1, (5, 6))


def test_undo_takes_back_waiting_throws_first_and_never_hands_one_to_another_turn(table, throw, play):
    throw(*pair(1, 2))
    throw(die("blue", "4", Doubt.FACE), *pair(3, 3)[1:])
    throw(*pair(5, 6))

    def after(command):
        return (
            play(command).dice,
            len(table.snapshot.game.tray.queries),
            len(table.snapshot.game.tray.waiting),
        )

    assert [after(Undo()) for _ in range(3)] == [((1, 2), 1, 0), ((1, 2), 0, 0), ((), 0, 0)]
    assert [after(Redo()) for _ in range(3)] == [((1, 2), 0, 0), ((1, 2), 1, 0), ((1, 2), 1, 1)]


def test_entering_the_roll_by_hand_closes_its_query(table, throw, play):
    throw(die("blue", "4", Doubt.FACE), *pair(1, 2)[1:])
    play(roll(1, 4, 2))
    assert table.snapshot.game.tray.queries == ()


@pytest.mark.parametrize("everything", [False, True])
def test_a_cocked_die_may_simply_be_thrown_again(throw, everything):
    rest = pair(1, 2)[1:]
    throw(die("blue", "4", Doubt.COCKED), *rest)
    game = throw(*pair(2, 6)) if everything else throw(die("blue", "6"), kept=rest)
    assert (game.state.turn, game.state.dice, game.tray.queries) == (1, (2, 6), ())


@pytest.mark.parametrize("first", [1, 2])
def test_dice_that_land_apart_make_one_roll(throw, first):
    dice = pair(3, 4)
    assert throw(*dice[:first]).tray.queries[0].surplus
    game = throw(*dice[first:], kept=dice[:first])
    assert (game.state.dice, game.tray.queries) == ((3, 4), ())


def test_a_missing_die_can_be_tapped_and_an_extra_one_left_out(throw, play):
    extra = die("blue", "6")
    [query] = throw(*pair(3, 4)[:2], extra).tray.queries
    assert [(need.kind, surplus) for need, surplus in query.surplus] == [("blue", 1), ("patrol", -1)]
    with pytest.raises(RefusalError):
        play(AcceptThrow(query=query.id))
    with pytest.raises(RefusalError):
        play(shows(query, "added", "patrol", "7"))
    assert play(shows(query, extra.id), shows(query, "added", "patrol", "ship")).dice == (3, 4)


@pytest.mark.parametrize("passed", [False, True])
def test_an_accepted_roll_stands_when_a_die_is_knocked_over(throw, play, passed):
    knocked, *rest = pair(3, 4)
    throw(knocked, *rest)
    before = play(*[Pass(turn=1)] * passed)
    game = throw(die("blue", "1"), kept=rest, removed=(knocked.die,), lifted=False)
    assert (game.state, game.tray.queries) == (before, ())


def test_a_whole_new_set_that_was_never_lifted_is_asked_about(throw, play):
    first = pair(3, 4)
    throw(*first)
    game = throw(*pair(1, 1), removed=tuple(old.die for old in first), lifted=False)
    assert game.state.turn == 1
    assert play(AcceptThrow(query=game.tray.queries[0].id)).turn == 2


def test_a_declared_reroll_keeps_the_die_left_lying_and_never_reads_the_patrol_die_again(throw, play):
    first = pair(3, 4)
    throw(*first)
    play(Reroll())
    game = throw(die("blue", "6"), die("patrol", "ship"), kept=first[:1])
    assert (game.state.turn, game.state.dice, game.tray.queries) == (1, (3, 6), ())
    assert [each.face for each in game.dice] == ["blank", "3", "6"]


def test_unexpected_dice_are_logged_unless_they_may_be_of_a_wanted_kind(throw):
    assert str(throw(die("pink", "blank")).recent[0].notes[0]) == "1 die ignored: not expected now"
    [query] = throw(die("pink", "hit", Doubt.KIND, runner_up=("orange", "hit"))).tray.queries
    assert query.request.id == "orange:1"


def test_a_face_that_the_game_does_not_know_is_asked_about(throw):
    assert throw(die("orange", "comet")).tray.queries[0].dice[0].doubts == (Doubt.FACE,)


def test_a_roll_that_was_corrected_to_other_dice_can_be_corrected_again(throw, play):
    throw(*pair(3, 4))
    shorter = roll(1, 3, 5).replace(dice=roll(1, 3, 5).dice[:2])
    corrections = (Replace(key="turn:1", command=each.model_dump()) for each in (shorter, roll(1, 3, 6)))
    assert play(*corrections).dice == (3, 6)


def test_stored_pictures_are_capped(table, throw):
    batches = [[die("orange", "hit", Doubt.FACE) for _ in range(30)] for _ in range(8)]
    for batch in batches:
        throw(*batch)
    assert table.database.rows("SELECT count(*) FROM pictures") == [(MOST_PICTURES,)]
    assert table.pictures.of(batches[-1][-1].id)


def test_a_throw_that_cannot_be_saved_is_reported_on_every_page(table, throw):
    table.database.rows("PRAGMA query_only = ON")
    assert throw(*pair(1, 2)).state.dice == ()
    assert "not saved" in str(table.snapshot.trouble)
    table.database.rows("PRAGMA query_only = OFF")
    throw(*pair(1, 2))
    assert table.snapshot.trouble is None


@pytest.mark.parametrize("doubted", ["blue", "orange"])
def test_ignoring_a_throw_takes_all_its_dice_whichever_was_asked_about(table, throw, play, doubted):
    before = throw(*pair(1, 2)).state
    unsure = die("blue", "4", Doubt.FACE) if doubted == "blue" else die("orange", "hit", Doubt.FACE)
    blues = pair(5, 6)[doubted == "blue" :]
    [query] = throw(unsure, *blues, die("orange", "hit", zone=1)).tray.queries
    assert play(IgnoreThrow(query=query.id)) == before
    assert table.snapshot.game.tray == PendingThrows()


@pytest.mark.parametrize("key", ["turn:2", "orange:2"])
def test_a_throw_that_was_not_a_roll_pays_nothing(throw, play, key):
    before = throw(*pair(1, 2)).state
    assert throw(*pair(5, 6), die("orange", "hit", zone=1)).state.points == (0, 1)
    assert play(Retract(key=key)) == before


def test_taking_back_a_roll_closes_the_question_about_its_plutonium(table, throw, play):
    throw(*pair(5, 6), die("orange", "hit", Doubt.FACE))
    play(Retract(key="turn:1"))
    assert table.snapshot.game.tray.queries == ()
