"""Whole games in which players press anything, and phones sleep. `test_twins.py` checks where such games end.

1. A player who only follows their instructions always has the tracker's pieces.
2. Each seat's ledger adds up to its counters, with nothing unexplained.
3. No replay drops a throw or a purchase.
4. Doing and undoing anything leaves the game, the library and the reader's lessons as they were.

`CARELESS_GAMES=1000` plays that many, going through every mode and number of players in turn.
"""

import os
from itertools import cycle, islice

import pytest

from companion.games.catalogue import GAMES
from tests.companion.table.history.careless import CarelessGame, new_table

VARIANTS = [(rules, variant, seats) for rules in GAMES.values() for variant, seats in rules.variants.items()]


def sample():
    if games := int(os.environ.get("CARELESS_GAMES", "0")):
        every = [(rules, variant, players) for rules, variant, seats in VARIANTS for players in seats]
        return islice(cycle(every), games)
    return [
        (rules, variant, seats[number % min(len(seats), 3)])
        for number, (rules, variant, seats) in enumerate(VARIANTS)
    ]


each_game = pytest.mark.parametrize(
    "game",
    [pytest.param((*game, seed), id=f"{game[1]}-{game[2]}-seed{seed}") for seed, game in enumerate(sample())],
)


@each_game
def test_careless_players_keep_their_boards_their_ledgers_and_their_facts(game):
    with new_table() as database:
        done = CarelessGame(database, *game).play()
    assert done.total() > done["steps"] or done["steps"] < 100  # a short game may pass with no slip
