"""The option that is taken unasked, the order of the others, and when to point one out."""

from collections import Counter
from collections.abc import Iterable, Sequence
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
def default_option(position: Position, outlook: Outlook, method: type[Valuation] = Valuation) -> Option:
    """The best option that spends nothing, unless spending wins or no other roll is left to spend on."""
    options = free_options(position)
    best = options[0] if len(options) == 1 else ranked(position, outlook, options, method)[0]
    if costs.available(position) and (not outlook.rolls_left or _win_is_near(position, outlook)):
        margin = float("inf") if outlook.rolls_left else _WORTH_SPENDING
        return _better_by_spending(method(position, outlook), position, best, margin) or best
    return best


def ranked(
    position: Position, outlook: Outlook, options: Iterable[Option], method: type[Valuation] = Valuation
) -> list[Option]:
    """Those that win first, then those that spend nothing, by the player's preference and by value."""
    valuation, listed = method(position, outlook), list(options)
    preference = outlook.preference if outlook.rounds_left else "balanced"

    def merit(valued: tuple[Option, float]) -> tuple[float, ...]:
        option, value = valued
        return (
            valuation.wins(option),
            not option.cost,
            option.goods.preferred(preference),
            round(value, 6),
            option.route.gain,  # so that an option never ranks below one that it beats
            -len(option.payment),
        )

    valued = zip(listed, valuation.of_options(listed), strict=True)
    return [option for option, _ in sorted(valued, key=merit, reverse=True)]


def advice(position: Position, outlook: Outlook, margin: float = MUCH_MORE) -> Option | None:
    """The best use of charges and green dice, if it beats the default by this much."""
    if not any(option.cost for option in worthwhile(position)):
        return None
    return _better_by_spending(
        Valuation(position, outlook), position, default_option(position, outlook), margin
    )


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
    return _best(Valuation(position, outlook), options).allocation if options else None


def _best(valuation: Valuation, options: Sequence[Option]) -> Option:
    valued = zip(options, valuation.of_options(options), strict=True)
    return max(valued, key=lambda each: (valuation.wins(each[0]), each[1]))[0]


def _better_by_spending(
    valuation: Valuation, position: Position, usual: Option, margin: float
) -> Option | None:
    spending = [option for option in worthwhile(position) if option.cost]
    if not spending:
        return None
    best = _best(valuation, spending)
    if valuation.wins(best) != valuation.wins(usual):
        return best if valuation.wins(best) else None
    spent, kept = valuation.of_options([best, usual])
    return best if spent - kept > margin else None


def _win_is_near(position: Position, outlook: Outlook) -> bool:
    """Whether a win is possible enough to be worth the search through everything that could be spent."""
    return outlook.wins_with(_LARGE_PAYOUT) or bool(position.fleet.showing(Icon.WIN))
