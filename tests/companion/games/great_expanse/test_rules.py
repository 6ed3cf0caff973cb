from contextlib import suppress
from functools import partial
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from companion.games.bots import play_out
from companion.games.great_expanse import GreatExpanse
from companion.games.great_expanse.state import (
    RESOURCES,
    Core,
    GreatExpanseLibrary,
    GreatExpanseSetup,
    GreatExpanseState,
)
from companion.games.messages import RefusalError
from companion.table.commands import Actor
from tests.companion.games.great_expanse.playing import NAMES, Game, refused


@pytest.mark.parametrize(("players", "pool", "cost"), [(2, 10, 3), (3, 15, 3), (4, 20, 2), (5, 20, 2)])
def test_the_pool_and_the_cost_of_removal_go_by_player_count(players, pool, cost):
    game = Game(players)
    assert game.view.pool == pool
    game.give(gravity=cost - 1)
    with refused("Not enough Gravity"):
        game.play("remove-space-tile")
    game.give(gravity=1)
    game.play("remove-space-tile")
    assert game.held() == {}


@pytest.mark.parametrize("players", [NAMES[:1], (*NAMES, "Sixth")])
def test_it_takes_two_to_five(players):
    with pytest.raises(ValidationError):
        GreatExpanseSetup(players=players)


def test_two_players_cannot_share_a_name():
    with refused("different name"):
        GreatExpanse.build_config(GreatExpanseSetup(players=("Amber", "amber")), GreatExpanseLibrary())


def test_each_planet_brings_a_marker_until_the_pool_is_empty():
    game = Game()
    for turn in range(11):
        assert (game.status.active, game.view.pool) == (turn % 2, 10 - turn)
        game.place()
        with refused("already been placed"):
            game.place()
        game.play("end-turn")
    assert game.held() == {"energy": 6, "gas": 6, "water": 6, "gravity": 5}


def test_gravity_is_spent_only_on_ones_own_turn_and_in_any_combination():
    game = Game(4)
    game.give(1, gravity=4, gas=1)
    with refused("not your turn"):
        game.play("exchange", seat=1, give="gas", take="water")
    game.play("end-turn")
    with refused("That turn is over"):
        game.do("end-turn", turn=1)
    with refused("Not enough resources"):
        game.play("exchange", give="water", take="gas")
    game.play("exchange", give="gas", take="water")
    game.play("remove-space-tile")
    game.play("exchange", give="water", take="energy")
    assert game.held(1) == {"energy": 1}


def chaotic():
    game = Game(core="chaotic")
    game.planet("A", (1, 1), gas=2)
    game.planet("B", (3, 2), water=1, gas=1)
    game.planet("C", water=3)
    return game


def test_the_chaotic_stars_limits():
    game = chaotic()
    with refused("planet first"):
        game.play("move-life", owner=1, source="A", target="B")
    game.place()
    for owner, source, target, why in [
        (0, "A", "B", "cannot make a Species"),
        (0, "A", "C", "as many resources"),
        (0, "A", "A", "another planet"),
        (0, "C", "A", "no Life marker"),
    ]:
        with refused(why):
            game.play("move-life", owner=owner, source=source, target=target)
    assert [move.target for move in game.view.life_moves(game.state.planets[0], 1)] == ["B"]
    game.play("move-life", owner=1, source="A", target="B")
    with refused("has been used"):
        game.play("move-life", owner=1, source="B", target="A")


def test_a_fourth_marker_makes_a_species_which_cannot_be_moved_and_phase_one_is_over():
    game = chaotic()
    game.place()
    game.play("create-life", planet="B")
    assert (game.state.planets[1].life, game.state.planets[1].species) == ((0, 2), (1, 0))
    with refused("Phase One is over"):
        game.play("move-life", owner=1, source="A", target="B")
    game.play("end-turn")
    game.place()
    with refused("no Life marker"):
        game.play("move-life", owner=0, source="B", target="A")


def test_the_red_dwarfs_limits():
    game = Game(core="red-dwarf", starting={"gas": 2})
    with refused("Not enough resources"):
        game.play("redraw", pay="water")
    game.play("redraw", pay="gas")
    assert game.held() == {"gas": 1}
    with refused("has been used"):
        game.play("redraw", pay="gas")
    game.play("end-turn")
    game.do("mark-bag", empty=True)
    with refused("bag is empty"):
        game.play("redraw", pay="gas")
    game.do("mark-bag", empty=False)
    game.place()
    with refused("already been placed"):
        game.play("redraw", pay="gas")


def test_the_blue_giant_allows_one_of_its_two_actions_a_turn():
    game = Game(core="blue-giant")
    game.planet("A", (1,), gas=1)
    game.place()
    game.play("discard-space-tile")
    assert game.state.players[0].owed == 3
    with refused("has been used"):
        game.play("return-life", owner=0, planet="A")


def test_a_core_allows_only_its_own_action():
    game = Game(core="chaotic")
    with refused("does not allow"):
        game.place(side="gas")
    game.place()
    with refused("does not allow"):
        game.play("discard-space-tile")


