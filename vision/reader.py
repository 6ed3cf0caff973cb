"""One picture in, its dice out."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.calibration.profile import Example, Profile
from vision.camera import Frame
from vision.classification.plain import read_plain
from vision.classification.taught import TaughtDice
from vision.classification.untaught import read_untaught
from vision.dice import Doubt, ExpectedKind, Reading

_TOO_DARK = 36
"""A picture with nothing brighter than this cannot be trusted to show every die."""


class Reader:
    def __init__(self, profile: Profile | None = None) -> None:
        self._taught = TaughtDice(profile) if profile and profile.examples else None

    def lookalikes(self, example: Example) -> list[str]:
        """The ids of the profile's examples of that kind which show the same symbol, whatever its name."""
        return self._taught.lookalikes(example) if self._taught else []

    def read(
        self,
        frame: Frame,
        kinds: Sequence[ExpectedKind] = (),
        *,
        empty: Frame | None = None,
        stills: Sequence[Frame] = (),
    ) -> Reading:
        """With no `kinds` it reads those of the profile, or failing that ordinary pipped dice.

        `empty` is a newer picture of the bare tray than the profile's. `stills` are other frames of the
        dice as they now lie.
        """
        if stills:
            frame = np.mean([frame, *stills], axis=0).astype(np.uint8)
        if kinds:
            reading = read_untaught(frame, kinds, self._taught)
        else:
            reading = self._taught.read(frame) if self._taught else read_plain(frame)
        step = max(1, frame.shape[1] // 120)
        if frame[::step, ::step].max() < _TOO_DARK:
            return replace(reading, doubts=(*reading.doubts, Doubt.DARK))
        return reading
