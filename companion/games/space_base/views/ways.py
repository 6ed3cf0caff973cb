"""The other options with which a seat could take a roll."""

from collections import Counter
from collections.abc import Iterable

from companion.games.messages import RefusalError, say
from companion.games.space_base.allocation import default
from companion.games.space_base.allocation.option import Option
from companion.games.space_base.allocation.outlook import Outlook
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.rewards import rewards_of
from companion.games.space_base.allocation.search import every_option, other_payments, worthwhile
from companion.games.space_base.model import words
from companion.games.space_base.model.allocation import Allocation
from companion.games.space_base.model.commands import Take
from companion.games.space_base.model.state import RollReceipt
from companion.games.space_base.play import allocating
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.play.outlook import outlook
from companion.games.space_base.views import payouts
from companion.games.space_base.views.payouts import Outcome
from companion.games.space_base.views.sheet_types import Ways
from companion.games.space_base.views.types import Button

_SHOWN = 4
_MOST_OUTCOMES = 200
_MOST_PAYMENTS = 30


def ways(game: RulesContext, index: int, roll_id: str) -> Ways:
    roll = game.seat(index).receipt(roll_id)
    if not isinstance(roll, RollReceipt):
        raise RefusalError(say("That roll is over."))
    position = allocating.position_before(game, index, roll)
    taken, before = roll.allocation, outlook(game, index, roll.before.goods)
    listed = _ranked(position, before, worthwhile(position))
    listed += _ranked(position, before, every_option(position))
    distinct: dict[object, Allocation] = {}
    for allocation in [taken, *listed]:
        distinct.setdefault(_result(position, allocation), allocation)
    payments = other_payments(position, taken, _MOST_PAYMENTS) if taken.cards or taken.green else []
    return Ways(
        outcomes=tuple(
            payouts.outcome(position, index, roll, each) for each in list(distinct.values())[:_MOST_OUTCOMES]
        ),
        payments=tuple(
            Button(
                words.spending(each, game.cards, position.fleet.spots) or words.NOTHING,
                Take(seat=index, roll=roll.id, allocation=each),
                selected=Counter(each.cards + each.green) == Counter(taken.cards + taken.green),
            )
            for each in payments
        ),
    )


def best_outcomes(
    game: RulesContext, index: int, roll: RollReceipt, position: Position
) -> tuple[tuple[Outcome, ...], int]:
    """The few to show, which include the one taken and any tip, and how many more are worthwhile."""
    options = worthwhile(position)
    if len(options) == 1 and options[0].allocation == roll.allocation:
        return (), 0
    before, taken = outlook(game, index, roll.before.goods), _result(position, roll.allocation)

    def as_shown(allocation: Allocation) -> Allocation:
        return roll.allocation if _result(position, allocation) == taken else allocation

    advised = default.advice(position, before)
    tips = [as_shown(advised.allocation)] if advised else []
    best = [as_shown(option.allocation) for option in default.ranked(position, before, options)[:_SHOWN]]
    more = len(options) - len(best)
    needed = dict.fromkeys([*tips, roll.allocation])
    optional = [each for each in best if each not in needed][: _SHOWN - len(needed)]
    shown = [each for each in dict.fromkeys([*best, *needed]) if each in needed or each in optional]
    if len(shown) == 1:
        return (), more
    return tuple(payouts.outcome(position, index, roll, each, tip=each in tips) for each in shown), more


def _result(position: Position, allocation: Allocation) -> object:
    """What tells one outcome from another, whichever cubes and dice pay for it."""
    rewards = rewards_of(position, allocation)
    by_hand = [
        line.sector
        for line in rewards.lines
        if position.blind or any(position.cards[card].by_hand for card in line.cards)
    ]
    charged = frozenset((card, change) for card, change in rewards.cubes.items() if change > 0)
    follow_ups = frozenset(Counter(rewards.follow_ups).items())
    return rewards.goods, charged, follow_ups, rewards.reached_13 + rewards.forecast, tuple(sorted(by_hand))


def _ranked(position: Position, before: Outlook, options: Iterable[Option]) -> list[Allocation]:
    return [option.allocation for option in default.ranked(position, before, options)[:_MOST_OUTCOMES]]
