"""Which of a kind's examples to believe, so that one wrong answer misleads nobody."""

from collections.abc import Sequence

import numpy as np

from vision import thresholds
from vision.calibration.profile import Origin
from vision.classification.judges import Judge, sigmoid
from vision.classification.observation import ReferenceSample, ink_of
from vision.classification.symbols import Gallery
from vision.detection.faces import BLANK, CLASSES, SYMBOL
from vision.detection.pose import Floats
from vision.dice import BLANK_FACE, PIP_FACES


def same_symbol(
    judge: Judge, samples: Sequence[ReferenceSample], others: Sequence[ReferenceSample]
) -> Floats:
    """For each of `samples` and each of `others`, the probability that they show the same thing."""
    probabilities = np.zeros((len(samples), len(others)))
    if samples and others:
        gallery = Gallery(ink_of([each.observation for each in others]), range(len(others)))
        pairs = gallery.compare(ink_of([each.observation for each in samples]), every_group=True)
        probabilities[pairs.queries, pairs.pictures] = sigmoid(judge(pairs.features))
    return probabilities


def plainly_shown(sample: ReferenceSample) -> str | None:
    """The class that the face network is sure of, if any."""
    probabilities = sample.observation.detection.classes
    best, ink = int(probabilities.argmax()), sample.observation.ink
    if best == BLANK and ink and ink.mass < thresholds.NO_INK:
        return BLANK_FACE
    return CLASSES[best] if probabilities[best] > thresholds.PLAINLY_SEEN and best <= SYMBOL else None


def _is_at_odds(sample: ReferenceSample) -> bool:
    """Whether its name belies its pips or its blankness. An emblem may stand for the 1."""
    shown, face = plainly_shown(sample), sample.example.face
    if shown == CLASSES[SYMBOL]:
        return face in (BLANK_FACE, *PIP_FACES[1:])
    return shown not in (None, face) and (face in CLASSES[: BLANK + 1] or shown == BLANK_FACE)


def _is_pictured(sample: ReferenceSample) -> bool:
    return BLANK_FACE not in (sample.example.face, plainly_shown(sample))


def believed(judge: Judge, samples: Sequence[ReferenceSample]) -> list[ReferenceSample]:
    """Calibration is believed. What play taught must outvote whatever contradicts it.

    Each photo or throw that a person named has a vote, and so has the face network. A die that was only
    read as sure has none, since it may be the echo of a wrong answer.
    """
    doubted = [each for each in samples if each.example.origin is not Origin.CALIBRATION]
    voters = [each for each in samples if each.example.origin is not Origin.PLAY]
    alike = same_symbol(judge, doubted, voters)
    outvoted = {sample for sample, row in zip(doubted, alike, strict=True) if _loses(sample, voters, row)}
    return [each for each in samples if each not in outvoted]


def _loses(sample: ReferenceSample, voters: Sequence[ReferenceSample], alike: Floats) -> bool:
    face = sample.example.face
    votes: dict[str, set[str]] = {face: set()}
    namesakes = []
    for voter, probability in zip(voters, alike.tolist(), strict=True):
        both_blank = plainly_shown(voter) == plainly_shown(sample) == BLANK_FACE
        if voter is sample or both_blank or probability > thresholds.SAME_SYMBOL:
            votes.setdefault(voter.example.face, set()).add(voter.example.source or voter.example.id)
        if voter is not sample and voter.example.face == face and _is_pictured(voter):
            namesakes.append(probability)
    support = len(votes.pop(face))
    against = max(map(len, votes.values()), default=0) + _is_at_odds(sample)
    if namesakes and plainly_shown(sample) != face and max(namesakes) < thresholds.OTHER_SYMBOL:
        against += 1
    return against > 0 and support <= against
