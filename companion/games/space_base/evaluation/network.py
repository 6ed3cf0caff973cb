"""The fitted network: a small perceptron from a seat's features to its prospects."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

import models
from companion.games.space_base.evaluation.features import Clock, Seats, encode
from companion.games.space_base.evaluation.traits import Floats
from companion.games.space_base.model.setup import GOAL

FILE = files(models) / "evaluation.npz"
LEAD_UNIT = 10
_CHANCE_PER_VP = 0.004


class Prospects(NamedTuple):
    chance: Floats
    """Of winning."""
    lead: Floats
    """In VP, over the best rival at the end."""

    @property
    def merit(self) -> Floats:
        """What to choose by. The lead keeps choices sensible in a game that is all but won or lost."""
        return self.chance + np.float32(_CHANCE_PER_VP) * self.lead


def final_merit(lead: int) -> float:
    """Of a game that ends with this lead."""
    return (lead > 0) + (lead == 0) / 2 + _CHANCE_PER_VP * lead


class Network:
    def __init__(self, arrays: Mapping[str, Floats]) -> None:
        """Takes `weight0`, `bias0` and so on, for each layer."""
        self._layers = [
            (arrays[f"weight{layer}"].astype(np.float32), arrays[f"bias{layer}"].astype(np.float32))
            for layer in range(len(arrays) // 2)
        ]

    def prospects(self, seats: Seats, clock: Clock, rival_vp: Floats, rivals: Floats) -> Prospects:
        return settled(self.forward(encode(seats, clock, rival_vp, rivals)), seats, clock, rival_vp)

    def forward(self, features: Floats) -> Prospects:
        for weight, bias in self._layers[:-1]:
            features = np.maximum(0, features @ weight + bias)
        weight, bias = self._layers[-1]
        logit, lead = (features @ weight + bias).T
        return Prospects((1 + np.tanh(logit / 2)) / 2, lead * LEAD_UNIT)


def settled(estimate: Prospects, seats: Seats, clock: Clock, rival_vp: Floats) -> Prospects:
    """Where the game has just ended, its result in place of the estimate."""
    vp = seats.goods[:, 2]
    last_round = (clock.last_round > 0) | (np.maximum(vp, rival_vp) >= GOAL)
    over = last_round & (clock.bought > 0) & (clock.turns_after == 0) & (vp != rival_vp)
    return Prospects(
        np.where(over, vp > rival_vp, estimate.chance), np.where(over, vp - rival_vp, estimate.lead)
    )


@cache
def shipped() -> Network:
    with FILE.open("rb") as file, np.load(file) as arrays:
        return Network(arrays)
