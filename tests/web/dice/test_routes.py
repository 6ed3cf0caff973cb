from random import Random

import pytest

from companion.games.space_base import SpaceBase
from companion.games.space_base.model.commands import AdjustDice, Begin
from companion.games.space_base.model.dice import PlutoniumDie
from companion.table.commands import Actor
from companion.table.dice.feedback import FeedbackRelay
from tests.serving import eventually
from tests.vision.tracking.clips import drawn
from tests.vision.worker.cameras import Stage
from vision.dice import Die, Doubt, Throw, TrayDie
from vision.worker.feedback import Basis, Lesson
from vision.worker.zones import zones_of

HOST = Actor("Host")
NAMES = ("Amber", "<Coral>", "Teal", "Violet")


def start(table, names=NAMES):
    table.start(SpaceBase, SpaceBase.practice("shroom-doom", names, Random(0)), HOST)
    table.submit(Begin(first=0), HOST)
    for seat in (1, 2):
        for face in ("vp-2", "credit-4"):
            table.submit(AdjustDice(seat=seat, die=PlutoniumDie("orange", face), owned=1), HOST)


def throw(table, orange):
    roll = [Die(*name.split(":"), (0, 0, 9, 9), 1) for name in ("blue:1", "blue:2", "patrol:blank")]
    dice = [TrayDie(f"die-{place}", die, True, picture=b"die") for place, die in enumerate([*roll, orange])]
    table.submit_throw(Throw("throw", tuple(dice), picture=b"tray", frame_size=(1000, 500)))


def test_zones_are_offered_once_in_each_game_and_follow_its_seats(table, services, folder, join, tmp_path):
    stage, player, feedback = Stage(tmp_path), join(), FeedbackRelay(services.worker)
    stage.show(drawn(()))
    start(table)
    assert "zone-offer" not in player.get("/screen").text  # there is no camera
    services.worker.watch(stage, folder.profile)
    eventually(lambda: services.worker.status.sees)
    feedback.follow(table.snapshot.game)

    player.post("/dice/zones", json={"choice": "turn"})
    offer = player.get("/screen").text.partition('id="zone-offer"')[2]
    assert (offer.count("<polygon"), "&lt;Coral&gt;" in offer) == (4, True)
    player.post("/dice/zones", json={"choice": "use"})
    assert services.worker.status.zones == zones_of((), 4, first=1)
    assert "zone-offer" not in player.get("/screen").text

    start(table, NAMES[:3])
    feedback.follow(table.snapshot.game)
    eventually(lambda: services.worker.status.zones == zones_of((), 3, first=1))
    assert "zone-offer" in player.get("/screen").text
    player.post("/dice/zones", json={"choice": "none"})
    assert (services.worker.status.zones, "zone-offer" in player.get("/screen").text) == ((), False)


@pytest.mark.parametrize(("body", "status"), [({"choice": "use"}, 409), ({"choice": "sideways"}, 400)])
def test_zones_need_a_camera_and_a_real_choice(table, join, body, status):
    start(table)
    assert join().post("/dice/zones", json=body).status_code == status


def test_a_doubtful_die_is_shown_and_ringed(table, join):
    start(table)
    throw(table, Die("orange", "?", (450, 200, 550, 300), 0, (Doubt.FACE,)))
    player, [query] = join(), table.snapshot.game.tray.queries
    screen = player.get("/screen").text
    assert "A new symbol. Which is it?" in screen
    assert '<ellipse cx="0.5" cy="0.5" rx="0.085" ry="0.17"/>' in screen
    assert player.get("/dice/throw.jpg?throw=throw").data == b"tray"
    assert "income-2" in player.get("/sheets/name_die", query_string={"query": query.id, "die": "die-3"}).text


def test_a_hit_with_no_known_owner_is_ringed_on_its_candidates_phones(table, join):
    start(table)
    throw(table, Die("orange", "vp-2", (450, 200, 550, 300), 1))
    player = join()
    player.post("/seats", json={"seat": 1, "take": True})
    assert '<ellipse cx="0.5" cy="0.5"' in player.get("/play").text


def test_a_symbol_that_rests_on_one_answer_is_marked_and_can_be_confirmed(table, services, join):
    start(table)
    throw(table, Die("orange", "vp-2", (450, 200, 550, 300), 1, provisional=True))
    player, lessons, die = join(), [], table.snapshot.game.dice[-1]
    services.worker.learn = lessons.extend
    assert player.get("/screen").text.count("face--provisional") == 1
    assert player.get("/sheets/all_dice").text.count("die.jpg") == 4
    assert "named only once" in player.get("/sheets/fix_die", query_string={"key": die.roll, "die": 0}).text
    assert player.post("/dice/confirmation", json={"die": "long gone"}).status_code == 409
    player.post("/dice/confirmation", json={"die": die.id})
    assert lessons == [Lesson(die.id, "orange", "vp-2", Basis.CONFIRMED)]
