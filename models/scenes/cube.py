"""Ray-casts one rounded cube. Colours are linear blue, green and red."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import cv2
import numpy as np
from numpy.typing import ArrayLike

from models.scenes.artwork import SIDE, Ink
from models.scenes.view import Floats, Projection, unit

Colour = tuple[float, float, float]
CORNERS = np.array(list(product((-1.0, 1.0), repeat=3)))
_NEWTON_STEPS = 4


@dataclass(frozen=True)
class Material:
    body: Colour
    ink: Colour
    edge_radius: float = 0.16
    """As a share of half the side."""
    ball_radius: float = 1.8
    """The cube is cut by a ball of this radius; at 1.41 its faces are circles."""
    gloss: float = 0.5
    roughness: float = 0.15
    dent: float = 0.5
    ink_gloss: float = 1
    """As a share of `gloss`."""
    clarity: float = 0
    glitter: float = 0
    glow: float = 0
    """How much light spreads inside the plastic, which evens out its faces."""
    pitting: float = 0
    swirl: Colour | None = None
    swirl_scale: float = 3
    ace_ink: Colour | None = None
    """Another colour for the first face."""


@dataclass(frozen=True)
class Lamp:
    position: Floats
    colour: Colour = (0.7, 0.7, 0.7)
    ambient: Colour = (0.35, 0.35, 0.35)
    softness: float = 0.15
    occlusion: float = 0.8
    """The share of the ambient light that a die keeps from the floor at its foot."""


@dataclass(frozen=True)
class Cube:
    centre: Floats
    side: float
    axes: Floats
    """Columns: the cube's own x, y and z. Its z is the top."""
    material: Material
    faces: Sequence[Ink]
    """Top, bottom, then the two pairs of opposite sides."""
    ace: int = -1
    """Which of `faces` takes the material's `ace_ink`."""

    def to_table(self, points: ArrayLike) -> Floats:
        return np.asarray(np.asarray(points) @ self.axes.T * self.side / 2 + self.centre)

    @cached_property
    def hull(self) -> Floats:
        """Points round the rounded corners, enough to outline the cube from any side."""
        edge, ball = self.material.edge_radius, self.material.ball_radius
        reach = [(1, 1 - edge, 1 - edge), (1 - 0.3 * edge, 1 - 0.3 * edge, 1 - edge), (1, 1 - 0.6 * edge, 0)]
        points = np.vstack([CORNERS * np.roll(point, turn) for point in reach for turn in range(3)])
        return self.to_table(points * np.minimum(1, ball / np.linalg.norm(points, axis=1, keepdims=True)))

    @cached_property
    def atlas(self) -> Floats:
        """Every face side by side: ink, and the slopes of its engraving."""
        ink = np.hstack(list(self.faces)).astype(np.float32) / 255
        depth = cv2.GaussianBlur(ink, (0, 0), 2.2)
        slopes = [cv2.Sobel(depth, -1, dx, 1 - dx, scale=self.material.dent) for dx in (1, 0)]
        return np.asarray(cv2.merge([ink, *slopes]), np.float32)


def _column(values: ArrayLike) -> Floats:
    return np.asarray(values, np.float32).reshape(3, 1)


def _length(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt((vectors * vectors).sum(0)) + np.float32(1e-9))


def _surface(points: Floats, material: Material) -> tuple[Floats, Floats]:
    """Distance to the surface, and its normal."""
    core = 1 - material.edge_radius
    outward = points - np.clip(points, -core, core)
    gap = _length(outward)
    distance, normal = gap - material.edge_radius, outward / gap
    if material.ball_radius > 1.7:
        return distance, normal
    radius = _length(points)
    ball = radius - material.ball_radius
    blend = np.clip(0.5 + (ball - distance) * 10, 0, 1)
    return np.maximum(distance, ball), normal + (points / radius - normal) * blend


def _trace(eye: Floats, rays: Floats, material: Material) -> tuple[Floats, Floats, Floats]:
    """Where rays meet the cube, the normals there, and 1 for each ray that does."""
    points = eye + rays * ((-np.sign(rays) - eye) / (rays + 1e-9)).max(0)
    distance, normal = _surface(np.clip(points, -3, 3), material)
    # Rays that land on a flat are already there. The shape is convex, so Newton's method finds the rest.
    curved = np.flatnonzero((distance > 0.004) & (np.abs(points).max(0) < 1.001))
    near, along = points.take(curved, 1), rays.take(curved, 1)
    gap, facing = distance[curved], normal.take(curved, 1)
    for _ in range(_NEWTON_STEPS):
        near = near + along * (gap / np.maximum(-(facing * along).sum(0), 0.15))
        gap, facing = _surface(near, material)
    points[:, curved], normal[:, curved], distance[curved] = near, facing, gap
    return points, normal, (distance < 0.015).astype(np.float32)


def _printed(cube: Cube, points: Floats) -> tuple[Floats, Floats, Floats]:
    """The ink at points of the surface, how engraving bends the normal, and the face's index."""
    x, y, z = points
    size = np.abs(points)
    on_z = (size[2] >= size[0]) & (size[2] >= size[1])
    on_x = ~on_z & (size[0] >= size[1])
    face = np.where(on_z, z < 0, np.where(on_x, 2 + (x < 0), 4 + (y < 0))).astype(np.float32)
    u, v = np.where(on_x, y, x), np.where(on_z, -y, z)
    across = (np.clip(u, -0.98, 0.98) + 1 + 2 * face) * (SIDE / 2) - 0.5
    down = (v + 1) * (SIDE / 2) - 0.5
    ink, du, dv = _look_up(cube.atlas, across, down)
    bend = np.stack([du * ~on_x, du * on_x - dv * on_z, dv * ~on_z])
    return ink, bend, face


