"""The other ways in which a seat could take a roll."""

from collections import Counter

from companion.games.space_base import words
from companion.games.space_base.allocation.allocation import Allocation
from companion.games.space_base.allocation.dominance import Option
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.rewards import haul_of
from companion.games.space_base.allocation.search import every_option, other_payments, worthwhile
from companion.games.space_base.commands import Take
from companion.games.space_base.play import allocating
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.state import (
    RollReceipt,
)
from companion.games.space_base.views import payouts
from companion.games.space_base.views.sheet_types import Ways
from companion.games.space_base.views.types import Button, Outcome

_SHOWN = 4
_MOST_WAYS = 200
_MOST_PAYMENTS = 30


def ways(game: RulesContext, index: int, roll_id: str) -> Ways:
    roll = allocating.open_roll(game, index, roll_id)
    position = allocating.position_before(game, index, roll)
    listed = _ranked(game, index, worthwhile(position))[:_MOST_WAYS]
    listed += _ranked(game, index, every_option(position))[:_MOST_WAYS]
    distinct: dict[object, Allocation] = {}
    for way in [roll.way, *(option.way for option in listed)]:
        distinct.setdefault(_result(position, way), way)
    payments = other_payments(position, roll.way, _MOST_PAYMENTS) if roll.way.cards or roll.way.green else []
    return Ways(
        outcomes=tuple(
            payouts.outcome(position, index, roll, way) for way in list(distinct.values())[:_MOST_WAYS]
        ),
        payments=tuple(
            Button(
                words.spending(way, game.cards) or words.NOTHING,
                Take(seat=index, roll=roll.id, way=way),
                selected=Counter(way.cards + way.green) == Counter(roll.way.cards + roll.way.green),
            )
            for way in payments
        ),
    )


def best_outcomes(game: RulesContext, index: int, roll: RollReceipt) -> tuple[tuple[Outcome, ...], int]:
    position = allocating.position_before(game, index, roll)
    options = _ranked(game, index, worthwhile(position))
    taken = _result(position, roll.way)
    # The way taken stands in for the option with the same result, and otherwise comes last.
    best = [roll.way if _result(position, option.way) == taken else option.way for option in options[:_SHOWN]]
    more = len(options) - len(best)
    if roll.way not in best:
        best = [*best[: _SHOWN - 1], roll.way]
    shown = list(dict.fromkeys(best))
    if len(shown) == 1:
        return (), more
    return tuple(payouts.outcome(position, index, roll, way) for way in shown), more


def _result(position: Position, way: Allocation) -> object:
    """What tells one outcome from another, whichever cubes and dice pay for it."""
    haul = haul_of(position, way)
    by_hand = [
        line.sector
        for line in haul.lines
        if position.blind or any(position.cards[card].by_hand for card in line.cards)
    ]
    charged = frozenset((card, change) for card, change in haul.cubes.items() if change > 0)
    errands = frozenset(Counter(haul.errands).items())
    return haul.goods, charged, errands, haul.reached_13 + haul.forecast, tuple(sorted(by_hand))


def _ranked(game: RulesContext, index: int, options: tuple[Option, ...]) -> list[Option]:
    preference = game.seat(index).preference
    return sorted(options, key=lambda option: option.appeal(preference), reverse=True)
