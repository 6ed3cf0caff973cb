"""Plugs a webcam into each process of a pretend Pi that has a USB port."""

import os
from pathlib import Path

if Path(os.environ["PRETEND_PI"], "usb-port").exists():
    import cv2

    from hardware.cameras import webcams
    from tests.hardware.fakes.pretend_pi import SharedWebcam

    cv2.VideoCapture = SharedWebcam()
    webcams._BY_ID = Path(os.environ["PRETEND_PI"], "dev/v4l/by-id")
