"""Turns observed pictures into the cases that each classifier is fitted on."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from models import BLANK, CLASSES, SYMBOL
from training.observed import NO_DIE, ObservedPhoto, ObservedTable, Pass
from training.regression import Choices
from training.scenes.random_table import CUBE
from training.situations import Situation
from vision.classification.evidence import Evidence
from vision.classification.kind import KindModel
from vision.classification.observation import Observation, embeddings_of
from vision.classification.perceptrons import Classifier
from vision.classification.symbols import match_features
from vision.detection.detector import area, overlap
from vision.detection.embedding import EVERY_TURN
from vision.detection.pose import Floats
from vision.dice import UNKNOWN_FACE, DieColour

_RARE = 0.06
"""The weight of what our tables show far more often than a real table does."""
_DECOYS = 0.25
"""Likewise of false finds in our scenes, which are strewn with printed dice."""


def _named(photo: ObservedPhoto, seen: Pass) -> list[tuple[str, str] | None]:
    """The kind and face of each observation that is a die lying flat."""
    return [
        None
        if die == NO_DIE or photo.names[die][0] == CUBE or photo.dice[die]["cocked"]
        else photo.names[die]
        for die in seen.dice
    ]


def add_colours(rng: Generator, choices: Choices, table: ObservedTable) -> None:
    for photo in table.throws:
        for seen in (each.thinned(rng) for each in (photo.first, photo.second) if each.dice):
            if names := _named(photo, seen):
                answers = [list(DieColour).index(DieColour(name[0])) if name else 0 for name in names]
                features = Evidence(seen.observations, [], None).colour_features()
                choices.add(features, answers, [name is not None for name in names])


def add_matches(choices: Choices, table: ObservedTable) -> None:
    for kind, faces in table.kinds.items():
        samples = [
            s for s in table.samples if s.example.kind == kind and faces[s.example.face] != CLASSES[BLANK]
        ]
        for number, photo in enumerate(table.throws if samples else ()):
            seen = photo.first if number % 2 else photo.second
            names = zip(seen.observations, _named(photo, seen), strict=True)
            if dice := {die: name[1] for die, name in names if name and name[0] == kind}:
                queries = embeddings_of(list(dice), seen.observations[0].turns)
                pictures = embeddings_of([sample.observation for sample in samples], EVERY_TURN)
                same = np.array([face == each.example.face for face in dice.values() for each in samples])
                choices.add_facts(match_features(queries, pictures), same, np.where(same, 1, 0.5))


def add_gaps(rng: Generator, choices: Choices, table: ObservedTable) -> None:
    """With one die hidden from the list of those found, as if the detector had missed it."""
    for photo in table.throws:
        if photo.difference is None:
            continue
        hidden, seen = int(rng.integers(len(photo.dice))), photo.first
        things = [
            each.detection
            for each, die in zip(seen.observations, seen.dice, strict=True)
            if die != hidden and (die != NO_DIE or each.detection.plausibility > 0.5)
        ]
        places, features = photo.difference.unexplained(things)
        if features:
            centres, boxes = np.array([each.pose[:, 2] for each in places])[:, None], photo.dice["box"]
            inside = np.all((boxes[:, :2] < centres) & (centres < boxes[:, 2:]), axis=2)
            lost = [
                kind != CUBE and (die == hidden or die not in seen.dice)
                for die, (kind, _) in enumerate(photo.names)
            ]
            choices.add_facts(features, inside @ lost, np.where(inside[:, hidden], _RARE, 1))


def add_kinds(choices: Choices, colour: Classifier, situation: Situation) -> None:
    names = _named(situation.photo, situation.seen)
    known = [kind.name for kind in situation.classifier.kinds]
    evidence = situation.classifier.evidence(situation.seen.observations)
    answers = [known.index(name[0]) if name and name[0] in known else -1 for name in names]
    weights = [(1 if name[0] in known else 0.4) if name else 0 for name in names]
    choices.add(evidence.kind_features(colour(evidence.colour_features())), answers, weights)


def _add_faces(
    choices: Choices, match: Classifier, kind: KindModel, dice: Sequence[tuple[Observation, str, int]]
) -> None:
    """Each die comes with its face's name and class. A symbol is `?` unless it can be told which it is."""
    answers, weights = [], []
    for _, face, drawn in dice:
        can_tell = face in kind.faces and (
            drawn != SYMBOL or face in kind.taught.faces or [face] == kind.emblems
        )
        answers.append(kind.faces.index(face if can_tell else UNKNOWN_FACE))
        weights.append(1 if kind.expected is None or face in kind.expected.faces else _RARE)
    choices.add(kind.face_features(match, [observation for observation, _, _ in dice]), answers, weights)


