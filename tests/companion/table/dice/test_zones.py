"""Four bots play an evening, and each throws its Plutonium somewhere in its own zone."""

import os
from collections import Counter
from random import Random

import numpy as np
import pytest

from companion.games.bots import next_commands
from companion.games.commands import Roll
from companion.games.space_base import SpaceBase
from companion.games.space_base.model.commands import AdjustDice, ClaimHit
from companion.games.space_base.model.dice import PlutoniumDie
from companion.table.commands import Actor
from tests.companion.table.dice.camera import ids
from vision.dice import Die, Throw, TrayDie
from vision.tracking import TrayLayout
from vision.worker.zones import refitted, zones_of

HOST = Actor("Host")
FRAME = np.zeros((960, 1280, 3), np.uint8)
OUTLINE = ((0.1, 0.05), (0.9, 0.05), (0.98, 0.95), (0.02, 0.95))
EVENINGS = int(os.environ.get("ZONE_EVENINGS", "1"))


def landed(face, layout, rng):
    corners = np.multiply(OUTLINE if face.zone is None else layout.zones[face.zone], (1280, 960))
    x, y = np.average(corners, axis=0, weights=[0.15 + rng.random() ** 3 for _ in corners]).astype(int)
    box = (x - 35, y - 35, x + 35, y + 35)
    return TrayDie(next(ids), Die(face.kind, face.face, box, 1), True, layout.zone_of(box, FRAME))


@pytest.mark.parametrize("seed", range(EVENINGS))
def test_no_question_is_asked_and_no_hit_goes_astray(table, seed):
    rng = Random(seed)
    setup = SpaceBase.practice("shroom-doom", ("Amber", "Coral", "Teal", "Violet"), rng)
    rules = table.start(SpaceBase, setup, HOST).rules
    layout = TrayLayout(OUTLINE, refitted(zones_of(OUTLINE, 7, first=seed % 7), OUTLINE, 4))
    bot, hits, equipped = rules.bot(rng), Counter(), False
    while not (game := table.snapshot.game).status.over:
        if game.status.turn and not equipped:  # the same symbol all round, so that only zones can tell
            for seat in range(4):
                table.submit(AdjustDice(seat=seat, die=PlutoniumDie("orange", "credit-3"), owned=2), HOST)
            equipped = True
            continue
        commands = next_commands(rules, bot, game.state)
        assert not isinstance(commands[0], ClaimHit)
        if not isinstance(commands[0], Roll):
            table.submit(commands[0], HOST)
            continue
        truth, faces = game.state, [face for roll in commands for face in roll.dice]
        for roll in commands:
            truth = truth if rules.status(truth).over else rules.apply(truth, roll).state
        table.submit_throw(Throw(next(ids), tuple(landed(face, layout, rng) for face in faces)))
        game = table.snapshot.game
        assert (game.tray.queries, game.state.unclaimed) == ((), ())
        assert game.status.tallies == rules.status(truth).tallies
        hits.update(face.zone for face in faces if face.zone is not None and face.face != "blank")
    assert len(hits) == 4
