"""How long it takes to find the worthwhile ways to take a roll."""

import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.games.space_base.allocation.default import default_option
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.search import forget_searches, worthwhile
from companion.games.space_base.allocation.what_if import WhatIf
from companion.games.space_base.cards.catalogue import base_cards
from companion.games.space_base.model.chances import ROLLS

_SHIFTS = {
    "L1-01c": 2,
    "L1-02c": 2,
    "L1-03c": 2,
    "L1-04c": 2,
    "L1-06c": 2,
    "L2-02c": 1,
    "L2-04c": 1,
    "L2-05c": 1,
}
LATE_GAME = WhatIf(
    mode="shroom-doom",
    players=4,
    active=False,
    dice=(1, 1),
    station={2: "L2-02c", 4: "L2-04c", 5: "L2-05c", 7: "L2-07b", 8: "L3-08a", 9: "L2-09b", 11: "L3-11b"},
    deployed={
        1: ("L1-01c", "L2-01b"),
        2: ("S-02", "L1-02c"),
        3: ("L1-03c", "L2-03a"),
        4: ("S-04", "L1-04c"),
        5: ("S-05", "L2-05b"),
        6: ("L1-06c", "L3-06a"),
        7: ("S-07", "L1-07a", "L1-07c"),
        8: ("S-08", "L1-08b", "L2-08d"),
        9: ("S-09", "L1-09b", "L1-09d"),
        10: ("L1-10b", "L2-10c"),
        11: ("S-11", "L1-11b", "L1-11c"),
        12: ("L1-12b", "L2-12a"),
    },
    charges=_SHIFTS,
    green=("right", "right", "left-right"),
    forecast=(3, 4),
)
"""40 cards, among them all six arrows and eight charged shifts, with three green dice."""


def crowded(copies: int) -> WhatIf:
    """No real console: this many arrows and charged shifts in every sector, a double, ten green dice."""
    pile = ("L1-08b", "L2-02c") * copies
    paying = ("L1-07c", "L1-09d", "L1-11c", "L2-12a", "L1-10d", "L3-07b")
    deployed = {sector: (*pile, paying[sector % len(paying)]) for sector in range(1, 13)}
    return LATE_GAME.replace(
        station={},
        deployed=deployed | {8: (*deployed[8], "L2-08c")},
        charges={"L2-02c": 1, "L2-08c": 1},
        green=("right",) * 7 + ("left-right",) * 3,
    )


class SearchTime(NamedTuple):
    label: str
    median_ms: float
    slowest_ms: float


def measure(repeats: int) -> Iterator[SearchTime]:
    late = _positions(LATE_GAME)
    outlook = LATE_GAME.replace(rival_vp=30).outlook(late[0], base_cards())
    doubling = LATE_GAME.replace(
        deployed={**LATE_GAME.deployed, 8: ("S-08", "L1-08b", "L2-08c")}, charges=_SHIFTS | {"L2-08c": 1}
    )
    yield _time(
        "Baseline: late-game console, nothing to spend",
        _positions(LATE_GAME.replace(charges={}, green=())),
        repeats,
    )
    yield _time("Late-game console", late, repeats)
    yield _time("The same, default only", late, repeats, lambda position: default_option(position, outlook))
    yield _time("The same, with a charged double", _positions(doubling), repeats)
    for copies in (1, 2, 4):
        label = f"{12 * copies} arrows, {12 * copies} shifts, a double and ten green dice, one roll"
        yield _time(label, _positions(crowded(copies))[:1], 1)


def _positions(what_if: WhatIf) -> list[Position]:
    position = what_if.position(base_cards())
    return [replace(position, dice=dice) for dice in ROLLS]


def _time(
    label: str, positions: Sequence[Position], repeats: int, search: Callable[[Position], object] = worthwhile
) -> SearchTime:
    def milliseconds(position: Position) -> float:
        forget_searches()
        fresh, start = replace(position), time.process_time()
        search(fresh)
        return (time.process_time() - start) * 1000

    times = [statistics.median(milliseconds(position) for _ in range(repeats)) for position in positions]
    return SearchTime(label, statistics.median(times), max(times))
