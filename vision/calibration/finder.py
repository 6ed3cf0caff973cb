"""Finds the dice in a calibration photo, whatever they show."""

from dataclasses import dataclass

import numpy as np

from vision import thresholds
from vision.calibration.profile import scene_colour
from vision.camera import Frame
from vision.classification.difference import TrayDifference
from vision.classification.evidence import Evidence
from vision.classification.observation import observe
from vision.classification.perceptrons import shipped_classifiers, sigmoid
from vision.detection.faces import Detection
from vision.detection.pyramid import Pyramid
from vision.detection.search import (
    box_in,
    distinct,
    is_cut_off,
    look_again,
    search_every_scale,
    usual_width,
)
from vision.dice import Box


@dataclass(frozen=True)
class FoundDie:
    detection: Detection
    box: Box
    presence: float
    whole: bool
    """Whether all that its top face shows is in the picture."""


def possible_dice(frame: Frame, empty: Frame | None) -> list[FoundDie]:
    """Left to right, leaving out what the empty tray shows too."""
    picture = Pyramid(frame)
    bare = None if empty is None or not picture.has_shape_of(Pyramid(empty)) else Pyramid(empty)
    found = search_every_scale(picture, bare)
    found = distinct(look_again(picture, [each.candidate for each in found]))
    if not found:
        return []
    width = usual_width(found)
    difference = TrayDifference(picture, bare, width) if bare and width else None
    evidence = Evidence(observe(picture, found, scene_colour(frame)), [], None)
    features = evidence.presence_features(np.zeros((len(found), 0)), difference, pipped_only=False)
    dice = []
    for each, presence in zip(found, sigmoid(shipped_classifiers().presence(features)).tolist(), strict=True):
        whole = not is_cut_off(frame, each, thresholds.PRINT_AT_RISK)
        if not whole and each.score > thresholds.PROMISING:  # the classifier was fitted on whole dice
            presence = max(presence, thresholds.CLEAR_FIND)
        if presence > thresholds.WORTH_A_SECOND_LOOK or each.score > thresholds.STRONG:
            dice.append(FoundDie(each, box_in(frame, each), presence, whole))
    return dice


def likely_dice(found: list[FoundDie], least: float = 0.5) -> list[FoundDie]:
    """The clearest, if it is likelier than `least`, and those of its size that are surely dice."""
    clearest = max(found, key=lambda each: each.presence * each.detection.score, default=None)
    if clearest is None or clearest.presence < least:
        return []
    return [
        each
        for each in found
        if (each is clearest or each.presence > thresholds.SURE_DIE)
        and abs(np.log(each.detection.side / clearest.detection.side)) < np.log(thresholds.SIZES_OF_A_KIND)
    ]


def find_dice(frame: Frame, empty: Frame | None = None) -> list[Box]:
    """Every whole die, left to right."""
    return [each.box for each in likely_dice(possible_dice(frame, empty)) if each.whole]
