"""Random tables, cloths and trays."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np
from numpy.random import Generator

from models.scenes.stage import Picture, noise
from models.scenes.view import Floats
from training.scenes.clutter import add_clutter
from training.scenes.colours import random_colour, random_paint
from training.scenes.decoys import add_decoys
from training.scenes.symbols import Fonts


def _felt(rng: Generator, size: int) -> Floats:
    return noise(rng, size, rng.uniform(1, 3)) * 0.3 + noise(rng, size, rng.uniform(20, 150)) * 0.2


def _carpet(rng: Generator, size: int) -> Floats:
    return noise(rng, size, rng.uniform(1.5, 9)) + noise(rng, size, rng.uniform(6, 40)) * 0.4


def _wood(rng: Generator, size: int) -> Floats:
    rings = np.sin(noise(rng, size, rng.uniform(150, 400), rng.uniform(30, 90)) * rng.uniform(2, 12))
    return np.asarray(rings * 0.5 + noise(rng, size, rng.uniform(20, 120), rng.uniform(1.2, 5)) * 0.6)


def _weave(rng: Generator, size: int) -> Floats:
    wave = np.sin(np.arange(size, dtype=np.float32) * 6.28 / np.exp(rng.uniform(1.2, 4.8, (2, 1))))
    wave = np.clip((wave - rng.uniform(0, 0.95)) * rng.uniform(1, 12), -1, 1).astype(np.float32)
    cloth = wave[0] * wave[1][:, None] if rng.random() < 0.4 else wave[0] + wave[1][:, None]
    return np.asarray(cloth * 0.7 + _felt(rng, size))


def _checks(rng: Generator, size: int) -> Floats:
    """Gingham or tiles, whose squares may be the size of a die."""
    stripes = (np.arange(size) // rng.uniform(16, 70) % 2).astype(np.float32)
    squares = stripes + stripes[:, None] if rng.random() < 0.7 else 2 * np.abs(stripes - stripes[:, None])
    return np.asarray((squares - 1) * rng.uniform(2, 8) + _felt(rng, size))


def _tweed(rng: Generator, size: int) -> Floats:
    """Coarse upholstery, whose bright stitches on a dark ground are easily taken for pips."""
    pitch = rng.uniform(5, 24)
    x, y = np.meshgrid(*[np.arange(size, dtype=np.float32) * 6.28 / pitch] * 2)
    wobble = noise(rng, size, pitch * 1.5) * rng.uniform(0, 1.2)
    stitches = (
        np.sin(x + wobble) * np.sin(y * rng.uniform(0.5, 1) + wobble) + noise(rng, size, pitch / 2) * 0.3
    )
    return np.asarray(np.clip(stitches - rng.uniform(0, 0.5), 0, 0.6) * rng.uniform(4, 25))


def _shag(rng: Generator, size: int) -> Floats:
    """Deep pile or rough plaster: lumps, lit from one side."""
    grain = float(np.exp(rng.uniform(1.8, 3.6)))
    height = (
        np.abs(noise(rng, size, grain, grain * rng.uniform(0.6, 1.6))) + noise(rng, size, grain / 3) * 0.2
    )
    slope = np.roll(height, 1 + int(grain / 6), 0) - height
    return np.asarray(slope * rng.uniform(1, 4) + (height - 0.7) * rng.uniform(0.5, 4))


def _grille(rng: Generator, size: int) -> Floats:
    """Punched metal, wire mesh or bars, with holes up to the size of a pip."""
    pitch = np.exp(rng.uniform(1.2, 3.2))
    x, y = np.meshgrid(*[np.arange(size, dtype=np.float32) / np.float32(pitch)] * 2)
    x, y = np.abs((x + y // 1 * float(rng.choice([0, 0.5]))) % 1 - 0.5), np.abs(y % 1 - 0.5)
    reach = [np.hypot(x, y), np.maximum(x, y), y, (x + y) * 0.8][rng.choice(4, p=[0.5, 0.25, 0.15, 0.1])]
    holes = np.clip((rng.uniform(0.2, 0.44) - reach) * pitch, 0, 1)
    return np.asarray(holes * rng.choice([-1, -1, 1]) * rng.uniform(3, 14) + _felt(rng, size))


def _marble(rng: Generator, size: int) -> Floats:
    veins = noise(rng, size, 90) + noise(rng, size, 30) / 2 + noise(rng, size, 8) / 5
    return np.asarray(np.tanh(veins * rng.uniform(1, 6)) if rng.random() < 0.5 else np.abs(veins) * 2 - 1)


_PATTERNS: Sequence[Callable[[Generator, int], Floats]] = (
    _felt,
    _felt,
    _carpet,
    _wood,
    _wood,
    _weave,
    _checks,
    _tweed,
    _shag,
    _shag,
    _grille,
    _marble,
)


def _surface(rng: Generator, size: int, photos: Sequence[Picture], colour: Floats | None = None) -> Picture:
    if colour is None and photos and rng.random() < 0.3:
        photo = photos[int(rng.integers(len(photos)))][..., rng.permutation(3)]
        return np.asarray(cv2.resize(np.rot90(photo, int(rng.integers(4))).copy(), (size, size)), np.uint8)
    draw = _PATTERNS[int(rng.integers(len(_PATTERNS)))]
    pattern = draw(rng, size).astype(np.float32)
    turn = cv2.getRotationMatrix2D((size / 2, size / 2), rng.uniform(0, 180), 1)
    turned = cv2.warpAffine(pattern, turn, (size, size), borderMode=cv2.BORDER_REFLECT)
    base = random_colour(rng) if colour is None else colour
    swing = (base if rng.random() < 0.75 else random_colour(rng) - base) * np.exp(rng.uniform(-4, -1))
    if draw is _grille:
        base = base if rng.random() < 0.4 else 0.75 + base / 4
        swing = base * rng.uniform(0.03, 0.08)
    channels = [
        cv2.convertScaleAbs(turned, alpha=255 * s, beta=255 * b) for s, b in zip(swing, base, strict=True)
    ]
    return np.asarray(cv2.merge(channels), np.uint8)


def _walls(rng: Generator, picture: Picture, photos: Sequence[Picture]) -> None:
    """A tray's inner wall and rim, with another surface beyond."""
    size = len(picture)
    sides = int(rng.choice([4, 4, 4, 6, 8, 40]))
    angles = np.arange(sides) * 2 * np.pi / sides + (
        np.pi / 4 + rng.normal(0, 0.05) if sides == 4 else rng.random()
    )
    ring, radius = np.stack([np.cos(angles), np.sin(angles)], 1), size * rng.uniform(0.5, 1)
    centre = size * rng.uniform(0.1, 0.9, 2)
    inner = centre + ring * radius
    outer = centre + rng.normal(0, 8, 2) + ring * (radius + rng.uniform(15, 70))
    beyond = np.ones((size, size), np.uint8)
    cv2.fillConvexPoly(beyond, outer.astype(np.int32), (0,))
    cv2.copyTo(_surface(rng, size, photos), beyond, picture)
    colour = np.array(random_paint(rng))
    for side in range(sides):
        wall = np.array([inner[side - 1], inner[side], outer[side], outer[side - 1]], np.int32)
        shade = 0.6 + 0.3 * np.sin(angles[side] + radius)
        cv2.fillConvexPoly(picture, wall, (colour * shade).tolist(), cv2.LINE_AA)
    cv2.polylines(
        picture, [outer.astype(np.int32)], True, colour.tolist(), int(rng.integers(3, 30)), cv2.LINE_AA
    )


