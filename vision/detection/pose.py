"""Where a die's top face lies in a picture, and cutting it out square."""

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.camera import Frame

Floats = NDArray[np.floating[Any]]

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


def rectify(frame: Frame, pose: Pose, size: int, span: float, oversample: int | None = None) -> Frame:
    """A square picture `size` pixels and `span` faces wide, centred on the top face."""
    oversample = oversample or min(max(round(side_of(pose) * span / size + 0.15), 1), 6)
    fine = size * oversample
    step, start = span / fine, span * (1 / fine - 1) / 2
    to_frame = compose(pose, np.array([[step, 0, start], [0, step, start]]))
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    crop = cv2.warpAffine(frame, to_frame, (fine, fine), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    if oversample > 1:
        crop = cv2.resize(crop, (size, size), interpolation=cv2.INTER_AREA)
    return np.asarray(crop, np.uint8)
