"""The three resources, and Gravity."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from companion.games.messages import Message, say

Resource = Literal["energy", "gas", "water"]
RESOURCES: Mapping[Resource, Message] = {"energy": say("Energy"), "gas": say("Gas"), "water": say("Water")}
COUNTERS = {**{str(name): label for name, label in RESOURCES.items()}, "gravity": say("Gravity")}
Stock = dict[Resource, Annotated[int, Field(ge=0, le=9)]]


def in_words(resources: list[Resource]) -> tuple[Message, ...]:
    counts = {name: resources.count(name) for name in RESOURCES}
    return tuple(
        say("%(amount)s %(goods)s", amount=n, goods=RESOURCES[name]) for name, n in counts.items() if n
    )