def _specks(rng: Generator, picture: Picture) -> None:
    colour = [rng.choice([20.0, 70, 230, 230])] * 3
    for spot in rng.integers(len(picture), size=(rng.integers(10, 150), 2)).tolist():
        cv2.circle(picture, spot, int(rng.exponential(1.3)), colour, -1, cv2.LINE_AA)


def random_backdrop(
    rng: Generator, size: int, fonts: Fonts, photos: Sequence[Picture], colour: Floats | None
) -> Floats:
    """A square linear picture. `photos` are patches of real tables, free of dice."""
    picture = _surface(rng, size, photos, colour)
    if rng.random() < 0.2:
        _specks(rng, picture)
    if rng.random() < 0.4:
        _walls(rng, picture, photos)
    add_clutter(rng, picture, rng.choice([0, 0, 2, 3, 5, 8, 16]))
    add_decoys(rng, picture, fonts, rng.choice([0, 0, 0, 1, 2, 4]))
    linear = np.square(picture.astype(np.float32) / 255)
    if rng.random() < 0.12:  # varnish mirrors the lamp
        streaks = noise(rng, size, rng.uniform(2, 40), 2) * rng.uniform(0, 0.5) + 1
        linear += (np.maximum(noise(rng, size, 250), 0) ** 2 * streaks * 0.4)[..., None]
    return linear
