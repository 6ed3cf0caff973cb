"""Animates the tray: hands that come and go, and dice that tumble to rest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from models.scenes.stage import Picture
from models.scenes.tray import HEIGHT, WIDTH, DrawnDie, TrayRenderer

Point = tuple[float, float]

_SKIN = np.array([128, 158, 208])
_SHOULDER = np.array([WIDTH * 0.6, HEIGHT * 2.0])
OUT_OF_SIGHT: Point = (WIDTH * 0.6, HEIGHT + 300)


def with_hand(picture: Picture, palm: Point) -> Picture:
    """A copy of the picture, with an arm that reaches in from below."""
    drawn, centre = picture.copy(), np.array(palm)
    ahead = (centre - _SHOULDER) / np.linalg.norm(centre - _SHOULDER)
    aside = np.array([-ahead[1], ahead[0]])
    limbs = [(_SHOULDER, centre - 90 * ahead, 190), (centre - 50 * ahead, centre, 270)]
    limbs += [
        (centre + 62 * spread * aside, centre + 84 * spread * aside + length * ahead, 66)
        for spread, length in ((-1.5, 190), (-0.5, 245), (0.5, 260), (1.5, 230))
    ]
    limbs.append((centre - 60 * ahead + 70 * aside, centre + 70 * ahead + 215 * aside, 76))
    for share, shade in ((1.0, 0.72), (0.86, 0.88), (0.6, 1.0)):
        for start, end, girth in limbs:
            ends = [point.astype(int).tolist() for point in (start, end)]
            cv2.line(drawn, ends[0], ends[1], (_SKIN * shade).tolist(), int(girth * share))
    return drawn


def reach(picture: Picture, start: Point, end: Point, frames: int) -> Iterator[Picture]:
    """A hand moves over the picture, and is at `end` in the last frame."""
    for x, y in np.linspace(start, end, frames + 1)[1:]:
        yield with_hand(picture, (x, y))


def lift(before: Picture, after: Picture, place: Point, frames: int) -> Iterator[Picture]:
    """A hand reaches to `place`, and leaves the tray as it is in `after`."""
    yield from reach(before, OUT_OF_SIGHT, place, frames // 2)
    yield from reach(after, place, OUT_OF_SIGHT, frames - frames // 2)


def tumble(
    tray: TrayRenderer,
    thrown: Sequence[DrawnDie],
    frames: int,
    rng: Generator,
    lying: Sequence[DrawnDie] = (),
) -> Iterator[Picture]:
    """Dice roll in, each for its own time, and lie as `thrown` says in the last frame."""
    rolls = [(rng.uniform(0.7, 1), rng.uniform(0, 360), rng.uniform(-200, 200)) for _ in thrown]
    rolls[0] = (1, *rolls[0][1:])
    for progress in np.linspace(0, 1, frames + 1)[1:]:
        rolling = [
            _on_its_way(die, max(1 - progress / duration, 0) ** 1.5, heading, spin)
            for die, (duration, heading, spin) in zip(thrown, rolls, strict=True)
        ]
        yield tray.draw([*lying, *rolling])


def _on_its_way(die: DrawnDie, remaining: float, heading: float, spin: float) -> DrawnDie:
    if not remaining:
        return die
    return replace(
        die,
        x=die.x + (WIDTH * 0.6 - die.x) * remaining * 0.8,
        y=die.y + (HEIGHT - die.y) * remaining * 0.8,
        angle=die.angle + spin * remaining,
        lean=die.lean + 540 * remaining,
        towards=heading,
    )
