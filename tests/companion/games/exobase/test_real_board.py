"""Instructions, the ledger, late answers and corrections, through the table."""

import os
from contextlib import suppress
from random import Random

import pytest

from companion.games.bots import play_out
from companion.games.exobase import ExoBase
from companion.games.exobase.figures import Hazard, LocationLevel, Space, TaskCard
from companion.games.exobase.goods import RESOURCES
from companion.games.exobase.state import ExoBaseLibrary, ExoBaseSetup
from companion.games.messages import RefusalError
from tests.companion.games.exobase.playing import CREW, FIGURES, Game, refused
from tests.companion.games.great_expanse.at_the_table import HOST, AtTheTable

DANGEROUS = Space(name="Hab", number=2, danger=1, gain={"metal": 2})


class Solo(AtTheTable, Game):
    def __init__(self, table, *figures, known=FIGURES):
        self.table = table
        table.documents.save("library:exobase", ExoBaseLibrary(figures=(*known, *figures)))
        self.rules = table.start(ExoBase, ExoBaseSetup(player="Solo", founders=CREW), HOST).rules
        self.end_phase()

    def correct(self, request, face):
        roll = {"type": "roll", "request": request, "dice": [{"kind": "d6", "face": str(face)}]}
        self.revise(type="replace", key=request, command=roll)


def rows(*effects):
    """Hazard rows for totals from 2 up, of which all but these are harmless."""
    known = [piece for piece in FIGURES if not isinstance(piece, Hazard)]
    return *known, Hazard(low=2, high=99), *(Hazard(low=total, high=total, **row) for total, row in effects)


def test_a_day_has_one_total_and_a_ledger_line_for_each_cause(table):
    game = Solo(table, known=rows((7, {"lose": {"food": 1}})))
    game.work("Red", "Greenhouse")
    game.work("Blue", "Machine Shop")
    game.end_phase()
    game.roll(6)
    assert game.snapshot.total(0) == {"minerals": 2, "food": 2}
    assert game.lines() == [
        ("Gained by Red", {"food": 2}),
        ("Gained by Blue", {"minerals": 2}),
        ("Hazard 7", {"food": -1}),
    ]
    assert str(game.snapshot.ledger(0)[-2].cause) == "Hazard roll: 6 + day 1 = 7"


def test_a_hazard_says_what_to_move_and_the_damage_stays_until_dismissed(table):
    game = Solo(table, known=rows((7, {"targets": 1})))
    game.work("Red", "Greenhouse")
    assert game.steps() == []
    game.end_phase()
    game.roll(6)
    game.roll(1)
    assert game.steps() == ["One damage token on: Greenhouse", "Health: Red → 2"]
    game.show()
    game.end_phase()
    game.work("Blue", "Machine Shop")
    assert "One damage token on: Greenhouse" in game.steps()
    assert "Put back in the Hab: Red" in game.steps()


def test_what_to_move_has_a_line_for_each_kind_and_sends_nobody_to_a_ruined_hab(table):
    game = Solo(table, known=rows((7, {"targets": 2})))
    game.work("Red", "Greenhouse")
    game.work("Blue", "Machine Shop")
    game.end_phase()
    game.roll(6)
    hab = game.view.cards.location("Hab").target
    game.roll(hab)
    game.roll(hab)
    game.end_phase()
    assert [step.partition(":")[0] for step in game.steps()] == [
        "Destroyed, so take out of the base",
        "Dead, so take out with their cards",
        "Take off their work spaces",
        "Cubes in the Power Bank",
        "Time cube on 2",
    ]
    assert "Take off their work spaces: Red, Blue" in game.steps()


def test_a_hazard_row_may_not_overlap_another(table):
    known = [piece for piece in FIGURES if not isinstance(piece, Hazard)]
    game = Solo(table, Hazard(low=5, high=6), known=known)

    def state(**row):
        table.submit({"type": "state-figures", "figures": [{"type": "hazard", **row}]}, HOST)

    for low, high in ((2, 5), (6, 9), (2, 99)):
        with refused("Hazard 5–6 covers"):
            state(low=low, high=high)
    state(low=2, high=4), state(low=5, high=7), state(low=5, high=9, hardcore=True)
    assert [(row.low, row.high) for row in game.view.cards.hazards(hardcore=False)] == [(2, 4), (5, 7)]


def test_my_board_wins_and_is_logged(table):
    game = Solo(table, LocationLevel(name="Hab", number=2, cost={"metal": 2, "any": 1}, energy=3))
    game.stock(metal=1)
    with refused("Not enough"):
        game.upgrade("Red", "Hab", 2)
    hab = next(site for site in game.view.sites if site.site.name == "Hab")
    game.today("place", founder="Red", job=hab.upgrade.overruling.model_dump())
    assert (game.site("Hab").level, game.stored, game.view.bank, game.view.question) == (2, {}, 0, None)
    assert (
        "The board had more than was counted: 1 mineral, 1 metal",
        {"minerals": 1, "metal": 1},
    ) in game.lines()


