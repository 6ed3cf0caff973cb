"""Random crops with their targets, for each network."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from models.scenes.artwork import Ink
from models.scenes.stage import Picture
from models.training.augment import cover, degrade, ink_in_crop, mirror_lamp, mottle, recolour, reprint, turn
from models.training.data import TrainingExample
from vision.detection.detector import STRIDE, TYPICAL_WIDTH
from vision.detection.faces import BLANK, CORRECTION_GAIN, CROP_SIZE, CROP_SPAN, HIDDEN, NONE, SYMBOL
from vision.detection.ink import INK_SIZE, INK_SPAN
from vision.detection.pose import Floats, Pose, compose, encode_shape, rectify, side_of
from vision.detection.pyramid import Pyramid

DETECTOR_CROP = 128
_CELLS = (np.stack(np.meshgrid(*[np.arange(DETECTOR_CROP // STRIDE)] * 2), -1) + 0.5) * STRIDE
_COMPASS = np.arange(8) * np.pi / 4
_LARGEST, _TOO_LARGE = 70, 100
"""Dice between these widths are neither rewarded nor punished; wider ones belong to another scale."""


@dataclass
class Pool:
    scenes: list[TrainingExample]
    sources: Sequence[Sequence[TrainingExample]]
    """Real photographs, by source."""
    lures: list[tuple[Picture, Pose]]
    """What the detector mistakes for dice."""
    symbols: Sequence[Ink]
    """To print on blank dice."""

    def pick(self, rng: Generator, real_share: float) -> TrainingExample:
        group: Sequence[TrainingExample] = self.scenes
        if self.sources and rng.random() < real_share:
            weights = np.sqrt([sum(len(photo.dice) for photo in source) for source in self.sources])
            group = self.sources[rng.choice(len(weights), p=weights / weights.sum())]
        return group[int(rng.integers(len(group)))]


def detector_sample(rng: Generator, pool: Pool) -> tuple[Picture, Floats]:
    """A crop, and for each cell: heat, its weight, the weight of the rest, then the other outputs."""
    example = pool.pick(rng, 0.25)
    boxes = example.dice["box"]
    anchor = boxes[rng.integers(len(boxes))]
    wanted = rng.uniform(110, 220) if rng.random() < 0.04 else np.exp(rng.uniform(np.log(17), np.log(54)))
    reach = DETECTOR_CROP * np.mean(anchor[2:] - anchor[:2]) / wanted
    extent = np.array(example.picture.shape[1::-1])
    centre = (anchor[:2] + anchor[2:]) / 2 + rng.uniform(-0.4, 0.4, 2) * reach
    if rng.random() < 0.3:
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


def _jitter(rng: Generator, pose: Pose, scale: float = 1) -> Pose:
    """As the detector might have given it, seen from any side or in a mirror."""
    error = 0.35 if rng.random() < 0.4 else 1 if rng.random() < 0.8 else 1.9
    noise = rng.standard_normal(8) * error * scale
    angle = rng.integers(4) * np.pi / 2 + noise[0] * 0.14
    edges = (turn(angle) + noise[1:5].reshape(2, 2) * 0.045) * np.exp(noise[5] * 0.07)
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
            edges = turn(rng.uniform(0, 6.3)) * width * rng.uniform(0.5, 0.9 if in_shadow else 1.2)
            return example.picture, np.column_stack([edges, spot])


def _darkest_beside(rng: Generator, picture: Picture, box: Floats) -> Floats:
    """Usually in the die's shadow, which looks much like a blank die."""
    ways = turn(rng.uniform(0, 6.3)) @ np.array([np.cos(_COMPASS), np.sin(_COMPASS)])
    ways /= np.abs(ways).max(0) ** 0.7
    spots = (box[:2] + box[2:]) / 2 + ways.T * (box[2:] - box[:2]) * rng.uniform(0.56, 0.85)
    x, y = np.clip(spots, 0, np.array(picture.shape[1::-1]) - 1).astype(int).T
    darkest = picture[y, x].sum(1).argmin()
    return np.array([x[darkest], y[darkest]], float)


