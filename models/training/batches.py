"""Random crops with their targets, for each network."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from models.scenes.backdrops import random_colour
from models.scenes.stage import Picture
from models.training.data import TrainingExample
from vision.detection.detector import STRIDE, TYPICAL_WIDTH
from vision.detection.faces import BLANK, CORRECTION_GAIN, CROP_SIZE, CROP_SPAN, HIDDEN, NONE
from vision.detection.pose import Floats, Pose, compose, encode_shape, rectify, side_of
from vision.detection.pyramid import Pyramid

DETECTOR_CROP = 128
_CELLS = (np.stack(np.meshgrid(*[np.arange(DETECTOR_CROP // STRIDE)] * 2), -1) + 0.5) * STRIDE
_COMPASS = np.arange(8) * np.pi / 4
_ACROSS_CROP = ((np.arange(CROP_SIZE) + 0.5) / CROP_SIZE - 0.5) * CROP_SPAN
_FACE_GRID = np.stack([*np.meshgrid(_ACROSS_CROP, _ACROSS_CROP), np.ones((CROP_SIZE, CROP_SIZE))])
_LARGEST, _TOO_LARGE = 70, 100
"""Dice between these widths are neither rewarded nor punished; wider ones belong to another scale."""


@dataclass
class Pool:
    scenes: list[TrainingExample]
    sources: Sequence[Sequence[TrainingExample]]
    """Real photographs, by source."""
    lures: list[tuple[Picture, Pose]]
    """What the detector mistakes for dice."""

    def pick(self, rng: Generator, real_share: float) -> TrainingExample:
        group: Sequence[TrainingExample] = self.scenes
        if self.sources and rng.random() < real_share:
            weights = np.sqrt([sum(len(photo.dice) for photo in source) for source in self.sources])
            group = self.sources[rng.choice(len(weights), p=weights / weights.sum())]
        return group[int(rng.integers(len(group)))]


def _turn(angle: float) -> Floats:
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def recolour(rng: Generator, crop: Picture) -> Picture:
    mix = np.eye(3)[rng.permutation(3)] if rng.random() < 0.4 else np.eye(3)
    grey = 1 if rng.random() < 0.08 else rng.uniform(-0.25, 0.35)
    mix = (mix * (1 - grey) + grey / 3) * np.exp(rng.normal(-0.05, 0.22) + rng.normal(0, 0.07, (3, 1)))
    coloured = cv2.transform(crop, np.hstack([mix, np.full((3, 1), rng.normal(3, 6))]))
    curve = (np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.22)) * 255).astype(np.uint8)
    return np.asarray(cv2.LUT(coloured, curve), np.uint8)


def detector_sample(rng: Generator, pool: Pool) -> tuple[Picture, Floats]:
    """A crop, and for each cell: heat, its weight, the weight of the rest, then the other outputs."""
    example = pool.pick(rng, 0.25)
    boxes = example.dice["box"]
    anchor = boxes[rng.integers(len(boxes))]
    wanted = rng.uniform(110, 220) if rng.random() < 0.04 else np.exp(rng.uniform(np.log(17), np.log(54)))
    reach = DETECTOR_CROP * np.mean(anchor[2:] - anchor[:2]) / wanted
    extent = np.array(example.picture.shape[1::-1])
    centre = (anchor[:2] + anchor[2:]) / 2 + rng.uniform(-0.4, 0.4, 2) * reach
    if rng.random() < 0.25:
        centre = rng.random(2) * extent
    margin = np.minimum(reach * 0.45, extent / 2)
    window = (reach * np.exp(rng.normal(0, 0.05, 2))).round().astype(int)
    corner = (np.clip(centre, margin, extent - margin) - window / 2).round().astype(int)
    crop = Pyramid(_cut(example.picture, corner, window)).shrunk((DETECTOR_CROP, DETECTOR_CROP))
    to_crop = np.column_stack([np.eye(2), 0.5 - corner]) * (DETECTOR_CROP / window)[:, None]
    if rng.random() < 0.5:
        crop = np.asarray(cv2.flip(crop, 1), np.uint8)
        to_crop[0] = (0, 0, DETECTOR_CROP) - to_crop[0]
    return recolour(rng, crop), _cell_targets(example.dice, to_crop, extent)


def _cut(picture: Picture, corner: NDArray[np.int_], size: NDArray[np.int_]) -> Picture:
    left, top = np.maximum(-corner, 0).tolist()
    right, bottom = np.maximum(corner + size - picture.shape[1::-1], 0).tolist()
    inside = picture[corner[1] + top : corner[1] + size[1], corner[0] + left : corner[0] + size[0]]
    return np.asarray(cv2.copyMakeBorder(inside, top, bottom, left, right, cv2.BORDER_REPLICATE), np.uint8)


def _cell_targets(dice: NDArray[np.void], to_crop: Floats, extent: Floats) -> Floats:
    middles = (dice["box"][:, :2] + dice["box"][:, 2:]) / 2
    centres = middles @ to_crop[:, :2].T + to_crop[:, 2]
    sizes = (dice["box"][:, 2:] - dice["box"][:, :2]) * np.abs(to_crop.diagonal())
    widths = sizes.mean(1)
    poses = compose(to_crop, dice["pose"])
    poses[:, :, 0] *= np.sign(to_crop[0, 0])
    with np.errstate(invalid="ignore"):
        shapes = encode_shape(poses[:, :, :2] / TYPICAL_WIDTH)

    distance = ((_CELLS[:, :, None] - centres) ** 2).sum(-1)
    nearest = np.minimum(distance.min((0, 1)), STRIDE**2 / 2)
    heats = np.exp((nearest - distance) / (2 * np.maximum(0.16 * widths, 3.5) ** 2)) * (widths < _TOO_LARGE)
    owner, heat = (distance / widths**2).argmin(-1), heats.max(-1)
    cut_off = ((middles < 4) | (middles > extent - 4) | (centres < 0) | (centres > DETECTOR_CROP)).any(1)
    ignored = (cut_off | (widths > _LARGEST) | (widths < 12))[owner] & (heat > 0.02)
    planes = [
        np.stack([heat, ~ignored, heat * (heat > 0.15) * ~ignored], -1),
        (centres[owner] - _CELLS) / STRIDE,
        np.log(sizes / TYPICAL_WIDTH)[owner],
        (poses[owner, :, 2] - _CELLS) / STRIDE,
        shapes[owner],
    ]
    return np.concatenate(planes, -1).astype(np.float32)


def _jitter(rng: Generator, pose: Pose) -> Pose:
    """As the detector might have given it, seen from any side or in a mirror."""
    error = 0.35 if rng.random() < 0.4 else 1 if rng.random() < 0.8 else 1.9
    noise = rng.standard_normal(8) * error
    angle = rng.integers(4) * np.pi / 2 + noise[0] * 0.14
    edges = (_turn(angle) + noise[1:5].reshape(2, 2) * 0.045) * np.exp(noise[5] * 0.07)
    return compose(pose, np.column_stack([edges * (rng.choice([-1, 1]), 1), noise[6:] * 0.075]))


def _no_die(rng: Generator, pool: Pool) -> tuple[Picture, Pose]:
    if pool.lures and rng.random() < 0.6:
        return pool.lures[rng.integers(len(pool.lures))]
    in_shadow = rng.random() < 0.7
    while True:
        example = pool.pick(rng, 0.25)
        boxes, extent = example.dice["box"], np.array(example.picture.shape[1::-1])
        box = boxes[rng.integers(len(boxes))]
        width = float(np.mean(box[2:] - box[:2]))
        spot = _darkest_beside(rng, example.picture, box) if in_shadow else rng.random(2) * extent
        if not ((boxes[:, :2] < spot) & (spot < boxes[:, 2:])).all(1).any():
            edges = _turn(rng.uniform(0, 6.3)) * width * rng.uniform(0.5, 0.9 if in_shadow else 1.2)
            return example.picture, np.column_stack([edges, spot])


def _darkest_beside(rng: Generator, picture: Picture, box: Floats) -> Floats:
    """Usually in the die's shadow, which looks much like a blank die."""
    ways = _turn(rng.uniform(0, 6.3)) @ np.array([np.cos(_COMPASS), np.sin(_COMPASS)])
    ways /= np.abs(ways).max(0) ** 0.7
    spots = (box[:2] + box[2:]) / 2 + ways.T * (box[2:] - box[:2]) * rng.uniform(0.56, 0.85)
    x, y = np.clip(spots, 0, np.array(picture.shape[1::-1]) - 1).astype(int).T
    darkest = picture[y, x].sum(1).argmin()
    return np.array([x[darkest], y[darkest]], float)


