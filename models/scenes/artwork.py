"""What is printed on a face, as a square mask of ink."""

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

Ink = NDArray[np.uint8]
SIDE = 96

_DIAGONAL = [(-1, -1), (1, 1)]
_CORNERS = [*_DIAGONAL, (-1, 1), (1, -1)]
_PIPS = {
    1: [(0, 0)],
    2: _DIAGONAL,
    3: [*_DIAGONAL, (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}
_SHIFT = 4


def _fixed(points: ArrayLike) -> NDArray[np.int32]:
    """Face coordinates, -1 to 1, as OpenCV's fixed-point pixels."""
    return np.asarray(((np.asarray(points) + 1) * SIDE / 2 - 0.5) * 2**_SHIFT).round().astype(np.int32)


def blank() -> Ink:
    return np.zeros((SIDE, SIDE), np.uint8)


def disc(ink: Ink, centre: ArrayLike, radius: float, level: int = 255, stroke: int = -1) -> Ink:
    pixels = round(radius * SIDE / 2 * 2**_SHIFT)
    cv2.circle(ink, _fixed(centre).tolist(), pixels, (level,), stroke, cv2.LINE_AA, _SHIFT)
    return ink


def polygon(ink: Ink, points: ArrayLike, level: int = 255, stroke: int = -1) -> Ink:
    if stroke < 0:
        cv2.fillPoly(ink, [_fixed(points)], (level,), cv2.LINE_AA, _SHIFT)
    else:
        cv2.polylines(ink, [_fixed(points)], True, (level,), stroke, cv2.LINE_AA, _SHIFT)
    return ink


def text(ink: Ink, words: str, height: float, level: int = 255, font: int = 0, x: float = 0) -> Ink:
    stroke = max(2, round(height * 6))
    scale = cv2.getFontScaleFromHeight(font, round(height * SIDE / 2), stroke)
    (wide, tall), _ = cv2.getTextSize(words, font, scale, stroke)
    corner = (round((SIDE * (1 + x) - wide) / 2), (SIDE + tall) // 2)
    cv2.putText(ink, words, corner, font, scale, (level,), stroke, cv2.LINE_AA)
    return ink


def pips(count: int, radius: float = 0.18, spread: float = 0.5, narrow: float = 1, stroke: int = -1) -> Ink:
    """`narrow` draws the two rows of a six closer together."""
    ink = blank()
    for x, y in _PIPS[count]:
        disc(ink, (x * spread * (narrow if count == 6 else 1), y * spread), radius, stroke=stroke)
    return ink


def random_pip_set(rng: Generator) -> list[Ink]:
    """The faces 1 to 6 of one make of die."""
    spread = rng.uniform(0.36, 0.64)
    radius = min(rng.uniform(0.1, 0.28), spread * 0.52)
    narrow = rng.uniform(0.62, 1) if rng.random() < 0.5 else 1
    stroke = 3 if rng.random() < 0.04 else -1
    faces = [pips(count, radius, spread, narrow, stroke) for count in _PIPS]
    if rng.random() < 0.35:
        faces[0] = pips(1, radius * rng.uniform(1.2, 2.2))
    if rng.random() < 0.2:
        faces[1] = pips(2, radius * rng.uniform(1, 1.15), spread * rng.uniform(0.65, 1))
    if rng.random() < 0.06:
        faces[1] = disc(disc(blank(), (0, -spread * 0.9), radius), (0, spread * 0.9), radius)
    return faces
