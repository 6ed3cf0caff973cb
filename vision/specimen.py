"""What today's networks make of a profile's examples."""

from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

import models
from vision.colour import body_colour
from vision.detector import TYPICAL_WIDTH, Candidate, detect, same_place
from vision.faces import Look, look_at
from vision.network import shared_network
from vision.pose import Floats
from vision.profile import Example
from vision.pyramid import Pyramid


@dataclass(frozen=True)
class Specimen:
    example: Example
    look: Look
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


_LOOKS: WeakKeyDictionary[Example, Look] = WeakKeyDictionary()


def examine(example: Example) -> Specimen:
    if example not in _LOOKS:
        _LOOKS[example] = _look(example)
    look = _LOOKS[example]
    return Specimen(example, look, body_colour(Pyramid(example.crop), look.pose))


def _look(example: Example) -> Look:
    box = np.array(example.box, float) - example.corner * 2
    size = box[2:] - box[:2]
    crop = Pyramid(example.crop)
    found = detect(shared_network(models.DETECTOR), crop, [1.15 * TYPICAL_WIDTH / size.mean()])
    upright = Candidate(0.5, box, np.column_stack([np.diag(size) * 0.75, box[:2] + size / 2]))
    candidate = next((each for each in found if same_place(each.box, box) > 0.5), upright)
    (look,) = look_at(shared_network(models.FACE_READER), crop, [candidate], thorough=True)
    return replace(look, box=box)
