"""Turns the picture on a top face into a vector, and compares such vectors."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

import models
from vision.detection.network import shared_network
from vision.detection.pose import Floats, Pose, compose
from vision.detection.pyramid import Pyramid

Embedding = Floats
"""A row for each of 1, 4 or 8 equal turns of the face: a unit vector, and then its variance.

The network forgives only a small turn. So a taught picture is kept at all eight, and a die needs just one.
"""

GLANCE, QUARTERS, EVERY_TURN = 1, 4, 8
_BY_AN_EIGHTH = np.array([[1, -1, 0], [1, 1, 0]]) / np.sqrt(2)


def embed(picture: Pyramid, poses: Sequence[Pose], turns: int) -> list[Embedding]:
    if not poses:
        return []
    crops = []
    for pose in poses:
        outlines = [pose, compose(pose, _BY_AN_EIGHTH)] if turns == EVERY_TURN else [pose]
        upright = [picture.cut(each, models.CROP_SIZE, models.SYMBOL_SPAN) for each in outlines]
        crops += upright
        crops += [np.rot90(each, quarter) for quarter in range(1, min(turns, QUARTERS)) for each in upright]
    return list(shared_network(models.EMBEDDER)(np.array(crops)).reshape(len(poses), turns, -1))


def blankness(embeddings: Floats) -> Floats:
    """Each one's cosine to a picture of nothing: about 0 for a symbol, and 0.5 for a blank face."""
    return np.asarray((embeddings[..., :-1] @ _nothing()).mean(-1))


@cache
def _nothing() -> Floats:
    grey = np.full((1, models.CROP_SIZE, models.CROP_SIZE, 3), 128, np.uint8)
    return shared_network(models.EMBEDDER)(grey)[0, :-1]


class Similarity(NamedTuple):
    """Of each query and each picture, at the turn where they agree best."""

    cosine: Floats
    askew: Floats
    """Whether that turn is no whole number of quarters."""


def similarity(queries: Floats, pictures: Floats) -> Similarity:
    """Both are stacks of embeddings. The pictures have at least the queries' turns."""
    (count, own, _), turns = queries.shape, pictures.shape[1]
    cosines = (
        queries[..., :-1].reshape(count * own, -1) @ pictures[..., :-1].reshape(len(pictures) * turns, -1).T
    )
    cosines = cosines.reshape(count, own, len(pictures), turns)
    mean = sum(np.roll(cosines[:, step], -step * turns // own, 2) for step in range(1, own)) + cosines[:, 0]
    return Similarity(mean.max(2) / own, mean.argmax(2) % (turns // QUARTERS))
