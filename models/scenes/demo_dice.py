"""A set of dice like the game's, in artwork of our own."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from models.scenes.artwork import Ink, blank, disc, pips, polygon, text
from models.scenes.cube import Material


@dataclass(frozen=True)
class Style:
    material: Material
    side: float
    faces: Mapping[str, Ink]


def _mirrored(half: list[tuple[float, float]]) -> Ink:
    return polygon(blank(), half + [(-x, y) for x, y in reversed(half)])


def _rocket() -> Ink:
    hull = _mirrored([(0, -0.78), (0.24, -0.4), (0.24, 0.15), (0.55, 0.7), (0.2, 0.5), (0, 0.62)])
    return disc(hull, (0, -0.22), 0.11, 0)


def _saucer() -> Ink:
    hull = _mirrored(
        [(0.78, 0.12), (0.4, -0.12), (0, -0.12), (0, 0.36), (0.3, 0.36), (0.5, 0.62), (0.44, 0.34)]
    )
    return disc(disc(hull, (0, -0.18), 0.34), (0, -0.22), 0.17, 0)


def _reward(icon: str, amount: int) -> Ink:
    ink = blank()
    if icon == "credit":
        disc(ink, (0, 0), 0.7, stroke=5)
    elif icon == "income":
        polygon(ink, [(-0.62, 0.7), (-0.62, -0.3), (0, -0.78), (0.62, -0.3), (0.62, 0.7)], stroke=5)
    else:
        polygon(ink, [(0, -0.85), (0.85, 0), (0, 0.85), (-0.85, 0)])
    return text(ink, str(amount), 0.72, 0 if icon == "vp" else 255, font=2)


def _chevrons(*directions: int) -> Ink:
    ink = blank()
    for x, direction in zip((-0.36, 0.36), directions, strict=True):
        shape = np.array([(-0.3, -0.6), (0.32, 0), (-0.3, 0.6), (-0.08, 0)])
        polygon(ink, shape * (direction, 1) + (x, 0))
    return ink


_BOLT = [(0.25, -0.78), (-0.48, 0.14), (-0.04, 0.14), (-0.25, 0.78), (0.48, -0.14), (0.04, -0.14)]
_WHITE = (0.85, 0.85, 0.85)
_PIPPED = {str(count): pips(count) for count in range(1, 7)}
_WITH_ROCKET = _PIPPED | {"1": _rocket()}
_PLUTONIUM = {
    "blank": blank(),
    **{
        f"{icon}-{n}": _reward(icon, n)
        for icon, low in (("credit", 3), ("income", 1), ("vp", 2))
        for n in (low, low + 1)
    },
    "bonus-roll": text(blank(), "+R", 0.8, font=2),
    "charge": polygon(blank(), _BOLT),
    "patrol-ship": _saucer(),
}

STYLES: Mapping[str, Style] = {
    "blue": Style(Material((0.5, 0.1, 0.015), _WHITE, gloss=0.15, glitter=0.2), 16, _WITH_ROCKET),
    "bonus": Style(
        Material((0.42, 0.42, 0.42), (0.02, 0.02, 0.02), gloss=0.15, clarity=0.35), 16, _WITH_ROCKET
    ),
    "patrol": Style(
        Material((0.025, 0.02, 0.02), _WHITE, gloss=0.08), 16, {"blank": blank(), "ship": _saucer()}
    ),
    "orange": Style(Material((0.015, 0.17, 0.8), _WHITE, gloss=0.1), 13, _PLUTONIUM),
    "green": Style(
        Material((0.05, 0.42, 0.04), _WHITE, gloss=0.1),
        13,
        {"blank": blank(), "right": _chevrons(1, 1), "left-right": _chevrons(-1, 1)},
    ),
    "d6": Style(Material((0.74, 0.8, 0.82), (0.015, 0.015, 0.015), ball_radius=1.5, gloss=0.15), 16, _PIPPED),
    "cube": Style(Material((0.015, 0.17, 0.8), _WHITE, edge_radius=0.05, gloss=0.05), 8, {"blank": blank()}),
}
"""`d6` is an ordinary die, and `cube` a wooden game piece that is no die at all."""

GAME_KINDS = ("blue", "bonus", "patrol", "orange", "green")
