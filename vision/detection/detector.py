"""Finds things that may be dice, on a shrunken picture."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from models import STRIDE, TYPICAL_WIDTH
from vision import thresholds
from vision.detection.network import OnnxModel
from vision.detection.pose import Floats, Pose, decode_shape
from vision.detection.pyramid import Pyramid

_MOST_CANDIDATES = 96
_TYPICAL_BRIGHTNESS = 110
_ROUNDED_CORNERS = 1.15
"""How far a face's square may reach beyond its die's box."""
_CLOSE_SIZE, _CLOSE_SPAN = 96, 2.8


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
    extent = np.minimum(box[..., 2:], boxes[..., 2:]) - np.maximum(box[..., :2], boxes[..., :2])
    return np.asarray(np.maximum(extent, 0).prod(-1))


def area(boxes: Floats) -> Floats:
    return np.asarray((boxes[..., 2:] - boxes[..., :2]).prod(-1))


def detect(network: OnnxModel, picture: Pyramid, scales: Iterable[float]) -> list[Candidate]:
    """Candidates at each of `scales`, best first, with one for each place."""
    found = [candidate for scale in scales for candidate in _detect_at(network, picture, scale)]
    found.sort(key=lambda candidate: -candidate.score)
    boxes = np.array([candidate.box for candidate in found]).reshape(-1, 4)
    kept: list[int] = []
    for index, repeats in enumerate((same_place(boxes[:, None], boxes) >= 0.5).tolist()):
        if not any(repeats[better] for better in kept):
            kept.append(index)
    return [found[index] for index in kept[:_MOST_CANDIDATES]]


def detect_again(network: OnnxModel, picture: Pyramid, first: Candidate) -> Candidate:
    """A second opinion, from close up. The score is the mean of the two."""
    middle, reach = (first.box[:2] + first.box[2:]) / 2, _CLOSE_SPAN * np.sqrt(area(first.box))
    close_up = picture.cut(np.column_stack([np.eye(2) * reach, middle]), _CLOSE_SIZE, 1)
    zoom = reach / _CLOSE_SIZE
    corner = middle - (reach - zoom) / 2
    for found in _detect_at(network, Pyramid(close_up), 1):
        box, pose = found.box * zoom + np.tile(corner, 2), found.pose * zoom
        pose[:, 2] += corner
        if same_place(box, first.box) > 0.4:
            return Candidate((first.score + found.score) / 2, box, pose)
    return replace(first, score=first.score / 2)


def _detect_at(network: OnnxModel, picture: Pyramid, scale: float) -> list[Candidate]:
    height, width = picture.frame.shape[:2]
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    small = picture.shrunk(size)
    gain = np.clip(_TYPICAL_BRIGHTNESS / (max(cv2.mean(small[::8, ::8])) + 1), 1, 6) ** 0.7
    padding = (0, -size[1] % (2 * STRIDE), 0, -size[0] % (2 * STRIDE))
    padded = cv2.copyMakeBorder(cv2.convertScaleAbs(small, alpha=gain), *padding, cv2.BORDER_REPLICATE)
    maps = network(np.asarray(padded, np.uint8)[None])[0]
    return _decode(maps, np.array([width / size[0], height / size[1]]))


def _decode(maps: Floats, zoom: Floats) -> list[Candidate]:
    """Cells that point at the same centre vote together, which parts touching dice better than peaks do."""
    rows, columns = np.nonzero(maps[0] > np.log(thresholds.FAINTEST / (1 - thresholds.FAINTEST)))
    votes = maps[:, rows, columns].T.astype(float)
    cells = np.stack([columns, rows], 1) + 0.5
    votes[:, 1:3] = (votes[:, 1:3] + cells) * STRIDE
    votes[:, 5:7] = (votes[:, 5:7] + cells) * STRIDE
    scores = 1 / (1 + np.exp(-votes[:, 0]))
    centres, reaches = votes[:, 1] + 1j * votes[:, 2], 0.4 * TYPICAL_WIDTH * np.exp(votes[:, 3:5].mean(1))
    weights = scores**3
    leaders: list[int] = []
    ballots = []
    while len(weights) and weights[leader := int(weights.argmax())] and len(leaders) < _MOST_CANDIDATES:
        leaders.append(leader)
        ballots.append(weights * (np.abs(centres - centres[leader]) < reaches[leader]))
        weights -= ballots[-1]
    if not leaders:
        return []
    mean = np.array(ballots) @ votes / np.sum(ballots, 1, keepdims=True)
    half = TYPICAL_WIDTH / 2 * np.exp(mean[:, 3:5])
    boxes = np.hstack([mean[:, 1:3] - half, mean[:, 1:3] + half]) * np.tile(zoom, 2) - 0.5
    edges = decode_shape(mean[:, 7:12]) * TYPICAL_WIDTH
    # Real photos teach only boxes, so on them the face can come out larger than the die.
    edges *= np.minimum(1, _ROUNDED_CORNERS * 2 * half / np.abs(edges).sum(2))[..., None]
    poses = np.dstack([edges, mean[:, 5:7]]) * zoom[:, None]
    poses[:, :, 2] -= 0.5
    return [Candidate(*fields) for fields in zip(scores[leaders].tolist(), boxes, poses, strict=True)]
