"""One picture in, its dice out."""

from dataclasses import replace

from vision.calibration.profile import Profile
from vision.camera import Frame
from vision.classification.plain import read_plain
from vision.classification.taught import TaughtDice
from vision.dice import Doubt, Reading

_TOO_DARK = 36
"""A picture with nothing brighter than this cannot be trusted to show every die."""


class Reader:
    def __init__(self, profile: Profile | None = None) -> None:
        """Without a profile, or with one that has no examples yet, it reads ordinary pipped dice."""
        self._read = TaughtDice(profile).read if profile and profile.examples else read_plain

    def read(self, frame: Frame) -> Reading:
        reading = self._read(frame)
        step = max(1, frame.shape[1] // 120)
        if frame[::step, ::step].max() < _TOO_DARK:
            return replace(reading, doubts=(*reading.doubts, Doubt.DARK))
        return reading
