"""Games against itself, as positions with the prospects that followed from them: TD(lambda)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion.games.space_base.evaluation.features import encode
from companion.games.space_base.evaluation.network import Network, settled
from companion.games.space_base.evaluation.traits import Floats, Gain
from companion.games.space_base.model.setup import GOAL
from training.strategy import turns
from training.strategy.consoles import Flags, Ints
from training.strategy.games import Games, Kind

_MOST_ROUNDS = 45
_TEMPERATURES = (0.001, 0.001, 0.003, 0.003, 0.01, 0.04)
_SCRAMBLED = 0.2
_FEWEST_TO_FIT = 30
_KEPT = 1.2
"""Positions kept at each step of a game."""


class Samples(NamedTuple):
    features: NDArray[np.float16]
    targets: Floats
    """The chance of winning, and the lead."""
    rounds: float
    """The games' mean length."""


class _Step(NamedTuple):
    rows: Ints
    values: Floats
    correction: Floats
    """Since the step before: what trying things out has cost, less what luck has brought."""
    kept: Ints
    features: NDArray[np.float16]


def play(kind: Kind, count: int, network: Network, seed: int, decay: float) -> Samples:
    """`decay` is lambda: how far a target looks past the next step's estimate."""
    rng = np.random.default_rng(seed)
    games = Games(kind, count, network, rng)
    games.temperature[:] = rng.choice(_TEMPERATURES, len(games.temperature))
    turns.set_up(games, rng.random(count) < _SCRAMBLED)
    steps: list[_Step] = []
    results, rounds = np.zeros((count * kind.players, 2), np.float32), 0
    before = results
    while len(games.ids):
        stage = (games.consoles.goods[:, Gain.VP].reshape(-1, kind.players).max(axis=1) / GOAL) ** 2
        turns.roll(games)
        step = _observe(games)
        if steps:
            step.correction[:] -= _luck(games, stage, before, step.values)
        steps.append(step)
        turns.spend(games)
        steps.append(_observe(games))
        over, outcome = outcomes(games)
        before = steps[-1].values[np.repeat(~over, kind.players)]
        if over.any():
            results[steps[-1].rows] = outcome
            steps[-1].values[np.repeat(over, kind.players)] = outcome[np.repeat(over, kind.players)]
            rounds += over.sum() * (games.turn // kind.players + 1)
            games.keep(~over)
        games.turn += 1
    targets = []
    for step in reversed(steps):
        targets.append(results[step.rows[step.kept]])
        results[step.rows] = decay * results[step.rows] + (1 - decay) * step.values + step.correction
    features = np.concatenate([step.features for step in reversed(steps)])
    return Samples(features, np.concatenate(targets), rounds / count)


def outcomes(games: Games) -> tuple[Flags, Floats]:
    """Which games this turn has ended, and each seat's chance and lead if so."""
    lead = (games.consoles.goods[:, Gain.VP] - games.rival_vp()).reshape(-1, games.players)
    rounds, turn = divmod(games.turn + 1, games.players)
    over = (games.last_round & (lead.max(axis=1) > 0) | (rounds >= _MOST_ROUNDS)) & (turn == 0)
    by_card = games.won >= 0
    lead[by_card] = np.where(np.arange(games.players) == games.won[by_card, None], 10, -10)
    share = (lead >= 0) / (lead >= 0).sum(axis=1, keepdims=True)
    return over | by_card, np.stack([share, lead], axis=-1).reshape(-1, 2).astype(np.float32)


def _luck(games: Games, stage: Floats, before: Floats, after: Floats) -> Floats:
    """A control variate: the part of a roll's effect that its worth explains. Its mean is zero, so taking it
    out of the targets leaves them true, and far less noisy.
    """
    shape = len(games.ids), games.players, -1
    chance, luck = before[:, :1].reshape(shape), games.luck.reshape(shape)
    edge = luck - (chance * luck).sum(axis=1, keepdims=True)
    causes = np.concatenate([edge, edge * stage[:, None, None]], axis=-1)
    explained = np.zeros_like(after)
    for column, scale in enumerate((chance, 1 / np.maximum(1 - chance, 0.02))):
        scaled = (causes * scale).reshape(len(after), -1)
        if len(games.ids) >= _FEWEST_TO_FIT:
            explained[:, column] = (
                scaled @ np.linalg.lstsq(scaled, (after - before)[:, column], rcond=1e-4)[0]
            )
    return explained


def _observe(games: Games) -> _Step:
    players, rng = games.players, games.rng
    seats, clock = games.look_round()
    rival_vp = games.rival_vp()
    features = encode(seats, clock, rival_vp, games.rivals)
    chance, lead = settled(games.network.forward(features), seats, clock, rival_vp)
    chance = chance + 1e-6
    chance /= np.repeat(chance.reshape(-1, players).sum(axis=1), players)
    # What one seat gave up, its rivals were given.
    given = np.repeat(games.regret.reshape(-1, players, 2).sum(axis=1), players, axis=0) - games.regret
    regret, games.regret = games.regret - given / (players - 1), np.zeros_like(games.regret)
    kept = np.flatnonzero(rng.random(len(chance)) < _KEPT / players)
    rows = (games.ids[:, None] * players + np.arange(players)).reshape(-1)
    return _Step(rows, np.stack([chance, lead], axis=1), regret, kept, features[kept].astype(np.float16))
