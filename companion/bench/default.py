"""How often the default wins bot games by the evaluation, against the default by hand-set rates."""

from collections.abc import Callable, Sequence
from random import Random

from companion.bench.strategy import Match, play
from companion.games.space_base.allocation.default import default_option
from companion.games.space_base.allocation.option import Option
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.valuation import Valuation
from companion.games.space_base.bots.levels import policy_type
from companion.games.space_base.bots.market import Market
from companion.games.space_base.bots.policy import Policy
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.evaluation.holdings import Evaluator, Holding, Timing
from companion.games.space_base.model.allocation import Allocation
from companion.games.space_base.model.state import RollReceipt
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.play.outlook import outlook
from companion.games.space_base.strategy.purchases import holding_after


class FittedValuation(Valuation):
    """By the evaluation, until the last round. It sees no rival's console, since no seat's choice may move
    another's default.
    """

    def of_options(self, options: Sequence[Option]) -> list[float]:
        position, outlook = self._position, self._outlook
        if not outlook.rounds_left:
            return super().of_options(options)
        players, turns_after, wait = outlook.players, outlook.turns_after, outlook.turns_to_buy
        if wait is None:  # its place in the next round is not known, so take the middle one
            wait = turns_after + (players - turns_after) // 2
        prize = outlook.prizes[0] if outlook.prizes else Goods()
        timing = Timing(players, wait, turns_after, False, False, patrol=bool(outlook.prizes))
        evaluator = Evaluator(position.cards, timing, outlook.rival_vp, prize, prolonged=outlook.prolonged)
        holding = Holding(position.console, outlook.goods, outlook.colonies)
        after = [holding_after(option, holding, prize) for option in options]
        return [float(lead) for lead in evaluator.against_twins(holding).prospects(after).lead]


def measure(mode: str, players: int, level: str, games: int, seed: int) -> Match:
    """Every seat shops at this level, and takes only defaults: one the evaluation's, the rest the rates'."""
    methods: list[type[Valuation]] = [FittedValuation, *[Valuation] * (players - 1)]
    return play(mode, [_taking_defaults(level, method) for method in methods], games, seed)


def _taking_defaults(level: str, method: type[Valuation]) -> Callable[[Random], Policy]:
    def allocate(
        _: Policy, game: RulesContext, seat: int, market: Market, roll: RollReceipt, position: Position
    ) -> Allocation:
        prospects = outlook(game, seat, roll.before.goods)
        return default_option.__wrapped__(position, prospects, method).allocation

    return type("TakingDefaults", (policy_type(level),), {"allocate": allocate})
