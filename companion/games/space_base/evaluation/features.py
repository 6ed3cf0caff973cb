"""What the network sees of a seat. Self-play and the table both come here, with a row for each seat."""

from typing import NamedTuple

import numpy as np

from companion.games.space_base.cards.card import SECTOR_13, SECTORS
from companion.games.space_base.cards.goods import WORTH
from companion.games.space_base.evaluation import traits
from companion.games.space_base.evaluation.traits import DEPLOYED, REVERSE, STATION, Floats, Gain
from companion.games.space_base.model.chances import CHANCES, FACES, ROLLS
from companion.games.space_base.model.setup import GOAL, PLAYERS

FEATURES = 386
ASSETS = 292
"""The first features, of which more is never worse."""
RIVALS = 48
"""The last."""


class Seats(NamedTuple):
    """What each seat has."""

    layout: Floats
    """From `layout_features`."""
    goods: Floats
    ready: Floats
    """The gains of its charged abilities, and those that it is owed."""
    charging: Floats
    """The gains of its partly filled linked squares, by how full they are."""
    plutonium: Floats
    """The gains of all its dice, if each were to hit."""
    green: Floats
    forecast: Floats
    """How many cubes it has in play."""
    colony_costs: Floats
    colony_vp: Floats
    """0 for those that it cannot buy."""


class Clock(NamedTuple):
    """Where the game is, for each seat. A turn is seen after its roll is paid, and after its purchase."""

    players: Floats
    wait: Floats
    """The rolls to come before the seat's next purchase."""
    turns_after: Floats
    """The turns of this round that follow this one."""
    bought: Floats
    last_round: Floats
    patrol: Floats
    overruns: Floats
    """How many the track still holds."""
    next_overrun: Floats
    """One over the turns until the next."""


def _floats(*values: float) -> Floats:
    return np.array(values, np.float32)


# Five crude ways to price a sector. Each gives the network one exact expectation over the 36 rolls.
CREDITS, INCOME, VP, EARLY, LATE = range(5)
_PRICES = {
    Gain.CREDITS: (1, 0, 0, 1, 0.3),
    Gain.INCOME: (0, 1, 0, 3.5, 0.3),
    Gain.VP: (0, 0, 1, 2.5, 1),
    Gain.TOKENS: (0, 0, 0, 2, 0.1),
    Gain.BONUS_ROLL: (0, 0, 0, 3, 1.5),
    Gain.CLAIM_1: (0, 0, 0, 3, 0.3),
    Gain.CLAIM_2: (0, 0, 0, 7, 0.7),
    Gain.CLAIM_3: (0, 0, 0, 11, 1),
    Gain.BUY: (0, 0, 0, 1.5, 0.3),
    Gain.BUY_INTO: (0, 0, 0, 3, 0.3),
    Gain.CHARGE: (0, 0, 0, 2, 0.5),
    Gain.SWAP: (0, 0, 0, 3, 0.5),
    Gain.OTHERS_LOSE: (0, 0, 1, 2.5, 1),
    Gain.WIN: (0, 0, 0, 50, 20),
    Gain.SHIFT: (0, 0, 0, 1.5, 0.4),
    Gain.DOUBLE: (0, 0, 0, 4, 2),
    Gain.SET_DIE: (0, 0, 0, 3, 1),
    Gain.REROLL: (0, 0, 0, 1.5, 0.5),
    Gain.OWN_ROLL: (0, 0, 0, 8, 2),
}
GAIN_PRICES = np.array([_PRICES[gain] for gain in Gain], np.float32)
TRAIT_PRICES = np.zeros((traits.TRAITS, LATE + 1), np.float32)
TRAIT_PRICES[traits.PAID], TRAIT_PRICES[traits.CHARGED] = GAIN_PRICES[traits.PAID], GAIN_PRICES

