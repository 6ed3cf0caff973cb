"""How often the default wins bot games by the evaluation, against the default by hand-set rates."""

from collections.abc import Callable, Sequence
from random import Random

from companion.bench.strategy import Match, play
from companion.games.space_base.allocation.default import Method, default_option
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.valuation import FittedValuation, Valuation
from companion.games.space_base.bots.levels import LEVELS
from companion.games.space_base.bots.market import Market
from companion.games.space_base.bots.policy import Policy
from companion.games.space_base.model.allocation import Allocation
from companion.games.space_base.model.state import RollReceipt
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.play.outlook import outlook


def measure(mode: str, players: int, level: str, games: int, seed: int) -> Match:
    """Every seat shops at this level, and takes only defaults: one the evaluation's, the rest the rates'."""
    methods: Sequence[Method] = [FittedValuation, *[Valuation] * (players - 1)]
    return play(mode, [_taking_defaults(level, method) for method in methods], games, seed)


def _taking_defaults(level: str, method: Method) -> Callable[[Random], Policy]:
    def allocate(
        _: Policy, game: RulesContext, seat: int, market: Market, roll: RollReceipt, position: Position
    ) -> Allocation:
        return default_option(position, outlook(game, seat, roll.before.goods), method).allocation

    return type("TakingDefaults", (LEVELS[level],), {"allocate": allocate})
