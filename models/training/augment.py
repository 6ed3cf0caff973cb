"""Changes to a crop that make one rendered die stand for many."""

import cv2
import numpy as np
from numpy.random import Generator

from models.scenes.artwork import Ink
from models.scenes.backdrops import noise
from models.scenes.colours import random_colour
from models.scenes.stage import Picture
from vision.detection.pose import Floats, Pose, compose


def turn(angle: float) -> Floats:
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def ink_in_crop(ink: Ink, face: Pose, size: int) -> Floats:
    """From 0 to 1. `face` maps the top face to the crop's pixels."""
    step = 1 / len(ink)
    to_crop = compose(face, np.array([[step, 0, step / 2 - 0.5], [0, step, step / 2 - 0.5]]))
    return np.asarray(cv2.warpAffine(ink, to_crop, (size, size)), np.float32) / 255


def _blend(crop: Picture, colour: Floats | float, share: Floats) -> Picture:
    pixels = crop.astype(np.float32)
    return np.asarray(
        cv2.convertScaleAbs(pixels + (np.float32(colour) - pixels) * share[..., None]), np.uint8
    )


def reprint(rng: Generator, crop: Picture, ink: Floats) -> Picture:
    """Print or engrave `ink` on a blank die."""
    third = len(crop) // 3
    body = np.array(cv2.mean(crop[third:-third, third:-third])[:3])
    while abs(((paint := random_colour(rng) * 255) - body) @ (0.15, 0.55, 0.3)) < 40:
        pass
    if rng.random() < 0.6:
        paint = paint * 0.15 + paint.mean() * 0.85
    soft = np.asarray(cv2.GaussianBlur(ink, (5, 5), rng.uniform(0.4, 0.9)), np.float32)
    crop = _blend(crop, paint, soft)
    if rng.random() < 0.5:
        lit_wall = np.clip(soft - np.roll(soft, rng.integers(-1, 2, 2).tolist(), (0, 1)), 0, 1)
        crop = _blend(crop, rng.choice([0.0, 255]), lit_wall * rng.uniform(0.2, 0.9))
    return crop


def _face_coordinates(face: Pose, size: int) -> Floats:
    (a, b, c), (d, e, f) = cv2.invertAffineTransform(face).tolist()
    steps = np.arange(size, dtype=np.float32)
    return np.array([a * steps + (b * steps + c)[:, None], d * steps + (e * steps + f)[:, None]])


def _flat(rng: Generator, x: Floats, y: Floats) -> Floats:
    """The face inside its rounded edges. Its own corners may be round or sharp."""
    power = float(rng.choice([6, 12, 24]))
    reach = (np.abs(x) ** power + np.abs(y) ** power) ** (1 / power)
    return np.asarray(np.clip((rng.uniform(0.34, 0.48) - reach) * rng.uniform(10, 60), 0, 1))


def mirror_lamp(rng: Generator, crop: Picture, face: Pose, ink: Floats) -> Picture:
    """A broad lamp whitens the flat of the face, which then looks much like a square symbol.

    The walls of an engraving face another way, so they may stay dark, as may matt paint. A textured
    finish breaks the reflection into sparks.
    """
    x, y = _face_coordinates(face, len(crop))
    (cos, sin), _ = turn(rng.uniform(0, 6.3)).tolist()
    along, across = cos * x + sin * y, cos * y - sin * x
    beyond_edge = (along + rng.normal(0, 0.3) + across**2 * rng.uniform(0, 1.5)) * rng.uniform(0.5, 7)
    white = _flat(rng, x, y) * rng.uniform(0.15, 0.95) / (1 + np.exp(np.minimum(beyond_edge, 30)))
    if rng.random() < 0.3:
        sparks = noise(rng, len(crop), rng.uniform(1, 2.2)) * rng.uniform(0.3, 0.9) + rng.uniform(-0.3, 0.7)
        white *= np.clip(sparks, 0, 1)
    if rng.random() < 0.6:
        soft = cv2.GaussianBlur(ink, (5, 5), 0.8)
        white *= np.clip(1 - 4 * soft * (1 - soft) * rng.uniform(0.3, 1) - soft * rng.uniform(0, 0.5), 0, 1)
    return _blend(crop, rng.uniform(200, 255), white)


