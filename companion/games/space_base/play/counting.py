"""Two small chores of bookkeeping."""

from collections import Counter
from collections.abc import Iterable
from itertools import count
from typing import TypeVar

T = TypeVar("T")


def fresh_id(prefix: str, used: Iterable[str]) -> str:
    taken = set(used)
    return next(name for number in count(1) if (name := f"{prefix}:{number}") not in taken)


def without(items: Iterable[T], removed: Iterable[T]) -> tuple[T, ...]:
    """The items less one copy of each that is removed."""
    return tuple((Counter(items) - Counter(removed)).elements())
