"""Runs both networks over a picture, and keeps one detection of each thing."""

import math
from collections.abc import Sequence
from itertools import compress

import cv2
import numpy as np

import models
from models import BLANK, NONE, SYMBOL
from vision import thresholds
from vision.camera import Frame
from vision.detection.detector import Candidate, area, detect, detect_again, overlap
from vision.detection.faces import Detection, read_faces
from vision.detection.network import shared_network
from vision.detection.pose import Floats
from vision.detection.pyramid import Pyramid
from vision.dice import Box

_COARSE_LONG_SIDES, _FINE_LONG_SIDES = (560, 320, 180, 100, 56), (960, 1600)
_SMALLEST_WIDTH, _LARGEST_WIDTH = 24, 54
"""Of the dice that the detector finds best, in its own pixels."""
_FEATURELESS = 5
"""Grey levels of contrast, below which a correlation is only noise."""


def scales_for(narrowest: float, widest: float) -> list[float]:
    """The fewest and cheapest scales that find dice of these widths."""
    count = 1 + max(0, math.ceil(math.log2(widest / narrowest * _SMALLEST_WIDTH / _LARGEST_WIDTH)))
    return [min(_SMALLEST_WIDTH / narrowest, 1.5) / 2**step for step in range(count)]


def search(picture: Pyramid, scales: Sequence[float], empty: Pyramid | None = None) -> list[Detection]:
    """Everything that might be a die and is not part of the `empty` tray, left to right."""
    found = detect(shared_network(models.DETECTOR), picture, scales)
    candidates = [each for each in found if not (empty and is_part_of(empty, picture, each))]
    detections = read_faces(shared_network(models.FACE_READER), picture, candidates, thorough=False)
    return distinct([each for each in detections if not _is_the_tray(picture.frame, each)])


def search_every_scale(picture: Pyramid, empty: Pyramid | None = None, tiny: bool = True) -> list[Detection]:
    """For dice 2% to 80% of the picture wide, or from 1% if `tiny`.

    Each slow, finer scale is tried only if the dice need it.
    """
    long_side = max(picture.frame.shape[:2])
    coarse = [side / long_side for side in _COARSE_LONG_SIDES if side < max(1.6 * long_side, 200)]
    detections, scale = search(picture, coarse, empty), coarse[0]
    for side in _FINE_LONG_SIDES[: 1 + tiny]:
        widths = [np.sqrt(area(each.box)) * scale for each in detections if each.plausibility > 0.99]
        if scale > 0.9 or (widths and np.median(widths) > _SMALLEST_WIDTH):
            break
        scale = min(side / long_side, 1.5)
        detections = distinct(detections + search(picture, [scale], empty))
    return detections


def usual_width(detections: Sequence[Detection]) -> float | None:
    """Of the boxes of those that are clearly dice or cubes, leaning to the larger."""
    widths = sorted(math.sqrt(area(each.box)) for each in detections if each.is_clear)
    return widths[len(widths) // 2] if widths else None


def _is_the_tray(frame: Frame, detection: Detection) -> bool:
    """Shrunk far enough, a tray is a rounded square, with or without spots."""
    fills_the_picture = area(detection.box) > 0.4 * frame.shape[0] * frame.shape[1]
    return bool(
        fills_the_picture and np.delete(detection.probabilities[:NONE], BLANK).max() < thresholds.CLEAR_FIND
    )


def distinct(detections: Sequence[Detection]) -> list[Detection]:
    """Left to right, those that are not the top face, a part or a blend of better ones."""
    ranked = [
        each
        for each in detections
        if each.plausibility > thresholds.NO_FIND or each.score > thresholds.PROMISING
    ]
    ranked.sort(key=lambda each: -each.plausibility * each.score)
    boxes = np.array([each.box for each in ranked]).reshape(-1, 4)
    tops = np.array([complex(*each.pose[:, 2]) for each in ranked])
    sides = np.array([each.side for each in ranked])
    present = np.array([each.plausibility > thresholds.LIKELY_FIND for each in ranked], bool)
    areas, shared = area(boxes), overlap(boxes[:, None], boxes)
    same_top = np.abs(tops[:, None] - tops) < thresholds.SAME_TOP * sides[:, None]
    inside = shared > thresholds.INSIDE * areas
    repeats = same_top | ((inside | inside.T) & present)
    # A pip can pass for a small blank die, but not for one with several pips or a symbol.
    marked = np.array([_is_marked(each) for each in ranked], bool)
    is_a_huddle = (inside & (3 * areas < areas[:, None])) @ marked
    kept = np.zeros(len(ranked), bool)
    for index, detection in enumerate(ranked):
        is_weak = (
            detection.score < thresholds.PROMISING and detection.probabilities[NONE] > thresholds.A_TOP_FACE
        )
        is_a_blend = is_weak and shared[index] @ kept > thresholds.BLEND * areas[index]
        kept[index] = not (is_a_blend or is_a_huddle[index] or repeats[index] @ kept)
    return sorted(compress(ranked, kept), key=lambda each: each.box[0])


def _is_marked(detection: Detection) -> bool:
    marks = detection.probabilities[1:BLANK].sum() + detection.probabilities[SYMBOL]
    return bool(detection.score > thresholds.STRONG and marks > thresholds.CLEAR_FIND)


def look_again(picture: Pyramid, candidates: Sequence[Candidate]) -> list[Detection]:
    """A slower and better look at each, by both networks."""
    closer = [detect_again(shared_network(models.DETECTOR), picture, each) for each in candidates]
    return read_faces(shared_network(models.FACE_READER), picture, closer, thorough=True)


def is_part_of(empty: Pyramid, picture: Pyramid, detection: Candidate) -> bool:
    """Whether the empty tray shows the same thing there: a die printed on the mat, say."""
    zoom = empty.frame.shape[1] / picture.frame.shape[1]
    before_contrast = _contrast(empty.frame, detection.box * zoom)
    if before_contrast < _FEATURELESS or before_contrast < 0.4 * _contrast(picture.frame, detection.box):
        return False
    now, before = picture.cut(detection.pose, 16, 1.3), empty.cut(detection.pose * zoom, 20, 1.3 * 20 / 16)
    return bool(cv2.matchTemplate(before, now, cv2.TM_CCOEFF_NORMED).max() > thresholds.UNCHANGED)


def _contrast(frame: Frame, box: Floats) -> float:
    left, top, right, bottom = (max(0, round(edge)) for edge in box.tolist())
    inside = frame[top : bottom : 1 + (bottom - top) // 16, left:right]
    return float(max(cv2.meanStdDev(inside)[1].flat)) if inside.size else 0


def is_cut_off(frame: Frame, detection: Detection, share: float = thresholds.PIPS_AT_RISK) -> bool:
    """Whether the picture's edge crosses the middle `share` of the top face, and so may hide a pip."""
    return any(
        min(centre, extent - centre) < share / 2 * (abs(first) + abs(second))
        for (first, second, centre), extent in zip(detection.pose.tolist(), frame.shape[1::-1], strict=True)
    )


def box_in(frame: Frame, detection: Detection) -> Box:
    height, width = frame.shape[:2]
    left, top, right, bottom = (round(edge) for edge in detection.box.tolist())
    left, top = min(max(left, 0), width - 1), min(max(top, 0), height - 1)
    return left, top, min(max(right, left + 1), width), min(max(bottom, top + 1), height)
