"""How well and how fast the bots play through the real rules, and whether their chances come true."""

import gc
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from statistics import fmean, pstdev
from typing import NamedTuple

from companion.games.bots import next_commands, practice_rules
from companion.games.space_base.bots.levels import SpaceBaseBot
from companion.games.space_base.bots.policy import Policy
from companion.games.space_base.evaluation.network import shipped
from companion.games.space_base.model.commands import EndTurn
from companion.games.space_base.rules import SpaceBase
from companion.games.space_base.strategy.advice import rank_purchases
from companion.games.space_base.strategy.chances import chances

_BINS = 10
_RANKED_EVERY = 10


class Share(NamedTuple):
    wins: float
    games: int

    def __str__(self) -> str:
        """With Wilson's 95% interval."""
        z, games = 1.96, max(1, self.games)
        centre = (self.wins + z * z / 2) / (games + z * z)
        half = z * sqrt(self.wins * (games - self.wins) / games + z * z / 4) / (games + z * z)
        return f"{self.wins / games:.1%} ({centre - half:.1%} to {centre + half:.1%}) of {self.games}"


@dataclass
class Match:
    """What one table of bots did. The first policy is the tested one, and plays each deal from each seat."""

    wins: list[float] = field(default_factory=list)
    leads: list[float] = field(default_factory=list)
    """Its VP, less the others' average."""
    started: list[bool] = field(default_factory=list)
    forecasts: list[tuple[float, float]] = field(default_factory=list)
    """Each seat's chance after each turn, and its share of the win."""
    slowest_move: float = 0
    """In seconds of processor time, as is the next."""
    slowest_ranking: float = 0

    def share(self, *, started: bool | None = None) -> Share:
        wins = [won for won, first in zip(self.wins, self.started, strict=True) if started in (None, first)]
        return Share(sum(wins), len(wins))

    def lead(self) -> str:
        """With a 95% interval."""
        return f"{fmean(self.leads):+.1f} ± {1.96 * pstdev(self.leads) / sqrt(len(self.leads)):.1f} VP"

    def calibration(self) -> Iterator[tuple[float, float, int]]:
        """For each tenth: the mean chance given, the share that won, and the number of positions."""
        for tenth in range(_BINS):
            if some := [each for each in self.forecasts if min(int(each[0] * _BINS), _BINS - 1) == tenth]:
                said, won = (sum(column) / len(some) for column in zip(*some, strict=True))
                yield said, won, len(some)


def play(
    mode: str,
    policies: Sequence[Callable[[Random], Policy]],
    games: int,
    seed: int,
    *,
    forecast: bool = False,
) -> Match:
    match, players = Match(), len(policies)
    shipped()  # loading it is no part of a move
    gc.freeze()  # as the running table does
    for number in range(games):
        deal = number if forecast else number // players  # equals would play one deal the same way twice
        tested, rng = number % players, Random(f"{seed}/{deal}")
        rules = practice_rules(SpaceBase, mode, players, rng)
        assert isinstance(rules, SpaceBase)
        state, said = rules.start(), list[tuple[int, float]]()
        seated = [policies[(seat - tested) % players](rng) for seat in range(players)]
        bot = SpaceBaseBot(rules.context(state).card_index, seated, rng)
        while not state.winners:
            began = time.process_time()
            commands = next_commands(rules, bot, state)
            match.slowest_move = max(match.slowest_move, time.process_time() - began)
            for command in commands:
                state = state if state.winners else rules.apply(state, command).state
            if forecast and isinstance(commands[0], EndTurn) and not state.turn.closed:
                said += enumerate(chances(rules.context(state)))
        if number % _RANKED_EVERY == 0:
            began = time.process_time()
            rank_purchases(rules.context(state), tested)
            match.slowest_ranking = max(match.slowest_ranking, time.process_time() - began)
        shares = [(seat in state.winners) / len(state.winners) for seat in range(players)]
        scores = [seat.goods.vp for seat in state.seats]
        match.wins.append(shares[tested])
        match.leads.append(scores[tested] - (sum(scores) - scores[tested]) / (players - 1))
        match.started.append(state.first == tested)
        match.forecasts += [(chance, shares[seat]) for seat, chance in said]
    return match
