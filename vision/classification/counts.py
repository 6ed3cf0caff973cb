"""Settles close calls by the number of dice of each kind that the game expects."""

from collections.abc import Sequence

import numpy as np

from vision import thresholds
from vision.detection.pose import Floats

_MOST_IN_DOUBT = 8


def weighed_by_counts(probabilities: Floats, counts: Sequence[int | None]) -> Floats:
    """`probabilities` has a row for each die, and a column for each of `counts` and then any others.

    Every way of giving the least certain dice their two likeliest columns is weighed.
    """
    first, second = np.argsort(-probabilities, 1)[:, :2].T
    rows = np.arange(len(first))
    odds = probabilities[rows, second] / probabilities[rows, first]
    unsure = [row for row in np.argsort(-odds)[:_MOST_IN_DOUBT] if odds[row] > thresholds.PLAUSIBLE]
    if not unsure or not any(counts):
        return probabilities
    swapped = np.arange(2 ** len(unsure))[:, None] >> np.arange(len(unsure)) & 1
    columns = np.tile(first, (len(swapped), 1))
    columns[:, unsure] = np.where(swapped, second[unsure], first[unsure])
    weights = np.where(swapped, odds[unsure], 1).prod(1)
    for column, count in enumerate(counts):
        if count:
            found = (columns == column).sum(1)
            weights *= np.where((found == 0) | (found == count), 1, thresholds.WRONG_COUNT)
    shares = weights @ swapped / weights.sum()
    both, weighed = (probabilities[rows, first] + probabilities[rows, second])[unsure], probabilities.copy()
    weighed[unsure, first[unsure]], weighed[unsure, second[unsure]] = both * (1 - shares), both * shares
    return weighed
