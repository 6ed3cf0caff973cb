import pytest
from pydantic import ValidationError

from companion.games.exobase import ExoBase
from companion.games.exobase.figures import Founder, Location, LocationLevel, Space
from companion.games.exobase.goods import RESOURCES
from companion.games.exobase.state import ExoBaseLibrary, ExoBaseSetup
from companion.table.commands import Actor
from tests.companion.games.exobase.playing import CREW, FIGURES, Game, refused

HOST = Actor("Host")


def ready_to_win():
    game = Game()
    game.adjust("level", "Power Station", 2)
    for name in RESOURCES:
        game.adjust("production", name, 2)
    return game


def test_a_day_runs_through_its_phases_and_production_stops_at_the_cap():
    game = Game(Space(name="Hab", number=2), Space(name="Hab", number=3))
    game.adjust("production", "food", 5)
    for founder, number in zip(CREW, (1, 2, 3), strict=False):
        game.work(founder, "Hab", number)
    assert (game.state.phase, game.request) == ("placement", None)
    game.work("Gold", "Greenhouse")
    assert game.state.phase == "hazard"
    game.roll(1)
    assert game.state.phase == "night"
    game.end_phase()
    assert (game.state.day, game.state.phase, game.stored) == (2, "placement", {"food": 6})
    assert "No room to store 1 food" in game.notes
    assert all(founder.ready for founder in game.view.founders)


def test_yesterdays_moves_are_refused():
    game = Game()
    game.next_day()
    with refused("That day is over"):
        game.do("end-phase", turn=1, phase="placement")
    with refused("That phase is over"):
        game.today("end-phase", phase="night")


def test_rest_turns_two_food_into_one_health_as_often_as_wanted():
    game = Game()
    game.stock(food=5)
    game.adjust("health", "Red", -3)
    with refused("at night"):
        game.today("rest", founder="Red")
    game.nightfall()
    with refused("full health"):
        game.today("rest", founder="Blue")
    game.today("rest", founder="Red")
    game.today("rest", founder="Red")
    assert (game.health[0], game.stored) == (3, {"food": 1})
    with refused("2 food"):
        game.today("rest", founder="Red")


def test_a_founders_instant_ability_has_its_counters():
    game = Game(Founder(name="Red", instant="Reroll a die.", uses=2))
    game.do("use-ability", founder="Red")
    game.do("use-ability", founder="Red")
    with refused("no such instant"):
        game.do("use-ability", founder="Red")
    game.adjust("uses", "Red")
    assert game.view.founders[0].uses == 1


def test_the_final_space_loses_and_the_day_can_be_put_back():
    game = Game()
    for _ in range(8):
        assert not game.status.over
        game.next_day()
    assert (game.status.over, game.status.winners, game.status.turn) == (True, (), 8)
    game.adjust("day", by=-1)
    assert not game.status.over


@pytest.mark.parametrize(
    "lack",
    [
        ("level", "Power Station", -1),
        ("damage", "Power Station", 2),
        *(("production", name, -1) for name in RESOURCES),
    ],
)
def test_winning_takes_every_track_and_the_whole_power_station(lack):
    game = ready_to_win()
    assert game.view.may_claim
    game.adjust(*lack)
    with refused("not ready"):
        game.do("finish", ending="won")


def test_a_ready_base_wins_at_the_end_of_the_last_day_without_being_claimed():
    game = ready_to_win()
    game.adjust("day", by=7)
    game.next_day()
    assert (game.status.winners, game.view.score) == ((0,), 5 + 1)


def test_a_win_cannot_dodge_a_hazard_that_was_rolled():
    game = ready_to_win()
    game.hazard(targets=1)
    assert not game.view.may_claim


def test_adjusting_stays_within_each_counters_range():
    game = Game()
    for counter, of, by in [
        ("storage", "gas", -1),
        ("storage", "gas", 7),
        ("health", "Red", 1),
        ("day", None, -1),
    ]:
        with refused("must stay between"):
            game.adjust(counter, of, by)
    with refused("no such counter"):
        game.adjust("storage", "gold")


def test_a_level_cannot_be_adjusted_past_the_cards_highest():
    game = Game(Location(name="Hab", target=2, levels=2))
    game.adjust("level", "Hab")
    with refused("between 1 and 2"):
        game.adjust("level", "Hab")


def test_a_founder_typed_in_other_capitals_is_the_one_remembered():
    game = Game(crew=("aoki", "RED", "Blue", "Green"))
    assert ([pawn.name for pawn in game.state.pawns[:2]], game.made) == (["Aoki", "Red"], {"food": 1})