def add_faces(choices: Choices, match: Classifier, situation: Situation) -> None:
    photo, seen = situation.photo, situation.seen
    for kind in situation.classifier.kinds:
        dice = [
            (observation, name[1], int(photo.dice[die]["face"]))
            for observation, die, name in zip(seen.observations, seen.dice, _named(photo, seen), strict=True)
            if name and name[0] == kind.name
        ]
        if dice:
            _add_faces(choices, match, kind, dice)


def add_ordinary_faces(choices: Choices, match: Classifier, kind: KindModel, photo: ObservedPhoto) -> None:
    dice = [
        (observation, CLASSES[drawn], drawn)
        for seen in (photo.first, photo.second)
        for observation, die in zip(seen.observations, seen.dice, strict=True)
        if die != NO_DIE
        and (drawn := int(photo.dice[die]["face"])) < BLANK
        and photo.dice[die]["cocked"] != 1
    ]
    if dice:
        _add_faces(choices, match, kind, dice)


def add_presence(
    choices: Choices,
    evidence: Evidence,
    kind_scores: Floats,
    photo: ObservedPhoto,
    seen: Pass,
    pipped_only: bool,
) -> None:
    is_real = bool(np.isnan(photo.dice["cocked"]).any())
    facts, weights = [], []
    for observation, die in zip(seen.observations, seen.dice, strict=True):
        drawn = photo.dice[die]["face"]
        if die == NO_DIE:  # a real photo's source often leaves a die out
            fact, weight = False, float(not is_real or observation.detection.plausibility < 0.9)
            weight *= 1 if is_real or photo.names else _DECOYS
        elif pipped_only:
            fact, weight = drawn != BLANK, 1 if drawn < BLANK else _RARE
        elif photo.names:
            fact, weight = photo.names[die][0] != CUBE, 1
        else:  # a scene does not say which blanks are cubes
            fact, weight = True, float(drawn != BLANK)
        facts.append(fact)
        weights.append(weight)
    difference = None if pipped_only else photo.difference
    choices.add_facts(evidence.presence_features(kind_scores, difference, pipped_only), facts, weights)


def add_phantoms(
    rng: Generator, choices: Choices, evidence: Evidence, kind_scores: Floats, photo: ObservedPhoto
) -> None:
    """Each find again, but set on bare cloth beside its place: a pattern that has fooled the networks."""
    if photo.difference is None:
        return
    detections = [each.detection for each in evidence.observations]
    boxes = np.array([each.box for each in detections])
    steps = np.exp(2j * np.pi * rng.random(len(boxes))) * rng.uniform(0.8, 1.8, len(boxes))
    boxes += np.column_stack([steps.real, steps.imag] * 2) * np.sqrt(area(boxes))[:, None]
    bare = overlap(boxes[:, None], photo.dice["box"]).sum(1) < 0.3 * area(boxes)
    weights = [_RARE if each.classes[BLANK] > 0.5 else _RARE / 4 for each in detections] * bare
    features = evidence.presence_features(kind_scores, photo.difference, pipped_only=False)
    choices.add_facts(features._replace(change=photo.difference.at(boxes)), np.zeros_like(bare), weights)


def add_cocked(choices: Choices, evidence: Evidence, photo: ObservedPhoto, seen: Pass) -> None:
    cocked = photo.dice["cocked"][list(seen.dice)] == 1
    choices.add_facts(evidence.cocked_features(), cocked, np.not_equal(seen.dice, NO_DIE))
