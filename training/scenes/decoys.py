"""Things that are made of squares, dots and numerals, as dice are: cards, boards, printed dice and plugs."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from models.scenes import artwork
from models.scenes.stage import Picture, noise
from training.scenes.clutter import lay
from training.scenes.colours import random_paint
from training.scenes.symbols import Fonts, placed, random_emblem, random_series

_SOLID = np.full((artwork.SIDE, artwork.SIDE), 255, np.uint8)


def _stamp(sheet: Picture, ink: artwork.Ink, colour: ArrayLike, box: ArrayLike) -> None:
    """Print `ink` in a box of left, top, width and height."""
    left, top, wide, tall = np.maximum(box, (0, 0, 1, 1)).astype(int).tolist()
    window = sheet[top : top + tall, left : left + wide]
    share = cv2.resize(ink, (wide, tall), interpolation=cv2.INTER_AREA)[
        : len(window), : window.shape[1], None
    ]
    window[:] = window + (np.asarray(colour, np.float32) - window) * (share / np.float32(255))


def _rounded(rng: Generator, inset: int = 0) -> artwork.Ink:
    ink, radius = artwork.blank(), int(rng.choice([1, int(rng.integers(4, 20))]))
    near, far = inset + radius, artwork.SIDE - 1 - inset - radius
    for stroke in (-1, 2 * radius):
        cv2.rectangle(ink, (near, near), (far, far), (255,), stroke, cv2.LINE_AA)
    return ink


def _paper(rng: Generator) -> list[float]:
    return [rng.uniform(200, 255)] * 3 if rng.random() < 0.5 else random_paint(rng)


def _against(rng: Generator, colour: Sequence[float]) -> list[float]:
    return [rng.uniform(0, 60) if np.mean(colour) > 125 else rng.uniform(200, 255)] * 3


def _artwork(rng: Generator, wide: int, tall: int) -> Picture:
    """A painted background."""
    clouds = noise(rng, max(wide, tall), rng.uniform(6, 60))[:tall, :wide, None] * rng.choice([0, 0.1, 0.4])
    ground, tint = np.array([random_paint(rng), random_paint(rng)], np.float32)
    return np.asarray((ground + (tint - ground) * clouds).clip(0, 255), np.uint8)


def _panel(rng: Generator, sheet: Picture, ink: artwork.Ink, colour: Sequence[float], box: ArrayLike) -> None:
    """A flat box with something in it, and perhaps a border."""
    left, top, wide, tall = np.asarray(box).tolist()
    inset = int(rng.choice([0, int(rng.integers(2, 7))]))
    if inset:
        _stamp(sheet, _rounded(rng), _against(rng, colour) if rng.random() < 0.7 else _paper(rng), box)
    _stamp(sheet, _rounded(rng, inset), colour, box)
    side, paint = min(wide, tall), _against(rng, colour) if rng.random() < 0.7 else random_paint(rng)
    _stamp(sheet, ink, paint, (left + (wide - side) / 2, top + (tall - side) / 2, side, side))


def _numeral(rng: Generator, fonts: Fonts) -> artwork.Ink:
    return placed(fonts.random_hand(rng)(str(rng.integers(1, 13))), rng.uniform(0.5, 0.8))


def _whole(sheet: Picture) -> Picture:
    return np.full(sheet.shape[:2], 255, np.uint8)


def add_card(rng: Generator, picture: Picture, fonts: Fonts, x: int, y: int, die: int) -> None:
    """A game's card: a numbered coin and square above, and coloured boxes with rewards below."""
    wide = int(die * rng.uniform(1.3, 3.6))
    tall, corner = int(wide * rng.uniform(1.4, 2.4)), wide * rng.uniform(0.24, 0.42)
    sheet, margin = _artwork(rng, wide, tall), wide * rng.uniform(0.02, 0.1)
    _stamp(sheet, random_emblem(rng, fonts), random_paint(rng), (0, corner, wide, wide * 0.8))
    _stamp(sheet, random_series(rng, fonts)[0]("3"), random_paint(rng), (margin, margin, corner, corner))
    _panel(rng, sheet, _numeral(rng, fonts), _paper(rng), (wide - margin - corner, margin, corner, corner))
    high = min(tall * rng.uniform(0.17, 0.28), wide * 0.8)
    long = wide - 2 * margin if rng.random() < 0.6 else high
    for row, usual in enumerate([(40, 40, 200), (200, 110, 30)], 1):
        reward = random_series(rng, fonts)[0](str(rng.integers(1, 7)))
        mark = reward if rng.random() < 0.75 else _numeral(rng, fonts)
        colour = rng.normal(usual, 25).clip(0, 255).tolist() if rng.random() < 0.6 else _paper(rng)
        _panel(rng, sheet, mark, colour, ((wide - long) / 2, tall - row * (high + margin), long, high))
    if rng.random() < 0.5:
        cv2.rectangle(sheet, (0, 0), (wide - 1, tall - 1), _paper(rng), 1 + int(margin))
    lay(rng, picture, sheet, _whole(sheet), x, y, rng.uniform(0, 1.5))