def test_production_can_be_raised_after_an_offset_outlived_its_card():
    game = Game(crew=("Aoki", "Red", "Blue", "Green"))
    game.adjust("production", "food", -1)
    game.adjust("health", "Aoki", -4)
    game.adjust("production", "food")
    assert game.made == {"food": 1}


def test_a_danger_check_can_be_skipped_and_a_founder_placed_again():
    game = Game(Space(name="Greenhouse", number=2, danger=3, gain={"water": 3}))
    game.work("Red", "Greenhouse", 2)
    first = game.request.id
    game.today("skip", pending="danger")
    game.today("recall", founder="Red")
    game.work("Red", "Greenhouse", 2)
    assert (game.stored, game.health[0]) == ({"water": 3}, 4)
    assert game.request.id != first


def test_nothing_is_assumed_about_cards_that_were_never_stated():
    game = Game(known=(), begin=False)
    assert len(game.view.missing) == 10
    with refused("missing figures"):
        game.end_phase()
    with refused("four different"):
        Game(crew=("Red", "red", "Blue", "Green"))


@pytest.mark.parametrize(
    "figures",
    [
        {"type": "space", "name": "Hab", "number": 1, "gain": {"gold": 1}},
        {"type": "space", "name": "Hab", "number": 1, "danger": 4},
        {"type": "hazard", "low": 5, "high": 4},
        {"type": "trackers", "last_day": 9, "green": {"food": 1}},
        {"type": "founder", "name": "Red", "ability": {"production": {"any": 1}}},
    ],
)
def test_impossible_figures_are_refused(figures):
    with pytest.raises(ValidationError):
        Game().do("state-figures", figures=[figures])


def test_figures_are_remembered_for_the_next_game_and_leave_the_last_one_alone(table):
    setup = ExoBaseSetup(player="Solo", founders=CREW)
    first = table.start(ExoBase, setup, HOST)
    for piece in FIGURES:
        table.submit({"type": "state-figures", "figures": [piece.model_dump()]}, HOST)
    second = table.start(ExoBase, setup, HOST)
    assert second.rules.view(second.state, 0).missing == []
    table.submit(
        {"type": "state-figures", "figures": [LocationLevel(name="Hab", number=1, energy=0).model_dump()]},
        HOST,
    )
    table.submit({"type": "forget", "figures": "space/1/Hab"}, HOST)
    with refused("in use"):
        table.submit({"type": "forget", "figures": "location/Hab"}, HOST)
    assert "space/1/Hab" not in {piece.key for piece in table.library(ExoBase).figures}
    earlier = table.past_game(first.id)
    view = earlier.rules.view(earlier.state, 0)
    assert (view.bank, len(view.cards.spaces("Hab", task=False))) == (1, 1)


def test_the_practice_set_never_enters_the_library(table):
    table.start(ExoBase, ExoBaseSetup(player="Solo", practice=True), HOST)
    table.submit({"type": "state-figures", "figures": [{"type": "founder", "name": "Pilot"}]}, HOST)
    assert table.library(ExoBase) == ExoBaseLibrary()


def test_correcting_a_danger_roll_replays_the_day(table):
    table.documents.save(
        "library:exobase", ExoBaseLibrary(figures=(*FIGURES, Space(name="Hab", number=2, danger=1)))
    )
    table.start(ExoBase, ExoBaseSetup(player="Solo", founders=CREW), HOST)
    table.submit({"type": "end-phase", "turn": 0, "phase": "setup"}, HOST)
    table.submit(
        {"type": "place", "turn": 1, "founder": "Red", "job": {"type": "work", "space": "space/2/Hab"}}, HOST
    )
    key = table.snapshot.game.awaited_roll.id
    roll = {"type": "roll", "request": key, "dice": [{"kind": "d6", "face": "2"}]}
    table.submit(roll, HOST)
    table.submit(
        {
            "type": "place",
            "turn": 1,
            "founder": "Blue",
            "job": {"type": "work", "space": "space/1/Greenhouse"},
        },
        HOST,
    )
    table.submit(
        {"type": "replace", "key": key, "command": {**roll, "dice": [{"kind": "d6", "face": "5"}]}}, HOST
    )
    game = table.snapshot.game
    assert (game.state.pawns[0].health, game.state.storage["food"]) == (4, 2)


def test_the_lights_and_the_button_follow_the_day():
    game = Game()
    game.work("Red", "Greenhouse")
    cues = game.rules.cues(game.state)
    assert (cues.gauge.position, cues.gauge.length, cues.alarm) == (1, 9, False)
    assert game.rules.end_turn(game.state).phase == "placement"
    game.hazard(targets=1)
    assert (game.rules.cues(game.state).alarm, game.rules.end_turn(game.state)) == (True, None)