def _look_up(texture: Floats, x: Floats, y: Floats) -> Floats:
    # remap takes at most 32767 columns, so the points are folded into rows.
    columns = 256
    maps = [np.resize(values, (len(x) // columns + 1, columns)).astype(np.float32) for values in (x, y)]
    found = cv2.remap(texture, maps[0], maps[1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)
    return np.ascontiguousarray(found.reshape(-1, 3)[: len(x)].T, np.float32)


def _body(cube: Cube, points: Floats, rays: Floats, normal: Floats, floor: Floats) -> Floats:
    material = cube.material
    rng = np.random.default_rng(int(abs(cube.centre[0]) * 1000))
    colour = _column(material.body) * np.ones_like(points)
    if material.swirl is not None:
        waves = (rng.normal(size=(3, 3)) * material.swirl_scale).astype(np.float32) @ points
        share = np.clip(0.4 + np.sin(waves[0] + 1.5 * np.sin(waves[1]) + np.sin(waves[2])), 0, 1)
        colour += (_column(material.swirl) - colour) * share
    if material.clarity:
        inside = rays - 0.55 * normal
        far = points + inside * ((np.sign(inside) - points) / (inside + 1e-9)).min(0)
        ghost, _, face = _printed(cube, far)
        tint = _column(material.body) / max(material.body)
        behind = (_column(floor) * 0.7 + 0.08) * (1 - 0.45 * (face > 1))
        through = tint * (behind + (_column(material.ink) * 0.4 - behind) * ghost * material.clarity * 0.7)
        colour += (through - colour) * material.clarity
    if material.glitter:
        colour += material.glitter * rng.random(points.shape[1], np.float32) ** 14
    return colour


def _shade(cube: Cube, lamp: Lamp, floor: Floats, points: Floats, rays: Floats, normal: Floats) -> Floats:
    material = cube.material
    ink, bend, face = _printed(cube, points)
    paint = _column(material.ink)
    if material.ace_ink is not None:
        paint = np.where(face == cube.ace, _column(material.ace_ink), paint)
    albedo = _body(cube, points, rays, normal, floor)
    albedo += (paint - albedo) * ink
    if material.pitting:
        bend += material.pitting * np.random.default_rng(len(ink)).standard_normal(bend.shape, np.float32)
    normal = normal + bend
    normal /= _length(normal)

    to_lamp = _column((lamp.position - cube.centre) @ cube.axes / (cube.side / 2)) - points
    to_lamp /= _length(to_lamp)
    upward = cube.axes[2].astype(np.float32) @ normal
    lit = np.maximum((to_lamp * normal).sum(0), 0)
    light = _column(lamp.ambient) * (0.62 + 0.38 * upward) + _column(lamp.colour) * lit
    light += _column(floor * 0.3) * (1 - upward)
    light += (_column(lamp.ambient) + _column(lamp.colour) * 0.7 - light) * material.glow

    facing = np.clip(-(rays * normal).sum(0), 0, 1)
    mirrored = rays + 2 * facing * normal
    off_lamp = (1 - (mirrored * to_lamp).sum(0)) / (material.roughness**2 + lamp.softness**2)
    shine = _column(lamp.colour) * (material.gloss / (1 + off_lamp * off_lamp))
    shine *= 1 + (material.ink_gloss - 1) * ink
    rim = _column(floor + 0.1) * (min(material.gloss, 1) * (0.03 + 0.6 * (1 - facing) ** 4))
    return np.asarray(albedo * light + shine + rim)


def draw_cube(picture: Floats, cube: Cube, view: Projection, lamp: Lamp, detail: float = 1.5) -> None:
    """Paint the cube over a linear picture, with `detail` rays across each pixel."""
    outline = view.project(cube.hull)
    left, top = np.maximum(np.floor(outline.min(0)) - 1, 0).astype(int)
    right, bottom = np.minimum(np.ceil(outline.max(0)) + 2, view.size).astype(int)
    if right - left < 3 or bottom - top < 3:
        return
    behind = picture[top:bottom, left:right]
    wide, tall = round((right - left) * detail), round((bottom - top) * detail)
    x = left - 0.5 + (np.arange(wide) + 0.5) * (right - left) / wide
    y = top - 0.5 + (np.arange(tall) + 0.5) * (bottom - top) / tall
    grid = [axis.ravel() for axis in np.meshgrid(x.astype(np.float32), y.astype(np.float32))]
    rays = cube.axes.T.astype(np.float32) @ view.rays(grid[0], grid[1])
    eye = _column((view.position - cube.centre) @ cube.axes / (cube.side / 2))
    points, normal, cover = _trace(eye, rays, cube.material)
    hit = np.flatnonzero(cover)
    floor = np.array(cv2.mean(behind)[:3])
    layer = np.zeros((4, wide * tall), np.float32)
    layer[:3, hit] = _shade(cube, lamp, floor, points.take(hit, 1), rays.take(hit, 1), normal.take(hit, 1))
    layer[3] = cover
    sprite = cv2.merge(list(layer.reshape(4, tall, wide)))
    sprite = cv2.resize(sprite, (right - left, bottom - top), interpolation=cv2.INTER_AREA)
    behind *= 1 - sprite[..., 3:]
    behind += sprite[..., :3]


def obliqueness(cube: Cube, view: Projection) -> float:
    """Degrees between the top face's normal and the direction to the camera."""
    return float(np.degrees(np.arccos(min(1.0, float(unit(view.position - cube.centre) @ cube.axes[:, 2])))))
