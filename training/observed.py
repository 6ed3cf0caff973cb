"""What the networks make of labelled pictures: the raw material of the classifiers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from models import BLANK, SYMBOL
from models.scenes.stage import Picture
from training.data import DIE, TrainingExample, compressed, record
from training.scenes.clutter import add_hand
from training.scenes.random_table import RandomTable, TablePhoto
from vision.calibration.profile import make_example, scene_colour
from vision.classification.difference import TrayDifference
from vision.classification.observation import Observation, ReferenceSample, add_embeddings, examine, observe
from vision.detection.detector import same_place
from vision.detection.embedding import EVERY_TURN
from vision.detection.faces import Detection
from vision.detection.pyramid import Pyramid
from vision.detection.search import distinct, is_cut_off, look_again, scales_for, search, usual_width

NO_DIE = -1
_THROWS = 5


@dataclass(frozen=True)
class Pass:
    """One pass over a picture."""

    observations: Sequence[Observation]
    dice: Sequence[int]
    """The index of the die that each observation shows, or `NO_DIE`."""

    def thinned(self, rng: Generator) -> "Pass":
        """Sometimes with only a die or two, which have no peers to be judged against."""
        share = rng.choice([0.08, 0.25, 1, 1, 1])
        kept = [index for index, die in enumerate(self.dice) if die == NO_DIE or rng.random() < share] or [0]
        return Pass([self.observations[index] for index in kept], [self.dice[index] for index in kept])


@dataclass(frozen=True)
class ObservedPhoto:
    dice: NDArray[np.void]
    names: Sequence[tuple[str, str]]
    first: Pass
    second: Pass
    difference: TrayDifference | None = None


@dataclass(frozen=True)
class ObservedTable:
    kinds: Mapping[str, Mapping[str, str]]
    samples: Sequence[ReferenceSample]
    throws: Sequence[ObservedPhoto]


def _misled(rng: Generator, detection: Detection) -> Detection:
    """The face network is wrong about blanks more often on pictures unlike ours, so sometimes make it so."""
    probabilities = detection.probabilities.copy()
    for source, target, share, most in ((BLANK, SYMBOL, 0.03, 1), (SYMBOL, BLANK, 0.01, 0.8)):
        if detection.probabilities[source] > 0.5 and rng.random() < share:
            moved = probabilities[source] * most * rng.beta(0.7, 0.7)
            probabilities[source] -= moved
            probabilities[target] += moved
    return replace(detection, probabilities=probabilities)


def _pass(
    rng: Generator, picture: Pyramid, detections: Sequence[Detection], boxes: NDArray[np.float32]
) -> Pass:
    # A die that the edge cuts is doubted whatever the classifiers say.
    detections = [
        _misled(rng, each)
        for each in detections
        if not (is_cut_off(picture.frame, each, share=0.9) and same_place(each.box, boxes).max() > 0.15)
    ]
    observations = observe(picture, detections, scene_colour(picture.frame))
    dice = [NO_DIE] * len(detections)
    for index, box in enumerate(boxes if detections else ()):
        fits = same_place(box, np.array([each.box for each in detections]))
        if fits.max() > 0.4:
            dice[int(fits.argmax())] = index
    return Pass(observations, dice)


def _observed(
    rng: Generator,
    frame: Picture,
    dice: NDArray[np.void],
    empty: Picture | None,
    *,
    wide_search: bool,
    with_embeddings: bool,
) -> ObservedPhoto:
    picture, boxes = Pyramid(frame), dice["box"]
    width = float(np.median(boxes[:, 2:] - boxes[:, :2])) * rng.uniform(0.75, 1.05)
    scales = scales_for(width * 0.55, width * 3) if wide_search else scales_for(width, width)
    bare = None if empty is None else Pyramid(empty)
    found = search(picture, scales, bare)
    again = distinct(look_again(picture, [each.candidate for each in found]))
    reached_into, width = Pyramid(_reached_into(rng, frame) if bare else frame), usual_width(found) or width
    difference = TrayDifference(reached_into, bare, width) if bare else None
    first, second = (_pass(rng, picture, each, boxes) for each in (found, again))
    if with_embeddings:  # any die of the second pass may stand for one that play taught
        add_embeddings(picture, first.observations)
        add_embeddings(picture, second.observations, EVERY_TURN)
    return ObservedPhoto(dice, (), first, second, difference)


def _around(box: NDArray[np.float32], margin: float) -> tuple[slice, slice]:
    reach = margin * (box[2] - box[0]) * np.array([-1, -1, 1, 1])
    left, top, right, bottom = np.maximum(box + reach, 0).astype(int).tolist()
    return slice(top, bottom), slice(left, right)


def _reached_into(rng: Generator, frame: Picture) -> Picture:
    """Sometimes with a hand at the top or the bottom."""
    if rng.random() < 0.15:
        frame, (height, width) = frame.copy(), frame.shape[:2]
        add_hand(
            rng,
            frame,
            int(rng.integers(width)),
            int(rng.choice([-40, height + 40])),
            int(rng.integers(20, 45)),
        )
    return frame


def _shaken(rng: Generator, picture: Picture) -> Picture:
    kernel, way = np.zeros((9, 9), np.float32), np.exp(2j * np.pi * rng.random()) * rng.uniform(1, 4)
    x, y = round(way.real), round(way.imag)
    cv2.line(kernel, (4 - x, 4 - y), (4 + x, 4 + y), (1,))
    return np.asarray(cv2.filter2D(picture, -1, kernel / kernel.sum()), np.uint8)


def observe_scene(rng: Generator, example: TrainingExample) -> ObservedPhoto:
    """As a picture from an unknown camera, which may have shaken."""
    frame = _shaken(rng, example.picture) if rng.random() < 0.12 else example.picture
    return _observed(rng, frame, example.dice, None, wide_search=True, with_embeddings=False)


def _empty_tray(rng: Generator, empty: Picture, lesson: TrainingExample) -> Picture | None:
    """Sometimes there is none. Sometimes the tray has been nudged since, or something taken out of it."""
    if rng.random() < 0.3:
        return None
    shift = np.column_stack([np.eye(2), rng.normal(0, rng.choice([0.3, 0.3, 1.5, 10]), 2)])
    if rng.random() < 0.2:
        empty, window = empty.copy(), _around(lesson.dice["box"][rng.integers(len(lesson.dice))], 0.3)
        empty[window] = lesson.picture[window]
    empty = _reached_into(rng, empty)
    return np.asarray(
        cv2.warpAffine(empty, shift, empty.shape[1::-1], borderMode=cv2.BORDER_REFLECT), np.uint8
    )


def _samples(photo: TrainingExample, names: Sequence[tuple[str, str]], source: str) -> list[ReferenceSample]:
    """Without their pixels, which would only fill the memory."""
    boxes = photo.dice["box"].round().astype(int).tolist()
    examples = [
        make_example(photo.picture, tuple(box), *name, source=source)
        for box, name in zip(boxes, names, strict=True)
    ]
    return [replace(examine(each), example=replace(each, crop=each.crop[:0].copy())) for each in examples]


def observe_table(rng: Generator, table: RandomTable) -> ObservedTable:
    quality = int(rng.integers(70, 96))

    def taken(photo: TablePhoto) -> TrainingExample:
        dice = np.array([record(die, table.view) for die in photo.dice], DIE)
        return TrainingExample(compressed(photo.picture, quality), dice)

    lessons = [(taken(photo), photo.names) for photo in table.calibration()]
    samples = [each for index, lesson in enumerate(lessons) for each in _samples(*lesson, f"photo {index}")]
    empty, throws = compressed(table.empty(), quality), []
    for photo in (table.throw() for _ in range(_THROWS)):
        if photo.dice:
            example, bare, wide = taken(photo), _empty_tray(rng, empty, lessons[0][0]), rng.random() < 0.3
            seen = _observed(rng, example.picture, example.dice, bare, wide_search=wide, with_embeddings=True)
            throws.append(replace(seen, names=photo.names))
    kinds = {
        name: {face: drawn for face, (drawn, _) in kind.faces.items()} for name, kind in table.kinds.items()
    }
    return ObservedTable(kinds, samples, throws)
