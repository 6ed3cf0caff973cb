"""The judges: small fitted networks that turn measurements into odds."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

import models
from vision.detection.pose import Floats

Features = Mapping[str, ArrayLike]
"""Named measurements: each a row, a value for each row, or one value for all rows. The first has rows."""


def as_matrix(features: Features) -> Floats:
    columns = [np.asarray(each) for each in features.values()]
    widths = [each.shape[1] if each.ndim > 1 else 1 for each in columns]
    matrix, start = np.empty((len(columns[0]), sum(widths)), np.float32), 0
    for column, width in zip(columns, widths, strict=True):
        matrix[:, start : start + width] = column if column.ndim != 1 else column[:, None]
        start += width
    return matrix


def sigmoid(scores: ArrayLike) -> Floats:
    return np.asarray(0.5 + np.tanh(np.divide(scores, 2)) / 2)


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))


def log(probabilities: ArrayLike) -> Floats:
    """Floored, since the networks' smallest probabilities mean nothing."""
    return np.asarray(np.log(np.add(probabilities, 3e-4)))


@dataclass(frozen=True)
class Judge:
    """A perceptron with two hidden layers."""

    limits: Floats
    """The range of each feature in the fit. Beyond it the judge would only be guessing."""
    first: Floats
    second: Floats
    last: Floats
    """Each layer's weights, with its bias as the final row."""

    def __call__(self, features: Features) -> Floats:
        """Log odds for each row, or a row of them where there are several outputs."""
        return self.scores(as_matrix(features))

    def scores(self, matrix: Floats) -> Floats:
        values = np.minimum(np.maximum(matrix, self.limits[0]), self.limits[1])
        for layer in (self.first, self.second):
            values = np.maximum(values @ layer[:-1] + layer[-1], 0)
        scores = values @ self.last[:-1] + self.last[-1]
        return np.asarray(scores[:, 0] if scores.shape[1] == 1 else scores, float)


@dataclass(frozen=True)
class Judges:
    colour: Judge
    """Which `DieColour` a plastic is."""
    kind: Judge
    """Whether a die is of a kind."""
    match: Judge
    """Whether two aligned pictures show the same symbol."""
    face: Judge
    """Whether a die shows a face."""
    presence: Judge
    """Whether a detection is a die."""
    cocked: Judge
    missed: Judge
    """Whether a place that differs from the empty tray holds a die."""


def save_judges(judges: Mapping[str, Judge], path: Path) -> None:
    arrays = {
        f"{name}.{part}": array for name, judge in judges.items() for part, array in vars(judge).items()
    }
    np.savez(path, allow_pickle=False, **arrays)


@cache
def shipped_judges() -> Judges:
    with np.load(models.JUDGES) as arrays:
        return Judges(
            *(
                Judge(*(arrays[f"{judge.name}.{part.name}"] for part in fields(Judge)))
                for judge in fields(Judges)
            )
        )
