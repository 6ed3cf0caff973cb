"""Turns observed pictures into the cases that each judge is fitted on."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from models.scenes.random_table import CUBE
from models.training.observed import NO_DIE, ObservedPhoto, ObservedTable, Pass
from models.training.regression import Choices
from models.training.situations import Situation
from vision.classification.evidence import Evidence
from vision.classification.judges import Judge
from vision.classification.kind import KindModel
from vision.classification.observation import Observation, ink_of
from vision.classification.symbols import Gallery
from vision.detection.detector import area, overlap
from vision.detection.faces import BLANK, CLASSES, SYMBOL
from vision.detection.pose import Floats
from vision.dice import UNKNOWN_FACE, DieColour

_RARE = 0.06
"""The weight of what our tables show far more often than a real table does."""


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
        dice = [
            (observation, name[1])
            for number, photo in enumerate(table.throws)
            for seen in [photo.first if number % 2 else photo.second]
            for observation, name in zip(seen.observations, _named(photo, seen), strict=True)
            if name and name[0] == kind
        ]
        if samples and dice:
            groups = [list(faces).index(sample.example.face) for sample in samples]
            gallery = Gallery(ink_of([sample.observation for sample in samples]), groups)
            pairs = gallery.compare(ink_of([observation for observation, _ in dice]))
            same = [
                dice[q][1] == samples[p].example.face
                for q, p in zip(pairs.queries, pairs.pictures, strict=True)
            ]
            choices.add_facts(pairs.features, same)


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
        if places:
            centres, boxes = np.array([each.pose[:, 2] for each in places])[:, None], photo.dice["box"]
            inside = np.all((boxes[:, :2] < centres) & (centres < boxes[:, 2:]), axis=2)
            lost = [
                kind != CUBE and (die == hidden or die not in seen.dice)
                for die, (kind, _) in enumerate(photo.names)
            ]
            choices.add_facts(features, inside @ lost, np.where(inside[:, hidden], _RARE, 1))


def add_kinds(choices: Choices, colour: Judge, situation: Situation) -> None:
    names = _named(situation.photo, situation.seen)
    known = [kind.name for kind in situation.classifier.kinds]
    evidence = situation.classifier.evidence(situation.seen.observations)
    answers = [known.index(name[0]) if name and name[0] in known else -1 for name in names]
    weights = [(1 if name[0] in known else 0.4) if name else 0 for name in names]
    choices.add(evidence.kind_features(colour(evidence.colour_features())), answers, weights)


def _add_faces(
    choices: Choices, match: Judge, kind: KindModel, dice: Sequence[tuple[Observation, str, int]]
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


def add_faces(choices: Choices, match: Judge, situation: Situation) -> None:
    photo, seen = situation.photo, situation.seen
    for kind in situation.classifier.kinds:
        dice = [
            (observation, name[1], int(photo.dice[die]["face"]))
            for observation, die, name in zip(seen.observations, seen.dice, _named(photo, seen), strict=True)
            if name and name[0] == kind.name
        ]
        if dice:
            _add_faces(choices, match, kind, dice)


def add_ordinary_faces(choices: Choices, match: Judge, kind: KindModel, photo: ObservedPhoto) -> None:
    dice = [
        (observation, CLASSES[drawn], drawn)
        for observation, die in zip(photo.second.observations, photo.second.dice, strict=True)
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
        elif pipped_only:
            fact, weight = drawn != BLANK, 1 if drawn < BLANK else _RARE
        else:
            fact, weight = photo.names[die][0] != CUBE, 1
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
    choices.add_facts({**features, "change": photo.difference.at(boxes)}, np.zeros_like(bare), weights)


def add_cocked(choices: Choices, evidence: Evidence, photo: ObservedPhoto, seen: Pass) -> None:
    cocked = photo.dice["cocked"][list(seen.dice)] == 1
    choices.add_facts(evidence.cocked_features(), cocked, np.not_equal(seen.dice, NO_DIE))
