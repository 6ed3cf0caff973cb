"""How often the default wins bot games against fixed exchange rates."""

from collections.abc import Callable, Sequence
from math import sqrt
from random import Random
from typing import NamedTuple

from companion.games.bots import next_commands
from companion.games.commands import Command
from companion.games.space_base.allocation.default import default_option
from companion.games.space_base.allocation.option import Option
from companion.games.space_base.allocation.outlook import Outlook
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.search import free_options
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.model.commands import Take
from companion.games.space_base.model.setup import SpaceBaseLibrary
from companion.games.space_base.model.state import RollReceipt
from companion.games.space_base.play import allocating
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.play.outlook import outlook
from companion.games.space_base.rules import SpaceBase

Policy = Callable[[Position, Outlook], Option]


class WinRate(NamedTuple):
    share: float
    error: float
    """Half the width of a 95% interval."""
    lead: float
    """The mean of its VP less the others' average."""


def fixed_rates(position: Position, _: Outlook) -> Option:
    """The baseline. In credits, VP and income are 3, a charge 2, sector 13 is 6, and anything else 3."""

    def worth(option: Option) -> tuple[int, int, int]:
        gain = option.route.gain
        charges = sum(option.search.scale.charges_in(gain).values())
        errands = sum(effect.level if effect.icon is Icon.CLAIM else 1 for effect in option.errands)
        total = option.goods.worth + 2 * charges + 6 * option.sector_13 + 3 * (errands + option.by_hand)
        return total, gain, -len(option.payment)

    return max(free_options(position), key=worth)


def measure(mode: str, players: int, games: int, seed: int) -> WinRate:
    """One seat, a different one each game, takes the default. Nobody ever picks another option."""
    wins, leads = 0.0, 0.0
    for number in range(games):
        tested = number % players
        policies: list[Policy] = [
            default_option if seat == tested else fixed_rates for seat in range(players)
        ]
        winners, scores = _play(mode, policies, Random(f"{seed}/{number // players}"))
        wins += (tested in winners) / len(winners)
        leads += scores[tested] - (sum(scores) - scores[tested]) / (players - 1)
    share = wins / games
    return WinRate(share, 1.96 * sqrt(share * (1 - share) / games), leads / games)


def _play(mode: str, policies: Sequence[Policy], rng: Random) -> tuple[tuple[int, ...], list[int]]:
    names = [f"Bot {seat + 1}" for seat in range(len(policies))]
    rules = SpaceBase(SpaceBase.build_config(SpaceBase.practice(mode, names, rng), SpaceBaseLibrary()))
    bot, state = rules.bot(rng), rules.start()
    while not (status := rules.status(state)).over:
        for command in _choices(rules.context(state), policies) or next_commands(rules, bot, state):
            state = rules.apply(state, command).state
            if rules.status(state).over:
                break
    return status.winners, [tally["vp"] for tally in status.tallies]


def _choices(game: RulesContext, policies: Sequence[Policy]) -> list[Command]:
    """The next seat's answer to a roll that it has yet to take by its policy."""
    for seat, policy in enumerate(policies):
        for roll in game.seat(seat).receipts:
            if isinstance(roll, RollReceipt) and not roll.chosen and allocating.is_open(game, seat, roll):
                unpaid = game.fork()
                allocating.lift(unpaid, seat, roll)
                option = policy(unpaid.position(seat, roll.dice, bonus=roll.bonus), outlook(unpaid, seat))
                return [Take(seat=seat, roll=roll.id, allocation=option.allocation)]
    return []
