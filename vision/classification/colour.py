"""Tells kinds of dice apart by the colour of their plastic, whatever the lamp does to it."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.camera import Frame
from vision.detection.pose import Floats, Pose, side_of
from vision.detection.pyramid import Pyramid

_GAMMA = 2.2
_SIZE = 20
_X, _Y = np.meshgrid(*[(np.arange(_SIZE) + 0.5) / _SIZE - 0.5] * 2)
_RIM = np.abs((np.abs(_X) ** 3 + np.abs(_Y) ** 3) ** (1 / 3) - 0.41) < 0.045

# A die may lie in more or less light than the tray as a whole, and may mirror the lamp, which adds white.
_SHADE, _GLARE = (
    grid.reshape(-1, 1)
    for grid in np.meshgrid(
        np.linspace(-1.6, 0.8, 17), [0, 0.006, 0.015, 0.03, 0.05, 0.08, 0.12, 0.18, 0.26, 0.36, 0.5, 0.7]
    )
)
_UNLIKELINESS = (np.abs(_SHADE) * np.where(_SHADE < 0, 2.2, 4) + 7 * np.sqrt(_GLARE))[:, 0]
_LEAST_SPREAD = 0.03


def body_colour(picture: Pyramid, pose: Pose) -> Floats:
    """From the rim of the top face, where there is least ink. 0 to 1, as the camera encodes it."""
    rim = np.sort(picture.cut(pose, _SIZE, 1)[_RIM], axis=0)
    return np.asarray(rim[len(rim) // 2] / 255)


def whiteness(frame: Frame, pose: Pose) -> float:
    """The darkest of the three colours in the middle of the top face, from 0 to 1."""
    patch = cv2.getRectSubPix(frame, (max(1, round(side_of(pose) * 0.45)),) * 2, pose[:, 2].tolist())
    return min(cv2.mean(patch)[:3]) / 255


def lighting(scene: Sequence[float] | Floats, usual: Floats) -> Floats:
    """How much more light of each colour a scene has than usual. A dark channel counts for little."""
    seen = np.asarray(scene, float)
    overall = (seen.sum() + 6) / (usual.sum() + 6)
    return np.asarray(((seen + 25 * overall) / (usual + 25)) ** _GAMMA)


class ColourModel:
    """The colour of one kind of die."""

    def __init__(self, bodies: Floats, lights: Floats, also: Sequence[int] = ()) -> None:
        """`also` picks examples that stand for themselves, beside the median of them all."""
        albedos = bodies**_GAMMA / lights
        shades = np.vstack([np.median(albedos, axis=0), albedos[list(also)]])
        self._appearances = shades[:, None] * np.exp(_SHADE) + _GLARE
        errors = [self._errors(body[None], light).min() for body, light in zip(bodies, lights, strict=True)]
        self._spread = max(_LEAST_SPREAD, 1.5 * float(np.sqrt(np.quantile(errors, 0.7))))

    def surprise(self, bodies: Floats, light: Floats) -> Floats:
        """Minus the log of each colour's likelihood: about 1 for this kind, over 10 for another."""
        misfit = self._errors(bodies, light) / self._spread**2
        return np.asarray((4 * np.log1p(misfit / 6) + _UNLIKELINESS).min((1, 2)))

    def _errors(self, bodies: Floats, light: Floats) -> Floats:
        lit = np.minimum(self._appearances * light, 1) ** (1 / _GAMMA)
        exposure = min(max(sum(light.tolist()) / 3, 0.22), 1) ** (1 / _GAMMA)
        return np.asarray(np.square(bodies[:, None, None] - lit) @ np.full(3, exposure**-2))