_LOW, _HIGH = np.array(list(ROLLS)).T
_ROLL_CHANCES = _floats(*ROLLS.values())
_SECTOR_CHANCES = _floats(0, *CHANCES.values(), 0)
_NUMBERED = slice(SECTORS.start, SECTORS.stop)
_ARROW_STEPS = 3
_RATES = slice(0, 2 * (LATE + 1))
_SWAP_GAIN = 3 * (LATE + 1)
_FLOWS = np.zeros((traits.TRAITS, traits.GAINS + 3), np.float32)
"""From traits to each gain, whether paid or charged; then arrows; and, as drawbacks, links and charges."""
_FLOWS[traits.CHARGED, : traits.GAINS] = np.diag(_floats(0.3, 2, 0.7, *[4] * 10, 60, 2, 4, 3, 3, 3))
_FLOWS[traits.PAID] = _FLOWS[traits.CHARGED][traits.PAID]
_FLOWS[[traits.ARROWS, traits.ACROSS, traits.ACROSS_RIGHT], -3] = 3
_FLOWS[traits.LINKED, -2] = -1
_FLOWS[traits.CHARGED, -1] = -GAIN_PRICES[:, EARLY] / 2
_STOCK_SCALE = 1 / np.maximum(1, _floats(8, 2, 3, *[1] * 9, 3, 1, 2, 1, 1, 1, 1))
_RATE_SCALE = _floats(0.8, 4, 2, 0.5, 1.4)
_MIXED_SCALE = _floats(0.35, 0.6)[:, None]
_OBSTACLES = len(SECTORS) + 3
_PLUTONIUM = [*range(Gain.CLAIM_1), Gain.SHIFT]
_PLUTONIUM_SCALE = _floats(0.2, 1, 0.3, 1, 1, 1)
_COLONY_REACH = _floats(0, 3, 7, 14, 99)


def layout_features(boards: Floats) -> Floats:
    """All that follows from where the cards lie."""
    count = len(boards)
    worth = _worth(boards)
    best = np.maximum(worth[_LOW] + worth[_HIGH], worth[_LOW + _HIGH])
    expected = _over_rolls(best)
    mixed, shifted = worth[:, :REVERSE, EARLY:], []
    best = best[:, :REVERSE, EARLY:]
    for step in (1, 2):
        best = np.maximum(best, mixed[np.minimum(_LOW + _HIGH + step, SECTOR_13)])
        shifted.append((_over_rolls(best) - expected[:REVERSE, EARLY:]) * _MIXED_SCALE)
    by_sector = np.sqrt(worth[_NUMBERED, :, EARLY:]) * _MIXED_SCALE / 2
    parts = [expected * _RATE_SCALE[:, None], _swap_gain(boards, worth), *shifted, by_sector]
    station = boards[:, STATION]
    flows = (_SECTOR_CHANCES @ boards).reshape(-1, traits.TRAITS) @ _FLOWS
    return np.concatenate(
        [
            np.concatenate([part.reshape(-1, count) for part in parts]).T,
            flows.reshape(count, -1),
            station[:, SECTOR_13, : Gain.BONUS_ROLL] * _floats(0.3, 1, 0.3, 1),
            station[:, SECTOR_13] @ TRAIT_PRICES[:, EARLY:] * _floats(0.1, 0.3),
            station[:, _NUMBERED, traits.COLONY] + (station[:, _NUMBERED, traits.OVERRUN] > 0),
            station[:, :, traits.ONGOING : traits.OVERRUN + 1].sum(axis=1) * _floats(1, 0.5, 0.2),
        ],
        axis=1,
    )


def goods_per_roll(boards: Floats, forecast: Floats, players: int) -> Floats:
    """Credits, income and VP over a round of turns, with each roll taken the way that is worth more."""
    goods = _worth(boards)[:, :REVERSE, :EARLY]
    separate, summed = goods[_LOW] + goods[_HIGH], goods[_LOW + _HIGH]
    better = _floats(WORTH["credits"], WORTH["income"], WORTH["vp"]) @ (summed - separate) > 0
    own, others = _over_rolls(np.where(better[:, :, None], summed, separate))
    forecasts = (forecast / len(FACES)) ** 2 * goods[SECTOR_13, STATION]
    average: Floats = ((own + others * (players - 1)) / players + forecasts).T
    return average


