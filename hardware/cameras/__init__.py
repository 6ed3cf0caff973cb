"""Cameras, and recordings that stand in for them."""

from hardware.cameras.source import CameraSource, NoCameraError, find_usb_cameras

__all__ = ["CameraSource", "NoCameraError", "find_usb_cameras"]
