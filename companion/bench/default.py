"""How often the default wins bot games against fixed exchange rates."""

from math import sqrt
from random import Random
from typing import NamedTuple

from companion.games.bots import next_commands
from companion.games.space_base.allocation.option import Option
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.search import free_options
from companion.games.space_base.bots.player import SpaceBaseBot
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.model.commands import Take
from companion.games.space_base.model.setup import SpaceBaseLibrary
from companion.games.space_base.model.state import RollReceipt
from companion.games.space_base.play import allocating
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.rules import SpaceBase


class WinRate(NamedTuple):
    share: float
    error: float
    """Half the width of a 95% interval."""
    lead: float
    """The mean of its VP less the others' average."""


def fixed_rates(position: Position) -> Option:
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
        winners, scores = _play(mode, players, tested, Random(f"{seed}/{number // players}"))
        wins += (tested in winners) / len(winners)
        leads += scores[tested] - (sum(scores) - scores[tested]) / (players - 1)
    share = wins / games
    return WinRate(share, 1.96 * sqrt(share * (1 - share) / games), leads / games)


def _play(mode: str, players: int, tested: int, rng: Random) -> tuple[tuple[int, ...], list[int]]:
    names = [f"Bot {seat + 1}" for seat in range(players)]
    rules = SpaceBase(SpaceBase.build_config(SpaceBase.practice(mode, names, rng), SpaceBaseLibrary()))
    state, looked_at = rules.start(), set[tuple[int, str]]()
    bot = SpaceBaseBot(rules.context(state).card_index, rng, reallocates=False)
    while not state.winners:
        choice = _baselines_choice(rules.context(state), tested, looked_at)
        for command in [choice] if choice else next_commands(rules, bot, state):
            if not state.winners:
                state = rules.apply(state, command).state
    return state.winners, [seat.goods.vp for seat in state.seats]


def _baselines_choice(game: RulesContext, tested: int, looked_at: set[tuple[int, str]]) -> Take | None:
    """The next roll that one of the other seats takes otherwise than the table has paid it."""
    for seat in game.seats:
        for roll in game.seat(seat).receipts if seat != tested else ():
            if not isinstance(roll, RollReceipt) or (seat, roll.id) in looked_at:
                continue
            looked_at.add((seat, roll.id))
            position = allocating.position_before(game, seat, roll)
            if position and allocating.is_open(game, seat, roll):
                allocation = fixed_rates(position).allocation
                if allocation != roll.allocation:
                    return Take(seat=seat, roll=roll.id, allocation=allocation)
    return None