def mottle(rng: Generator, crop: Picture, face: Pose, ink: Floats) -> Picture:
    """Flecks, pearly streaks or glints in the plastic."""
    size = len(crop)
    grain = noise(rng, size, rng.uniform(1.2, 5), rng.uniform(1.2, 12))
    if rng.random() < 0.4:
        grain = np.sin(noise(rng, size, rng.uniform(10, 30)) * rng.uniform(2, 7)) * (1 + grain * 0.4)
    share = np.clip(grain - rng.uniform(0, 1.4), 0, 1) * rng.uniform(0.15, 0.6) * (1 - ink)
    colour = 255.0 if rng.random() < 0.6 else random_colour(rng) * 255
    return _blend(crop, colour, share * _flat(rng, *_face_coordinates(face, size)))


def cover(rng: Generator, crop: Picture) -> None:
    """Lay a finger or a card over part of the face."""
    across, along = turn(rng.uniform(0, 6.3))
    thickness = rng.uniform(14, 30)
    middle = len(crop) / 2 + across * (thickness / 2 + rng.uniform(-5, 5))
    ends = [(middle + along * reach).astype(int).tolist() for reach in (60, -rng.uniform(0, 40))]
    skin = np.array([135, 165, 220]) * rng.uniform(0.4, 1.1)
    colour = skin if rng.random() < 0.6 else random_colour(rng) * 255
    for share, shade in ((1, 0.7), (0.85, 0.88), (0.6, 1)):
        cv2.line(crop, ends[0], ends[1], (colour * shade).tolist(), int(thickness * share), cv2.LINE_AA)


def recolour(rng: Generator, crop: Picture) -> Picture:
    mix = np.eye(3)[rng.permutation(3)] if rng.random() < 0.4 else np.eye(3)
    grey = 1 if rng.random() < 0.08 else rng.uniform(-0.25, 0.35)
    exposure = rng.normal(-0.05, 0.22) if rng.random() < 0.88 else rng.uniform(-1.2, -0.4)
    mix = (mix * (1 - grey) + grey / 3) * np.exp(exposure + rng.normal(0, 0.07, (3, 1)))
    coloured = cv2.transform(crop, np.hstack([mix, np.full((3, 1), rng.normal(3, 6))]))
    curve = (np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.22)) * 255).astype(np.uint8)
    return np.asarray(cv2.LUT(coloured, curve), np.uint8)


def shake(rng: Generator, picture: Picture, reach: float) -> Picture:
    """The camera moved by about twice `reach` pixels."""
    kernel = np.zeros((9, 9), np.float32)
    x, y = (turn(rng.uniform(0, 6.3))[0] * reach).round().astype(int).tolist()
    cv2.line(kernel, (4 - x, 4 - y), (4 + x, 4 + y), (1,))
    return np.asarray(cv2.filter2D(picture, -1, kernel / kernel.sum()), np.uint8)


def _half_shaded(rng: Generator, crop: Picture) -> Picture:
    """The edge of a shadow crosses the crop."""
    steps, (cos, sin) = np.linspace(-1, 1, len(crop), dtype=np.float32), turn(rng.uniform(0, 6.3))[0].tolist()
    beyond_edge = (cos * steps + sin * steps[:, None] + rng.normal(0, 0.25)) * rng.uniform(3, 20)
    return _blend(crop, 0.0, np.clip(beyond_edge, 0, 1) * rng.uniform(0.3, 0.7))


def degrade(rng: Generator, crop: Picture) -> Picture:
    if rng.random() < 0.06:
        crop = _half_shaded(rng, crop)
    if rng.random() < 0.13:
        crop = np.asarray(cv2.GaussianBlur(crop, (0, 0), rng.uniform(0.5, 1.2)), np.uint8)
    elif rng.random() < 0.07:
        crop = shake(rng, crop, rng.uniform(1, 2.6))
    crop = recolour(rng, crop)
    return 255 - crop if rng.random() < 0.04 else crop
