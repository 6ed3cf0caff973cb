"""What today's networks make of a profile's examples."""

from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

import models
from vision.calibration.profile import Example
from vision.classification.colour import body_colour
from vision.detection.detector import TYPICAL_WIDTH, Candidate, detect, same_place
from vision.detection.faces import Detection, look_at
from vision.detection.network import shared_network
from vision.detection.pose import Floats
from vision.detection.pyramid import Pyramid


@dataclass(frozen=True)
class ReferenceSample:
    example: Example
    look: Detection
    """In the coordinates of the example's crop."""
    body: Floats

    @property
    def place(self) -> Floats:
        """Of the top face, in frame widths."""
        return np.asarray((self.look.pose[:, 2] + self.example.corner) / self.example.frame_size[0])

    @property
    def side(self) -> float:
        """In frame widths."""
        return self.look.side / self.example.frame_size[0]


_LOOKS: WeakKeyDictionary[Example, Detection] = WeakKeyDictionary()


def examine(example: Example) -> ReferenceSample:
    if example not in _LOOKS:
        _LOOKS[example] = _look(example)
    look = _LOOKS[example]
    return ReferenceSample(example, look, body_colour(Pyramid(example.crop), look.pose))


def _look(example: Example) -> Detection:
    box = np.array(example.box, float) - example.corner * 2
    size = box[2:] - box[:2]
    crop = Pyramid(example.crop)
    found = detect(shared_network(models.DETECTOR), crop, [1.15 * TYPICAL_WIDTH / size.mean()])
    upright = Candidate(0.5, box, np.column_stack([np.diag(size) * 0.75, box[:2] + size / 2]))
    candidate = next((each for each in found if same_place(each.box, box) > 0.5), upright)
    (look,) = look_at(shared_network(models.FACE_READER), crop, [candidate], thorough=True)
    return replace(look, box=box)
