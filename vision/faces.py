"""Looks closely at each candidate: what its top face shows, and exactly where that face lies."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.camera import Frame
from vision.network import Network
from vision.pose import Floats, Pose, compose, decode_shape, rectify

CLASSES = ("1", "2", "3", "4", "5", "6", "blank", "symbol", "none", "hidden")
BLANK, SYMBOL, NONE, HIDDEN = range(6, 10)
CROP_SIZE = 48
CROP_SPAN = 1.9
CORRECTION_GAIN = 5
"""The network gives its small corrections this many times too large, which trains better."""
