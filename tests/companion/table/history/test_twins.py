"""However late or mistaken its reports, a game ends with the pieces of its orderly twin.

`make slow` plays 1,000 games. The deliberate breakages show that the quick sample can fail.
"""

from collections import Counter
from dataclasses import replace

import pytest

from companion.games.catalogue import GAMES
from companion.games.commands import Address
from companion.games.exobase import ExoBase
from companion.games.great_expanse import GreatExpanse
from companion.games.messages import RefusalError, say
from companion.games.space_base import SpaceBase
from companion.games.space_base.model.commands import BuyCube
from companion.games.space_base.model.ids import Purpose
from companion.games.space_base.play import order
from companion.table import commands, handlers
from companion.table.history import revisions
from companion.table.history.transaction import Transaction
from tests.companion.table.history.twin import play_twins

MODES = [(rules, variant, seats) for rules in GAMES.values() for variant, seats in rules.variants.items()]
SAMPLE = range(15)
SLIPS = {
    "misread",
    "corrected twice",
    "given again",
    "undo",
    "no pass",
    "idle throw",
    "missed throw",
    "camera",
    "before the dice",
    "whose die",
} | {f"late {kind}" for kind in ("take", "buy", "buy-cube", "overrun", "plutonium", "place", "create-life")}


def play(seed):
    """Seeds go through every mode and number of players, by hand and with the camera."""
    number, mode = divmod(seed, len(MODES))
    rules, variant, seats = MODES[mode]
    try:
        return play_twins(rules, variant, seats[number // 2 % len(seats)], seed, camera=bool(number % 2))
    except Exception as error:
        error.add_note(f"In the game of seed {seed}")
        raise


def test_a_sample_of_games_ends_like_their_orderly_twins():
    made = sum(map(play, SAMPLE), Counter())
    assert SLIPS - made.keys() == set()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1000))
def test_a_game_ends_like_its_orderly_twin(seed):
    play(seed)


def refuse_corrections(patch):
    def refuse(transaction, command):
        raise RefusalError(say("That is no longer part of the game."))

    patch.setitem(handlers._HANDLERS, commands.Replace, refuse)


def double_postings(patch):
    move = Transaction._move

    def doubled(self, command, step, *rest):
        return move(self, command, replace(step, postings=[*step.postings] * 2), *rest)

    patch.setattr(Transaction, "_move", doubled)


def nothing_is_late(rules):
    def breakage(patch):
        patch.setattr(rules, "address", lambda self, state, command: Address(self.status(state).turn, 0))

    return breakage


def replay_nothing(patch):
    patch.setattr(Transaction, "replay", lambda self, moves: None)


def leave_later_throws_in_their_turns(patch):
    patch.setattr(revisions, "_shifted", lambda transaction, moves, first, by: moves)


def put_cubes_after_the_card(patch):
    patch.setitem(order._STEP_OF_COMMAND, BuyCube, order.TurnStep.CARD)


def put_plutonium_after_the_choices(patch):
    patch.setitem(order._STEP_OF_ROLL, Purpose.PLUTONIUM, order.TurnStep.CARD)


def stop_every_replay_early(patch):
    patch.setattr(Transaction, "_is_as_before", lambda self, entry: True)


BREAKAGES = {
    "every correction is refused": (refuse_corrections, GreatExpanse),
    "every posting is doubled": (double_postings, GreatExpanse),
    "nothing is late in Space Base": (nothing_is_late(SpaceBase), SpaceBase),
    "nothing is late in ExoBase": (nothing_is_late(ExoBase), ExoBase),
    "nothing is late in The Great Expanse": (nothing_is_late(GreatExpanse), GreatExpanse),
    "a replay drops what followed": (replay_nothing, SpaceBase),
    "a replay stops though the state differs": (stop_every_replay_early, SpaceBase),
    "later throws stay when one is withdrawn": (leave_later_throws_in_their_turns, SpaceBase),
    "a forgotten cube goes after the card": (put_cubes_after_the_card, SpaceBase),
    "Plutonium counts after the purchase": (put_plutonium_after_the_choices, SpaceBase),
}


@pytest.mark.parametrize("name", BREAKAGES)
def test_the_sample_catches_a_deliberate_breakage(name, monkeypatch):
    breakage, rules = BREAKAGES[name]
    breakage(monkeypatch)
    with pytest.raises((AssertionError, RefusalError)):
        list(map(play, (seed for seed in SAMPLE if MODES[seed % len(MODES)][0] is rules)))