def _rates(layout: Floats, players: Floats) -> Floats:
    """What the average roll pays at each of the five prices, over a round of turns."""
    own, others = np.split(layout[:, _RATES], 2, axis=1)
    share = 1 / players[:, None]
    return ((own * share + others * (1 - share)) / _RATE_SCALE).astype(np.float32, copy=False)


def summary(seats: Seats, clock: Clock) -> Floats:
    """What its rivals see of a seat. The first column, the VP that it is heading for, orders them."""
    credits, income, vp, _ = seats.goods.T
    per_roll = _rates(seats.layout, clock.players)
    buys_this_round = clock.wait <= clock.turns_after
    colony = _best_colony(seats, credits + per_roll[:, CREDITS] * clock.wait)
    held = (seats.ready + seats.charging) @ GAIN_PRICES[:, LATE]
    columns = [
        (vp + credits / 4 + held + 8 * per_roll[:, LATE]) / 20,
        vp / 20,
        np.maximum(0, vp - 28) / 6,
        np.minimum(credits, 45) / 12,
        np.minimum(income, 20) / 5,
        *(per_roll * _RATE_SCALE).T,
        held / 5,
        np.minimum(1, seats.ready[:, Gain.WIN] + seats.charging[:, Gain.WIN]),
        colony / 6,
        buys_this_round,
        np.clip((vp + colony * buys_this_round + per_roll[:, VP] * clock.turns_after - 32) / 6, 0, 3),
        seats.plutonium @ GAIN_PRICES[:, EARLY] / 15,
    ]
    return np.array(columns, np.float32).T


def rival_features(rivals: Floats) -> Floats:
    """From summaries by seat and rival: the two strongest rivals, and the average one."""
    seats, count, _ = rivals.shape
    order = np.argsort(-rivals[..., 0], axis=1)[:, [0, min(1, count - 1)]]
    strongest = rivals[np.arange(seats)[:, None], order].reshape(seats, -1)
    return np.concatenate([strongest, rivals.mean(axis=1)], axis=1)


class _Ramps:
    """A number as a row of ramps, each rising from one knot to the next."""

    def __init__(self, *knots: float) -> None:
        self._starts, self._slopes = _floats(*knots[:-1]), 1 / np.diff(_floats(*knots))

    def __call__(self, values: Floats) -> Floats:
        ramps: Floats = np.minimum(1, np.maximum(0, (values[:, None] - self._starts) * self._slopes))
        return ramps


_CREDITS = _Ramps(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 12, 13, 14, 18, 24, 32, 42)
_INCOME = _Ramps(0, 1, 2, 3, 5, 7, 9, 13, 20)
_VP = _Ramps(0, 6, 12, 18, 24, 29, 33, 36, 38, 39, 40, 46)
_LEAD = _Ramps(-40, -20, -12, -7, -4, -2, -1, 0, 1, 2, 4, 7, 12, 20, 40)
_FEW = _Ramps(0, 1, 2, 4, 8)
_TABLE = _Ramps(*PLAYERS)


