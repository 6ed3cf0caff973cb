"""Short lists of counts packed into one integer, so that adding or comparing two takes one step.

Each count has a field whose top bit is a guard. Subtraction clears a guard just where it has to borrow.
"""

from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

WIDTH = 20
LARGEST = (1 << WIDTH - 1) - 1


def pack(*counts: int) -> int:
    vector = 0
    for count in reversed(counts):
        vector = vector << WIDTH | count
    return vector


def count_in(vector: int, field: int) -> int:
    return vector >> WIDTH * field & LARGEST


def guards(fields: int) -> int:
    return ((1 << WIDTH * fields) - 1) // ((1 << WIDTH) - 1) << WIDTH - 1


def short_fields(vector: int, wanted: int, guard: int) -> int:
    """A mask of the fields in which `vector` has less than is wanted."""
    borrowed = ~((vector | guard) - wanted) & guard
    return borrowed - (borrowed >> WIDTH - 1)


def capped(vector: int, limits: int, guard: int) -> int:
    short = short_fields(vector, limits, guard)
    return vector & short | limits & ~short


def frontier(items: Iterable[T], measure: Callable[[T], int]) -> list[T]:
    """The items that no other matches or beats in every count. Of equals, the first is kept."""
    distinct: dict[int, T] = {}
    for item in items:
        distinct.setdefault(measure(item), item)
    guard = guards(max(distinct, default=0).bit_length() // WIDTH + 1)
    kept: list[int] = []
    for vector in sorted(distinct, reverse=True):  # whatever beats a vector is also the larger integer
        for best in reversed(kept):
            if (best - vector) & guard == guard:
                break
        else:
            kept.append(vector | guard)
    survivors = {vector ^ guard for vector in kept}
    return [item for vector, item in distinct.items() if vector in survivors]
