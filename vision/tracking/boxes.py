"""Geometry of the boxes around dice."""

import math

from vision.camera import Frame
from vision.dice import Box


def centre(box: Box) -> tuple[float, float]:
    left, top, right, bottom = box
    return (left + right) / 2, (top + bottom) / 2


def width(box: Box) -> float:
    left, top, right, bottom = box
    return max((right - left + bottom - top) / 2, 1)


def widths_apart(one: Box, other: Box) -> float:
    """Infinite for boxes too unlike in size to be one die."""
    narrow, wide = sorted((width(one), width(other)))
    return math.dist(centre(one), centre(other)) / wide if wide < 2 * narrow else math.inf


def grown(box: Box, widths: float) -> Box:
    left, top, right, bottom = box
    margin = round(widths * width(box))
    return left - margin, top - margin, right + margin, bottom + margin


def window(box: Box, scale: float = 1) -> tuple[slice, slice]:
    """The rows and columns that the box covers in a picture `scale` times the size of its frame."""
    left, top, right, bottom = (max(edge * scale, 0) for edge in box)
    return slice(int(top), math.ceil(bottom)), slice(int(left), math.ceil(right))


def cut_out(frame: Frame, box: Box, margin: float) -> Frame:
    return frame[window(grown(box, margin))]
