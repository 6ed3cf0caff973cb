"""A pinhole camera over a table. Lengths are millimetres, and z points up from the table."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]


def rotation(axis: ArrayLike, degrees: float) -> Floats:
    return np.asarray(cv2.Rodrigues(unit(axis) * np.radians(degrees))[0], float)


def unit(vector: ArrayLike) -> Floats:
    values = np.asarray(vector, float)
    return np.asarray(values / np.linalg.norm(values))


@dataclass(frozen=True)
class Projection:
    size: tuple[int, int]
    centre: tuple[float, float]
    focal: float
    position: Floats
    axes: Floats
    """Rows: the picture's right, its down, and the direction of view."""

    @classmethod
    def above(
        cls, size: tuple[int, int], pixels_per_mm: float, distance: float, tilt: float, roll: float = 0
    ) -> "Projection":
        """Look at the origin from `tilt` degrees off vertical."""
        axes = rotation((0, 0, 1), roll) @ np.diag([1.0, -1, -1]) @ rotation((1, 0, 0), -tilt)
        return cls(size, (size[0] / 2, size[1] / 2), pixels_per_mm * distance, -axes[2] * distance, axes)

    def project(self, points: ArrayLike) -> Floats:
        seen = (np.asarray(points, float) - self.position) @ self.axes.T
        return np.asarray(seen[..., :2] / seen[..., 2:] * self.focal + self.centre)

    def rays(self, x: Floats, y: Floats) -> Floats:
        """Unit directions through pixels, with the coordinate as the first axis."""
        rays = np.stack([x - self.centre[0], y - self.centre[1], np.full_like(x, self.focal)])
        return np.asarray(self.axes.T.astype(x.dtype) @ (rays / np.sqrt((rays * rays).sum(0))))

    def point_at(self, x: float, y: float, height: float = 0) -> Floats:
        """The point at `height` above the table that a pixel shows."""
        ray = self.rays(np.array([x], float), np.array([y], float))[:, 0]
        return np.asarray(self.position + ray * (height - self.position[2]) / ray[2])
