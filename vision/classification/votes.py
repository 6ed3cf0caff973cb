"""Which of a kind's examples to believe, so that one wrong answer misleads nobody."""

from collections.abc import Sequence

from models import BLANK, CLASSES, SYMBOL
from vision import thresholds
from vision.classification.example import Origin
from vision.classification.observation import ReferenceSample
from vision.classification.perceptrons import Classifier
from vision.classification.symbols import same_symbol
from vision.detection.embedding import blankness
from vision.detection.pose import Floats
from vision.dice import BLANK_FACE, PIP_FACES


def plainly_shown(sample: ReferenceSample) -> str | None:
    """The class that the face network is sure of, if any."""
    probabilities = sample.observation.detection.classes
    best, embedding = int(probabilities.argmax()), sample.observation.embedding
    if best == BLANK and embedding is not None and blankness(embedding) > thresholds.NO_SYMBOL:
        return BLANK_FACE
    least = thresholds.PLAIN_SYMBOL if best == SYMBOL else thresholds.PLAINLY_SEEN
    return CLASSES[best] if probabilities[best] > least and best <= SYMBOL else None


def _is_at_odds(sample: ReferenceSample) -> bool:
    """Whether its name belies its pips or its blankness. An emblem may stand for the 1."""
    shown, face = plainly_shown(sample), sample.example.face
    if shown == CLASSES[SYMBOL]:
        return face in (BLANK_FACE, *PIP_FACES[1:])
    return shown not in (None, face) and (face in CLASSES[: BLANK + 1] or shown == BLANK_FACE)


def _is_pictured(sample: ReferenceSample) -> bool:
    return BLANK_FACE not in (sample.example.face, plainly_shown(sample))


def believed(match: Classifier, samples: Sequence[ReferenceSample]) -> list[ReferenceSample]:
    """Calibration is believed. What play taught must outvote whatever contradicts it.

    Each photo or throw that a person named has a vote, and so has the face network. A die that was only
    read as sure has none, since it may be the echo of a wrong answer.
    """
    doubted = [each for each in samples if each.example.origin is not Origin.CALIBRATION]
    voters = [each for each in samples if each.example.origin is not Origin.PLAY]
    alike = same_symbol(match, [each.observation for each in doubted], [each.observation for each in voters])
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
