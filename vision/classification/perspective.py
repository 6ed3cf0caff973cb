"""How a die that lies flat looks at each place in the tray, learnt from the examples."""

from collections.abc import Sequence

import numpy as np

from vision.classification.observation import ReferenceSample
from vision.detection.pose import Floats

_MIDDLE = np.array([0.5, 0.375])
_USUAL_CONVERGENCE = 0.8
"""Roughly the frame's width over the focal length."""


class _Fit:
    """Bayesian least squares that shrugs off outliers, and knows where it is guessing."""

    def __init__(self, terms: Floats, values: Floats, leeway: Sequence[float], least_error: float) -> None:
        """`leeway` is how far from zero each coefficient is expected to be."""
        weights, self._error = np.ones(len(values)), least_error
        for _ in range(4):
            precision = (terms.T * weights) @ terms / self._error**2 + np.diag(np.power(leeway, -2.0))
            self._covariance = np.linalg.inv(precision)
            self.coefficients = self._covariance @ (terms.T * weights) @ values / self._error**2
            misses = np.abs(values - terms @ self.coefficients)
            self._error = max(least_error, 1.5 * float(np.median(misses)))
            weights = 1 / (1 + (misses / (2.5 * self._error)) ** 2)

    def predict(self, terms: Floats) -> tuple[Floats, Floats]:
        """The values, and their standard errors."""
        doubt = ((terms @ self._covariance) * terms).sum(-1)
        return terms @ self.coefficients, np.sqrt(self._error**2 + doubt)


def _drop_terms(places: Floats) -> Floats:
    return np.column_stack([np.tile(np.eye(2), (len(places), 1)), (_MIDDLE - places).ravel()])


def usual_drops(places: Floats) -> Floats:
    """As a camera straight above the tray would see them."""
    return np.asarray(_USUAL_CONVERGENCE * (_MIDDLE - places))


class Perspective:
    """Places are in frame widths, and sizes are the logs of sides in frame widths."""

    def __init__(self, samples: Sequence[ReferenceSample]) -> None:
        self.kinds = sorted({sample.example.kind for sample in samples})
        places = np.array([sample.observation.place for sample in samples])
        sizes = np.log([sample.observation.side for sample in samples])
        which = np.eye(len(self.kinds))[[self.kinds.index(sample.example.kind) for sample in samples]]
        leeway = [100] * len(self.kinds) + [0.2, 0.4]
        self._size = _Fit(np.hstack([which, places - _MIDDLE]), sizes, leeway, 0.035)
        # Upright edges all point at one vanishing point, so the drop is linear in the place.
        drops = np.array([sample.observation.detection.drop for sample in samples]) - usual_drops(places)
        self._drop = _Fit(_drop_terms(places), drops.ravel(), [0.5, 0.5, 0.4], 0.045)

    def size_errors(self, places: Floats, sizes: Floats) -> tuple[Floats, Floats]:
        """For each die and kind: its size less the expected one, and the standard error."""
        terms = np.empty((len(places), len(self.kinds), len(self.kinds) + 2))
        terms[..., :-2], terms[..., -2:] = np.eye(len(self.kinds)), places[:, None] - _MIDDLE
        expected, errors = self._size.predict(terms)
        return sizes[:, None] - expected, errors

    def leans(self, places: Floats, drops: Floats) -> Floats:
        """How far each die is from lying flat, across and down, in standard errors."""
        expected, errors = (each.reshape(-1, 2) for each in self._drop.predict(_drop_terms(places)))
        return np.asarray((drops - expected - usual_drops(places)) / errors)
