"""`python -m hardware.cameras.snapshot SOURCE` writes a small JPEG of what a camera sees."""

import sys

import cv2

from hardware.cameras.source import CameraSource

_WIDTH = 640
_WARM_UP_FRAMES = 10  # the first are dark, until the exposure has settled

if __name__ == "__main__":
    with CameraSource(sys.argv[1])() as camera:
        for _ in range(_WARM_UP_FRAMES):
            frame, _seconds = camera.read()
    scale = _WIDTH / frame.shape[1]
    small = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    sys.stdout.buffer.write(cv2.imencode(".jpg", small)[1].tobytes())
