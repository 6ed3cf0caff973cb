"""Terra Proxima's discovery deck: 84 numbered slots, which the owner fills from the real cards."""

from typing import Literal, NamedTuple


class Batch(NamedTuple):
    """Cards of one kind that unlock together."""

    numbers: range
    kind: Literal["ship", "colony", "upgrade"]
    story: int


# The rulebook gives the deck's stops. Which story card opens each is our inference from its gates.
BATCHES = (
    Batch(range(1, 17), "ship", 1),
    Batch(range(17, 33), "ship", 2),
    Batch(range(33, 39), "colony", 3),
    Batch(range(39, 45), "colony", 5),
    Batch(range(45, 61), "ship", 5),
    Batch(range(61, 85), "upgrade", 11),
)


def slot_id(number: int) -> str:
    return f"TP-{number:02}"


NUMBERS = {slot_id(number): number for batch in BATCHES for number in batch.numbers}
"""The printed number of each discovery card, by id."""


def slots_unlocked(after: int, story: int) -> list[str]:
    """The ids of the cards that unlock later than one story card, and no later than another."""
    return [slot_id(number) for batch in BATCHES if after < batch.story <= story for number in batch.numbers]
