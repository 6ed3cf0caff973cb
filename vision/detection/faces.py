"""Looks closely at each candidate: what its top face shows, and exactly where that face lies."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from vision import thresholds
from vision.detection.detector import Candidate
from vision.detection.network import OnnxModel
from vision.detection.pose import Floats, Pose, compose, decode_shape, encode_shape, side_of
from vision.detection.pyramid import Pyramid

CLASSES = ("1", "2", "3", "4", "5", "6", "blank", "symbol", "none", "hidden")
BLANK, SYMBOL, NONE, HIDDEN = range(6, 10)
CROP_SIZE = 48
CROP_SPAN = 1.9
CORRECTION_GAIN = 5
"""The network gives its small corrections this many times too large, which trains better."""

_BATCH = 24
"""More crops at once would take more memory, and be no quicker."""
_OTHER_TURNS = np.array(
    [
        [[-1, 0, 0], [0, -1, 0]],
        [[0, 1.06, 0], [1.06, 0, 0]],
        [[0, -0.94, 0], [0.94, 0, 0]],
        [[-1, 0, 0], [0, 1, 0]],
    ]
)
_ROUND_A_DIAMOND = np.array([[1, -1, 0], [1, 1, 0]]) * 0.88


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
        """Roughly how likely it is to be a die or a cube. It ranks overlapping finds, before any judging."""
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
        for index in np.flatnonzero(findings[:, SYMBOL] > 0.5):
            poses[index] = _outside_diamond(network, picture, poses[index])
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


def _outside_diamond(network: OnnxModel, picture: Pyramid, pose: Pose) -> Pose:
    """A bold diamond can pass for the face that it is drawn on, so look for a larger face round it."""
    around, _ = _run(network, picture, compose(pose[None], _ROUND_A_DIAMOND), 1)
    settled, _ = _run(network, picture, around, 1)
    before, after = encode_shape(np.array([pose, settled[0]])[:, :, :2])
    larger_and_turned = after[0] > before[0] + 0.12 and after[3:] @ before[3:] < -0.5
    return settled[0] if larger_and_turned and not _moved(around, settled)[0] else pose


def _run(network: OnnxModel, picture: Pyramid, guesses: Floats, oversample: int) -> tuple[Floats, Floats]:
    """Corrected poses, and for each a row of probabilities, drop and cockedness."""
    crops = np.array([picture.cut(guess, CROP_SIZE, CROP_SPAN, oversample) for guess in guesses])
    outputs = np.vstack([network(crops[start : start + _BATCH]) for start in range(0, len(crops), _BATCH)])
    scores, place, drop, cocked = np.split(outputs.astype(float), np.cumsum([len(CLASSES), 7, 2]), axis=1)
    probabilities = np.exp(scores - scores.max(1, keepdims=True))
    place[:, :5] = np.clip(place[:, :5] / CORRECTION_GAIN, -0.5, 0.5)
    poses = compose(guesses, np.dstack([decode_shape(place[:, 2:]), place[:, :2]]))
    # A face's longest extent is the one that perspective has not shortened.
    unforeshortened = np.linalg.norm(poses[:, :, :2], 2, axis=(1, 2))
    drop = (guesses[:, :, :2] @ drop[..., None])[..., 0] / 2 / unforeshortened[:, None]
    return poses, np.hstack(
        [probabilities / probabilities.sum(1, keepdims=True), drop, 0.5 + np.tanh(cocked / 2) / 2]
    )
