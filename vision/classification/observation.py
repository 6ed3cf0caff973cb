"""What is measured of each detection, before anything is classified."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike

import models
from models import TYPICAL_WIDTH
from vision.classification.example import Example
from vision.detection.detector import Candidate, detect, same_place
from vision.detection.embedding import EVERY_TURN, GLANCE, QUARTERS, Embedding, embed
from vision.detection.faces import Detection, read_faces
from vision.detection.network import shared_network
from vision.detection.pose import Floats
from vision.detection.pyramid import Pyramid

_SIZE, _SPAN = 20, 1.06
_X, _Y = np.meshgrid(*[((np.arange(_SIZE) + 0.5) / _SIZE - 0.5) * _SPAN] * 2)
_REACH = ((np.abs(_X) ** 3 + np.abs(_Y) ** 3) ** (1 / 3)).ravel()
_MIDDLE, _FLAT = _REACH < 0.25, _REACH < 0.48
_RIM, _EDGE = np.abs(_REACH - 0.4) < 0.04, np.abs(_REACH - 0.48) < 0.04


@dataclass(eq=False)
class Observation:
    detection: Detection
    plastic: Floats
    """Three views of its colour: the face's rim, its rounded edge, and its most saturated part."""
    brightest: float
    whiteness: float
    """The darkest of the three colours in the middle of the face, from 0 to 1."""
    scene: Floats
    """The colour of the whole picture."""
    place: Floats
    side: float
    """Of the top face. Both are in frame widths."""
    embedding: Embedding | None = None
    """Worked out only when it is wanted."""

    @property
    def lightness(self) -> float:
        """The log brightness of the face's rim."""
        return float(self.plastic[2])

    @property
    def turns(self) -> int:
        """At how many its picture is compared with taught ones."""
        return QUARTERS if self.detection.thorough else GLANCE


def encode_colours(colours: ArrayLike) -> Floats:
    """Blue, green and red from 0 to 255 as blueness, greenness and log brightness. Shade alters one."""
    levels = np.asarray(colours, float)
    mixed = levels @ np.array([[2, -1, 1], [0, 2, 1], [-2, -1, 1]])
    total = mixed[..., 2:] + 24
    return np.concatenate([mixed[..., :2] / total, np.log(total / 384)], -1)


def observe(picture: Pyramid, detections: Sequence[Detection], scene: ArrayLike) -> list[Observation]:
    if not detections:
        return []
    pixels = np.array([picture.cut(each.pose, _SIZE, _SPAN) for each in detections]).reshape(-1, _SIZE**2, 3)
    rim, edge = (np.sort(pixels[:, ring], 1, kind="stable")[:, ring.sum() // 2] for ring in (_RIM, _EDGE))
    flat = pixels[:, _FLAT]
    blue, green, red = flat.transpose(2, 0, 1)
    high, low = np.maximum(np.maximum(blue, green), red), np.minimum(np.minimum(blue, green), red)
    purest = np.argsort((low + 20.0) / (high + 20.0), 1)[:, : flat.shape[1] // 4, None]
    plastics = encode_colours(np.stack([rim, edge, np.take_along_axis(flat, purest, 1).mean(1)], 1))
    brightest = np.sort(low, 1, kind="stable")[:, -6] / 255
    whiteness = pixels[:, _MIDDLE].mean(1).min(1) / 255
    width, colour = picture.frame.shape[1], encode_colours(scene)
    return [
        Observation(each, plastic.ravel(), bright, white, colour, each.pose[:, 2] / width, each.side / width)
        for each, plastic, bright, white in zip(
            detections, plastics, brightest.tolist(), whiteness.tolist(), strict=True
        )
    ]


def add_embeddings(picture: Pyramid, observations: Sequence[Observation], turns: int = GLANCE) -> None:
    """At least that many turns of each, and four of those that have had a second look."""
    lacking: dict[int, list[Observation]] = {}
    for each in observations:
        wanted = max(turns, each.turns)
        if each.embedding is None or len(each.embedding) < wanted:
            lacking.setdefault(wanted, []).append(each)
    for wanted, group in lacking.items():
        embeddings = embed(picture, [each.detection.pose for each in group], wanted)
        for observation, embedding in zip(group, embeddings, strict=True):
            observation.embedding = embedding


def embeddings_of(observations: Sequence[Observation], turns: int) -> Floats:
    """A stack of that many turns, of observations that have been through `add_embeddings`."""
    known = [each.embedding for each in observations if each.embedding is not None]
    return np.array([each[:: len(each) // turns] for each in known])


@dataclass(frozen=True, eq=False)
class ReferenceSample:
    """An example, as today's networks see it."""

    example: Example
    observation: Observation


_OBSERVED: WeakKeyDictionary[Example, Observation] = WeakKeyDictionary()


def examine(example: Example) -> ReferenceSample:
    if example not in _OBSERVED:
        _OBSERVED[example] = _observe_example(example)
    return ReferenceSample(example, _OBSERVED[example])


def _observe_example(example: Example) -> Observation:
    box = np.array(example.box, float) - example.corner * 2
    size, crop = box[2:] - box[:2], Pyramid(example.crop)
    found = detect(shared_network(models.DETECTOR), crop, [1.15 * TYPICAL_WIDTH / size.mean()])
    upright = Candidate(0.5, box, np.column_stack([np.diag(size) * 0.75, box[:2] + size / 2]))
    candidate = next((each for each in found if same_place(each.box, box) > 0.5), upright)
    (detection,) = read_faces(shared_network(models.FACE_READER), crop, [candidate], thorough=True)
    (observation,) = observe(crop, [replace(detection, box=box)], example.scene_colour)
    add_embeddings(crop, [observation], EVERY_TURN)
    width = example.frame_size[0]
    return replace(
        observation, place=(detection.pose[:, 2] + example.corner) / width, side=detection.side / width
    )
