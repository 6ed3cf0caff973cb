"""What one table has taught the reader: pictures of its dice, its empty tray, and its camera's settings."""

import math
import uuid
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from vision.camera import Frame
from vision.classification.example import Example, Origin
from vision.detection.pyramid import Pyramid
from vision.dice import Box, Polygon

_PADDING = 0.45
"""Round a die, in its widths: enough for both networks to find it again."""
_WIDEST_DIE = 96


_MOST_OF_A_FACE = {Origin.CORRECTION: 8, Origin.PLAY: 3}


@dataclass(frozen=True, eq=False)
class Profile:
    """Immutable: change it with its methods or `dataclasses.replace`."""

    examples: tuple[Example, ...] = ()
    empty: Frame | None = None
    outline: Polygon = ()
    zones: tuple[Polygon, ...] = ()
    camera_lock: Mapping[str, float] = field(default_factory=dict)

    @property
    def faces(self) -> dict[str, list[str]]:
        """The faces taught for each kind."""
        faces: dict[str, list[str]] = {}
        for kind, face in sorted({(example.kind, example.face) for example in self.examples}):
            faces.setdefault(kind, []).append(face)
        return faces

    def wants(self, kind: str, face: str) -> bool:
        """Whether a sure die of this face would add to the examples, rather than replace one."""
        alike = sum(_slot(example) == (kind, face, Origin.PLAY) for example in self.examples)
        return alike < _MOST_OF_A_FACE[Origin.PLAY]

    def adding(self, *examples: Example) -> "Profile":
        """Of what play teaches, only each face's latest examples are kept, so the size is bounded."""
        seen: Counter[tuple[str, str, Origin]] = Counter()
        kept = []
        for example in reversed((*self.examples, *examples)):
            seen[_slot(example)] += 1
            if seen[_slot(example)] <= _MOST_OF_A_FACE.get(example.origin, math.inf):
                kept.append(example)
        return replace(self, examples=tuple(reversed(kept)))

    def without(self, ids: Iterable[str]) -> "Profile":
        """An example that a person gave takes with it the later sure dice that may have relied on it."""
        dropped, tainted, kept = set(ids), set(), []
        for example in self.examples:
            if example.id not in dropped and _slot(example) not in tainted:
                kept.append(example)
            elif example.origin is not Origin.PLAY:
                tainted.add((example.kind, example.face, Origin.PLAY))
        return replace(self, examples=tuple(kept))


def _slot(example: Example) -> tuple[str, str, Origin]:
    return example.kind, example.face, example.origin


def scene_colour(frame: Frame) -> tuple[float, float, float]:
    step = max(1, frame.shape[1] // 32)
    ranked = np.sort(frame[::step, ::step].reshape(-1, 3), 0, kind="stable")
    blue, green, red = map(float, ranked[len(ranked) // 2])
    return blue, green, red


def make_example(
    frame: Frame, box: Box, kind: str, face: str, origin: Origin = Origin.CALIBRATION, source: str = ""
) -> Example:
    """Cut the die at `box` out of the whole frame."""
    height, width = frame.shape[:2]
    if not (max(box[0], 0) < min(box[2], width) and max(box[1], 0) < min(box[3], height)):
        raise ValueError(f"The box {box} is not inside the {width}x{height} frame.")
    colour, die_width = scene_colour(frame), max(box[2] - box[0], box[3] - box[1])
    scale = min(1, _WIDEST_DIE / die_width)
    if scale < 1:
        width, height = round(width * scale), round(height * scale)
        frame = Pyramid(frame).shrunk((width, height))
    left, top, right, bottom = (round(edge * scale) for edge in box)
    padding = round(die_width * scale * _PADDING)
    x, y = max(left - padding, 0), max(top - padding, 0)
    crop = frame[y : bottom + padding, x : right + padding].copy()
    placing = ((x, y), (left, top, right, bottom), (width, height))
    return Example(uuid.uuid4().hex, kind, face, origin, source, crop, *placing, colour)