def test_five_players_get_five_turns_each_and_the_last_replaces_a_planet():
    game = Game(5, deep_space=False, star_energy=20)
    assert (game.view.setup.deep_space, game.state.star_energy, game.status.awaited) == (True, 25, (4,))
    game.pick(4, "water")
    for _ in range(24):
        assert not game.view.replaces_planet
        game.place()
        game.play("end-turn")
    assert (game.view.replaces_planet, game.status.active) == (True, 4)
    game.place()
    assert "replaces a lifeless planet" in game.notes[0]
    assert (game.view.star_spent, game.held(4)["water"]) == (True, 6)
    game.do("finish", winners=[4, 1])
    assert (game.status.over, game.status.winners) == (True, (1, 4))


def test_fewer_players_start_with_no_pick_and_no_count_of_the_star():
    game = Game(4)
    assert (game.status.awaited, game.state.star_energy) == ((), None)


def test_only_a_lifeless_planet_is_removed_and_a_name_is_never_overwritten_by_accident():
    game = chaotic()
    with refused("with Life on it"):
        game.do("remove-planet", planet="A")
    with refused("already listed"):
        game.planet("a", gas=1)
    game.do("remove-planet", planet="C")
    game.do("state-planet", tile={"name": "A", "cost": {"energy": 1}}, correction=True)
    assert (game.life(), game.state.planets[0].tile.level) == ({"A": (1, 1), "B": (3, 2)}, 1)


def test_planets_are_remembered_until_forgotten(table):
    host, setup, tile = (
        Actor("Host"),
        GreatExpanseSetup(players=NAMES[:2]),
        {"name": "Mist", "cost": {"gas": 2}},
    )
    table.start(GreatExpanse, setup, host)
    table.submit({"type": "state-planet", "seat": 0, "tile": tile}, host)
    game = table.start(GreatExpanse, setup, host)
    assert [known.model_dump() for known in game.rules.view(game.state, 0).remembered] == [tile]
    table.submit({"type": "state-planet", "seat": 0, "tile": tile}, host)
    table.submit({"type": "remove-planet", "seat": 0, "planet": "Mist", "forget": True}, host)
    assert table.library(GreatExpanse).tiles == ()


def test_the_lights_and_the_button_follow_the_turn():
    game = Game(star_energy=20)
    assert game.rules.end_turn(game.state) is None
    game.place()
    assert game.rules.cues(game.state).gauge.position == 1
    assert game.rules.apply(game.state, game.rules.end_turn(game.state)).state.active == 1


@pytest.mark.parametrize("players", [2, 5])
def test_bots_play_until_the_star_is_spent(players):
    rng = Random(players)
    setup = GreatExpanse.practice("great-expanse", NAMES[:players], rng)
    *_, (_, state) = play_out(GreatExpanse(GreatExpanse.build_config(setup, GreatExpanseLibrary())), rng)
    assert (state.star_energy, state.turn, bool(state.winners)) == (0, 5 * players, True)


def any_move(game, rng):
    resource, planet = partial(rng.choice, list(RESOURCES)), partial(rng.choice, "ABC")
    seat = rng.randrange(6)
    turn, by = {"turn": game.state.turn}, rng.randint(-2, 3)
    side = resource() if game.view.setup.core is Core.DYNAMIC else None
    moves = {
        "place-planet": {**turn, "alignments": [resource(), resource()], "side": side},
        "exchange": {**turn, "give": resource(), "take": resource()},
        "remove-space-tile": turn,
        "create-life": {**turn, "planet": planet()},
        "redraw": {**turn, "pay": resource()},
        "move-life": {**turn, "owner": seat, "source": planet(), "target": planet()},
        "return-life": {**turn, "owner": seat, "planet": planet()},
        "discard-space-tile": turn,
        "end-turn": turn,
        "pick": {"seat": seat, "number": rng.randrange(2), "resource": resource()},
        "state-planet": {"tile": {"name": planet(), "cost": {resource(): rng.randrange(3)}}},
        "remove-planet": {"planet": planet()},
        "adjust": {"seat": seat, "counter": rng.choice([*RESOURCES, "gravity", "star"]), "by": by},
        "adjust-life": {"planet": planet(), "owner": seat, "by": by},
        "give-turn": {"to": seat},
    }
    return rng.choice(list(moves.items()))


@settings(max_examples=15)
@given(st.integers(2, 5), st.sampled_from([None, *Core]), st.integers(0, 2**32))
def test_no_run_of_moves_breaks_a_count(players, core, seed):
    game, rng = Game(players, core=core, star_energy=6), Random(seed)
    for _ in range(250):
        kind, fields = any_move(game, rng)
        with suppress(RefusalError):
            game.do(kind, **fields)
        assert min(game.view.pool, game.state.star_energy) >= 0
        assert all(amount >= 0 for tally in game.status.tallies for amount in tally.values())
        assert all(0 <= markers <= 3 for life in game.life().values() for markers in life)
    assert game.status.turn > 1
    assert GreatExpanseState.model_validate_json(game.state.model_dump_json()) == game.state
