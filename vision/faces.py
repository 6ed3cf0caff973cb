"""Looks closely at each candidate: what its top face shows, and exactly where that face lies."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.detector import Candidate
from vision.network import Network
from vision.pose import Floats, Pose, compose, decode_shape, side_of
from vision.pyramid import Pyramid

CLASSES = ("1", "2", "3", "4", "5", "6", "blank", "symbol", "none", "hidden")
BLANK, SYMBOL, NONE, HIDDEN = range(6, 10)
CROP_SIZE = 48
CROP_SPAN = 1.9
CORRECTION_GAIN = 5
"""The network gives its small corrections this many times too large, which trains better."""

_OTHER_WAYS_UP = np.array(
    [
        [[-1, 0, 0], [0, -1, 0]],
        [[0, 1.06, 0], [1.06, 0, 0]],
        [[0, -0.94, 0], [0.94, 0, 0]],
        [[-1, 0, 0], [0, 1, 0]],
    ]
)


@dataclass(frozen=True, eq=False)
class Look:
    """What both networks make of one thing."""

    score: float
    box: Floats
    pose: Pose
    chances: Floats
    """Of each of `CLASSES`."""
    drop: Floats
    """From the middle of the top face to that of the bottom, in faces along the picture's axes."""
    cocked: float

    @cached_property
    def presence(self) -> float:
        """The chance that this is a die, or a cube, at all."""
        nothing = min(max(float(self.chances[NONE]), 0.002), 0.998)
        odds = (self.score / 0.38) ** 4 * (1 - nothing) / nothing
        return odds / (odds + 4)

    @cached_property
    def side(self) -> float:
        return side_of(self.pose)


def look_at(
    network: Network, picture: Pyramid, candidates: Sequence[Candidate], thorough: bool
) -> list[Look]:
    """A face that was badly framed is looked at once more. If `thorough`, all are, from four other sides."""
    if not candidates:
        return []
    guesses = np.array([candidate.pose for candidate in candidates])
    poses, findings = _run(network, picture, guesses, 1)
    nothing, scores = findings[:, NONE], np.array([candidate.score for candidate in candidates])
    moved = np.abs(poses - guesses).max((1, 2)) > 0.16 * np.abs(guesses[:, :, :2]).max((1, 2))
    again = nothing < 0.97 if thorough else np.where(nothing < 0.5, moved, scores > 0.3)
    if again.any():
        ways = _OTHER_WAYS_UP[: 4 if thorough else 1]
        turned = compose(poses[again, None], ways).reshape(-1, 2, 3)
        better, more = _run(network, picture, turned, 2 if thorough else 1)
        poses[again] = better[:: len(ways)]
        findings[again] = more.reshape(-1, len(ways), more.shape[1]).mean(1)
    return [
        Look(candidate.score, candidate.box, pose, found[:-3], found[-3:-1], float(found[-1]))
        for candidate, pose, found in zip(candidates, poses, findings, strict=True)
    ]


def _run(network: Network, picture: Pyramid, guesses: Floats, oversample: int) -> tuple[Floats, Floats]:
    """Corrected poses, and for each a row of chances, drop and cockedness."""
    outputs = network(np.array([picture.cut(guess, CROP_SIZE, CROP_SPAN, oversample) for guess in guesses]))
    scores, place, drop, cocked = np.split(outputs.astype(float), np.cumsum([len(CLASSES), 7, 2]), axis=1)
    chances = np.exp(scores - scores.max(1, keepdims=True))
    place[:, :5] = np.clip(place[:, :5] / CORRECTION_GAIN, -0.5, 0.5)
    poses = compose(guesses, np.dstack([decode_shape(place[:, 2:]), place[:, :2]]))
    # A face's longest extent is the one that perspective has not shortened.
    unforeshortened = np.linalg.norm(poses[:, :, :2], 2, axis=(1, 2))
    drop = (guesses[:, :, :2] @ drop[..., None])[..., 0] / 2 / unforeshortened[:, None]
    return poses, np.hstack([chances / chances.sum(1, keepdims=True), drop, 0.5 + np.tanh(cocked / 2) / 2])
