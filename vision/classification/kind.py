"""What is known of one kind of die, and the evidence that a die is of that kind and shows each face."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from models import BLANK, CLASSES, NONE, SYMBOL
from vision import thresholds
from vision.classification.example import Origin
from vision.classification.features import FaceFeatures
from vision.classification.observation import Observation, ReferenceSample, embeddings_of
from vision.classification.perceptrons import Classifier, log
from vision.classification.symbols import match_features
from vision.classification.votes import believed
from vision.detection.embedding import EVERY_TURN, blankness
from vision.detection.faces import Detection
from vision.detection.pose import Floats
from vision.dice import BLANK_FACE, PIP_FACES, UNKNOWN_FACE, ExpectedKind

_PLAIN_FACES = CLASSES[: BLANK + 1]
_COLOUR_WEIGHTS = np.tile([1, 1, 0.1], 3)
"""In finding the nearest example, brightness counts for little."""
_NO_MATCH = -12.0
"""The log odds that stand for a face with no picture."""


class TaughtKind:
    """The examples of one kind that are believed."""

    def __init__(self, match: Classifier, samples: Sequence[ReferenceSample]) -> None:
        self.samples = believed(match, samples)
        self.faces = sorted({sample.example.face for sample in self.samples})
        self.plastics = np.array([sample.observation.plastic for sample in self.samples]).reshape(-1, 9)
        self.scenes = np.array([sample.observation.scene for sample in self.samples]).reshape(-1, 3)
        self.seen_as = {
            face: np.mean([each.observation.detection.classes for each in self.of(face)], 0)
            for face in self.faces
        }
        """For each face, the network's mean probabilities over its examples."""
        self.pictured = [
            sample
            for sample in self.samples
            if sample.example.face != BLANK_FACE
            and self.seen_as[sample.example.face][BLANK] < thresholds.BARE
        ]
        self.provisional = {face for face in self.faces if self._rests_on_one_answer(face)}

    def of(self, face: str) -> list[ReferenceSample]:
        return [sample for sample in self.samples if sample.example.face == face]

    @cached_property
    def gallery(self) -> Floats:
        return embeddings_of([sample.observation for sample in self.pictured], EVERY_TURN)

    @cached_property
    def _usual(self) -> tuple[Floats, Floats, float]:
        plastic = np.median(self.plastics, 0)
        return plastic, np.median(self.scenes, 0), float(np.abs(self.plastics - plastic).mean())

    def is_washed_out(self, die: Observation) -> bool:
        white = bool(self.samples) and die.whiteness > thresholds.WASHED_OUT
        return white and die.lightness > self._usual[0][2] + thresholds.GLARING

    def colour_features(self, plastics: Floats, scenes: Floats) -> Floats:
        """How each die's colour, and its picture's, differ from the usual and from the nearest examples'."""
        if not self.samples:
            return np.zeros((len(plastics), 22))
        plastic, scene, spread = self._usual
        offsets = plastics[:, None] - self.plastics
        distances = np.sqrt(np.square(offsets) @ _COLOUR_WEIGHTS)
        ranked = np.argsort(distances, 1)[:, [0, min(1, len(self.samples) - 1)]]
        rows = np.arange(len(plastics))
        nearest = np.log(distances[rows[:, None], ranked] + 0.03)
        overall = np.log(np.sqrt(np.square(plastics - plastic) @ _COLOUR_WEIGHTS) + 0.03)
        own = np.full((len(plastics), 4), [spread, *plastic[6:]])
        return np.column_stack(
            [plastics - plastic, scenes - scene, nearest, overall, offsets[rows, ranked[:, 0], 6:], own]
        )

    def _rests_on_one_answer(self, face: str) -> bool:
        given = [each.example for each in self.of(face) if each.example.origin is not Origin.PLAY]
        return face not in _PLAIN_FACES and [each.origin for each in given] == [Origin.CORRECTION]


