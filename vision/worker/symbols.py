"""What the profile's history says about a symbol: whether to trust it, and what a new one must be."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from vision import thresholds
from vision.calibration.profile import Profile
from vision.classification.example import Origin
from vision.dice import BLANK_FACE, UNKNOWN_FACE, Die, Doubt, ExpectedKind, Guess, Reading


class KnownSymbols:
    def __init__(self, profile: Profile) -> None:
        self._examples = Counter((each.kind, each.face, each.origin) for each in profile.examples)

    def apply(self, reading: Reading, kinds: Sequence[ExpectedKind]) -> Reading:
        symbols = {kind.name: set(kind.faces) - {BLANK_FACE} for kind in kinds if BLANK_FACE in kind.faces}
        dice = tuple(self._named(die, sorted(symbols.get(die.kind, ()))) for die in reading.dice)
        return replace(reading, dice=dice)

    def _named(self, die: Die, symbols: Sequence[str]) -> Die:
        if die.face != UNKNOWN_FACE:
            open_to_error = die.face in symbols and len(symbols) > 1
            return replace(die, provisional=open_to_error and not self._vouched_for(die.kind, die.face))
        # A symbol that one answer named is not ruled out: that answer may have been wrong.
        left = [face for face in symbols if not self._established(die.kind, face)]
        surely_new = sum(guess.confidence for guess in die.runners_up) < 1 - thresholds.SETTLED
        if len(left) == 1 and die.doubts == (Doubt.FACE,) and surely_new:
            return replace(die, face=left[0], doubts=(), provisional=len(symbols) > 1)
        # A symbol that matches no picture is likelier to be one that has none.
        unseen = [face for face in left if not self._count(die.kind, face, Origin.CORRECTION)]
        guesses = [*die.runners_up, *(Guess(die.kind, face, die.confidence / len(unseen)) for face in unseen)]
        return replace(die, runners_up=tuple(sorted(guesses, key=lambda guess: -guess.confidence)))

    def _vouched_for(self, kind: str, face: str) -> bool:
        return self._count(kind, face, Origin.CORRECTION) != 1 or bool(
            self._count(kind, face, Origin.CALIBRATION)
        )

    def _established(self, kind: str, face: str) -> bool:
        return self._vouched_for(kind, face) and any(self._count(kind, face, origin) for origin in Origin)

    def _count(self, kind: str, face: str, origin: Origin) -> int:
        return self._examples[kind, face, origin]
