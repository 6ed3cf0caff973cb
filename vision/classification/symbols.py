"""Whether two faces show the same symbol."""

from collections.abc import Sequence

import numpy as np

from models import EVEN_ODDS
from vision import thresholds
from vision.classification.features import MatchFeatures
from vision.classification.observation import Observation, embeddings_of
from vision.classification.perceptrons import Classifier, sigmoid
from vision.detection.embedding import EVERY_TURN, QUARTERS, similarity
from vision.detection.pose import Floats


def match_features(queries: Floats, pictures: Floats) -> MatchFeatures:
    """A row for each query and picture, from two stacks of embeddings."""
    cosine, askew = similarity(queries, pictures)
    own, other = queries[..., -1].mean(1), pictures[..., -1].mean(1)
    return MatchFeatures(
        distance=np.log(1.01 - cosine).ravel(),
        network_odds=((cosine - EVEN_ODDS) / (own[:, None] + other)).ravel(),
        own_variance=np.repeat(np.log(own), len(other)),
        other_variance=np.tile(np.log(other), len(own)),
        askew=askew.ravel(),
        several_turns=queries.shape[1] > 1,
    )


def same_symbol(
    match: Classifier, dice: Sequence[Observation], others: Sequence[Observation], turns: int = EVERY_TURN
) -> Floats:
    """The probability for each of `dice` and each of `others`, which have that many turns."""
    if not dice or not others:
        return np.zeros((len(dice), len(others)))
    features = match_features(embeddings_of(dice, QUARTERS), embeddings_of(others, turns))
    return sigmoid(match(features)).reshape(len(dice), -1)


def symbol_groups(match: Classifier, dice: Sequence[Observation]) -> list[list[Observation]]:
    """Groups of two or more, in which each surely shows what all the others do."""
    alike, groups = same_symbol(match, dice, dice, QUARTERS) > thresholds.SURE_FACE, list[list[int]]()
    for index in range(len(dice)):
        if group := next((each for each in groups if alike[index, each].all()), None):
            group.append(index)
        else:
            groups.append([index])
    return [[dice[index] for index in group] for group in groups if len(group) > 1]
