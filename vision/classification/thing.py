"""A look measured against a profile, and so the chance that it is a die."""

import math
from dataclasses import dataclass

from vision.detection.faces import BLANK, Detection

_COCKED = 5.2
_CUBE = math.log(0.83)
"""A blank thing this much smaller than every kind is a game piece."""


@dataclass(frozen=True)
class ScoredDetection:
    look: Detection
    surprise: list[float]
    """For each kind, minus the log of the likelihood of its colour and size."""
    size: float
    """The log of its side over that of the smallest kind."""
    lean: float
    """How far it is from lying flat, in standard errors."""

    @property
    def is_cocked(self) -> bool:
        return bool(self.lean > _COCKED)

    @property
    def is_plainly_a_cube(self) -> bool:
        return bool(self.size < 1.5 * _CUBE and self.look.chances[BLANK] > 0.5)

    def presence(self, marked: bool) -> float:
        """A shadow or a die's side seldom has a kind's colour and size, or seems to lie flat."""
        odds = self.look.presence / (1 - self.look.presence)
        odds *= math.exp(0.7 * min(max(4.5 - min(self.surprise), -5), 2))
        if self.is_cocked:
            odds *= 0.15
        if not marked:
            odds = min(odds, math.exp(min(self.size - _CUBE, 1) / 0.018))
        return odds / (1 + odds)
