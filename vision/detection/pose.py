"""Where a die's top face lies in a picture."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]

Indices = NDArray[np.int_]

Pose = Floats
"""A 2x3 affine map from the top face, a unit square about the origin, to pixels."""


def side_of(pose: Pose) -> float:
    (a, b, _), (c, d, _) = pose.tolist()
    return math.sqrt(abs(a * d - b * c))


def compose(outer: Floats, inner: Floats) -> Floats:
    """The affine maps that apply `inner` and then `outer`."""
    combined = outer[..., :2] @ inner
    combined[..., 2] += outer[..., 2]
    return combined


def encode_shape(edges: Floats) -> Floats:
    """Nx2x2 edge vectors as log size, two shears, and the cosine and sine of four times the angle.

    A square turned by a quarter is the same square, and so are these five numbers. That spares the
    networks from choosing a first corner, a choice that would have to jump somewhere.
    """
    a, b, c, d = edges.reshape(-1, 4).T
    turn, skew = (a + d + 1j * (c - b)) / 2, (a - d + 1j * (c + b)) / 2
    shear, angle = skew / np.conj(turn), 4 * np.angle(turn)
    return np.stack([np.log(np.abs(turn)), shear.real, shear.imag, np.cos(angle), np.sin(angle)], 1)


def decode_shape(codes: Floats) -> Floats:
    turn = np.exp(codes[:, 0] + 0.25j * np.arctan2(codes[:, 4], codes[:, 3]))
    skew = (np.clip(codes[:, 1], -0.5, 0.5) + 1j * np.clip(codes[:, 2], -0.5, 0.5)) * np.conj(turn)
    first, second = turn + skew, 1j * (turn - skew)
    return np.stack([first.real, second.real, first.imag, second.imag], 1).reshape(-1, 2, 2)
