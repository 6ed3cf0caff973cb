"""Classifies a picture's observations: which are dice, of what kind, showing what, and how surely."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from models import HIDDEN, SYMBOL
from vision import thresholds
from vision.classification.counts import weighed_by_counts
from vision.classification.difference import TrayDifference
from vision.classification.evidence import Evidence
from vision.classification.kind import KindModel, TaughtKind
from vision.classification.observation import Observation, add_embeddings
from vision.classification.perceptrons import Classifiers, sigmoid, softmax
from vision.classification.perspective import Perspective
from vision.detection.pose import Floats
from vision.detection.pyramid import Pyramid
from vision.detection.search import box_in, is_cut_off
from vision.dice import BLANK_FACE, PIP_FACES, PLAIN_KIND, UNKNOWN_FACE, Die, Doubt, ExpectedKind, Guess

ORDINARY = ExpectedKind(PLAIN_KIND, PIP_FACES)
_LACKING_A_MIDDLE_PIP = ("2", "4")

FaceOdds = dict[tuple[Observation, str], Floats]
"""The probabilities of each face, for the observations and kinds that have been classified already."""


@dataclass(frozen=True)
class ClassifiedDie:
    observation: Observation
    presence: float
    cocked: float
    """The probabilities that it is a die, and that it does not lie flat."""
    die: Die

    @property
    def is_die(self) -> bool:
        return self.presence > 0.5


def kind_scores(classifiers: Classifiers, evidence: Evidence) -> Floats:
    """For each observation and kind, the log odds against a kind that is not known."""
    colours = classifiers.colour(evidence.colour_features())
    return classifiers.kind(evidence.kind_features(colours)).reshape(len(colours), -1)


class DiceClassifier:
    """With neither taught nor expected kinds, it reads ordinary pipped dice."""

    def __init__(
        self, classifiers: Classifiers, taught: Mapping[str, TaughtKind], expected: Sequence[ExpectedKind]
    ) -> None:
        self._classifiers = classifiers
        taught = {name: kind for name, kind in taught.items() if kind.samples}
        self._knows_a_game = bool(expected)
        self.pipped_only = not taught and all(
            (kind.faces, kind.colour) == (PIP_FACES, None) for kind in expected
        )
        described: Mapping[str, ExpectedKind | None] = (
            {kind.name: kind for kind in expected} or dict.fromkeys(taught) or {PLAIN_KIND: ORDINARY}
        )
        untaught = TaughtKind(classifiers.match, [])
        self.kinds = [KindModel(name, kind, taught.get(name, untaught)) for name, kind in described.items()]
        samples = [sample for kind in taught.values() for sample in kind.samples]
        self._perspective = Perspective(samples) if samples else None

    def evidence(self, observations: Sequence[Observation]) -> Evidence:
        return Evidence(observations, [] if self.pipped_only else self.kinds, self._perspective)

    def classify(
        self,
        picture: Pyramid,
        observations: Sequence[Observation],
        difference: TrayDifference | None,
        faces: FaceOdds,
    ) -> list[ClassifiedDie]:
        """Those that may be dice. `faces` is added to, so that a second call repeats little."""
        if not observations:
            return []
        evidence = self.evidence(observations)
        scores = (
            np.zeros((len(observations), len(self.kinds)))
            if self.pipped_only
            else kind_scores(self._classifiers, evidence)
        )
        any_colour = [bool(kind.expected and not kind.expected.colour) for kind in self.kinds]
        scores[:, any_colour] = np.maximum(scores[:, any_colour], thresholds.ANY_COLOUR)
        presence = sigmoid(
            self._classifiers.presence(evidence.presence_features(scores, difference, self.pipped_only))
        )
        kinds = softmax(np.column_stack([scores, np.zeros(len(scores))]))
        counts = [kind.expected.count if kind.expected else None for kind in self.kinds]
        joint = weighed_by_counts(np.column_stack([kinds * presence[:, None], 1 - presence]), counts)
        presence = joint[:, :-1].sum(1)
        kinds = joint[:, :-2] / (presence[:, None] + 1e-12)
        possible = presence > thresholds.WORTH_A_SECOND_LOOK
        running = (kinds >= np.minimum(thresholds.PLAUSIBLE, kinds.max(1, keepdims=True))) & possible[:, None]
        self._classify_faces(picture, observations, running, faces)
        cocked = sigmoid(self._classifiers.cocked(evidence.cocked_features()))
        verdicts = []
        for row in np.flatnonzero(possible).tolist():
            observation = observations[row]
            shares = {
                self.kinds[column]: float(kinds[row, column]) for column in np.flatnonzero(running[row])
            }
            there, leaning = float(presence[row]), float(cocked[row])
            die = self._die(picture, observation, there, shares, faces, leaning)
            verdicts.append(ClassifiedDie(observation, there, leaning, die))
        return verdicts

    def _classify_faces(
        self, picture: Pyramid, observations: Sequence[Observation], running: Floats, faces: FaceOdds
    ) -> None:
        wanted = {
            kind: [
                observations[row]
                for row in np.flatnonzero(rows).tolist()
                if (observations[row], kind.name) not in faces
            ]
            for kind, rows in zip(self.kinds, running.T, strict=True)
        }
        compared = (die for kind, dice in wanted.items() for die in dice if kind.needs_embedding(die))
        add_embeddings(picture, list(dict.fromkeys(compared)))
        for kind, dice in wanted.items():
            if dice:
                scores = self._classifiers.face(kind.face_features(self._classifiers.match, dice))
                rows = softmax(scores.reshape(len(dice), -1))
                faces.update(((die, kind.name), row) for die, row in zip(dice, rows, strict=True))

    def _die(
        self,
        picture: Pyramid,
        observation: Observation,
        presence: float,
        shares: Mapping[KindModel, float],
        faces: FaceOdds,
        cocked: float,
    ) -> Die:
        detection, kind = observation.detection, max(shares, key=shares.__getitem__)
        odds = faces[observation, kind.name]
        face, certainty = kind.faces[int(odds.argmax())], float(odds.max())
        if self.pipped_only and not self._knows_a_game and detection.classes[SYMBOL] > 0.5:
            face = UNKNOWN_FACE  # no game says that an emblem is the 1
        guesses = [
            Guess(other.name, name, share * probability)
            for other, share in shares.items()
            for name, probability in zip(other.faces, faces[observation, other.name].tolist(), strict=True)
            if share * probability > thresholds.PLAUSIBLE and (other, name) != (kind, face)
        ]
        guesses.sort(key=lambda guess: -guess.confidence)
        unsure_face = certainty < thresholds.SURE_FACE
        doubts = {
            Doubt.FACE: unsure_face or face == UNKNOWN_FACE,
            Doubt.KIND: shares[kind] < thresholds.SURE_KIND,
            Doubt.COCKED: cocked > thresholds.COCKED,
            Doubt.HIDDEN: detection.probabilities[HIDDEN] > thresholds.HIDDEN
            or is_cut_off(picture.frame, detection),
            Doubt.GLARE: (unsure_face and observation.whiteness > thresholds.WHITENED)
            or (face == BLANK_FACE and observation.whiteness > thresholds.BLINDED)
            or (face in _LACKING_A_MIDDLE_PIP and kind.taught.is_washed_out(observation)),
            Doubt.MAYBE_NOT_A_DIE: presence < thresholds.SURE_DIE,
        }
        held = tuple(doubt for doubt, applies in doubts.items() if applies)
        box, confidence = box_in(picture.frame, detection), presence * shares[kind] * certainty
        return Die(kind.name, face, box, confidence, held, tuple(guesses), face in kind.taught.provisional)
