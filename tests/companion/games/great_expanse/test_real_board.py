"""Instructions, the ledger, late answers and corrections, through the table."""

import pytest

from companion.games.great_expanse import GreatExpanse
from companion.games.great_expanse.state import GreatExpanseSetup, Tile
from tests.companion.games.great_expanse.at_the_table import HOST, AtTheTable
from tests.companion.games.great_expanse.playing import NAMES, Game, refused


class Group(AtTheTable, Game):
    def __init__(self, table, players=2, **setup):
        self.table = table
        self.rules = table.start(
            GreatExpanse, GreatExpanseSetup(players=NAMES[:players], **setup), HOST
        ).rules

    def do(self, kind, **fields):
        super().do(kind, **{"seat": self.state.active, **fields})

    @property
    def tiles(self):
        return self.table.library(GreatExpanse).tiles


def test_life_on_an_unlisted_planet_is_one_move_that_one_undo_takes_back(table):
    game = Group(table)
    game.place()
    game.play("create-life", planet="Mist", cost={"gas": 1}, remember=True)
    assert (game.life(), game.tiles) == ({"Mist": (1, 0)}, (Tile(name="Mist", cost={"gas": 1}),))
    assert game.snapshot.total(0) == {"energy": 1, "gas": 1, "water": 1, "gravity": 1}
    game.revise(type="undo")
    assert (game.life(), game.tiles, game.steps()) == ({}, (), ["Take your Life off Mist"])


def test_a_cost_changed_by_a_marker_lasts_for_that_game_only(table):
    game = Group(table)
    game.planet("Mist", gas=1)
    game.do("state-planet", tile={"name": "Mist", "cost": {"gas": 1, "water": 1}}, correction=True)
    game.place()
    game.table.submit(game.view.creations[0].command, HOST)
    assert (game.held(), game.tiles[0].cost) == ({"energy": 1, "gravity": 1}, {"gas": 1})
    game.do("state-planet", tile={"name": "Mist", "cost": {"gas": 2}}, correction=True, remember=True)
    assert game.tiles[0].cost == {"gas": 2}


def test_no_handing_over_of_the_turn_grants_a_second_planet(table):
    game = Group(table, 3)
    game.place()
    with refused("already the turn"):
        game.do("give-turn", to=0)
    for seat in (2, 1, 0):
        game.do("give-turn", to=seat)
    with refused("already been placed"):
        game.place()


def test_my_board_wins_and_is_logged(table):
    game = Group(table)
    game.planet("Mist", gas=3)
    game.place()
    [offer] = game.view.creations
    table.submit(offer.command, HOST)
    assert (offer.lacking, game.life()) == ({"gas": 2}, {"Mist": (1, 0)})
    assert [amounts for _, amounts in game.lines()[1:]] == [{"gas": 2}, {"gas": -3}]


def test_the_owner_of_a_marker_is_told_that_it_moved(table):
    game = Group(table, core="chaotic")
    game.planet("A", gas=1)
    game.planet("B", water=1)
    game.do("adjust-life", seat=1, planet="A", owner=1, by=1)
    game.place()
    game.play("move-life", owner=1, source="A", target="B")
    assert game.steps(1) == ["Take your Life off A", "Have 1 Life marker on B"]
    assert game.snapshot.instructions(1).lasting


@pytest.mark.parametrize("ending", [False, True])
def test_a_late_pick_belongs_to_the_turn_that_granted_it(table, ending):
    game = Group(table, core="blue-giant")
    game.planet("A", (0, 1), gas=1)
    game.place()
    game.play("return-life", owner=1, planet="A")
    game.play("end-turn")
    game.place()
    game.play("create-life", planet="B", cost={"gas": 2}, my_board=True)
    if ending:
        game.do("finish", winners=[1])
    game.pick(1, "gas")
    first = next(line for line in game.snapshot.ledger(1) if line.amounts)
    assert (first.turn, first.amounts, game.status.over) == (1, {"gas": 1}, ending)
    assert game.held(1) == {"energy": 1, "water": 1, "gravity": 1}


def test_the_next_player_need_not_wait_and_forgotten_life_is_still_added(table):
    game = Group(table, 3)
    with refused("not your turn"):
        game.play("end-turn", seat=1)
    game.place()
    game.play("end-turn", seat=1)
    game.place()
    game.planet("Mist", gas=1)
    [offer] = game.rules.view(game.state, 0).creations
    table.submit(offer.command, HOST)
    assert (game.life(), game.status.active, game.snapshot.ledger(0)[-2].turn) == ({"Mist": (1, 0, 0)}, 1, 1)


def test_life_stands_when_the_planet_that_paid_for_it_is_corrected(table):
    game = Group(table)
    game.place()
    game.play("create-life", planet="Mist", cost={"gas": 1})
    game.play("end-turn")
    game.do("place-planet", seat=0, turn=1, alignments=["water", "water"])
    assert (game.life(), game.held()) == ({"Mist": (1, 0)}, {"energy": 1, "water": 2, "gravity": 1})
    assert game.state.players[0].unconfirmed
    game.do("confirm-supply", seat=0)
    assert not game.state.players[0].unconfirmed


def test_later_turns_stand_when_an_earlier_planet_and_pass_are_taken_back(table):
    game = Group(table)
    game.place()
    game.play("create-life", planet="Mist", cost={"gas": 1})
    game.play("end-turn")
    passed = game.snapshot.head.tip
    game.place()
    game.revise(type="retract", key=f"entry:{passed}")
    game.revise(type="retract", key="1:planet")
    assert (game.life(), game.held(1)["gas"], game.status.turn) == ({"Mist": (1, 0)}, 1, 2)


def test_the_winners_can_be_named_again(table):
    game = Group(table)
    game.do("finish", winners=[0])
    game.do("finish", winners=[1])
    assert game.status.winners == (1,)


def test_a_planet_reported_again_goes_ahead_of_the_exchange_that_it_paid_for(table):
    game = Group(table)
    game.place()
    game.play("exchange", give="gas", take="water")
    game.play("end-turn")
    held, placed = (
        game.held(),
        next(entry for entry in game.snapshot.line() if entry.played.key == "1:planet"),
    )
    game.revise(type="retract", key="1:planet")
    game.revise(**placed.played.command)
    assert (game.held(), game.state.players[0].unconfirmed) == (held, False)
