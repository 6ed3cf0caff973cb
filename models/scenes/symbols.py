"""Random symbols for dice: invented shapes and fonts' icons, with numerals in, over and beside them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from models.scenes.artwork import SIDE, Ink, blank, disc, polygon, text
from models.scenes.view import Floats

_PRIVATE_USE = (range(0xF001, 0xFD00), range(0xF0001, 0xF1400))
"""Where icon fonts keep their icons."""
_HERSHEY_FONTS = (0, 2, 3, 4)


@cache
def _font(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, SIDE)


def _glyph(path: Path, characters: str) -> Ink:
    page = Image.new("L", (SIDE * (len(characters) + 1), SIDE * 2))
    ImageDraw.Draw(page).text((SIDE // 4, SIDE // 4), characters, 255, _font(path))
    return _trimmed(np.asarray(page))


def _trimmed(ink: Ink) -> Ink:
    x, y, wide, tall = cv2.boundingRect(ink)
    return ink[y : y + tall, x : x + wide]


@dataclass(frozen=True)
class Fonts:
    """With none, OpenCV's own lettering and invented shapes are used."""

    lettering: Sequence[Path] = ()
    icons: Sequence[Path] = ()

    def random_hand(self, rng: Generator) -> Callable[[str], Ink]:
        """Writes in one typeface."""
        if self.lettering and rng.random() < 0.8:
            path = self.lettering[int(rng.integers(len(self.lettering)))]
            return lambda characters: _glyph(path, characters)
        font, height = int(rng.choice(_HERSHEY_FONTS)), rng.uniform(0.6, 0.9)
        return lambda characters: _trimmed(text(blank(), characters, height, font=font))

    def random_icon(self, rng: Generator) -> Ink:
        if self.icons and rng.random() < 0.55:
            path, codes = self.icons[int(rng.integers(len(self.icons)))], _PRIVATE_USE[rng.integers(2)]
            icon = _glyph(path, chr(codes[rng.integers(len(codes))]))
            if icon.size and not np.array_equal(icon, _glyph(path, "\uffff")):
                return icon
            return self.random_icon(rng)
        return _invented_icon(rng)


def _random_outline(rng: Generator, radius: float) -> Floats:
    if rng.random() < 0.5:
        corners = int(rng.choice([3, 4, 4, 4, 5, 6, 7]))  # a square or a diamond is easily taken for the face
        reach = np.tile([1, rng.uniform(0.35, 0.75)], corners) if rng.random() < 0.35 else np.ones(corners)
        angles = (np.arange(len(reach)) + rng.integers(2) / 2) * 2 * np.pi / len(reach)
        return np.asarray(np.stack([np.sin(angles), -np.cos(angles)], 1) * reach[:, None] * radius)
    steps = int(rng.integers(2, 8))
    half = np.stack([rng.uniform(0.1, rng.uniform(0.4, 1), steps), np.sort(rng.uniform(-1, 1, steps))], 1)
    half = np.vstack([(0, -1), half, (rng.uniform(0, 0.5), 0.9)]) * radius
    return np.vstack([half, half[::-1] * (-1, 1)])


def _invented_icon(rng: Generator) -> Ink:
    ink, stroke = blank(), -1 if rng.random() < 0.6 else int(rng.integers(2, 8))
    pair = rng.random() < 0.15
    for centre in np.array([0.4, rng.uniform(-0.4, 0.4)]) * [[-1], [1]] if pair else np.zeros((1, 2)):
        polygon(ink, _random_outline(rng, 0.42 if pair else 0.85) + centre, stroke=stroke)
        if rng.random() < 0.4:
            disc(ink, centre + rng.normal(0, 0.08, 2), rng.uniform(0.05, 0.15), 255 * (stroke > 0))
    return _trimmed(ink)


def _frame(rng: Generator) -> Ink:
    """A shape with room for a numeral inside it."""
    ink = blank()
    if rng.random() < 0.75:
        polygon(ink, _random_outline(rng, 0.9))
    disc(ink, (0, 0), rng.uniform(0.5, 0.7 if ink.any() else 0.8))
    if rng.random() < 0.4:
        width = int(rng.integers(3, 8)) * 2 + 1
        ink[cv2.erode(ink, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width))) > 127] = 0
    return _trimmed(ink)


def placed(shape: Ink, size: float, x: float = 0, y: float = 0) -> Ink:
    """A face with `shape` on it, `size` faces across and centred at `x` and `y` faces from the middle."""
    zoom = size * SIDE / max(shape.shape)
    small = cv2.resize(shape, (max(1, round(shape.shape[1] * zoom)), max(1, round(len(shape) * zoom))))
    shift = (np.array([x, y]) + 0.5) * SIDE - np.array(small.shape[::-1]) / 2
    return np.asarray(cv2.warpAffine(small, np.column_stack([np.eye(2), shift]), (SIDE, SIDE)), np.uint8)


def random_emblem(rng: Generator, fonts: Fonts) -> Ink:
    return placed(fonts.random_icon(rng), rng.uniform(0.5, 0.84))


def random_numerals(rng: Generator, fonts: Fonts) -> Callable[[str], Ink]:
    """The faces of a die that is numbered."""
    write, size = fonts.random_hand(rng), rng.uniform(0.4, 0.7)
    underline = polygon(blank(), np.array([(-1, 0), (1, 0), (1, 0.3), (-1, 0.3)]) * 0.24 + (0, size + 0.07))
    return lambda digit: placed(write(digit), size) | (underline * (digit == "6"))


def random_series(rng: Generator, fonts: Fonts) -> Callable[[str], Ink]:
    """Faces that share an icon and differ only in a numeral."""
    write, layout = fonts.random_hand(rng), rng.random()
    if layout < 0.65:
        size = rng.uniform(0.62, 0.86)
        ground = placed(_frame(rng) if layout < 0.52 else fonts.random_icon(rng), size)
        height = size * rng.uniform(0.38, 0.58)
        return lambda digit: np.asarray(cv2.absdiff(ground, placed(write(digit), height)), np.uint8)
    away = np.array([(1, 0), (-1, 0), (0, 1), (0.8, 0.8)])[rng.integers(4)] * rng.uniform(0.16, 0.21)
    icon, height = placed(fonts.random_icon(rng), rng.uniform(0.3, 0.46), *away), rng.uniform(0.34, 0.52)
    return lambda digit: np.maximum(icon, placed(write(digit), height, *-away))


def random_symbol(rng: Generator, fonts: Fonts) -> Ink:
    form, digit = rng.random(), str(rng.integers(1, 10))
    if form < 0.42:
        return random_emblem(rng, fonts)
    return (random_numerals if form < 0.56 else random_series)(rng, fonts)(digit)
