from itertools import product

import pytest

from companion.games.exobase.figures import FounderAbility, Location, LocationLevel, Space, TaskCard
from tests.companion.games.exobase.playing import Game, refused


def risky(dice):
    return Space(name="Greenhouse", number=2, danger=dice, gain={"water": 3})


@pytest.mark.parametrize("dice", [1, 2, 3])
def test_every_danger_roll_costs_a_health_for_each_die_up_to_four(dice):
    game = Game(risky(dice))
    game.work("Red", "Greenhouse", 2)
    waiting = game.state
    assert (game.request.needs[0].count, game.stored) == (dice, {})
    for faces in product(range(1, 7), repeat=dice):
        game.state = waiting
        game.roll(*faces)
        left = 4 - dice + faces.count(5) + faces.count(6)
        assert (game.health[0], game.stored) == (left, {"water": 2 if left == 1 else 3})


def test_a_roll_must_fit_its_request():
    game = Game(risky(2))
    game.work("Red", "Greenhouse", 2)
    for faces in [(5,), (5, 5, 5), (5, 7)]:
        with refused("not the dice"):
            game.roll(*faces)
    with refused("not wanted"):
        game.do("roll", request="1:hazard", dice=[{"kind": "d6", "face": "1"}])
    with refused("Settle the open roll"):
        game.work("Blue", "Hab")


def test_a_founder_who_dies_neither_builds_nor_pays_and_their_passives_go():
    game = Game(
        LocationLevel(name="Refinery", number=1, cost={"food": 1}, danger=1),
        crew=("Aoki", "Kamal", "Red", "Blue"),
    )
    game.adjust("health", "Aoki", -3)
    game.upgrade("Aoki", "Refinery", 1)
    game.roll(4)
    assert (game.health[0], game.made, game.stored, len(game.state.sites)) == (0, {}, {"food": 1}, 4)
    with refused("dead"):
        game.do("use-ability", founder="Aoki")
    game.upgrade("Red", "Refinery", 1)
    assert game.request


def test_healing_ignores_injury_and_neighbours_and_stops_at_four():
    game = Game(Space(name="Hab", number=2, heal=2), crew=("Li", "Red", "Blue", "Green"))
    game.adjust("health", "Red", -3)
    game.adjust("health", "Blue", -1)
    game.work("Li", "Greenhouse")
    game.work("Red", "Hab")
    game.work("Blue", "Hab", 2)
    assert game.health == [4, 3, 4, 4]


def test_with_several_resources_the_player_says_which_the_injury_costs():
    game = Game(Space(name="Greenhouse", number=2, gain={"food": 1, "water": 2}))
    game.adjust("health", "Red", -3)
    game.work("Red", "Greenhouse", 2)
    assert game.choices == ["water", "food"]
    game.answer("food")
    assert game.stored == {"water": 2}


def test_an_injured_founder_is_not_asked_to_choose_nothing():
    game = Game()
    game.adjust("health", "Red", -3)
    game.stock(metal=2)
    game.work("Red", "Machine Shop", 2)
    assert (game.view.question, game.stored) == (None, {})


def test_a_cost_of_any_type_is_paid_in_one_type():
    game = Game(Space(name="Greenhouse", number=2, cost={"any": 2}, gain={"food": 1}))
    game.stock(gas=1, water=1)
    with refused("Not enough resources"):
        game.work("Red", "Greenhouse", 2)
    game.stock(gas=1, metal=3)
    game.work("Red", "Greenhouse", 2)
    assert game.choices == ["metal", "gas"]
    game.answer("gas")
    assert game.stored == {"metal": 3, "water": 1, "food": 1}


def test_a_location_is_upgraded_in_order_and_worked_the_same_day():
    game = Game(
        LocationLevel(name="Greenhouse", number=2, energy=1),
        LocationLevel(name="Greenhouse", number=3, energy=2, gain={"gas": 1}),
        Space(name="Greenhouse", number=2, level=2, gain={"food": 4}),
    )
    with refused("Upgrade it first"):
        game.work("Red", "Greenhouse", 2)
    with refused("next level"):
        game.upgrade("Red", "Greenhouse", 3)
    game.upgrade("Red", "Greenhouse", 2)
    game.work("Blue", "Greenhouse", 2)
    game.upgrade("Green", "Greenhouse", 3)
    assert (game.stored, game.view.bank) == ({"gas": 1, "food": 4}, 0)
    with refused("already been placed"):
        game.work("Red", "Hab")


def test_building_needs_spare_energy_unless_it_is_a_generator():
    game = Game(Location(name="Reactor"), LocationLevel(name="Reactor", number=1, generates=3))
    game.adjust("energy", by=-1)
    with refused("Not enough energy"):
        game.build("Red", "Refinery")
    game.build("Red", "Reactor", "Hab")
    game.build("Blue", "Refinery", "Reactor")
    assert game.view.bank == 2
    game.next_day()
    with refused("left the rows"):
        game.build("Red", "Reactor")


def test_a_damaged_location_takes_only_a_repair():
    game = Game(LocationLevel(name="Greenhouse", number=2))
    with refused("nothing to repair"):
        game.repair("Red", "Greenhouse")
    game.adjust("damage", "Greenhouse")
    with refused("Repair it first"):
        game.work("Red", "Greenhouse")
    with refused("Repair it first"):
        game.upgrade("Red", "Greenhouse", 2)
    game.repair("Red", "Greenhouse")
    game.work("Blue", "Greenhouse")
    assert (game.stored, game.state.pawns[0].site) == ({"food": 2}, "Greenhouse")


def on_a_task(**task):
    game = Game(
        TaskCard(name="Refinery", **task), Space(name="Refinery", task=True, number=1, gain={"gas": 2})
    )
    game.work("Red", "Refinery", task=True)
    with refused("no task card"):
        game.today("keep-task", founder="Red")
    game.nightfall()
    return game


def test_a_passive_task_counts_until_its_founder_dies_and_its_location_is_gone():
    game = on_a_task(ability=FounderAbility(production={"water": 1}))
    game.today("keep-task", founder="Red")
    game.next_day()
    assert game.stored == {"water": 1, "gas": 2}
    with refused("left the rows"):
        game.build("Blue", "Refinery")
    game.adjust("health", "Red", -4)
    assert game.made == {}


def test_an_instant_task_is_a_reminder_for_its_founder_alone_and_is_used_once():
    game = on_a_task(instant=True, ability=FounderAbility(text="Gain 1 food.", energy=5))
    game.today("keep-task", founder="Red")
    assert game.view.energy == 4
    with refused("no such instant"):
        game.do("use-ability", founder="Blue", task="Refinery")
    game.do("use-ability", founder="Red", task="Refinery")
    assert "Settle by hand: Gain 1 food." in game.notes
    with refused("no such instant"):
        game.do("use-ability", founder="Red", task="Refinery")


def test_a_task_that_is_left_can_still_be_built():
    game = on_a_task()
    game.next_day()
    game.build("Red", "Refinery")
    assert game.site("Refinery").standing
