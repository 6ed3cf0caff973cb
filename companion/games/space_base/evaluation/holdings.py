"""From real consoles to the network."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from companion.games.space_base.cards.card import SECTOR_13, Cards
from companion.games.space_base.cards.effects import Effects
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.evaluation import features, traits
from companion.games.space_base.evaluation.features import Clock, Seats
from companion.games.space_base.evaluation.network import Prospects, shipped
from companion.games.space_base.evaluation.traits import DEPLOYED, REVERSE, STATION, Floats
from companion.games.space_base.model.console import Console
from companion.games.space_base.model.dice import PlutoniumDie
from companion.games.space_base.model.setup import GOAL

_TYPICAL_SAVINGS = 3


class Holding(NamedTuple):
    """All that a seat has, or would have after some choice."""

    console: Console
    goods: Goods
    colonies: tuple[tuple[int, int], ...] = ()
    """The cost and VP of each that it could buy."""
    dice: tuple[PlutoniumDie, ...] = ()
    owed: Effects = ()


class Timing(NamedTuple):
    """One row of a `Clock`."""

    players: int
    wait: int
    turns_after: int
    bought: bool
    last_round: bool
    patrol: bool = False
    overruns: int = 0
    next_overrun: float = 0


@dataclass(frozen=True)
class _Layout:
    """A console, as far as where its cards lie."""

    key: tuple[object, ...]
    console: Console = field(compare=False)
    cards: Cards = field(compare=False)


@dataclass(frozen=True, eq=False)
class Evaluator:
    """Weighs what one seat might hold, with the rest of the game as given here."""

    cards: Cards
    timing: Timing
    rival_vp: int
    prize: Goods = Goods()  # noqa: RUF009 (it is immutable)
    """What sector 13 usually pays."""
    rivals: Floats | None = None
    """From `rival_features`, once they are known. `prospects` needs them."""
    prolonged: bool = False
    """Whether a card will put the scores back below the goal."""

    def against_twins(self, holding: Holding) -> Self:
        """For rivals of whom only the best VP is known: each is taken to have this seat's console."""
        wait = 1 if self.timing.wait != 1 else self.timing.players * self.timing.bought
        income = holding.goods.income
        twin = holding._replace(goods=Goods(income + _TYPICAL_SAVINGS, income, self.rival_vp), owed=())
        if twin.console.cubes:
            twin = twin._replace(console=twin.console.replace(cubes={}))
        summary = features.summary(self.seats([twin]), _clock([self.timing._replace(wait=wait)]))
        return replace(self, rivals=features.rival_features(summary[None])[0])

    def prospects(self, holdings: Sequence[Holding]) -> Prospects:
        return _prospects([self], self.seats(holdings))

    def merits(self, holdings: Sequence[Holding]) -> Floats:
        return self.prospects(holdings).merit

    def per_roll(self, holdings: Sequence[Holding]) -> Floats:
        """The credits, income and VP of the average roll, over a round."""
        boards = _boards([self._layout(each.console) for each in holdings], self.timing.players, self.prize)
        forecast = np.array([len(each.console.forecast) for each in holdings], np.float32)
        return features.goods_per_roll(boards, forecast, self.timing.players)

    def seats(self, holdings: Sequence[Holding]) -> Seats:
        players, count = self.timing.players, len(holdings)
        numbers: dict[_Layout, int] = {}
        rows = [numbers.setdefault(self._layout(each.console), len(numbers)) for each in holdings]
        describe = _remembered if len(numbers) <= players else _layout_features
        ready, charging, plutonium = np.zeros((3, count, traits.GAINS), np.float32)
        colonies = np.zeros((count, max(len(each.colonies) for each in holdings), 2), np.float32)
        for row, (console, _, for_sale, dice, owed) in enumerate(holdings):
            for card, cubes in console.cubes.items():
                if ability := console.ability(card, self.cards):
                    uses, towards = divmod(cubes, price := ability.price(players))
                    ready[row] += uses * traits.gains(ability.effects)
                    charging[row] += towards / price * traits.gains(ability.effects)
            if owed:
                ready[row] += traits.gains(owed)
            if for_sale:
                colonies[row, : len(for_sale)] = _as_array(for_sale)
            for die in dice:
                plutonium[row] += traits.die_gains(die)
        counts = np.array(
            [(*each.goods, len(each.console.green), len(each.console.forecast)) for each in holdings],
            np.float32,
        )
        if self.prolonged:
            counts[:, traits.Gain.VP] = np.minimum(counts[:, traits.Gain.VP], GOAL - 1)
        layouts = describe(tuple(numbers), players, self.prize)[rows]
        green, forecast = counts[:, -2:].T
        costs, vp = colonies.transpose(2, 0, 1)
        return Seats(layouts, counts[:, :-2], ready, charging, plutonium, green, forecast, costs, vp)

    def _layout(self, console: Console) -> _Layout:
        piles = (tuple(part.items()) for part in (console.station, console.deployed, console.overrun))
        return _Layout((id(self.cards), console.upgrades, *piles), console, self.cards)


