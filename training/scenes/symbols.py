"""Random symbols for dice: invented shapes and fonts' icons, with numerals in, over and beside them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from models.scenes.artwork import SIDE, Ink, blank, disc, polygon, random_pip_set, text
from models.scenes.view import Floats

_PRIVATE_USE = (range(0xE900, 0xFD00), range(0xF0001, 0xF1B00))
"""Where icon fonts keep their icons."""
_HERSHEY_FONTS = (0, 2, 3, 4)

BLANK, SYMBOL = "blank", "symbol"
FAMILY_SIZE = 6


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
        if not self.icons or rng.random() < 0.35:
            return _invented_icon(rng)
        path = self.icons[int(rng.integers(len(self.icons)))]
        missing = _glyph(path, "\uffff")
        while True:
            codes = _PRIVATE_USE[rng.integers(2)]
            icon = _glyph(path, chr(codes[rng.integers(len(codes))]))
            if icon.size and not np.array_equal(icon, missing):
                return icon


def _random_outline(rng: Generator, radius: float) -> Floats:
    if rng.random() < 0.5:
        corners = int(
            rng.choice([3, 4, 4, 4, 5, 6, 6, 7, 8])
        )  # a square or a diamond is easily taken for the face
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


def _outlined(rng: Generator, shape: Ink) -> Ink:
    width = int(rng.integers(3, 9)) * 2 + 1
    kernel = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width))
    return np.asarray(cv2.subtract(shape, cv2.erode(shape, kernel, borderValue=(0,))), np.uint8)


def _frame(rng: Generator) -> Ink:
    """A solid shape with room for a numeral inside it: a coin, a ringed planet, a badge or a rocket."""
    ink, form = blank(), rng.random()
    if form < 0.15:
        axes = round(SIDE * 0.47), round(SIDE * rng.uniform(0.08, 0.18))
        middle, stroke = (SIDE // 2, SIDE // 2), int(rng.integers(3, 7))
        cv2.ellipse(ink, middle, axes, rng.uniform(-45, 45), 0, 360, (255,), stroke, cv2.LINE_AA)
    elif form < 0.87:
        polygon(ink, _random_outline(rng, 0.9))
    return _trimmed(disc(ink, (0, 0), rng.uniform(0.45, 0.66 if ink.any() else 0.8)))


def _arrows(rng: Generator) -> list[Ink]:
    """One way and both ways, in one style."""
    wide, long, shaft = rng.uniform((0.3, 0.35, 0.08), (0.6, 0.7, 0.22))
    head = np.array(
        [(0.85 - long, -wide), (0.85, 0), (0.85 - long, wide), (0.85 - long * rng.uniform(0.5, 1), 0)]
    )
    one, both = polygon(blank(), head), polygon(polygon(blank(), head), -head)
    if rng.random() < 0.75:
        polygon(one, [(-0.75, -shaft), (0.5, -shaft), (0.5, shaft), (-0.75, shaft)])
        polygon(both, [(-0.5, -shaft), (0.5, -shaft), (0.5, shaft), (-0.5, shaft)])
    return [_trimmed(one), _trimmed(both)]


def _little_dice(rng: Generator) -> Ink:
    """A picture of one or two dice, as on a face that grants a roll."""
    pips, page = random_pip_set(rng), Image.new("L", (SIDE * 3, SIDE * 3))
    solid, rise, angle = rng.random() < 0.6, int(rng.integers(SIDE)), rng.choice([0, 45, rng.uniform(0, 90)])
    for index in range(rng.choice([1, 2, 2])):
        square = np.full((SIDE, SIDE), 255, np.uint8)
        die = cv2.absdiff(square if solid else _outlined(rng, square), pips[rng.integers(5)])
        turned = Image.fromarray(die).rotate(angle, Image.Resampling.BILINEAR, expand=True)
        page.paste(turned, (index * (turned.width + 8), index * rise), turned)
    return _trimmed(np.asarray(page))


def placed(shape: Ink, size: float, x: float = 0, y: float = 0) -> Ink:
    """A face with `shape` on it, `size` faces across and centred at `x` and `y` faces from the middle."""
    zoom = size * SIDE / max(shape.shape)
    fitted = max(1, round(shape.shape[1] * zoom)), max(1, round(len(shape) * zoom))
    small = cv2.resize(shape, fitted, interpolation=cv2.INTER_AREA)
    shift = (np.array([x, y]) + 0.5) * SIDE - np.array(small.shape[::-1]) / 2
    return np.asarray(cv2.warpAffine(small, np.column_stack([np.eye(2), shift]), (SIDE, SIDE)), np.uint8)


def random_emblem(rng: Generator, fonts: Fonts) -> Ink:
    form = rng.random()
    shape = _little_dice(rng) if form < 0.07 else fonts.random_icon(rng)
    return placed(_outlined(rng, shape) if form > 0.9 else shape, rng.uniform(0.5, 0.84))


def random_arrows(rng: Generator) -> list[Ink]:
    outlined, size = rng.random() < 0.3, rng.uniform(0.55, 0.84)
    return [placed(_outlined(rng, each) if outlined else each, size) for each in _arrows(rng)]


def random_numerals(rng: Generator, fonts: Fonts) -> Callable[[str], Ink]:
    """The faces of a die that is numbered. The 6 has a bar or a dot."""
    write, size = fonts.random_hand(rng), rng.uniform(0.36, 0.72)
    bar = polygon(blank(), np.array([(-1, 0), (1, 0), (1, 0.3), (-1, 0.3)]) * 0.24 + (0, size + 0.07))
    mark = [bar, disc(blank(), (size * 0.85, size * 0.85), 0.08), blank()][rng.integers(3)]
    return lambda digit: placed(write(digit), size) | (mark * (digit == "6"))


def random_series(rng: Generator, fonts: Fonts, count: int = 1) -> list[Callable[[str], Ink]]:
    """Series in one style. The faces of each share an icon, and differ only in a numeral."""
    write, layout = fonts.random_hand(rng), rng.random()
    size, outlined = rng.uniform(0.62, 0.88), rng.random() < 0.33
    height, drop = size * rng.uniform(0.3, 0.58), rng.choice([0, rng.normal(0, 0.04)])
    away = np.array([(1, 0), (-1, 0), (0, 1), (0.8, 0.8)])[rng.integers(4)] * rng.uniform(0.16, 0.21)
    beside, sign = rng.uniform((0.3, 0.34), (0.46, 0.52)), "+" * (rng.random() < 0.1)
    place, grounds = (height, 0, drop) if layout < 0.72 else (beside[1], *-away), list[Ink]()
    while len(grounds) < count:
        if layout < 0.72:
            shape = _frame(rng) if layout < 0.6 else fonts.random_icon(rng)
            ground = placed(_outlined(rng, shape) if outlined else shape, size)
        else:
            ground = placed(fonts.random_icon(rng), beside[0], *away)
        if all(np.mean(cv2.absdiff(ground, other) > 127) > 0.01 for other in grounds):
            grounds.append(ground)
    return [partial(_numbered, ground, write, sign, place) for ground in grounds]


def _numbered(
    ground: Ink, write: Callable[[str], Ink], sign: str, place: tuple[float, ...], digit: str
) -> Ink:
    """Where the numeral crosses the icon, it is cut out of it."""
    return np.asarray(cv2.absdiff(ground, placed(write(sign + digit), *place)), np.uint8)


class Glyph(NamedTuple):
    """What one face shows."""

    face: str
    """A number of pips, `BLANK` or `SYMBOL`."""
    ink: Ink
    motif: int = -1
    """Glyphs of two families that share a motif, such as a numeral, may be one picture."""


def random_family(rng: Generator, fonts: Fonts) -> list[Glyph]:
    """`FAMILY_SIZE` faces that are easily confused, and that differ however they are turned."""
    form = rng.random()
    if form < 0.05:
        return [Glyph(str(count), ink, 10 + count) for count, ink in enumerate(random_pip_set(rng), 1)]
    if form < 0.2:
        write = random_numerals(rng, fonts)
        return [Glyph(SYMBOL, write(str(digit)), digit) for digit in range(1, 7)]
    if form < 0.42:
        arrows = [Glyph(SYMBOL, ink, 20 + ways) for ways, ink in enumerate(random_arrows(rng))]
        others = arrows if rng.random() < 0.4 else [Glyph(BLANK, blank(), 0)]
        return others + [Glyph(SYMBOL, random_emblem(rng, fonts)) for _ in range(FAMILY_SIZE - len(others))]
    count = int(rng.choice([1, 2, 2, 3]))
    digits = rng.choice(8, FAMILY_SIZE // count, replace=False, p=np.array([5, 5, 5, 5, 3, 2, 1, 1]) / 27) + 1
    series = random_series(rng, fonts, count)
    return [Glyph(SYMBOL, draw(str(digit)), digit) for draw in series for digit in digits.tolist()]
