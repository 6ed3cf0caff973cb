"""Cameras, and recordings that stand in for them."""

from hardware.cameras.source import CameraSource
from hardware.cameras.webcams import Webcam, find_webcams
from hardware.errors import NoCameraError

__all__ = ["CameraSource", "NoCameraError", "Webcam", "find_webcams"]
