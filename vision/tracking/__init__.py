"""Turns a stream of frames into exactly one event for each throw."""

from vision.tracking.layout import TrayLayout
from vision.tracking.recordings import throws_in
from vision.tracking.tracker import ThrowTracker

__all__ = ["ThrowTracker", "TrayLayout", "throws_in"]
