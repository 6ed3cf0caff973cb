"""Resources, and amounts of them."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator, Field

from companion.games.messages import Message, say, say_count

RESOURCES = {
    "minerals": say("Minerals"),
    "metal": say("Metal"),
    "water": say("Water"),
    "gas": say("Gas"),
    "food": say("Food"),
}
ANY = "any"
"""One type of resource, which the player chooses."""
GOODS = {**RESOURCES, ANY: say("Any one type")}
_UNCOUNTABLE = {
    "metal": say("%(amount)s metal"),
    "water": say("%(amount)s water"),
    "gas": say("%(amount)s gas"),
    "food": say("%(amount)s food"),
    ANY: say("%(amount)s of any one type"),
}

Amounts = Mapping[str, int]
Figure = Annotated[int, Field(ge=0, le=99)]


def _tidy(amounts: Amounts) -> dict[str, int]:
    if unknown := sorted(amounts.keys() - GOODS.keys()):
        raise ValueError(f"{unknown[0]} is not a resource")
    return {name: amounts[name] for name in GOODS if amounts.get(name)}


Bundle = Annotated[dict[str, Figure], AfterValidator(_tidy)]


def total(*parts: Amounts) -> dict[str, int]:
    summed: Counter[str] = Counter()
    for part in parts:
        summed.update(part)
    return _tidy(summed)


def fixed(amounts: Amounts) -> dict[str, int]:
    """The part that leaves the player no choice."""
    return {name: amount for name, amount in amounts.items() if name != ANY}


def shortfall(stock: Amounts, cost: Amounts) -> dict[str, int]:
    """What the stock lacks for a cost. "Any" is put down to the resource of which most would be left."""
    left = {name: stock[name] - cost.get(name, 0) for name in RESOURCES}
    left[max(left, key=left.__getitem__)] -= cost.get(ANY, 0)
    return {name: -amount for name, amount in left.items() if amount < 0}


def covers(stock: Amounts, cost: Amounts) -> bool:
    return not shortfall(stock, cost)


def in_words(amounts: Amounts) -> tuple[Message, ...]:
    return tuple(_amount_in_words(name, amount) for name, amount in _tidy(amounts).items()) or (
        say("nothing"),
    )


def _amount_in_words(name: str, amount: int) -> Message:
    if name == "minerals":
        return say_count("%(num)s mineral", "%(num)s minerals", amount)
    return _UNCOUNTABLE[name].replace(values={"amount": amount})
