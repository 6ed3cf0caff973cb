"""Puts each rendered throw before a reader that knows much, little or nothing of the table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from training.observed import NO_DIE, ObservedPhoto, ObservedTable, Pass
from training.scenes.random_table import CUBE
from vision.classification.classifier import DiceClassifier
from vision.classification.example import Origin
from vision.classification.kind import TaughtKind
from vision.classification.observation import ReferenceSample
from vision.classification.perceptrons import Classifiers
from vision.dice import BLANK_FACE, PIP_FACES, DieColour, ExpectedKind


@dataclass(frozen=True)
class Situation:
    classifier: DiceClassifier
    photo: ObservedPhoto
    seen: Pass


def _samples_from_play(table: ObservedTable, but: ObservedPhoto) -> list[ReferenceSample]:
    """Dice of the other throws, glare and all."""
    model = table.samples[0].example
    return [
        ReferenceSample(replace(model, kind=name[0], face=name[1], source=f"throw {number}"), observation)
        for number, photo in enumerate(table.throws)
        if photo is not but
        for observation, die in zip(photo.second.observations, photo.second.dice, strict=True)
        if die != NO_DIE and (name := photo.names[die])[0] != CUBE and not photo.dice[die]["cocked"]
    ]


def _calibrated(rng: Generator, table: ObservedTable, photo: ObservedPhoto) -> list[ReferenceSample]:
    """From one picture of a face or several, with now and then a face or a kind left out."""
    samples = list(table.samples)
    if rng.random() < 0.25:
        samples = [*samples, *_samples_from_play(table, photo)]
    if rng.random() < 0.3:
        shuffled = (samples[index] for index in rng.permutation(len(samples)))
        samples = list({(each.example.kind, each.example.face): each for each in shuffled}.values())
    if rng.random() < 0.2:
        kept = {face for faces in table.kinds.values() for face in faces if rng.random() < 0.7}
        samples = [each for each in samples if each.example.face in kept]
    if rng.random() < 0.12:
        kept = {kind for kind in table.kinds if rng.random() < 0.6}
        samples = [each for each in samples if each.example.kind in kept]
    return samples


def _learnt(rng: Generator, table: ObservedTable, photo: ObservedPhoto) -> list[ReferenceSample]:
    """Part of the way through an evening, perhaps with one die given the wrong kind."""
    share, samples = rng.choice([0, 0, 0.1, 0.3, 0.6, 1]), []
    for each in _samples_from_play(table, photo):
        if rng.random() < share:
            plain = table.kinds[each.example.kind][each.example.face] != "symbol"
            origin = Origin.PLAY if plain else Origin.CORRECTION
            samples.append(replace(each, example=replace(each.example, origin=origin)))
    if samples and rng.random() < 0.2:
        wrong = samples[0].example
        kind = rng.choice([name for name, faces in table.kinds.items() if wrong.face in faces])
        samples[0] = replace(samples[0], example=replace(wrong, kind=kind, origin=Origin.CORRECTION))
    return samples


def _camera_moved(rng: Generator, samples: Sequence[ReferenceSample]) -> list[ReferenceSample]:
    zoom, tilt = np.exp(rng.normal(0, 0.15)), rng.normal(0, 0.1, 2)
    moved = []
    for each in samples:
        seen = each.observation
        detection = replace(seen.detection, drop=seen.detection.drop + tilt)
        moved.append(replace(each, observation=replace(seen, detection=detection, side=seen.side * zoom)))
    return moved


def _expected(rng: Generator, table: ObservedTable) -> list[ExpectedKind]:
    """As a game would say, where only some of the symbols may be owned."""
    share, kinds = rng.choice([0.3, 0.6, 1, 1]), []
    for name, faces in table.kinds.items():
        fixed = (BLANK_FACE, "emblem", *PIP_FACES)
        owned = tuple(face for face in faces if face in fixed or rng.random() < share)
        if rng.random() < 0.98:
            kinds.append(ExpectedKind(name, owned, DieColour(name)))
    return kinds


def situations(rng: Generator, classifiers: Classifiers, table: ObservedTable) -> Iterator[Situation]:
    is_a_game = "orange" in table.kinds and BLANK_FACE in table.kinds["orange"]
    for photo in table.throws:
        for calibrated in (True, not is_a_game):
            samples = (_calibrated if calibrated else _learnt)(rng, table, photo)
            samples = _camera_moved(rng, samples) if rng.random() < 0.03 else samples
            expected = _expected(rng, table) if is_a_game and (not calibrated or rng.random() < 0.4) else []
            taught = {
                name: TaughtKind(classifiers.match, [each for each in samples if each.example.kind == name])
                for name in table.kinds
            }
            classifier = DiceClassifier(classifiers, taught, expected)
            seen = photo.first if rng.random() < 0.5 else photo.second
            if seen.observations and not classifier.pipped_only:
                yield Situation(classifier, photo, seen.thinned(rng))
