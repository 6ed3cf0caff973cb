"""One kind of die: which of its faces a look shows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.camera import Frame
from vision.faces import BLANK, CLASSES, NONE, Look
from vision.specimen import Specimen
from vision.symbols import Symbols, cut_face

GOOD_LIKENESS = 0.78
WORST_FLAW = 0.11
_PLAINLY = 0.97


@dataclass(frozen=True)
class Verdict:
    chances: dict[str, float]
    """Of each taught face. What they leave of 1 is the chance of a face that was not taught."""
    flawed: bool = False
    """Whether the best face is a symbol that matches too poorly to be sure of."""


def _chances(look: Look) -> list[float]:
    return [float(chance) for chance in look.chances / (1.0001 - look.chances[NONE])]


def _plain_class(face: str, specimens: Sequence[Specimen]) -> int | None:
    """The network's class for this face: the one that it is named for, or blank under any name."""
    if face in CLASSES[: BLANK + 1]:
        return CLASSES.index(face)
    return BLANK if np.median([_chances(specimen.look)[BLANK] for specimen in specimens]) > 0.9 else None


class Kind:
    """Pips and blanks are left to the network. Anything else is compared with the taught pictures."""

    def __init__(self, specimens: Sequence[Specimen]) -> None:
        self._plain: dict[str, int] = {}
        self.drawn: list[Specimen] = []
        for face in sorted({specimen.example.face for specimen in specimens}):
            own = [specimen for specimen in specimens if specimen.example.face == face]
            index = _plain_class(face, own)
            if index is not None:
                self._plain[face] = index
            if index is None or (index != BLANK and any(_chances(s.look)[index] < 0.9 for s in own)):
                self.drawn += own
        faces = [cut_face(specimen.example.crop, specimen.look.pose) for specimen in self.drawn]
        self.symbols = Symbols(faces) if faces else None
        self._mistaken = {
            index
            for face, index in self._plain.items()
            for specimen in self.drawn
            if specimen.example.face != face and _chances(specimen.look)[index] > 0.2
        }

    def judge(self, frame: Frame, look: Look) -> Verdict:
        seen = _chances(look)
        classes = list(self._plain.values())
        chances = {face: seen[index] / classes.count(index) for face, index in self._plain.items()}
        likeliest = int(np.argmax(seen[:NONE]))
        mistakable = likeliest in self._mistaken
        if self.symbols is None or (likeliest in classes and seen[likeliest] > _PLAINLY and not mistakable):
            return Verdict(chances)
        match = self.symbols.match(frame, look.pose)
        likeness: dict[str, float] = {}
        for specimen, value in zip(self.drawn, match.likeness.tolist(), strict=True):
            likeness[specimen.example.face] = max(value, likeness.get(specimen.example.face, 0))
        best = max(likeness.values())
        flawed = best < GOOD_LIKENESS or match.flaw > WORST_FLAW
        plain = sum(chances.values()) * (0.02 if mistakable and not flawed else 1)
        drawn = (1 - plain) / (1 + np.exp((0.55 - best) / 0.05))
        odds = {face: ((1.02 - best) / (1.02 - value)) ** 8 for face, value in likeness.items()}
        chances = {face: chance * plain / (sum(chances.values()) + 1e-9) for face, chance in chances.items()}
        for face, value in odds.items():
            chances[face] = chances.get(face, 0) + float(drawn * value / sum(odds.values()))
        return Verdict(chances, flawed and plain < 0.9)