def _whole_die(rng: Generator, pool: Pool, real_share: float) -> tuple[Picture, np.void]:
    while True:
        example = pool.pick(rng, real_share)
        die = example.dice[rng.integers(len(example.dice))]
        centre, margin = die["pose"][:, 2], 0.4 * side_of(die["pose"])
        if (centre > margin).all() and (centre < np.array(example.picture.shape[1::-1]) - margin).all():
            return example.picture, die


def _restyled(
    rng: Generator, crop: Picture, truth: Pose, span: float, die: np.void, printed: Ink | None
) -> tuple[Picture, Floats]:
    """A rendered die's crop with new artwork, flecks and glare, and the ink that it then shows."""
    size = len(crop)
    face = compose(np.column_stack([np.eye(2) * size / span, [(size - 1) / 2] * 2]), truth)
    ink = ink_in_crop(die["ink"] if printed is None else printed, face, size)
    if printed is not None:
        crop = reprint(rng, crop, ink)
    if rng.random() < 0.12:
        crop = mottle(rng, crop, face, ink)
    if rng.random() < (0.4 if die["face"] >= BLANK else 0.12):
        crop = mirror_lamp(rng, crop, face, ink)
    return crop, ink


def _new_symbol(rng: Generator, pool: Pool, die: np.void, share: float) -> Ink | None:
    wanted = die["face"] == BLANK and rng.random() < share
    return pool.symbols[int(rng.integers(len(pool.symbols)))] if wanted else None


def face_sample(rng: Generator, pool: Pool) -> tuple[Picture, Floats]:
    """A crop, and its class followed by the network's other outputs. NaN marks what is not known."""
    target = np.full(11, np.nan, np.float32)
    if rng.random() < 0.2:
        picture, pose = _no_die(rng, pool)
        target[0] = NONE
        return degrade(rng, rectify(picture, _jitter(rng, pose), CROP_SIZE, CROP_SPAN)), target
    picture, die = _whole_die(rng, pool, 0.13)
    guess = _jitter(rng, die["pose"])
    crop = rectify(picture, guess, CROP_SIZE, CROP_SPAN)
    target[0] = die["face"]
    if rng.random() < 0.025:
        cover(rng, crop)
        target[0] = HIDDEN
    elif not np.isnan(die["cocked"]):
        to_guess = np.asarray(cv2.invertAffineTransform(guess), float)
        truth, printed = compose(to_guess, die["pose"]), _new_symbol(rng, pool, die, 0.15)
        crop, _ = _restyled(rng, crop, truth, CROP_SPAN, die, printed)
        truth[:, 0] *= np.sign(np.linalg.det(truth[:, :2]))
        target[0] = die["face"] if printed is None else SYMBOL
        target[1:8] = *truth[:, 2], *encode_shape(truth[:, :2])[0]
        target[8:] = *(to_guess[:, :2] @ die["drop"] * 2), die["cocked"]
        target[1:6] *= CORRECTION_GAIN
    return degrade(rng, crop), target


def ink_sample(rng: Generator, pool: Pool) -> tuple[Picture, Floats]:
    """A crop, mostly of a symbol, and its ink."""
    picture, die = _whole_die(rng, pool, 0)
    while die["face"] < BLANK and rng.random() < 0.75:
        picture, die = _whole_die(rng, pool, 0)
    guess = _jitter(rng, die["pose"], 0.55)
    if rng.random() < 0.08:  # a round face, or a diamond, may be outlined at any angle
        guess[:, :2] = guess[:, :2] @ turn(rng.uniform(0, 6.3))
    truth = compose(np.asarray(cv2.invertAffineTransform(guess), float), die["pose"])
    crop = rectify(picture, guess, INK_SIZE, INK_SPAN)
    crop, ink = _restyled(rng, crop, truth, INK_SPAN, die, _new_symbol(rng, pool, die, 0.55))
    return degrade(rng, crop), ink