class KindModel:
    """A kind as the game describes it and as the profile shows it. Either may be lacking."""

    def __init__(self, name: str, expected: ExpectedKind | None, taught: TaughtKind) -> None:
        self.name, self.expected, self.taught = name, expected, taught
        one_answer = [each.example.origin for each in taught.samples] == [Origin.CORRECTION]
        self.colour_examples = 0 if one_answer and expected and expected.colour else len(taught.samples)
        """One answer may be a slip, so it does not overrule the colour that the game names."""
        wanted = expected.faces if expected else taught.faces
        self.faces = [*dict.fromkeys([*wanted, *taught.faces]), UNKNOWN_FACE]
        self._classes = np.array([self._class_of(face) for face in self.faces])
        pictured = {sample.example.face for sample in taught.pictured}
        symbols = [face for face in wanted if self._class_of(face) == SYMBOL]
        numerals = [
            face for face in PIP_FACES if face in taught.seen_as and taught.seen_as[face][SYMBOL] > 0.5
        ]
        self.emblems = emblems = symbols or [face for face in wanted if face in (PIP_FACES[0], *numerals)]
        """The faces that a symbol could be."""
        self._pictures = np.array(
            [[each.example.face == face for each in taught.pictured] for face in self.faces]
        )
        """For each face, which of the gallery's pictures show it."""
        unlearnt = bool(expected) and len(emblems) > 1 and not pictured.issuperset(emblems)
        strays = np.array([self._strays(face) for face in self.faces])
        self._mistakable = strays.max(0)
        self._about_faces = np.array(
            [
                (
                    face == UNKNOWN_FACE,
                    index < BLANK,
                    index == BLANK,
                    face in wanted,
                    [face] == emblems,
                    face in pictured,
                    min(len(taught.of(face)), 3),
                    taught.seen_as[face][index] if face in taught.seen_as else 1,
                    self._mistakable[index],
                    bool(expected),
                    unlearnt,
                    len(emblems) == 1,
                    bool(pictured),
                )
                for face, index in zip(self.faces, self._classes.tolist(), strict=True)
            ],
            float,
        )
        self.shows = np.zeros(len(CLASSES))
        """1 for each of the network's classes that this kind can show."""
        self.shows[self._classes[:-1]] = 1
        self.shows[SYMBOL] = bool(emblems)
        self.shows = np.max([self.shows, *taught.seen_as.values()], 0)

    def _class_of(self, face: str) -> int:
        if face in _PLAIN_FACES:
            return CLASSES.index(face)
        bare = face in self.taught.seen_as and all(each.example.face != face for each in self.taught.pictured)
        return BLANK if bare else SYMBOL

    def _strays(self, face: str) -> Floats:
        """How far the network takes any example of `face` for other pips, or a blank."""
        strays = np.max(
            [np.zeros(len(CLASSES))] + [s.observation.detection.classes for s in self.taught.of(face)], 0
        )
        strays[self._class_of(face)] = strays[SYMBOL:] = 0
        return np.asarray(strays)

    def needs_embedding(self, observation: Observation) -> bool:
        if not self.taught.pictured and BLANK_FACE not in self.faces:
            return False
        classes = observation.detection.classes
        best = int(classes.argmax())
        plain = (
            best <= BLANK
            and classes[best] > thresholds.PLAINLY_SEEN
            and self._mistakable[best] < thresholds.MISTAKABLE
        )
        return not plain or (best == BLANK and observation.whiteness > thresholds.WHITENED)

    def _matches(self, match: Classifier, embeddings: Floats) -> Floats:
        """For each die and face: its best picture's log odds and nearness, and the mean nearness."""
        features = match_features(embeddings, self.taught.gallery)
        odds, nearness = (
            np.reshape(each, (len(embeddings), 1, -1)) for each in (match(features), features.distance)
        )
        best, nearest = (
            np.where(self._pictures, odds, _NO_MATCH).max(2),
            np.where(self._pictures, nearness, 0),
        )
        mean = nearest.sum(2) / np.maximum(self._pictures.sum(1), 1)
        return np.stack([np.maximum(best, _NO_MATCH), -nearest.min(2), -mean], 2)

    def face_features(self, match: Classifier, dice: Sequence[Observation]) -> FaceFeatures:
        """A row for each die and face. Those that need an embedding must have it."""
        matches, embedded = np.zeros((len(dice), len(self.faces), 3)), np.zeros((len(dice), 3))
        matches[..., 0] = _NO_MATCH
        compared = {row: die for row, die in enumerate(dice) if self.needs_embedding(die)}
        for turns in {die.turns for die in compared.values()}:
            rows = [row for row, die in compared.items() if die.turns == turns]
            embeddings = embeddings_of([dice[row] for row in rows], turns)
            embedded[rows] = np.column_stack(
                [np.ones(len(rows)), embeddings[..., -1].mean(1), blankness(embeddings)]
            )
            if self.taught.pictured:
                matches[rows] = self._matches(match, embeddings)
        ranked = np.sort(matches, 1)
        rivals = np.where(
            matches == ranked[:, -1:], ranked[:, -min(2, len(self.faces)), None], ranked[:, -1:]
        )
        classes = np.array([die.detection.classes for die in dice])
        seen = [
            (die.whiteness, np.log(die.detection.side), die.detection.thorough, *_view_of(die.detection))
            for die in dice
        ]
        others = (classes[:, :BLANK].max(1), classes[:, BLANK], classes[:, SYMBOL], classes[:, -1])
        about_dice = np.column_stack([log(np.stack(others, 1)), seen])
        own = classes[:, self._classes].ravel()
        return FaceFeatures(
            network_odds=np.column_stack([log(own), log(1 - own)]),
            match=matches.reshape(-1, 3),
            best_rival=rivals.reshape(-1, 3),
            lead=(matches - rivals).reshape(-1, 3),
            embedding=np.repeat(embedded, len(self.faces), 0),
            face=np.concatenate([self._about_faces] * len(dice)),
            die=np.repeat(about_dice, len(self.faces), 0),
        )


def _view_of(detection: Detection) -> tuple[float, float, float]:
    """How good a view the networks had. Seen from far off its axis, a die's sides can pass for its top."""
    return detection.score, math.log(detection.probabilities[NONE] + 3e-4), math.hypot(*detection.drop)
