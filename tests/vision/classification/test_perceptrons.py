from collections import namedtuple

import numpy as np
import pytest

import models
from vision.classification.features import FEATURES, MatchFeatures
from vision.classification.perceptrons import StaleClassifierError, load_classifiers, shipped_classifiers

NAMES = MatchFeatures._fields


@pytest.mark.parametrize(
    ("names", "said"),
    [(("gap", *NAMES[1:]), "distance, gap"), (NAMES[:-1], NAMES[-1]), (NAMES[::-1], "their order")],
)
def test_a_classifier_is_refused_if_its_features_have_changed(monkeypatch, names, said):
    monkeypatch.setitem(FEATURES, "match", namedtuple("Changed", names))
    with pytest.raises(StaleClassifierError, match=f"`match`.*{said}"):
        load_classifiers(models.CLASSIFIERS)


def test_a_classifier_is_refused_with_other_networks(monkeypatch):
    monkeypatch.setattr(models, "NETWORKS", models.NETWORKS[:2])
    with pytest.raises(StaleClassifierError, match="other networks"):
        load_classifiers(models.CLASSIFIERS)


def test_a_feature_of_another_width_is_refused():
    features = MatchFeatures(*np.zeros((len(NAMES), 3)))
    assert shipped_classifiers().match(features).shape == (3,)
    with pytest.raises(StaleClassifierError, match="MatchFeatures"):
        shipped_classifiers().match(features._replace(askew=np.zeros((3, 2))))
