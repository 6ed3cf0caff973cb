"""Sets cubes on a floor, with their shadows, and develops the picture."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from models.scenes.cube import Cube, Lamp, draw_cube
from models.scenes.view import Floats, Projection, rotation

Picture = NDArray[np.uint8]


def noise(rng: Generator, size: int, across: float, down: float | None = None) -> Floats:
    """Smooth noise whose grains are about `across` by `down` pixels."""
    grains = rng.standard_normal((int(size / (down or across)) + 2, int(size / across) + 2), np.float32)
    return np.asarray(cv2.resize(grains, (size, size), interpolation=cv2.INTER_CUBIC), np.float32)


def resting(
    spot: Floats, side: float, angle: float, lean: float = 0, towards: float = 0
) -> tuple[Floats, Floats]:
    """The centre and axes of a cube over `spot`, turned by `angle` and cocked by `lean` degrees."""
    hinge = rotation((0, 0, 1), towards)[:, 0]
    axes = rotation(hinge, lean) @ rotation((0, 0, 1), angle)
    return np.array([spot[0], spot[1], side / 2 * np.abs(axes[2]).sum()]), axes


def _shadow(view: Projection, outlines: Sequence[Floats], blur: float) -> Floats:
    """Drawn at half size, which is four times quicker and softens the edge."""
    mask = np.zeros((view.size[1] // 2, view.size[0] // 2), np.uint8)
    for outline in outlines:
        corners = (view.project(outline) * 8).astype(np.int32)
        cv2.fillConvexPoly(mask, cv2.convexHull(corners), (255,), cv2.LINE_AA, 4)
    return np.asarray(cv2.GaussianBlur(mask.astype(np.float32) / 255, (0, 0), max(blur / 2, 0.4)), np.float32)


def _cast(points: Floats, lamp: Lamp) -> Floats:
    rays = points - lamp.position
    return np.asarray(points - rays * points[:, 2:] / rays[:, 2:])


def compose(
    floor: Floats, cubes: Sequence[Cube], view: Projection, lamp: Lamp, detail: float = 1.5
) -> Floats:
    """Light `floor`, a linear picture of the bare table, and stand the cubes on it."""
    die_pixels = 16 * view.focal / float(np.linalg.norm(view.position))
    cast = _shadow(view, [_cast(cube.hull, lamp) for cube in cubes], die_pixels * lamp.softness * 0.6)
    contact = _shadow(view, [cube.hull * (1, 1, 0) for cube in cubes], die_pixels * 0.13)
    direct = np.multiply(lamp.colour, lamp.position[2] / np.linalg.norm(lamp.position))
    reach = cv2.merge([1 - 0.97 * cast, 1 - lamp.occlusion * contact])
    light = cv2.transform(reach, np.stack([direct, np.array(lamp.ambient)], 1))
    picture = np.asarray(floor * cv2.resize(light, view.size), np.float32)
    for cube in sorted(cubes, key=lambda cube: -float(np.linalg.norm(cube.centre - view.position))):
        draw_cube(picture, cube, view, lamp, detail)
    return picture


def develop(linear: Floats) -> Picture:
    return np.asarray(cv2.convertScaleAbs(cv2.sqrt(np.maximum(linear, 0)), alpha=255), np.uint8)


def box_of(cube: Cube, view: Projection) -> Floats:
    outline = view.project(cube.hull)
    return np.concatenate([outline.min(0), outline.max(0)])
