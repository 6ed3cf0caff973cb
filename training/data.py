"""Labelled pictures, rendered and real, with what the shipped detector mistakes for dice in them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

import models
from models import CLASSES, NONE
from models.scenes.stage import Picture, box_of
from models.scenes.view import Projection
from training.scenes.random_scene import SIZE, Placed, random_scene
from training.scenes.symbols import Fonts, Glyph
from vision.detection.detector import Candidate, detect, same_place
from vision.detection.network import shared_network
from vision.detection.pose import Floats, Pose, side_of
from vision.detection.pyramid import Pyramid
from vision.images import load_photo
from vision.labelled import LABELS

DIE = np.dtype(
    [
        ("box", "f4", 4),
        ("pose", "f4", (2, 3)),
        ("drop", "f4", 2),
        ("face", "i8"),
        ("cocked", "f4"),
        ("glyph", "i8"),
    ]
)
"""`drop` leads from the middle of the top face to that of the bottom. Photos have NaN for unknowns."""

_CORNER_NORM, _FACE_IN_BOX = 1.25, 0.91
"""Measured in this norm, a rendered top face spans about this share of its box, the way it spans most."""
_COMPASS = np.exp(2j * np.pi * np.arange(8) / 8)
_MOST_NEGATIVES = 8


@dataclass
class TrainingExample:
    picture: Picture
    dice: NDArray[np.void]
    """As `DIE`. Those whose face is `NONE` are hard negatives."""


def record(die: Placed, view: Projection) -> tuple[object, ...]:
    """As `DIE`."""
    points = [(0, 0, 1), (0, 0, -1), (1, 0, 1), (-1, 0, 1), (0, -1, 1), (0, 1, 1)]
    top, bottom, right, left, near, far = view.project(die.cube.to_table(points))
    pose = np.stack([right - left, near - far, top], 1)
    return box_of(die.cube, view), pose, bottom - top, CLASSES.index(die.face), die.cocked, die.glyph


def load_photos(folder: Path) -> list[TrainingExample]:
    examples = []
    for line in (folder / LABELS).read_text("utf-8").splitlines():
        label = json.loads(line)
        dice = [(die["box"], np.nan, np.nan, die["value"] - 1, np.nan, -1) for die in label["dice"]]
        picture = load_photo(folder / label["image"])
        examples.append(TrainingExample(picture, np.array(dice, DIE)))
    return examples


def bare_patches(rng: Generator, photos: Sequence[TrainingExample]) -> list[Picture]:
    patches = []
    for photo in [*photos] * 4:
        size = int(rng.integers(120, 420))
        x, y = (int(rng.integers(max(1, extent - size))) for extent in photo.picture.shape[1::-1])
        left, top, right, bottom = photo.dice["box"].T
        if not ((left < x + size) & (right > x) & (top < y + size) & (bottom > y)).any():
            patches.append(photo.picture[y : y + size, x : x + size])
    return patches


def compressed(picture: Picture, quality: int) -> Picture:
    jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), np.uint8)


def render_scene(
    rng: Generator, fonts: Fonts, library: Sequence[Glyph], patches: Sequence[Picture]
) -> TrainingExample:
    """With at least one die, and the flaws of a JPEG."""
    while not (scene := random_scene(rng, fonts, library, patches)).dice:
        pass
    picture = compressed(scene.picture, int(rng.integers(55, 98)))
    return TrainingExample(picture, np.array([record(die, scene.view) for die in scene.dice], DIE))


def tiles(rng: Generator, photo: TrainingExample) -> list[TrainingExample]:
    """Parts of a photo that show each of its dice, at the size of rendered scenes and their dice."""
    _adopt_poses(photo)
    found, uncovered = [], np.ones(len(photo.dice), bool)
    while uncovered.any():
        anchor = rng.choice(np.flatnonzero(uncovered))
        dice, extent = photo.dice.copy(), np.array(photo.picture.shape[1::-1])
        zoom = min(rng.uniform(48, 68) / _usual_width(photo), 2)
        size = (extent * zoom).round().astype(int)
        middle = dice["pose"][anchor, :, 2] * zoom + rng.uniform(-0.25, 0.25, 2) * SIZE
        corner = np.clip(middle - SIZE / 2, *np.sort([0 * size, size - SIZE], 0)).round()
        shrunk = Pyramid(photo.picture).shrunk(tuple(size.tolist()))
        shift = np.column_stack([np.eye(2), -corner])
        picture = cv2.warpAffine(shrunk, shift, (SIZE, SIZE), borderMode=cv2.BORDER_REPLICATE)
        dice["box"] = dice["box"] * zoom - np.tile(corner, 2)
        dice["pose"] *= zoom
        dice["pose"][:, :, 2] -= corner
        uncovered &= ~((dice["box"] > 0) & (dice["box"] < SIZE)).all(1)
        uncovered[anchor] = False
        in_view = (dice["box"][:, 2:] > 0).all(1) & (dice["box"][:, :2] < SIZE).all(1)
        found.append(TrainingExample(np.asarray(picture, np.uint8), dice[in_view]))
    return found


def with_negatives(rng: Generator, example: TrainingExample) -> TrainingExample:
    """Adds the detector's false finds, and a die's shadow, which looks much like a blank die."""
    found = _candidates(example, float(np.exp(rng.normal(-0.05, 0.4))))
    # In a photo, a strong find with no label is usually a real die that the source left out.
    strongest = 0.45 if np.isnan(example.dice["cocked"]).any() else 1
    false = [each for each in [_shadow(rng, example), *found] if _is_false(each, example)]
    rows = [(each.box, each.pose, np.nan, NONE, np.nan, -1) for each in false if each.score <= strongest]
    return TrainingExample(example.picture, np.r_[example.dice, np.array(rows[:_MOST_NEGATIVES], DIE)])


def _usual_width(example: TrainingExample) -> float:
    return float(np.median(example.dice["box"][:, 2:] - example.dice["box"][:, :2]))


def _candidates(example: TrainingExample, zoom: float) -> list[Candidate]:
    scale = zoom * models.TYPICAL_WIDTH / _usual_width(example)
    return detect(shared_network(models.DETECTOR), Pyramid(example.picture), [scale])


def _shadow(rng: Generator, example: TrainingExample) -> Candidate:
    box = example.dice["box"][rng.integers(len(example.dice))]
    width, turn = np.mean(box[2:] - box[:2]), np.exp(2j * np.pi * rng.random())
    ways = _COMPASS * turn * width * rng.uniform(0.62, 1)
    spots = np.clip((box[:2] + box[2:]) / 2 + np.column_stack([ways.real, ways.imag]), 0, SIZE - 1).astype(
        int
    )
    spot = spots[example.picture[spots[:, 1], spots[:, 0]].sum(1).argmin()]
    edges = np.array([[turn.real, -turn.imag], [turn.imag, turn.real]]) * width * rng.uniform(0.5, 0.9)
    return Candidate(0, np.r_[spot - width / 2, spot + width / 2], np.column_stack([edges, spot]))


def _is_false(candidate: Candidate, example: TrainingExample) -> bool:
    """Clear of every die, or mostly a die's side and shadow."""
    shared = same_place(candidate.box, example.dice["box"]).max()
    off_top = np.hypot(*(example.dice["pose"][:, :, 2] - candidate.pose[:, 2]).T).min() / side_of(
        candidate.pose
    )
    return bool(shared < 0.1 or (shared < 0.22 and off_top > 0.5) or (shared < 0.4 and off_top > 0.9))


def tied_to_box(pose: Pose, box: Floats) -> Pose:
    """The outline resized and moved to fit its box, as the top faces of rendered dice do.

    Photographs are labelled with boxes only, so the detector is trained on its own outlines of them.
    Nothing else would stop those from growing with every training.
    """
    size, middle = box[2:] - box[:2], (box[:2] + box[2:]) / 2
    reach = np.linalg.norm(pose[:, :2], _CORNER_NORM, axis=1)
    zoom = _FACE_IN_BOX / (reach / size).max()
    slack = (size - reach * zoom) / 2
    return np.column_stack([pose[:, :2] * zoom, np.clip(pose[:, 2], middle - slack, middle + slack)])


def _adopt_poses(photo: TrainingExample) -> None:
    found = _candidates(photo, 1.1)
    for die in photo.dice:
        box = die["box"]
        upright = np.column_stack([np.diag(box[2:] - box[:2]), (box[:2] + box[2:]) / 2])
        die["pose"] = tied_to_box(next((c.pose for c in found if same_place(c.box, box) > 0.5), upright), box)
