"""Cameras, and recordings that stand in for them."""

from hardware.cameras.source import CameraSource, NoCameraError

__all__ = ["CameraSource", "NoCameraError"]