def _mirror_lamp(rng: Generator, crop: Picture, face: Pose) -> Picture:
    """A broad lamp whitens the flat of the face, which then looks much like a square symbol."""
    x, y = np.tensordot(cv2.invertAffineTransform(face), _FACE_GRID, 1)
    flat = np.clip((rng.uniform(0.36, 0.48) - (x**6 + y**6) ** (1 / 6)) * rng.uniform(10, 40), 0, 1)
    along, across = np.tensordot(_turn(rng.uniform(0, 6.3)), [x, y], 1)
    beyond_edge = (along + rng.normal(0, 0.3) + across**2 * rng.uniform(0, 1.5)) * rng.uniform(0.5, 7)
    white = (flat * rng.uniform(0.15, 0.85) / (1 + np.exp(beyond_edge)))[..., None]
    return np.asarray(crop + (rng.uniform(200, 255) - crop) * white, np.uint8)


def _cover(rng: Generator, crop: Picture) -> None:
    """Lay a finger or a card over part of the face."""
    across, along = _turn(rng.uniform(0, 6.3))
    thickness = rng.uniform(14, 30)
    middle = CROP_SIZE / 2 + across * (thickness / 2 + rng.uniform(-5, 5))
    ends = [(middle + along * reach).astype(int).tolist() for reach in (60, -rng.uniform(0, 40))]
    colour = (
        np.array([135, 165, 220]) * rng.uniform(0.4, 1.1) if rng.random() < 0.6 else random_colour(rng) * 255
    )
    for share, shade in ((1, 0.7), (0.85, 0.88), (0.6, 1)):
        cv2.line(crop, ends[0], ends[1], (colour * shade).tolist(), int(thickness * share), cv2.LINE_AA)