def _board(rng: Generator, picture: Picture, fonts: Fonts, x: int, y: int, die: int) -> None:
    """A board or a leaflet, with rows of numbered squares, icons or pictures of dice."""
    rows, columns, pitch = int(rng.integers(1, 3)), int(rng.integers(1, 5)), die * rng.uniform(1.05, 1.9)
    sheet = _artwork(rng, int((columns + 1) * pitch), int((rows + 1) * pitch))
    pips, style, colour = artwork.random_pip_set(rng), rng.random(), _paper(rng)
    for row, column in np.ndindex(rows, columns):
        other = _numeral(rng, fonts) if style < 0.7 else random_emblem(rng, fonts) * (rng.random() < 0.6)
        mark = pips[rng.integers(6)] if style < 0.28 else other
        _panel(rng, sheet, mark, colour, ((column + 0.6) * pitch, (row + 0.6) * pitch, die, die))
    words = fonts.random_hand(rng)("".join(rng.choice(list("ROLadeinst 123"), 7)) + "s")
    _stamp(sheet, words, _paper(rng), (pitch / 2, pitch * 0.1, pitch * columns, pitch * 0.35))
    lay(rng, picture, sheet, _whole(sheet), x, y, rng.uniform(0, 2))


def add_printed_die(rng: Generator, picture: Picture, fonts: Fonts, x: int, y: int, die: int) -> None:
    """A drawing of a die's face on the mat itself, in line or in flat colour with a border."""
    colour, pips = _paper(rng), artwork.random_pip_set(rng)[rng.integers(6)]
    sheet, outer = np.full((die, die, 3), _against(rng, colour), np.uint8), _rounded(rng)
    inner = cv2.erode(outer, np.ones((int(rng.integers(2, 7)) * 2 + 1,) * 2), borderValue=(0,))
    face = np.asarray(cv2.subtract(inner, pips), np.uint8)
    _stamp(sheet, face, colour, (0, 0, die, die))
    shape = outer if rng.random() < 0.65 else cv2.subtract(outer, face)
    lay(rng, picture, sheet, np.asarray(cv2.resize(shape, (die, die)), np.uint8), x, y)


def add_plug(rng: Generator, picture: Picture, fonts: Fonts, x: int, y: int, die: int) -> None:
    """A metal shell with two holes, on a grip and a cable."""
    sheet, shape = np.zeros((2, die * 2, die * 8, 3), np.uint8)
    grip = [rng.choice([25.0, 40, 225])] * 3 if rng.random() < 0.75 else random_paint(rng)
    sheet[:] = grip
    shell, bulk, long = rng.uniform((0.85, 1.15, 1.3), (1.25, 1.6, 2.4))
    parts = [(3.5, 0.5, shell + 0.1, 1), (3.5 + shell, 1 - bulk / 2, long, bulk), (5, 0.82, 3, 0.36)]
    for part in parts:
        _stamp(shape, _rounded(rng), 255, np.multiply(part, die))
    _stamp(
        sheet, _SOLID, rng.uniform(120, 240) + rng.normal(0, 5, 3), np.multiply((3.4, 0, shell + 0.1, 2), die)
    )
    hole, along, dark = rng.uniform(0.15, 0.24), rng.uniform(3.75, 4), rng.choice([15, 40, 70, 235])
    for across in (0.77, 1.23):
        box = np.multiply((along, across - hole / 2, hole, hole), die)
        _stamp(sheet, _SOLID if rng.random() < 0.85 else artwork.pips(1, 1), dark, box)
    _stamp(
        sheet,
        random_emblem(rng, fonts),
        np.add(grip, 30).clip(max=255),
        np.multiply((4.8, 0.6, 0.8, 0.8), die),
    )
    shading = 1 + noise(rng, die * 8, die * 2, die / 3)[: die * 2, :, None] * rng.uniform(0.03, 0.15)
    lay(rng, picture, cv2.convertScaleAbs(sheet * shading).astype(np.uint8), shape[..., 0], x, y, die / 9)


_DECOYS: Sequence[Callable[[Generator, Picture, Fonts, int, int, int], None]] = (
    *(add_card, add_card, add_card, _board, _board),
    *(add_printed_die, add_plug, add_plug),
)


def add_decoys(rng: Generator, picture: Picture, fonts: Fonts, count: int) -> None:
    for _ in range(count):
        x, y = rng.integers(30, len(picture) - 30, 2).tolist()
        _DECOYS[int(rng.integers(len(_DECOYS)))](rng, picture, fonts, x, y, int(rng.integers(28, 66)))