class Lineup:
    """The seats of one table, each against the others. Together they take little longer than one."""

    def __init__(self, evaluators: Sequence[Evaluator], holdings: Sequence[Holding]) -> None:
        self._seats, places = evaluators[0].seats(holdings), range(len(holdings))
        summaries = features.summary(self._seats, _clock([each.timing for each in evaluators]))
        others = [[other for other in places if other != place] or [place] for place in places]
        rivals = features.rival_features(summaries[others])
        self.evaluators = [replace(each, rivals=row) for each, row in zip(evaluators, rivals, strict=True)]

    def prospects(self) -> Prospects:
        return _prospects(self.evaluators, self._seats)


def _clock(timings: Sequence[Timing], times: int = 1) -> Clock:
    return Clock(*np.array(timings, np.float32).T.repeat(times, axis=1))


def _prospects(evaluators: Sequence[Evaluator], seats: Seats) -> Prospects:
    """With an evaluator for each row, or one for them all."""
    times = len(seats.goods) // len(evaluators)
    timings = [each.timing for each in evaluators]
    rival_vp = np.array([each.rival_vp for each in evaluators], np.float32).repeat(times)
    if evaluators[0].prolonged:
        timings = [timing._replace(last_round=False) for timing in timings]
        rival_vp = np.minimum(rival_vp, GOAL - 1)
    rivals = np.array([each.rivals for each in evaluators], np.float32).repeat(times, axis=0)
    return shipped().prospects(seats, _clock(timings, times), rival_vp, rivals)


def _boards(layouts: Sequence[_Layout], players: int, prize: Goods) -> Floats:
    held = set().union(*(layout.console.held() for layout in layouts))
    sides = {card: traits.card_traits(layouts[0].cards[card], players) for card in held}
    boards = traits.empty_board(prize)[None].repeat(len(layouts), axis=0)
    for board, console in zip(boards, (layout.console for layout in layouts), strict=True):
        for sector, card in console.station.items():
            board[STATION::REVERSE, sector] = sides[card]
        for sector, pile in console.deployed.items():
            for card in pile:
                board[DEPLOYED, sector] += sides[card][1]
        for card in console.upgrades:
            board[:REVERSE, SECTOR_13] += sides[card][0]
        for sector, level in console.overrun.items():
            board[STATION, sector, traits.OVERRUN] = level
    return boards


def _layout_features(layouts: tuple[_Layout, ...], players: int, prize: Goods) -> Floats:
    return features.layout_features(_boards(layouts, players, prize))


_remembered = lru_cache(maxsize=64)(_layout_features)
"""Cards move about once a round, and a console is weighed on every roll."""


@lru_cache(maxsize=64)
def _as_array(colonies: tuple[tuple[int, int], ...]) -> Floats:
    return np.array(colonies, np.float32)