@pytest.mark.parametrize("late", [False, True])
def test_a_throw_does_not_wait_for_a_question_and_the_answer_takes_its_place(table, late):
    game = Solo(table, known=rows((7, {"health": 1, "targets": 1})))
    game.work("Gold", "Greenhouse")
    game.end_phase()
    game.roll(6)
    question = game.view.question.id
    if late:
        game.roll(1)
        assert (game.view.postponed.assumed, game.health, game.status.awaited) == ("Red", [3, 4, 4, 2], (0,))
        game.end_phase()
    game.do("answer", question=question, choice="Gold")
    if not late:
        game.roll(1)
        game.end_phase()
    assert (game.health, game.state.day, game.state.postponed) == ([4, 4, 4, 1], 2, ())


def test_a_corrected_hazard_asks_for_its_target_roll_and_later_days_stand(table):
    game = Solo(table, known=rows((7, {"targets": 1})))
    game.end_phase()
    game.roll(1)
    game.end_phase()
    game.work("Red", "Greenhouse")
    game.correct("1:hazard", 6)
    assert (game.state.day, game.stored, game.request.id) == (2, {"food": 2}, "1:target:1:1")
    game.roll(1)
    assert (game.site("Greenhouse").damage, game.stored, game.state.unconfirmed) == (1, {"food": 2}, True)
    game.do("confirm-colony")
    assert not game.state.unconfirmed


def test_a_building_stands_when_a_correction_takes_away_what_paid_for_it(table):
    game = Solo(table, known=rows((7, {"lose": {"food": 2}})))
    game.stock(food=2, minerals=2)
    game.end_phase()
    game.roll(1)
    game.end_phase()
    game.build("Red", "Well", "Hab")
    game.correct("1:hazard", 6)
    assert (game.site("Well").doors, game.stored, game.state.unconfirmed) == (("Hab",), {}, True)


def test_a_forgotten_founder_and_a_forgotten_ability_go_where_they_belong(table):
    task = TaskCard(name="Mast", ability={"production": {"gas": 1}})
    game = Solo(table, DANGEROUS, task, Space(name="Mast", task=True, number=1))
    game.work("Red", "Mast", task=True)
    game.end_phase()
    game.roll(1)
    game.end_phase()
    assert game.view.founders[0].forgotten_task == task
    game.do("keep-task", turn=1, founder="Red")
    assert (game.stored, game.view.founders[0].forgotten_task) == ({"gas": 1}, None)
    game.do("place", turn=1, founder="Blue", job={"type": "work", "space": DANGEROUS.key})
    game.roll(2)
    assert (game.state.day, game.stored, game.health) == (2, {"metal": 2, "gas": 1}, [4, 3, 4, 4])


def test_a_throw_can_still_be_corrected_once_the_placement_before_it_is_taken_back(table):
    game = Solo(table, known=rows((7, {"health_each": 1})))
    game.end_phase()
    ended = game.snapshot.head.tip
    game.roll(1)
    game.revise(type="retract", key=f"entry:{ended}")
    game.correct("1:hazard", 6)
    assert game.health == [3] * 4


def test_undo_takes_a_hazard_row_out_of_the_library(table):
    game = Solo(table, known=[piece for piece in FIGURES if not isinstance(piece, Hazard)])
    before = table.library(ExoBase)
    game.end_phase()
    game.roll(3)
    game.do("state-figures", figures=[{"type": "hazard", "low": 4, "high": 4, "health_each": 1}])
    assert table.library(ExoBase) != before
    game.revise(type="undo")
    assert (table.library(ExoBase), game.view.missing) == (before, ["hazard/normal/4"])


def test_a_row_that_a_correction_needs_is_asked_for_and_put_in_its_place(table):
    game = Solo(
        table, Hazard(low=2, high=2), known=[piece for piece in FIGURES if not isinstance(piece, Hazard)]
    )
    game.end_phase()
    game.roll(1)
    game.end_phase()
    game.correct("1:hazard", 3)
    assert (game.state.day, game.view.postponed.id) == (2, "hazard/normal/4")
    game.do("state-figures", figures=[{"type": "hazard", "low": 3, "high": 5, "health_each": 1}])
    assert (game.state.day, game.health, game.view.postponed) == (2, [3] * 4, None)


def test_the_result_follows_the_base(table):
    game = Solo(table)
    game.adjust("level", "Power Station", 2)
    for name in RESOURCES:
        game.adjust("production", name, 1 if name == "gas" else 2)
    game.adjust("day", by=7)
    game.next_day()
    assert (game.status.over, game.status.winners) == (True, ())
    game.adjust("production", "gas", 1)
    assert (game.status.winners, game.view.score) == ((0,), 6)
    game.adjust("production", "gas", -1)
    assert (game.status.over, game.status.winners) == (False, ())


@pytest.mark.parametrize("seed", range(int(os.environ.get("CARELESS_GAMES", "1"))))
def test_a_game_ends_the_same_when_each_answer_comes_after_the_next_throw_or_morning(table, seed):
    rng = Random(seed)
    rules = table.start(ExoBase, ExoBase.practice("exobase", ["Solo"], rng), HOST).rules
    commands, states = zip(*play_out(rules, rng), strict=True)
    held, late = [], 0
    for command in commands:
        if command.type in ("answer", "set-doors", "rest", "keep-task"):
            held.append(command)
            continue
        waiting = [command]
        if command.type in ("roll", "end-phase"):
            with suppress(RefusalError):
                table.submit(command, HOST)
                waiting, late = [], late + len(held)
        for each in held + waiting:
            table.submit(each, HOST)
        held = []
    assert table.snapshot.game.state == states[-1]
    assert late
