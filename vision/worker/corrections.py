"""Remembers the latest throws, so that a player's correction can be learnt from."""

import logging
from collections import deque
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from vision.calibration.profile import Origin, make_example
from vision.camera import Frame
from vision.dice import Box, Doubt, Throw
from vision.tracking import pictures
from vision.worker.doubtful import DoubtfulThrows
from vision.worker.messages import Correct
from vision.worker.profile_store import ProfileStore

log = logging.getLogger(__name__)

_THROWS_REMEMBERED = 12
_BAD_EXAMPLE = {Doubt.COCKED, Doubt.HIDDEN, Doubt.GLARE, Doubt.DARK}


@dataclass
class _Remembered:
    throw: Throw
    photo: bytes
    corrections: dict[str, tuple[str, str]] = field(default_factory=dict)


class Corrections:
    def __init__(self, knowledge: ProfileStore) -> None:
        self._knowledge = knowledge
        self._doubtful = DoubtfulThrows(knowledge.path)
        self._latest: deque[_Remembered] = deque(maxlen=_THROWS_REMEMBERED)

    def remember(self, throw: Throw, frame: Frame) -> None:
        remembered = _Remembered(throw, pictures.jpeg(frame, max(frame.shape), quality=95))
        self._latest.appendleft(remembered)
        if throw.doubts or not all(lying.die.sure for lying in throw.dice if lying.new):
            self._keep(remembered)

    def learn(self, correction: Correct) -> None:
        for remembered in self._latest:
            for lying in remembered.throw.dice:
                if lying.id == correction.die_id:
                    remembered.corrections[lying.id] = correction.kind, correction.face
                    self._keep(remembered)
                    if _BAD_EXAMPLE.isdisjoint(lying.die.doubts):
                        self._add_example(correction, remembered, lying.die.box)
                    return

    def _add_example(self, correction: Correct, remembered: _Remembered, box: Box) -> None:
        profile = self._knowledge.profile
        if correction.kind not in profile.faces:
            return  # one picture would make a poor calibration of a whole kind
        frame = np.asarray(
            cv2.imdecode(np.frombuffer(remembered.photo, np.uint8), cv2.IMREAD_COLOR), np.uint8
        )
        example = make_example(
            frame, box, correction.kind, correction.face, Origin.CORRECTION, remembered.throw.id
        )
        # Named after the die, so that correcting it again replaces the first correction.
        self._knowledge.save(
            profile.without([correction.die_id]).adding(replace(example, id=correction.die_id))
        )

    def _keep(self, remembered: _Remembered) -> None:
        try:
            self._doubtful.keep(remembered.throw, remembered.photo, remembered.corrections)
        except OSError as error:
            log.warning("%s: a doubtful throw cannot be kept (%s).", self._doubtful.folder, error.strerror)
