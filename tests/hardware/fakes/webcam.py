"""OpenCV's capture of a Video4Linux webcam."""

import threading
import time
from dataclasses import dataclass, field

import cv2
import numpy as np

_SWITCH_OF = {
    cv2.CAP_PROP_EXPOSURE: (cv2.CAP_PROP_AUTO_EXPOSURE, 1),
    cv2.CAP_PROP_GAIN: (cv2.CAP_PROP_AUTO_EXPOSURE, 1),
    cv2.CAP_PROP_WB_TEMPERATURE: (cv2.CAP_PROP_AUTO_WB, 0),
}


def _automatic():
    return {
        cv2.CAP_PROP_AUTO_EXPOSURE: 3,
        cv2.CAP_PROP_EXPOSURE: 156,
        cv2.CAP_PROP_GAIN: 32,
        cv2.CAP_PROP_AUTO_WB: 1,
        cv2.CAP_PROP_WB_TEMPERATURE: 4600,
        cv2.CAP_PROP_FOURCC: 0,
        cv2.CAP_PROP_FRAME_WIDTH: 640,
        cv2.CAP_PROP_FRAME_HEIGHT: 480,
    }


@dataclass
class Webcam:
    """It has a fixed focus, and queues four frames of the current `shade` as the driver does."""

    index: int = 0
    shade: int = 0
    metered: tuple = (156, 32)
    """The exposure and gain that give `shade`. What the camera reports may be stale."""
    bgr24: bool = False
    """It has no MJPG, and OpenCV 4.11 hands on its bytes in one row."""
    plugged_in: bool = True
    corrupt_frames: int = 0
    grabs: int = 0
    waking_grabs: int = 0
    """So many fail first, as on a Mac."""
    in_use: bool = False
    running: threading.Event = field(default_factory=threading.Event)
    properties: dict = field(default_factory=_automatic)

    def __call__(self, index, api):
        """Stands in for `cv2.VideoCapture`."""
        self.in_use = self.plugged_in and index == self.index
        self._queue = []
        self.running.set()
        return self

    def isOpened(self):  # noqa: N802
        return self.in_use

    def grab(self):
        self.running.wait()
        time.sleep(0.002)
        self._queue += [self._exposed()] * (4 - len(self._queue))
        self._grabbed = self._queue.pop(0)
        self.grabs += 1
        return self.plugged_in and self.grabs > self.waking_grabs

    def _exposed(self):
        if self.properties[cv2.CAP_PROP_AUTO_EXPOSURE] != 1:
            return self.shade
        light = self.properties[cv2.CAP_PROP_EXPOSURE] * self.properties[cv2.CAP_PROP_GAIN]
        return min(round(self.shade * light / (self.metered[0] * self.metered[1])), 255)

    def retrieve(self):
        if self.corrupt_frames:
            self.corrupt_frames -= 1
            return False, None
        size = self.properties[cv2.CAP_PROP_FRAME_HEIGHT], self.properties[cv2.CAP_PROP_FRAME_WIDTH]
        frame = np.full((*size, 3), self._grabbed, np.uint8)
        return True, frame.reshape(1, -1) if self.bgr24 else frame

    def get(self, name):
        return float(self.properties.get(name, -1))

    def set(self, name, value):
        switch, manual = _SWITCH_OF.get(name, (None, None))
        if name not in self.properties or self.properties.get(switch) != manual:
            return False
        self.properties[name] = int(value)
        return True

    def release(self):
        self.in_use = False
