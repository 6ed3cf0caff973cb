"""Runs both networks over a picture, and keeps one look at each thing."""

import math
from collections.abc import Sequence
from itertools import compress

import cv2
import numpy as np

import models
from vision.camera import Frame
from vision.detection.detector import Candidate, area, detect, detect_again, overlap
from vision.detection.faces import PROMISING, Detection, look_at
from vision.detection.network import shared_network
from vision.detection.pose import Floats
from vision.detection.pyramid import Pyramid
from vision.dice import Box

PRESENT, SURELY_PRESENT, SURELY_ABSENT = 0.5, 0.9, 0.12
_LONG_SIDES = (960, 560, 320, 180, 100, 56)
_FINEST_LONG_SIDE = 1600
_SMALLEST_WIDTH, _LARGEST_WIDTH = 24, 54


def scales_for(narrowest: float, widest: float) -> list[float]:
    """The fewest and cheapest scales that find dice of these widths."""
    count = 1 + max(0, math.ceil(math.log2(widest / narrowest * _SMALLEST_WIDTH / _LARGEST_WIDTH)))
    return [min(_SMALLEST_WIDTH / narrowest, 1.5) / 2**step for step in range(count)]


def search(picture: Pyramid, scales: Sequence[float]) -> list[Detection]:
    """Everything that might be a die, left to right."""
    candidates = detect(shared_network(models.DETECTOR), picture, scales)
    looks = look_at(shared_network(models.FACE_READER), picture, candidates, thorough=False)
    return distinct(looks)


def search_every_scale(picture: Pyramid) -> list[Detection]:
    """For dice 1% to 80% of the picture wide. The slow, finest scale is a last resort."""
    long_side = max(picture.frame.shape[:2])
    scales = [side / long_side for side in _LONG_SIDES if side < max(1.6 * long_side, 200)]
    looks = search(picture, scales)
    widths = [np.sqrt(area(look.box)) * scales[0] for look in looks if look.presence > 0.99]
    if scales[0] < 0.8 and max(widths, default=0) < 0.8 * _SMALLEST_WIDTH:
        return distinct(looks + search(picture, [min(1, _FINEST_LONG_SIDE / long_side)]))
    return looks


def distinct(looks: Sequence[Detection]) -> list[Detection]:
    """Left to right, those that are not the top face, a part or a blend of better ones."""
    ranked = [look for look in looks if look.presence > SURELY_ABSENT or look.score > PROMISING]
    ranked.sort(key=lambda look: -look.presence * look.score)
    boxes = np.array([look.box for look in ranked]).reshape(-1, 4)
    tops = np.array([complex(*look.pose[:, 2]) for look in ranked])
    areas, shared = area(boxes), overlap(boxes[:, None], boxes)
    same_top = np.abs(tops[:, None] - tops) < np.array([[0.55 * look.side] for look in ranked]).reshape(-1, 1)
    present = np.array([look.presence > PRESENT for look in ranked], bool)
    repeats = same_top | ((shared > 0.75 * np.minimum(areas[:, None], areas)) & present)
    kept = np.zeros(len(ranked), bool)
    for index, look in enumerate(ranked):
        is_a_blend = look.score < 0.4 and shared[index] @ kept > 0.55 * areas[index]
        kept[index] = not (is_a_blend or repeats[index] @ kept)
    return sorted(compress(ranked, kept), key=lambda look: look.box[0])


def look_again(picture: Pyramid, looks: Sequence[Detection]) -> list[Detection]:
    """A slower and better look at each, by both networks."""
    detector = shared_network(models.DETECTOR)
    candidates = [
        detect_again(detector, picture, Candidate(look.score, look.box, look.pose)) for look in looks
    ]
    return look_at(shared_network(models.FACE_READER), picture, candidates, thorough=True)


def is_part_of(empty: Pyramid, picture: Pyramid, look: Detection) -> bool:
    """Whether the empty tray shows the same thing there: a die printed on the mat, say."""
    zoom = empty.frame.shape[1] / picture.frame.shape[1]
    if _contrast(empty.frame, look.box * zoom) < 0.4 * _contrast(picture.frame, look.box):
        return False
    now, before = picture.cut(look.pose, 16, 1.3), empty.cut(look.pose * zoom, 20, 1.3 * 20 / 16)
    return bool(cv2.matchTemplate(before, now, cv2.TM_CCOEFF_NORMED).max() > 0.9)


def _contrast(frame: Frame, box: Floats) -> float:
    left, top, right, bottom = (max(0, round(edge)) for edge in box.tolist())
    inside = frame[top:bottom, left:right]
    return float(cv2.meanStdDev(inside)[1].max()) if inside.size else 0


def is_crowded(look: Detection, among: Sequence[Detection]) -> bool:
    left, top, right, bottom = look.box.tolist()
    boxes = (other.box.tolist() for other in among if other is not look)
    return any(box[0] < right and box[2] > left and box[1] < bottom and box[3] > top for box in boxes)


def is_cut_off(frame: Frame, look: Detection) -> bool:
    """Whether the edge of the picture may hide a pip."""
    return any(
        min(centre, extent - centre) < 0.33 * (abs(first) + abs(second))
        for (first, second, centre), extent in zip(look.pose.tolist(), frame.shape[1::-1], strict=True)
    )


def box_in(frame: Frame, look: Detection) -> Box:
    height, width = frame.shape[:2]
    left, top, right, bottom = (round(edge) for edge in look.box.tolist())
    left, top = min(max(left, 0), width - 1), min(max(top, 0), height - 1)
    return left, top, min(max(right, left + 1), width), min(max(bottom, top + 1), height)
