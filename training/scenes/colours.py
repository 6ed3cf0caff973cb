"""Random colours, blue first."""

import colorsys

import numpy as np
from numpy.random import Generator

from models.scenes.view import Floats


def random_colour(rng: Generator) -> Floats:
    """Gamma-encoded, 0 to 1. Greys and browns are as common as on real tables."""
    family = rng.random()
    if family < 0.3:
        hsv = (rng.random(), rng.uniform(0, 0.15), rng.uniform(0.08, 0.98))
    elif family < 0.5:
        hsv = (rng.uniform(0.02, 0.13), rng.uniform(0.2, 0.8), rng.uniform(0.3, 0.9))
    else:
        hsv = (rng.random(), rng.uniform(0.3, 0.95), rng.uniform(0.25, 0.95))
    return np.array(colorsys.hsv_to_rgb(*hsv)[::-1], np.float32)


def random_paint(rng: Generator) -> list[float]:
    return [float(level) for level in random_colour(rng) * 255]
