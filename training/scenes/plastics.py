"""Random materials for dice."""

import colorsys
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from models.scenes.cube import Colour, Material
from models.scenes.view import Floats
from training.scenes.colours import random_colour

NAMED_COLOURS = {
    "blue": ((195, 238), (0.56, 0.98), (0.35, 0.92)),
    "clear": ((175, 245), (0, 0.42), (0.32, 0.85)),
    "black": ((0, 360), (0, 0.2), (0.08, 0.25)),
    "orange": ((12, 36), (0.72, 0.98), (0.7, 1)),
    "green": ((90, 160), (0.5, 0.95), (0.38, 0.85)),
    "red": ((-10, 5), (0.72, 0.97), (0.5, 0.92)),
    "pink": ((-42, -10), (0.3, 0.68), (0.8, 1)),
    "white": ((20, 70), (0, 0.16), (0.86, 0.98)),
    "yellow": ((45, 62), (0.6, 0.95), (0.8, 1)),
    "purple": ((260, 295), (0.35, 0.85), (0.4, 0.85)),
}
"""The ranges of hue, saturation and value that each name may mean."""


def as_colour(values: Floats) -> Colour:
    return float(values[0]), float(values[1]), float(values[2])


def _body(rng: Generator, colour: str) -> Floats:
    if colour not in NAMED_COLOURS:
        return random_colour(rng)
    hue, saturation, value = (rng.uniform(*limits) for limits in NAMED_COLOURS[colour])
    return np.array(colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)[::-1])


def _ink(rng: Generator, body: Floats) -> Floats:
    while True:
        shade = rng.choice([rng.uniform(0.03, 0.25), rng.uniform(0.8, 1)])
        ink = random_colour(rng) if rng.random() < 0.25 else np.full(3, shade)
        if abs((body - ink) @ (0.15, 0.55, 0.3)) > 0.2:
            return ink


def random_material(rng: Generator, colour: str = "") -> Material:
    """Of one of `NAMED_COLOURS`, or else of any colour."""
    encoded = _body(rng, colour)
    body, ink = encoded**2, _ink(rng, encoded) ** 2
    pearl = body * rng.uniform(0.3, 1.5) + rng.uniform(0, 0.25) * body.max()
    swirl = pearl if colour or rng.random() < 0.6 else (body + random_colour(rng) ** 2) / 2
    translucent = rng.random() < {"clear": 0.65, "blue": 0.4, "red": 0.35, "black": 0, "white": 0}.get(
        colour, 0.15
    )
    material = Material(
        body=as_colour(body),
        ink=as_colour(ink),
        edge_radius=rng.uniform(0.02, 0.36),
        ball_radius=rng.uniform(1.33, 1.58) if rng.random() < 0.33 else 1.8,
        gloss=float(np.exp(rng.uniform(-2.4, 0.6))),
        roughness=rng.uniform(0.04, 0.3),
        dent=rng.uniform(0, 1.3) if rng.random() < 0.75 else rng.uniform(1.3, 3),
        ink_gloss=rng.choice([1, 1, rng.uniform(0, 0.4), rng.uniform(0.1, 1.4)]),
        glow=rng.uniform(0, 0.7) if rng.random() < 0.4 else 0,
        pitting=rng.uniform(0, 0.08) if rng.random() < 0.4 else 0,
        glitter=rng.uniform(0.1, 0.8) if rng.random() < (0.4 if translucent else 0.1) else 0,
        swirl=as_colour(swirl) if rng.random() < 0.2 else None,
        swirl_scale=float(np.exp(rng.uniform(-0.3, 2.6))),
    )
    if translucent and max(ink.mean(), body.mean()) > 0.3:
        return replace(material, clarity=rng.uniform(0.2, 0.95))
    return material
