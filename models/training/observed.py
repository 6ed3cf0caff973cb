"""What the networks make of labelled pictures: the raw material of the judges."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from models.scenes.clutter import add_hand
from models.scenes.stage import Picture
from models.training.augment import shake
from models.training.data import TrainingExample
from models.training.tables import StoredPhoto, StoredTable
from vision.calibration.profile import Example, make_example, scene_colour
from vision.classification.difference import TrayDifference
from vision.classification.observation import Observation, ReferenceSample, add_ink, examine, observe
from vision.detection.detector import same_place
from vision.detection.faces import BLANK, SYMBOL, Detection
from vision.detection.pyramid import Pyramid
from vision.detection.search import distinct, is_cut_off, look_again, scales_for, search, usual_width

NO_DIE = -1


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
    for source, target, share, most in ((BLANK, SYMBOL, 0.06, 1), (SYMBOL, BLANK, 0.02, 0.8)):
        if detection.probabilities[source] > 0.5 and rng.random() < share:
            moved = probabilities[source] * most * rng.beta(0.7, 0.7)
            probabilities[source] -= moved
            probabilities[target] += moved
    return replace(detection, probabilities=probabilities)


def _pass(
    rng: Generator, picture: Pyramid, detections: Sequence[Detection], boxes: NDArray[np.float32]
) -> Pass:
    # A die that the edge cuts is doubted whatever the judges say.
    detections = [
        _misled(rng, each)
        for each in detections
        if not (is_cut_off(picture.frame, each, share=0.9) and same_place(each.box, boxes).max() > 0.15)
    ]
    observations = observe(picture, detections, scene_colour(picture.frame))
    add_ink(picture, observations)
    dice = [NO_DIE] * len(detections)
    for index, box in enumerate(boxes if detections else ()):
        fits = same_place(box, np.array([each.box for each in detections]))
        if fits.max() > 0.4:
            dice[int(fits.argmax())] = index
    return Pass(observations, dice)


def _observed(
    rng: Generator, frame: Picture, dice: NDArray[np.void], empty: Picture | None, wide_search: bool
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


def observe_scene(rng: Generator, example: TrainingExample) -> ObservedPhoto:
    """As a picture from an unknown camera, which may have shaken."""
    frame = shake(rng, example.picture, rng.uniform(1, 4)) if rng.random() < 0.12 else example.picture
    return _observed(rng, frame, example.dice, None, wide_search=True)


def _empty_tray(rng: Generator, table: StoredTable) -> Picture | None:
    """Sometimes there is none. Sometimes the tray has been nudged since, or something taken out of it."""
    if rng.random() < 0.3:
        return None
    shift = np.column_stack([np.eye(2), rng.normal(0, rng.choice([0.3, 0.3, 1.5, 10]), 2)])
    empty = table.empty.picture
    if rng.random() < 0.2:
        photo = table.calibration[0]
        window = _around(photo.dice["box"][rng.integers(len(photo.dice))], 0.3)
        empty[window] = photo.picture[window]
    empty = _reached_into(rng, empty)
    return np.asarray(
        cv2.warpAffine(empty, shift, empty.shape[1::-1], borderMode=cv2.BORDER_REFLECT), np.uint8
    )


def calibration_examples(photos: Sequence[StoredPhoto]) -> list[Example]:
    examples = []
    for index, photo in enumerate(photos):
        frame = photo.picture
        for box, (kind, face) in zip(
            photo.dice["box"].round().astype(int).tolist(), photo.names, strict=True
        ):
            examples.append(make_example(frame, tuple(box), kind, face, source=f"photo {index}"))
    return examples


def observe_table(rng: Generator, table: StoredTable) -> ObservedTable:
    samples = [examine(example) for example in calibration_examples(table.calibration)]
    samples = [
        replace(each, example=replace(each.example, crop=np.zeros((0, 0, 3), np.uint8))) for each in samples
    ]
    throws = [
        replace(
            _observed(rng, each.picture, each.dice, _empty_tray(rng, table), rng.random() < 0.3),
            names=each.names,
        )
        for each in table.throws
        if len(each.dice)
    ]
    return ObservedTable(table.kinds, samples, throws)
