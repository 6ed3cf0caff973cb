"""Turns a stream of frames into exactly one event for each throw."""

from vision.tracking.layout import TrayLayout
from vision.tracking.tracker import ThrowTracker, frames_of, throws_in

__all__ = ["ThrowTracker", "TrayLayout", "frames_of", "throws_in"]
