"""Separates what is printed on a top face from its plastic, glare and shade."""

from collections.abc import Sequence

import numpy as np

from vision.detection.network import OnnxModel
from vision.detection.pose import Floats, Pose, side_of
from vision.detection.pyramid import Pyramid

INK_SIZE = 48
INK_SPAN = 1.28
"""An ink map is this many pixels, and this many faces, across."""


def find_ink(network: OnnxModel, picture: Pyramid, poses: Sequence[Pose]) -> Floats:
    """For each face, the probability of ink at each pixel."""
    if not poses:
        return np.zeros((0, INK_SIZE, INK_SIZE), np.float32)
    crops = [picture.cut(pose, INK_SIZE, INK_SPAN, 1 + (side_of(pose) > INK_SIZE)) for pose in poses]
    return np.asarray(0.5 + np.tanh(network(np.array(crops))[:, 0] / 2) / 2)
