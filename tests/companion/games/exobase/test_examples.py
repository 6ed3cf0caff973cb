"""Every example in the rulebook."""

from companion.games.exobase.figures import LocationLevel
from tests.companion.games.exobase.playing import Game, refused


def test_set_up_powers_three_locations_and_banks_one_energy():
    game = Game()
    assert (game.view.energy, game.view.bank, game.state.day) == (4, 1, 1)
    assert (game.made, game.stored, game.health) == ({}, {}, [4, 4, 4, 4])
    assert sorted(game.site("Hab").doors) == ["Greenhouse", "Machine Shop"]
    assert sorted(game.site("Greenhouse").doors) == ["Hab", "Power Station"]


def test_aoki_adds_food_production_and_kamal_adds_energy():
    game = Game(crew=("Aoki", "Kamal", "Red", "Blue"))
    assert (game.made, game.stored, game.view.bank) == ({"food": 1}, {"food": 1}, 2)


def test_a_slash_gives_two_minerals_or_one_metal():
    first, second = Game(), Game()
    first.work("Red", "Machine Shop")
    second.work("Red", "Machine Shop", other=True)
    assert (first.stored, second.stored) == ({"minerals": 2}, {"metal": 1})
    with refused("taken"):
        first.work("Blue", "Machine Shop", other=True)


def test_an_arrow_turns_two_metal_into_one_of_anything():
    game = Game()
    game.stock(metal=1)
    with refused("Not enough resources"):
        game.work("Red", "Machine Shop", 2)
    game.stock(metal=1)
    game.work("Red", "Machine Shop", 2)
    game.answer("water")
    assert game.stored == {"water": 1}


def test_building_the_well():
    game = Game()
    game.stock(minerals=2, food=2)
    game.build("Red", "Well", "Hab")
    assert (game.stored, game.made, game.view.bank) == ({}, {"food": 1}, 0)
    assert (game.site("Well").level, game.state.pawns[0].site) == (1, "Well")


def test_upgrading_the_well_takes_a_second_energy_cube():
    game = Game()
    game.stock(minerals=4, metal=2, food=4)
    game.build("Red", "Well", "Hab")
    with refused("Not enough energy"):
        game.upgrade("Blue", "Well", 2)
    game.adjust("energy")
    game.upgrade("Blue", "Well", 2)
    assert (game.stored, game.made, game.view.bank) == ({}, {"water": 1, "food": 1}, 0)


def test_the_lab_raises_a_production_of_the_players_choice_at_each_level():
    game = Game()
    game.build("Red", "Lab")
    game.answer("gas")
    game.upgrade("Blue", "Lab", 2)
    game.answer("metal")
    assert game.made == {"metal": 1, "gas": 1}


def lab_beside(neighbour, **game):
    game = Game(**game)
    game.adjust("energy")
    game.build("Red", "Refinery", "Hab")
    game.build("Blue", "Lab", *neighbour)
    game.answer("food")
    return game


def test_the_lab_gains_one_more_beside_the_refinery():
    beside, apart = lab_beside(["Refinery"]), lab_beside(["Hab"])
    beside.work("Green", "Lab")
    apart.work("Green", "Lab")
    assert (beside.stored, apart.stored) == ({"gas": 2}, {"gas": 1})


def test_li_helps_only_those_placed_afterwards():
    early, late = Game(crew=("Li", "Red", "Blue", "Green")), Game(crew=("Li", "Red", "Blue", "Green"))
    early.work("Li", "Hab")
    early.work("Red", "Greenhouse")
    late.work("Red", "Greenhouse")
    late.work("Li", "Hab")
    assert (early.stored, late.stored) == ({"food": 3}, {"food": 2})


def test_bonuses_do_not_stack():
    game = lab_beside(["Refinery", "Hab"], crew=("Red", "Blue", "Burman", "Green"))
    game.work("Burman", "Hab")
    game.work("Green", "Lab")
    assert game.stored == {"gas": 2}


def test_the_silo_needs_no_energy_and_raises_the_cap():
    game = Game(LocationLevel(name="Storage Silo", number=1, capacity=3))
    game.adjust("energy", by=-1)
    game.stock(food=6)
    game.build("Red", "Storage Silo", "Hab")
    game.work("Blue", "Greenhouse")
    assert (game.stored, game.view.capacity) == ({"food": 8}, 9)


def test_the_scoring_picture_is_worth_seven_points_plus_the_days_left():
    game = Game()
    game.adjust("day", by=5)
    game.adjust("level", "Power Station", 2)
    for name, level in {"minerals": 3, "metal": 2, "food": 3, "water": 2, "gas": 2}.items():
        game.adjust("production", name, level)
    assert game.view.green_points == {"minerals": 2, "metal": 1, "food": 2, "water": 1, "gas": 1}
    game.do("finish", ending="won")
    assert (game.status.winners, game.status.tallies[0]["score"]) == ((0,), 7 + len([6, 7, 8]))
