"""The geometry of a chart with a line for each seat."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

_LEFT, _RIGHT, _TOP, _BOTTOM = 26, 298, 12, 196
_LABEL_HEIGHT = 17


@dataclass(frozen=True)
class ChartLine:
    points: str
    score: int
    end_y: float
    label_y: float


@dataclass(frozen=True)
class Chart:
    lines: Sequence[ChartLine]
    rows: Sequence[tuple[int, float]]
    """Each grid line's value and height."""
    columns: Sequence[tuple[int, float]]
    left: int = _LEFT
    right: int = _RIGHT


def line_chart(series: Sequence[Sequence[int]], unit: int = 10) -> Chart:
    """One line a series, in a box of 350 by 220. Each ends at its score; its label may move aside."""
    series = [values or (0,) for values in series]
    step = unit * ceil(max(1, *map(max, series)) / (6 * unit))
    top = step * ceil(max(1, *map(max, series)) / step)
    turns = max(2, *map(len, series)) - 1

    def x(turn: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * turn / turns, 1)

    def y(value: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * value / top, 1)

    labels = _spread([y(values[-1]) for values in series])
    return Chart(
        lines=[
            ChartLine(
                points=" ".join(f"{x(turn)},{y(value)}" for turn, value in enumerate(values)),
                score=values[-1],
                end_y=y(values[-1]),
                label_y=label,
            )
            for values, label in zip(series, labels, strict=True)
        ],
        rows=[(value, y(value)) for value in range(0, top + 1, step)],
        columns=[(turn, x(turn)) for turn in range(0, turns + 1, 5 * ceil(turns / 35))],
    )


def _spread(heights: Sequence[float]) -> list[float]:
    """Push labels down until they are clear of each other, leaving room below for the rest."""
    spread, ceiling = list(heights), float(_TOP)
    for rank, index in enumerate(sorted(range(len(heights)), key=heights.__getitem__)):
        floor = _BOTTOM - _LABEL_HEIGHT * (len(heights) - 1 - rank)
        spread[index] = min(max(heights[index], ceiling), floor)
        ceiling = spread[index] + _LABEL_HEIGHT
    return spread