def _degrade(rng: Generator, crop: Picture) -> Picture:
    if rng.random() < 0.15:
        crop = np.asarray(cv2.GaussianBlur(crop, (0, 0), rng.uniform(0.5, 1.2)), np.uint8)
    elif rng.random() < 0.06:  # the camera shook
        crop = np.asarray(cv2.blur(crop, (int(rng.choice([3, 5])), 1)), np.uint8)
    crop = recolour(rng, crop)
    return 255 - crop if rng.random() < 0.04 else crop


def face_sample(rng: Generator, pool: Pool) -> tuple[Picture, Floats]:
    """A crop, and its class followed by the network's other outputs. NaN marks what is not known."""
    target = np.full(11, np.nan, np.float32)
    if rng.random() < 0.18:
        picture, pose = _no_die(rng, pool)
        target[0] = NONE
        return _degrade(rng, rectify(picture, _jitter(rng, pose), CROP_SIZE, CROP_SPAN)), target
    while True:
        example = pool.pick(rng, 0.13)
        die = example.dice[rng.integers(len(example.dice))]
        centre, margin = die["pose"][:, 2], 0.4 * side_of(die["pose"])
        if (centre > margin).all() and (centre < np.array(example.picture.shape[1::-1]) - margin).all():
            break
    guess = _jitter(rng, die["pose"])
    crop = rectify(example.picture, guess, CROP_SIZE, CROP_SPAN)
    target[0] = die["face"]
    if rng.random() < 0.025:
        _cover(rng, crop)
        target[0] = HIDDEN
    elif not np.isnan(die["cocked"]):
        to_guess = np.asarray(cv2.invertAffineTransform(guess), float)
        truth = compose(to_guess, die["pose"])
        truth[:, 0] *= np.sign(np.linalg.det(truth[:, :2]))
        target[1:8] = *truth[:, 2], *encode_shape(truth[:, :2])[0]
        target[8:] = *(to_guess[:, :2] @ die["drop"] * 2), die["cocked"]
        target[1:6] *= CORRECTION_GAIN
        if rng.random() < (0.25 if die["face"] == BLANK else 0.08):
            crop = _mirror_lamp(rng, crop, truth)
    return _degrade(rng, crop), target
