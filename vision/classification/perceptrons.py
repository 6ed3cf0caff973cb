"""The fitted classifiers: small perceptrons that turn features into log odds."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

import models
from vision.classification.features import FEATURES, Features
from vision.detection.pose import Floats

_REMEDY = "Reinstall the program, or fit the classifiers again with `python -m training.fit`."


class StaleClassifierError(ValueError):
    """A classifier was fitted on other features than it is given."""


def as_matrix(features: Features) -> tuple[Floats, list[int]]:
    """With how many columns each feature takes."""
    columns = [np.asarray(each) for each in features]
    widths = [each.shape[1] if each.ndim > 1 else 1 for each in columns]
    matrix, start = np.empty((len(columns[0]), sum(widths)), np.float32), 0
    for column, width in zip(columns, widths, strict=True):
        matrix[:, start : start + width] = column if column.ndim != 1 else column[:, None]
        start += width
    return matrix, widths


def sigmoid(scores: ArrayLike) -> Floats:
    return np.asarray(0.5 + np.tanh(np.divide(scores, 2)) / 2)


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))


def log(probabilities: ArrayLike) -> Floats:
    """Floored, since the networks' smallest probabilities mean nothing."""
    return np.asarray(np.log(np.add(probabilities, 3e-4)))


@dataclass(frozen=True)
class Classifier:
    """A perceptron with two hidden layers."""

    names: NDArray[np.str_]
    widths: NDArray[np.int_]
    """Of the features that it was fitted on."""
    limits: Floats
    """The range of each column in the fit. Beyond it the classifier would only be guessing."""
    first: Floats
    second: Floats
    last: Floats
    """Each layer's weights, with its bias as the final row."""

    def __call__(self, features: Features) -> Floats:
        """Log odds for each row, or a row of them where there are several outputs."""
        matrix, widths = as_matrix(features)
        if widths != self.widths.tolist():
            raise StaleClassifierError(f"{type(features).__name__} have changed since the fit. {_REMEDY}")
        return self.scores(matrix)

    def scores(self, matrix: Floats) -> Floats:
        values = np.minimum(np.maximum(matrix, self.limits[0]), self.limits[1])
        for layer in (self.first, self.second):
            values = np.maximum(values @ layer[:-1] + layer[-1], 0)
        scores = values @ self.last[:-1] + self.last[-1]
        return np.asarray(scores[:, 0] if scores.shape[1] == 1 else scores, float)


@dataclass(frozen=True)
class Classifiers:
    """`features` says what each decides."""

    colour: Classifier
    kind: Classifier
    match: Classifier
    face: Classifier
    presence: Classifier
    cocked: Classifier
    missed: Classifier


def _networks_digest() -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in models.NETWORKS)).hexdigest()


def save_classifiers(classifiers: Mapping[str, Classifier], path: Path) -> None:
    arrays = {
        f"{name}.{part}": array for name, each in classifiers.items() for part, array in vars(each).items()
    }
    np.savez(path, allow_pickle=False, networks=_networks_digest(), **arrays)


def load_classifiers(path: Path) -> Classifiers:
    """Refuses any that were fitted on other features, or on what other networks measured."""
    with np.load(path) as arrays:
        if str(arrays["networks"]) != _networks_digest():
            raise StaleClassifierError(f"{path} was fitted on other networks. {_REMEDY}")
        loaded = {
            name: Classifier(*(arrays[f"{name}.{part.name}"] for part in fields(Classifier)))
            for name in FEATURES
        }
    for name, classifier in loaded.items():
        if (fitted := tuple(classifier.names.tolist())) != FEATURES[name]._fields:
            changed = ", ".join(sorted(set(fitted) ^ set(FEATURES[name]._fields))) or "their order"
            raise StaleClassifierError(
                f"{path}: the features of `{name}` have changed ({changed}). {_REMEDY}"
            )
    return Classifiers(**loaded)


@cache
def shipped_classifiers() -> Classifiers:
    return load_classifiers(models.CLASSIFIERS)
