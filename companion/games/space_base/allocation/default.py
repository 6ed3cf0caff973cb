"""The option that is taken unasked, the order of the others, and when to point one out."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from companion.games.messages import RefusalError
from companion.games.space_base.allocation import costs
from companion.games.space_base.allocation.option import Option
from companion.games.space_base.allocation.outlook import Outlook
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.rewards import rewards_of
from companion.games.space_base.allocation.search import free_options, same_sectors, same_take, worthwhile
from companion.games.space_base.allocation.valuation import Valuation
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.model.allocation import Allocation

MUCH_MORE = 1.0
"""In VP, after allowing for the charges and dice spent."""
_WORTH_SPENDING = 0.5
"""On the last roll, a gain of less than this is only a tie-break."""
_LARGE_PAYOUT = 20
"""More VP than one roll is likely to pay."""


@lru_cache(maxsize=32)
def default_option(position: Position, outlook: Outlook) -> Option:
    """The best option that spends nothing, unless spending wins or no other roll is left to spend on."""
    options = free_options(position)
    best = options[0] if len(options) == 1 else ranked(position, outlook, options)[0]
    if costs.available(position) and (not outlook.rolls_left or _win_is_near(position, outlook)):
        margin = float("inf") if outlook.rolls_left else _WORTH_SPENDING
        return _better_by_spending(position, outlook, best, margin) or best
    return best


def ranked(position: Position, outlook: Outlook, options: Iterable[Option]) -> list[Option]:
    """Those that win first, then those that spend nothing, by the player's preference and by value."""
    valuation = Valuation(position, outlook)
    preference = outlook.preference if outlook.rounds_left else "balanced"

    def merit(option: Option) -> tuple[float, ...]:
        return (
            valuation.wins(option),
            not option.cost,
            option.goods.preferred(preference),
            round(valuation.of_option(option), 6),
            option.route.gain,  # so that an option never ranks below one that it beats
            -len(option.payment),
        )

    return sorted(options, key=merit, reverse=True)


def advice(position: Position, outlook: Outlook, margin: float = MUCH_MORE) -> Option | None:
    """The best use of charges and green dice, if it beats the default by this much."""
    if not any(option.cost for option in worthwhile(position)):
        return None
    return _better_by_spending(position, outlook, default_option(position, outlook), margin)


def same_allocation(position: Position, outlook: Outlook, taken: Allocation) -> Allocation | None:
    """The best that keeps the allocated sectors and spends no more, on a console that has changed."""
    options = ranked(position, outlook, same_sectors(position, taken))
    return max(options, key=lambda option: option.sector_13).allocation if options else None


def same_intent(position: Position, outlook: Outlook, taken: Allocation) -> Allocation | None:
    """What a choice comes to on other dice, or `None` if a charge or die that it spent has gone."""
    with suppress(RefusalError):
        rewards_of(position, taken)
        return taken
    held = Counter(item.card or item.green for item in costs.available(position))
    if not Counter([*taken.cards, *taken.green]) <= held:
        return None
    options = same_sectors(position, taken) or same_take(position, taken)
    valuation = Valuation(position, outlook)
    best = max(
        options, key=lambda option: (valuation.wins(option), valuation.of_option(option)), default=None
    )
    return best.allocation if best else None


def _better_by_spending(position: Position, outlook: Outlook, usual: Option, margin: float) -> Option | None:
    spending = [option for option in worthwhile(position) if option.cost]
    valuation = Valuation(position, outlook)
    best = max(
        spending, key=lambda option: (valuation.wins(option), valuation.of_option(option)), default=None
    )
    if best is None:
        return None
    if valuation.wins(best) != valuation.wins(usual):
        return best if valuation.wins(best) else None
    return best if valuation.of_option(best) - valuation.of_option(usual) > margin else None


def _win_is_near(position: Position, outlook: Outlook) -> bool:
    """Whether a win is possible enough to be worth the search through everything that could be spent."""
    return outlook.wins_with(_LARGE_PAYOUT) or bool(position.fleet.showing(Icon.WIN))
