"""Runs the reader as seldom and as early as it can, with all the evidence that a video gives."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from vision.camera import Frame
from vision.dice import UNKNOWN_FACE, Die, Doubt, Reading
from vision.tracking import boxes
from vision.tracking.empty_tray import EmptyTray
from vision.tracking.layout import TrayLayout
from vision.tracking.likeness import Likeness, is_unchanged
from vision.tracking.small_frame import SmallFrame

_FRESH = 0.5
"""Seconds for which a reading of a still tray is used again."""
_LARGEST = 2.5
"""Anything so many times wider than the last sure dice is a hand or a cup."""
_MOST_STILLS = 3


class Read(Protocol):
    def __call__(self, frame: Frame, *, empty: Frame | None, stills: Sequence[Frame]) -> Reading: ...


class Readings:
    def __init__(self, read: Read, layout: TrayLayout) -> None:
        self.layout = layout
        self.empty_tray = EmptyTray()
        self._read = read
        self._widest = math.inf
        self._latest: tuple[SmallFrame, Reading] | None = None

    @property
    def has_one(self) -> bool:
        return self._latest is not None

    def forget(self) -> None:
        """Something has moved."""
        self._latest = None

    def of(self, now: SmallFrame) -> Reading:
        """The reading made while the dice were settling, if they still lie just so, or else a new one."""
        if self._latest:
            then, reading = self._latest
            if now.seconds - then.seconds < _FRESH and are_steady(reading.dice, then, now):
                forward = now.since(then).carry
                return replace(
                    reading, dice=tuple(replace(die, box=forward(die.box)) for die in reading.dice)
                )
        return self.afresh(now)

    def afresh(self, now: SmallFrame, stills: Sequence[Frame] = ()) -> Reading:
        bare = self.empty_tray.as_seen_in(now)
        reading = self._read(now.frame, empty=bare.frame if bare else None, stills=stills)
        inside = [die for die in reading.dice if self.layout.holds(die.box, now.frame)]
        self._widest = max((boxes.width(die.box) for die in inside if die.sure), default=self._widest)
        dice = tuple(die for die in inside if die.sure or boxes.width(die.box) <= _LARGEST * self._widest)
        self._latest = now, replace(reading, dice=dice)
        return self._latest[1]

    def second_opinion(
        self, now: SmallFrame, earlier: Sequence[SmallFrame], reading: Reading, new: Sequence[Die]
    ) -> Reading | None:
        """Read again with the other still frames, where that may settle a doubt."""
        if not (reading.doubts or any(map(_is_unclear, new))):
            return None
        stills = [
            each.frame for each in earlier if each.frame is not now.frame and now.since(each).shift is None
        ]
        return self.afresh(now, stills[-_MOST_STILLS:]) if stills else None


def are_steady(dice: Sequence[Die], earlier: SmallFrame, now: SmallFrame) -> bool:
    """Whether each die looks the same, at full size, in both frames."""
    back = now.since(earlier).carry_back
    return all(
        is_unchanged(earlier.frame, now.frame, die.box)
        or Likeness(now.frame, die.box).seen_at(earlier.frame, back(die.box))
        for die in dice
    )


def _is_unclear(die: Die) -> bool:
    return not die.sure and die.face != UNKNOWN_FACE and Doubt.COCKED not in die.doubts
