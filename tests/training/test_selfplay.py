"""The quick model of the game, against the real rules."""

from random import Random

import numpy as np
import pytest

from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.routes import Routes
from companion.games.space_base.allocation.scale import goods_in
from companion.games.space_base.cards.catalogue import base_cards, starting_ship
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.evaluation.features import FEATURES
from companion.games.space_base.evaluation.holdings import Evaluator, Holding, Timing
from companion.games.space_base.evaluation.network import shipped
from companion.games.space_base.model.console import Console
from companion.games.space_base.model.fleet import Spot
from companion.games.space_base.model.saga import Mode
from training.strategy.consoles import WIDTH
from training.strategy.games import Games, Kind
from training.strategy.selfplay import play

CARDS = base_cards()
SHIPS = [card for card in CARDS.values() if card.kind == "ship"]
ARROWS = [card for card in SHIPS if card.station.arrows]
FIRST = np.array([0])


def twins(seed):
    """The same purchases and charges on a real console, and in the model."""
    rng, games = Random(seed), Games(Kind(Mode.BASE, 3), 1, shipped(), np.random.default_rng(0))
    console = Console(station={sector: starting_ship(sector) for sector in range(1, 13)})
    for ship in dict.fromkeys(rng.sample(ARROWS, 3) + rng.sample(SHIPS, 12)):
        console = console.with_card(ship.id, Spot(ship.sector))
        number, sector = np.array([[games.cards.number[ship.id]], [ship.sector]])
        games.consoles.station(FIRST, number, sector, games.cards)
    games.consoles.cubes[0] = games.cards.capacity[games.consoles.sides[0]] > 0
    games.rearranged(FIRST)
    return console.with_cubes(dict.fromkeys(console.held(), 1)).fitted(CARDS, 3), games


@pytest.mark.parametrize("seed", range(20))
def test_each_sector_pays_what_the_rules_allow(seed):
    console, games = twins(seed)
    for active in (True, False):
        routes = Routes(Position(console.replace(cubes={}), CARDS, 3, (1, 1), active), ())
        for sector in range(1, 13):
            legal = [goods_in(chain.gain) for chain in routes.chains(sector, 0)]
            assert tuple(games.pay[0, sector + WIDTH * (not active), :4]) in legal


@pytest.mark.parametrize("seed", range(20))
def test_the_network_sees_a_console_as_it_did_in_training(seed):
    console, games = twins(seed)
    choice = games.consoles.take(FIRST)
    games.evaluate(FIRST, choice)
    modelled = games.seats(FIRST, choice)
    real = Evaluator(CARDS, Timing(3, 0, 2, False, False), 0).seats([Holding(console, Goods())])
    for part in ("layout", "ready", "charging"):
        np.testing.assert_allclose(getattr(modelled, part), getattr(real, part), atol=1e-5)


@pytest.mark.parametrize("kind", [Kind(Mode.SHROOM_DOOM, 2), Kind(Mode.TERRA_PROXIMA, 5)])
def test_games_end_and_share_one_win(kind):
    samples = play(kind, 4, shipped(), seed=1, decay=0.8)
    assert samples.features.shape == (len(samples.targets), FEATURES)
    assert np.isfinite(samples.features).all()
    assert 3 < samples.rounds < 30
    assert samples.targets[:, 0].mean() == pytest.approx(1 / kind.players, abs=0.08)
