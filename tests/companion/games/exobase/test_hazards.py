import pytest

from companion.games.exobase.figures import Hazard, Location, LocationLevel, Space, TaskCard, Trackers
from companion.games.exobase.goods import RESOURCES
from tests.companion.games.exobase.playing import Game, refused


@pytest.mark.parametrize("day", [1, 4, 8])
@pytest.mark.parametrize("face", range(1, 7))
def test_the_hazard_is_the_die_plus_the_day(day, face):
    game = Game(
        *(Hazard(low=total, high=total, text=f"row {total}") for total in range(3, 15)),
        Hazard(low=2, high=2, text="row 2"),
    )
    game.adjust("day", by=day - 1)
    game.end_phase()
    game.roll(face)
    assert f"Hazard: row {day + face}" in game.notes


def test_hardcore_has_a_table_of_its_own_and_a_missing_row_is_asked_for():
    game = Game(Trackers(hardcore=True, last_day=5, green=dict.fromkeys(RESOURCES, 3)), hardcore=True)
    game.stock(gas=2)
    game.end_phase()
    game.roll(3)
    assert (game.view.missing, game.state.phase, game.view.days_left) == (["hazard/hardcore/4"], "hazard", 5)
    game.do("state-figures", figures=[Hazard(hardcore=True, low=3, high=5, lose={"gas": 1})])
    assert (game.stored, game.state.phase) == ({"gas": 1}, "night")
    assert [game.view.cards.next_hazard(side) for side in (True, False)] == ["hazard/hardcore/2", None]


def test_a_shortfall_is_paid_in_health_by_founders_of_the_players_choice():
    game = Game()
    game.stock(water=1, food=5)
    game.hazard(lose={"water": 3, "gas": 1})
    for founder in ("Blue", "Gold", "Blue"):
        game.answer(founder)
    assert (game.stored, game.health, game.state.phase) == ({"food": 5}, [4, 2, 4, 3], "night")


def test_a_loss_of_any_type_can_also_fall_short():
    game = Game()
    game.stock(gas=1)
    game.hazard(lose={"any": 2}, health_each=1)
    game.answer("gas")
    game.answer("Red")
    assert (game.stored, game.health) == ({}, [2, 3, 3, 3])


def test_the_last_founder_pays_without_being_asked_and_the_game_is_lost():
    game = Game()
    for founder in ("Red", "Blue", "Green"):
        game.adjust("health", founder, -4)
    game.hazard(health=5, targets=1)
    assert (game.status.over, game.status.winners, game.request) == (True, (), None)


def test_a_target_is_rolled_again_until_a_location_matches():
    game = Game()
    game.work("Red", "Greenhouse")
    game.hazard(targets=1)
    requests = set()
    for face in (5, 6, 1):
        requests.add(game.request.id)
        game.roll(face)
    assert (len(requests), game.site("Greenhouse").damage, game.health) == (3, 1, [2, 4, 4, 4])
    assert game.state.phase == "night"


def test_the_least_damaged_is_hit_and_the_player_breaks_ties():
    game = Game(Location(name="Machine Shop", target=1))
    game.hazard(targets=3)
    game.roll(1)
    assert (game.choices, game.request.awaited) == (["Greenhouse", "Machine Shop"], False)
    game.answer("Machine Shop")
    game.roll(1)
    assert (game.site("Greenhouse").damage, game.site("Machine Shop").damage) == (1, 1)
    game.roll(1)
    game.answer("Greenhouse")
    assert (game.site("Greenhouse").standing, game.view.bank) == (False, 2)


def test_founders_who_stay_in_the_hab_are_hit_there_and_those_on_tasks_are_not():
    game = Game(TaskCard(name="Well"), Space(name="Well", task=True, number=1))
    game.work("Red", "Well", task=True)
    game.work("Blue", "Greenhouse")
    game.hazard(targets=1)
    game.roll(2)
    assert game.health == [4, 4, 2, 2]


def test_destruction_costs_three_health_and_the_founder_moves_next_door():
    game = Game(LocationLevel(name="Greenhouse", number=2, energy=1, production={"food": 1}))
    game.upgrade("Red", "Greenhouse", 2)
    game.adjust("damage", "Greenhouse")
    assert game.made == {"food": 1}
    game.hazard(targets=2)
    game.roll(1)
    assert (game.health[0], game.made, game.choices) == (1, {}, ["Hab", "Power Station"])
    game.answer("Power Station")
    game.roll(4)
    assert game.health[0] == 0


def test_nobody_rests_once_the_hab_is_destroyed():
    game = Game()
    game.stock(food=6)
    game.adjust("health", "Red", -2)
    game.adjust("damage", "Hab")
    game.nightfall()
    game.today("rest", founder="Red")
    game.adjust("damage", "Hab")
    with refused("without the Hab"):
        game.today("rest", founder="Red")


def test_a_damaged_generator_gives_half_rounded_up_and_the_bank_goes_first():
    game = Game(LocationLevel(name="Power Station", number=2, generates=1))
    game.upgrade("Red", "Power Station", 2)
    game.hazard(targets=1)
    game.roll(4)
    assert (game.view.energy, game.view.bank, game.view.question) == (3, 0, None)


def test_an_unpowered_location_neither_works_nor_produces_until_the_generator_is_repaired():
    game = Game(LocationLevel(name="Greenhouse", number=1, energy=1, production={"food": 1}))
    game.hazard(targets=1)
    game.roll(4)
    assert game.choices == ["Greenhouse", "Hab", "Machine Shop"]
    game.answer("Greenhouse")
    game.next_day()
    assert (game.made, game.stored) == ({}, {"food": 1})
    with refused("no power"):
        game.work("Red", "Greenhouse")
    game.repair("Red", "Power Station")
    assert (game.made, game.view.bank) == ({"food": 1}, 1)


def test_the_player_chooses_where_scarce_power_returns():
    game = Game()
    game.adjust("energy", by=-4)
    assert not any(site.powered for site in game.state.sites[:3])
    game.adjust("energy")
    game.answer("Hab")
    assert [site.powered for site in game.state.sites[:3]] == [False, True, False]
    game.do("power", name="Greenhouse")
    game.answer("Hab")
    assert [site.powered for site in game.state.sites[:3]] == [True, False, False]


def test_kamals_death_can_switch_a_location_off():
    game = Game(crew=("Kamal", "Red", "Blue", "Green"))
    game.adjust("energy", by=-2)
    game.adjust("health", "Kamal", -4)
    assert game.choices == ["Greenhouse", "Hab", "Machine Shop"]


def test_losing_the_silo_spills_what_no_longer_fits():
    game = Game(LocationLevel(name="Storage Silo", number=1, capacity=3))
    game.build("Red", "Storage Silo")
    game.stock(gas=9)
    game.adjust("damage", "Storage Silo", 2)
    assert game.stored == {"gas": 6}


def test_no_target_is_rolled_when_nothing_stands():
    game = Game()
    for name in ("Power Station", "Greenhouse", "Hab", "Machine Shop"):
        game.adjust("damage", name, 2)
    game.hazard(targets=2)
    assert game.state.phase == "night"