def encode(seats: Seats, clock: Clock, rival_vp: Floats, rivals: Floats) -> Floats:
    credits, income, vp, tokens = seats.goods.T
    swaps = seats.ready[:, Gain.SWAP] + seats.charging[:, Gain.SWAP]
    forecast = seats.forecast / 4
    assets = [
        seats.layout[:, :-_OBSTACLES],
        summary(seats, clock),
        _CREDITS(credits),
        _INCOME(income),
        _VP(vp),
        _LEAD(vp - rival_vp),
        _FEW(tokens),
        np.minimum(3, seats.ready * _STOCK_SCALE),
        seats.charging * _STOCK_SCALE,
        np.array(
            [seats.layout[:, _SWAP_GAIN] * swaps, forecast, forecast**2, np.minimum(seats.green, 6) / 2]
        ).T,
        np.array([_best_colony(seats, credits + more) for more in _COLONY_REACH]).T / 6,
        seats.plutonium[:, _PLUTONIUM] * _PLUTONIUM_SCALE,
    ]
    timing = [
        clock.turns_after / clock.players,
        clock.wait / clock.players,
        clock.bought,
        np.maximum(clock.last_round, np.maximum(vp, rival_vp) >= GOAL),
        clock.patrol,
        np.minimum(clock.overruns, 8) / 4,
        clock.next_overrun,
    ]
    circumstances = [
        seats.layout[:, -_OBSTACLES:],
        _VP(rival_vp),
        _FEW(clock.wait),
        _FEW(clock.turns_after),
        _TABLE(clock.players),
        np.array(timing).T,
        rivals,
    ]
    return np.concatenate(assets + circumstances, axis=1, dtype=np.float32)


def _over_rolls(by_roll: Floats) -> Floats:
    expected: Floats = (_ROLL_CHANCES @ by_roll.reshape(len(ROLLS), -1)).reshape(by_roll.shape[1:])
    return expected


def _best_colony(seats: Seats, credits: Floats) -> Floats:
    vp: Floats = (seats.colony_vp * (seats.colony_costs <= credits[:, None])).max(axis=1, initial=0)
    return vp


def _worth(boards: Floats) -> Floats:
    """By sector, row, price and seat, with arrows. The last row is the deployed side with all turned over."""
    priced = (boards.reshape(-1, traits.TRAITS) @ TRAIT_PRICES).reshape(*boards.shape[:-1], -1)
    worth = np.ascontiguousarray(priced.transpose(2, 1, 3, 0))
    arrows = np.ascontiguousarray(boards[..., traits.LEFT : traits.LINKED].transpose(3, 2, 1, 0))[
        :, :, :, None
    ]
    worth[:, REVERSE] += worth[:, DEPLOYED]
    arrows[:, :, REVERSE] += arrows[:, :, DEPLOYED]
    if not arrows.any():
        return worth
    has_left, has_right, _, across, across_right = np.minimum(arrows, 1)
    opposite = worth[:, [DEPLOYED, STATION, STATION]]
    worth = worth + across * opposite
    worth[:-1] += across_right[:-1] * opposite[1:]
    left, right = np.zeros_like(worth), np.zeros_like(worth)
    for _ in range(_ARROW_STEPS):
        left[1:] = has_left[1:] * (worth[:-1] + left[:-1])
        right[:-1] = has_right[:-1] * (worth[1:] + right[1:])
    both_ways = arrows[traits.ARROWS - traits.LEFT] > 1
    total: Floats = worth + np.maximum(left, right) + both_ways * np.minimum(left, right)
    return total


def _swap_gain(boards: Floats, worth: Floats) -> Floats:
    """What the best swap would add to a roll, and that times how often its card is charged."""
    gain = np.zeros((2, len(boards)), np.float32)
    seat, sector = np.nonzero(boards[:, STATION, :, traits.SWAP_HIGH])
    if len(seat):
        low, high = np.minimum(boards[seat, STATION, sector, traits.SWAP_LOW :], SECTORS[-1]).astype(int).T
        more = (worth[high, :REVERSE, EARLY, seat] - worth[low, :REVERSE, EARLY, seat]).mean(axis=1)
        more *= _SECTOR_CHANCES[low] - _SECTOR_CHANCES[high]
        charged = boards[seat, STATION, sector, traits.CHARGED.start + Gain.SWAP] * _SECTOR_CHANCES[sector]
        np.maximum.at(gain[0], seat, more)
        np.maximum.at(gain[1], seat, more * charged * 8)
    return gain
