"""Runs the detector over training pictures, to give the face reader the crops it will really meet."""

import numpy as np
from numpy.random import Generator

from models.scenes.stage import Picture
from models.training.batches import Pool
from models.training.data import TrainingExample
from vision.detection.detector import TYPICAL_WIDTH, Candidate, detect, same_place
from vision.detection.network import OnnxModel
from vision.detection.pose import Floats, Pose, side_of
from vision.detection.pyramid import Pyramid

_SCENES_SEARCHED = 500
_CORNER_NORM, _FACE_IN_BOX = 1.25, 0.91
"""Measured in this norm, a rendered top face spans about this share of its box, the way it spans most."""


def _candidates(detector: OnnxModel, example: TrainingExample, zoom: float) -> list[Candidate]:
    boxes = example.dice["box"]
    scale = zoom * TYPICAL_WIDTH / np.median(boxes[:, 2:] - boxes[:, :2])
    return detect(detector, Pyramid(example.picture), [scale])


def _lures(example: TrainingExample, found: list[Candidate]) -> list[tuple[Picture, Pose]]:
    return [(example.picture, candidate.pose) for candidate in found if _is_false(candidate, example)]


def _is_false(candidate: Candidate, example: TrainingExample) -> bool:
    """Clear of every die, or mostly a die's side and shadow."""
    shared = same_place(candidate.box, example.dice["box"]).max()
    off_top = np.hypot(*(example.dice["pose"][:, :, 2] - candidate.pose[:, 2]).T).min()
    return bool(shared < 0.22 or (shared < 0.4 and off_top > 0.9 * side_of(candidate.pose)))


def tied_to_box(pose: Pose, box: Floats) -> Pose:
    """The outline resized and moved to fit its box, as the top faces of rendered dice do.

    Photographs are labelled with boxes only, so the detector is trained on its own outlines of them.
    Nothing else would stop those from growing with every round.
    """
    size, middle = box[2:] - box[:2], (box[:2] + box[2:]) / 2
    reach = np.linalg.norm(pose[:, :2], _CORNER_NORM, axis=1)
    zoom = _FACE_IN_BOX / (reach / size).max()
    slack = (size - reach * zoom) / 2
    return np.column_stack([pose[:, :2] * zoom, np.clip(pose[:, 2], middle - slack, middle + slack)])


def _adopt_poses(photo: TrainingExample, found: list[Candidate]) -> None:
    for die in photo.dice:
        box = die["box"]
        upright = np.column_stack([np.diag(box[2:] - box[:2]), (box[:2] + box[2:]) / 2])
        die["pose"] = tied_to_box(next((c.pose for c in found if same_place(c.box, box) > 0.5), upright), box)


def survey(rng: Generator, detector: OnnxModel, pool: Pool) -> None:
    pool.lures = pool.lures[len(pool.lures) // 2 :]
    for photo in (photo for source in pool.sources for photo in source):
        found = _candidates(detector, photo, 1.1)
        _adopt_poses(photo, found)
        # A strong find with no label is usually a real die that the source left out.
        pool.lures += _lures(photo, [c for c in found if c.score < 0.45])
    for index in rng.integers(len(pool.scenes), size=min(_SCENES_SEARCHED, len(pool.scenes))):
        scene = pool.scenes[index]
        pool.lures += _lures(scene, _candidates(detector, scene, float(np.exp(rng.uniform(-0.9, 1.1)))))
