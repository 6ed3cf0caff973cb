"""Looks closely at each candidate: what its top face shows, and exactly where that face lies."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from models import CLASSES, CORRECTION_GAIN, CROP_SIZE, FACE_SPAN, NONE
from vision import thresholds
from vision.detection.detector import Candidate
from vision.detection.network import OnnxModel
from vision.detection.pose import Floats, Pose, compose, decode_shape, side_of
from vision.detection.pyramid import Pyramid

_OTHER_TURNS = np.array(
    [
        [[-1, 0, 0], [0, -1, 0]],
        [[0, 1.06, 0], [1.06, 0, 0]],
        [[0, -0.94, 0], [0.94, 0, 0]],
        [[-1, 0, 0], [0, 1, 0]],
    ]
)


@dataclass(frozen=True, eq=False)
class Detection:
    """What both networks make of one thing."""

    score: float
    box: Floats
    pose: Pose
    probabilities: Floats
    """Of each of `CLASSES`."""
    drop: Floats
    """From the middle of the top face to that of the bottom, in faces along the picture's axes."""
    cocked: float
    thorough: bool
    """Whether it has had a second look."""

    @property
    def candidate(self) -> Candidate:
        return Candidate(self.score, self.box, self.pose)

    @cached_property
    def classes(self) -> Floats:
        """The probabilities, supposing that it is a die."""
        classes = self.probabilities + 1e-6
        classes[NONE] = 0
        return np.asarray(classes / classes.sum())

    @cached_property
    def plausibility(self) -> float:
        """Roughly how likely it is to be a die or a cube. It ranks overlapping finds."""
        nothing = min(max(float(self.probabilities[NONE]), 0.002), 0.998)
        odds = (self.score / 0.38) ** 4 * (1 - nothing) / nothing
        return odds / (odds + 4)

    @property
    def is_clear(self) -> bool:
        """Whether it is surely a die or a cube, which others can be measured against."""
        return self.plausibility > thresholds.CLEAR_FIND and self.score > thresholds.PROMISING

    @cached_property
    def side(self) -> float:
        return side_of(self.pose)


def read_faces(
    network: OnnxModel, picture: Pyramid, candidates: Sequence[Candidate], thorough: bool
) -> list[Detection]:
    """A face that was badly framed is looked at once more. If `thorough`, all are, from four other sides."""
    if not candidates:
        return []
    guesses = np.array([candidate.pose for candidate in candidates])
    poses, findings = _run(network, picture, guesses, 1)
    nothing, scores = findings[:, NONE], np.array([candidate.score for candidate in candidates])
    poses[nothing > 0.8] = guesses[nothing > 0.8]  # the network corrects only what it takes for a die
    if thorough:
        again = (nothing < 0.97) | (scores > thresholds.PROMISING)
    else:
        again = np.where(nothing < 0.5, _moved(guesses, poses), scores > 0.3)
    if again.any():
        turns = _OTHER_TURNS[: 4 if thorough else 1]
        turned = compose(poses[again, None], turns).reshape(-1, 2, 3)
        better, more = _run(network, picture, turned, 2 if thorough else 1)
        poses[again] = better[:: len(turns)]
        findings[again] = more.reshape(-1, len(turns), more.shape[1]).mean(1)
    return [
        Detection(candidate.score, candidate.box, pose, found[:-3], found[-3:-1], float(found[-1]), thorough)
        for candidate, pose, found in zip(candidates, poses, findings, strict=True)
    ]


def _moved(guesses: Floats, poses: Floats) -> NDArray[np.bool_]:
    return np.asarray(np.abs(poses - guesses).max((1, 2)) > 0.16 * np.abs(guesses[:, :, :2]).max((1, 2)))


def _run(network: OnnxModel, picture: Pyramid, guesses: Floats, oversample: int) -> tuple[Floats, Floats]:
    """Corrected poses, and for each a row of probabilities, drop and cockedness."""
    crops = np.array([picture.cut(guess, CROP_SIZE, FACE_SPAN, oversample) for guess in guesses])
    outputs = network(crops).astype(float)
    scores, rest = outputs[:, : len(CLASSES)], outputs[:, len(CLASSES) :]
    place, drop, cocked = rest[:, :7], rest[:, 7:9], rest[:, 9:]
    probabilities = np.exp(scores - scores.max(1, keepdims=True))
    place[:, :5] = np.clip(place[:, :5] / CORRECTION_GAIN, -0.5, 0.5)
    poses = compose(guesses, np.dstack([decode_shape(place[:, 2:]), place[:, :2]]))
    # A face's longest extent is the one that perspective has not shortened.
    a, b, _, c, d, _ = poses.reshape(-1, 6).T
    unforeshortened = (np.hypot(a + d, c - b) + np.hypot(a - d, c + b)) / 2
    drop = (guesses[:, :, :2] @ drop[..., None])[..., 0] / 2 / unforeshortened[:, None]
    return poses, np.hstack(
        [probabilities / probabilities.sum(1, keepdims=True), drop, 0.5 + np.tanh(cocked / 2) / 2]
    )
