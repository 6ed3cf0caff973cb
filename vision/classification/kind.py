"""One kind of die: which of its faces a look shows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.camera import Frame
from vision.classification.colour import whiteness
from vision.classification.specimen import ReferenceSample
from vision.classification.symbols import Match, Symbols, cut_face
from vision.detection.faces import BLANK, CLASSES, NONE, Detection
from vision.dice import UNKNOWN_FACE

GOOD_LIKENESS = 0.85
WORST_FLAW = 0.065
PLAINLY_BLANK = 0.8
"""The network is never as sure of a blank as of pips, which blur can wipe out."""
_FAINT_INK = 0.16
_PLAINLY = 0.97
_FADING_GLARE, _BLINDING = 0.3, 0.74


@dataclass(frozen=True)
class FaceVerdict:
    chances: dict[str, float]
    """Of each taught face. What they leave of 1 is the chance of a face that was not taught."""
    flawed: bool = False
    """Whether the best face is a symbol that matches too poorly to be sure of."""
    dazzled: bool = False
    """Whether it looks blank under glare that could hide a symbol."""


def _chances(look: Detection) -> list[float]:
    return list((look.chances / (1.0001 - look.chances[NONE])).tolist())


def _plain_class(face: str, specimens: Sequence[ReferenceSample]) -> int | None:
    """The network's class for a face: the one it is named for, or blank if no other face has that name."""
    if face in CLASSES[: BLANK + 1]:
        return CLASSES.index(face)
    if any(each.example.face == CLASSES[BLANK] for each in specimens):
        return None
    blank = [_chances(each.look)[BLANK] for each in specimens if each.example.face == face]
    return BLANK if np.median(blank) > PLAINLY_BLANK else None


def _needing_pictures(specimens: Sequence[ReferenceSample], index: int) -> list[ReferenceSample]:
    """Those of a face named for its pips, if it bears something else: a logo for the 1, or a numeral."""
    plain = [_chances(specimen.look)[index] >= 0.9 for specimen in specimens]
    if index == BLANK or all(plain):
        return []
    # Among plain pips, one that shows other pips was cut from a die's side, and would pass for that face.
    kept = [each for each in specimens if not any(plain) or _other_pips(each.look, index) < 0.2]
    return kept if len(kept) > sum(plain) else []


def _other_pips(look: Detection, index: int) -> float:
    seen = _chances(look)
    return sum(seen[:BLANK]) - seen[index]


def _limits(face: str, alone: bool) -> tuple[float, float]:
    """The least likeness and the worst flaw. An icon with a number may have an untaught twin."""
    if any(map(str.isdigit, face)):
        return GOOD_LIKENESS, WORST_FLAW
    return (0.76, 0.16) if alone else (0.82, 0.1)


class FaceClassifier:
    """Pips and blanks are left to the network. Anything else is compared with the taught pictures."""

    def __init__(self, specimens: Sequence[ReferenceSample]) -> None:
        self._plain: dict[str, int] = {}
        self.drawn: list[ReferenceSample] = []
        for face in sorted({specimen.example.face for specimen in specimens}):
            own = [specimen for specimen in specimens if specimen.example.face == face]
            index = _plain_class(face, specimens)
            if index is not None:
                self._plain[face] = index
            self.drawn += own if index is None else _needing_pictures(own, index)
        faces = [cut_face(specimen.example.crop, specimen.look.pose) for specimen in self.drawn]
        self.symbols = Symbols(faces, [specimen.example.face for specimen in self.drawn]) if faces else None
        self._whiteness = float(np.median([specimen.body.min() for specimen in specimens]))
        self._mistaken = {
            index
            for face, index in self._plain.items()
            for specimen in self.drawn
            if specimen.example.face != face and _chances(specimen.look)[index] > 0.2
        }

    def judge(self, frame: Frame, look: Detection) -> FaceVerdict:
        seen = _chances(look)
        likeliest = seen.index(max(seen[:NONE]))
        mistakable = likeliest in self._mistaken
        has_blank = BLANK in self._plain.values()
        white = whiteness(frame, look.pose) if has_blank and seen[BLANK] > 0.01 else 0
        # Glare fades a symbol until only its picture can tell it from a blank.
        faded = white > self._whiteness + _FADING_GLARE
        obvious = likeliest in self._plain.values() and seen[likeliest] > _PLAINLY and not mistakable
        if self.symbols is None or (obvious and not faded):
            return FaceVerdict(self._plain_chances(seen))
        strokes = self.symbols.strokes(cut_face(frame, look.pose))
        if has_blank and not faded:
            # The network cannot know how bold this kind's symbols are. Their pictures do.
            boldness = min(max(math.log(self.symbols.ink(strokes) / _FAINT_INK + 1e-3), -1), 0.3)
            if (by_ink := _reweighed(seen, BLANK, math.exp(-5 * boldness)))[BLANK] > _PLAINLY:
                return FaceVerdict(self._plain_chances(by_ink))
        match = self.symbols.match(strokes)
        best = float(match.likeness.max())
        if has_blank:
            # What is like no taught symbol is far more often glare or grain than a face that was left out.
            most = min(250, 1 + 5000 * seen[BLANK])  # unless the network rules a blank out
            seen = _reweighed(seen, BLANK, min(max(math.exp(35 * (0.72 - best)), 0.003), most))
        taught = 1 / (1 + math.exp((0.66 - best) / 0.035))
        shares = self._shares(match)
        least, worst = _limits(max(shares, key=shares.__getitem__), alone=len(shares) == 1)
        flawed = best < least or match.flaw > worst
        chances = self._plain_chances(seen)
        if mistakable and not flawed:
            chances = {name: chance * 0.02 for name, chance in chances.items()}
        plain = sum(chances.values())
        for name, share in shares.items():
            chances[name] = chances.get(name, 0) + (1 - plain) * taught * share
        return FaceVerdict(chances, flawed and plain < 0.9, faded and white > _BLINDING and plain > 0.5)

    def is_marked(self, face: str) -> bool:
        """Whether it is a taught face with pips or a symbol."""
        return face != UNKNOWN_FACE and self._plain.get(face) != BLANK

    def _plain_chances(self, seen: Sequence[float]) -> dict[str, float]:
        classes = list(self._plain.values())
        return {face: seen[index] / classes.count(index) for face, index in self._plain.items()}

    def _shares(self, match: Match) -> dict[str, float]:
        """What counts is the ratio of two faces' mismatches."""
        likeness: dict[str, float] = {}
        for specimen, value in zip(self.drawn, match.likeness.tolist(), strict=True):
            likeness[specimen.example.face] = max(value, likeness.get(specimen.example.face, 0))
        best = max(likeness.values())
        odds = {face: ((1.02 - best) / (1.02 - value)) ** 8 for face, value in likeness.items()}
        return {face: value / sum(odds.values()) for face, value in odds.items()}


def _reweighed(chances: Sequence[float], index: int, factor: float) -> list[float]:
    weights = [chance * factor if each == index else chance for each, chance in enumerate(chances)]
    total = sum(weights) - weights[NONE]
    return [weight / total for weight in weights]
