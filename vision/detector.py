"""Finds things that may be dice, on a shrunken picture."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from vision.camera import Frame
from vision.network import Network
from vision.pose import Floats, Pose, decode_shape

STRIDE = 8
TYPICAL_WIDTH = 28
"""The network knows dice from about half to twice this many pixels wide."""

_FAINTEST = 0.12
_MOST_CANDIDATES = 96
_TYPICAL_BRIGHTNESS = 110


@dataclass(frozen=True)
class Candidate:
    score: float
    box: Floats
    pose: Pose


def same_place(box: Floats, boxes: Floats) -> Floats:
    """Intersection over union with each of `boxes`."""
    shared = overlap(box, boxes)
    return np.asarray(shared / (area(box) + area(boxes) - shared))


def overlap(box: Floats, boxes: Floats) -> Floats:
    extent = np.minimum(box[2:], boxes[..., 2:]) - np.maximum(box[:2], boxes[..., :2])
    return np.asarray(np.maximum(extent, 0).prod(-1))


def area(boxes: Floats) -> Floats:
    return np.asarray((boxes[..., 2:] - boxes[..., :2]).prod(-1))


def shrink(frame: Frame, size: tuple[int, int]) -> Frame:
    """Nearly `INTER_AREA`, which is quick only when it halves."""
    halvings = max(0, round(np.log2(frame.shape[1] / size[0]) - 0.1))
    small = cv2.resize(frame, (size[0] << halvings, size[1] << halvings))
    for _ in range(halvings):
        small = cv2.resize(small, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return np.asarray(small, np.uint8)


def detect(network: Network, frame: Frame, scales: Iterable[float]) -> list[Candidate]:
    """Candidates at each of `scales`, best first, with one for each place."""
    found = sorted((c for scale in scales for c in _detect_at(network, frame, scale)), key=lambda c: -c.score)
    boxes = np.array([candidate.box for candidate in found])
    kept: list[int] = []
    for index, box in enumerate(boxes):
        if not kept or same_place(box, boxes[kept]).max() < 0.5:
            kept.append(index)
    return [found[index] for index in kept[:_MOST_CANDIDATES]]


def _detect_at(network: Network, frame: Frame, scale: float) -> list[Candidate]:
    height, width = frame.shape[:2]
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    small = shrink(frame, size)
    gain = np.clip(_TYPICAL_BRIGHTNESS / (max(cv2.mean(small[::8, ::8])) + 1), 1, 6) ** 0.7
    padding = (0, -size[1] % (2 * STRIDE), 0, -size[0] % (2 * STRIDE))
    padded = cv2.copyMakeBorder(cv2.convertScaleAbs(small, alpha=gain), *padding, cv2.BORDER_REPLICATE)
    maps = network(np.asarray(padded, np.uint8)[None])[0]
    return _decode(maps, np.array([width / size[0], height / size[1]]))


def _decode(maps: Floats, zoom: Floats) -> list[Candidate]:
    """Cells that point at the same centre vote together, which parts touching dice better than peaks do."""
    rows, columns = np.nonzero(maps[0] > np.log(_FAINTEST / (1 - _FAINTEST)))
    votes = maps[:, rows, columns].T.astype(float)
    cells = np.stack([columns, rows], 1) + 0.5
    votes[:, 1:3] = (votes[:, 1:3] + cells) * STRIDE
    votes[:, 5:7] = (votes[:, 5:7] + cells) * STRIDE
    scores = 1 / (1 + np.exp(-votes[:, 0]))
    best: list[float] = []
    means = []
    while scores.any() and len(best) < _MOST_CANDIDATES:
        leader = int(scores.argmax())
        reach = 0.4 * TYPICAL_WIDTH * np.exp(votes[leader, 3:5].mean())
        weights = scores**3 * (np.hypot(*(votes[:, 1:3] - votes[leader, 1:3]).T) < reach)
        best.append(float(scores[leader]))
        means.append(weights @ votes / weights.sum())
        scores[weights > 0] = 0
    if not best:
        return []
    mean = np.array(means)
    half = TYPICAL_WIDTH / 2 * np.exp(mean[:, 3:5])
    boxes = np.hstack([mean[:, 1:3] - half, mean[:, 1:3] + half]) * np.tile(zoom, 2) - 0.5
    poses = np.dstack([decode_shape(mean[:, 7:12]) * TYPICAL_WIDTH, mean[:, 5:7]]) * zoom[:, None]
    poses[:, :, 2] -= 0.5
    return [Candidate(*fields) for fields in zip(best, boxes, poses, strict=True)]
