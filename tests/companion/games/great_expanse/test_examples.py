"""Every example in the rulebook."""

from tests.companion.games.great_expanse.playing import Game, refused


def test_one_gravity_turns_energy_into_the_gas_that_life_needs():
    game = Game()
    game.planet("Ember", energy=1, gas=1)
    game.play("place-planet", alignments=["energy", "water"])
    game.give(water=-1)
    assert game.held() == {"energy": 2, "gravity": 1}
    with refused("Not enough resources"):
        game.play("create-life", planet="Ember")
    game.play("exchange", give="energy", take="gas")
    assert (game.held(), game.view.pool) == ({"energy": 1, "gas": 1}, 10)
    game.play("create-life", planet="Ember")
    assert (game.held(), game.life()) == ({}, {"Ember": (1, 0)})


def test_three_gravity_remove_a_space_tile_with_three_players():
    game = Game(3)
    game.give(gravity=3)
    game.play("remove-space-tile")
    assert (game.held(), game.view.pool) == ({}, 15)


def test_the_chaotic_star_moves_life_from_water_and_energy_to_gas_and_water():
    game = Game(core="chaotic")
    game.planet("Shore", (1,), water=1, energy=1)
    game.planet("Mist", gas=1, water=1)
    game.place()
    game.play("move-life", owner=0, source="Shore", target="Mist")
    assert game.life() == {"Shore": (0, 0), "Mist": (1, 0)}


def test_the_dynamic_star_pays_four_resources():
    game = Game(core="dynamic", gravity=False)
    with refused("that side of the Star"):
        game.place()
    game.place(side="gas")
    assert game.held() == {"energy": 1, "gas": 2, "water": 1}


def test_the_blue_giant_pays_the_owner_any_two_for_life_that_costs_gas_and_water():
    game = Game(core="blue-giant")
    game.planet("Mist", (0, 1), gas=1, water=1)
    game.place()
    game.play("return-life", owner=1, planet="Mist")
    assert (game.life(), game.status.awaited) == ({"Mist": (0, 0)}, (1,))
    game.pick(1, "energy")
    game.pick(1, "energy")
    assert (game.held(1), game.status.awaited) == ({"energy": 2}, ())
    with refused("already been picked"):
        game.pick(1, "energy")
