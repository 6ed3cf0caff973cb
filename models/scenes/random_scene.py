"""Training pictures: random dice on random tables, under random lamps and lenses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from models.scenes import artwork
from models.scenes.backdrops import noise, random_backdrop, random_colour
from models.scenes.cube import Colour, Cube, Lamp, Material, obliqueness
from models.scenes.stage import Picture, compose, develop, resting
from models.scenes.view import Floats, Projection, rotation, unit

SIZE = 448
BLANK, SYMBOL = "blank", "symbol"
_STEEPEST_VIEW = 60


@dataclass(frozen=True)
class Placed:
    cube: Cube
    face: str
    """A number of pips, `BLANK` or `SYMBOL`."""
    cocked: bool


@dataclass(frozen=True)
class RenderedScene:
    picture: Picture
    view: Projection
    dice: Sequence[Placed]


@dataclass(frozen=True)
class _Make:
    material: Material
    side: float
    faces: Sequence[tuple[str, artwork.Ink]]


def _colour(values: Floats) -> Colour:
    return float(values[0]), float(values[1]), float(values[2])


def _body_and_ink(rng: Generator) -> tuple[Floats, Floats]:
    family = rng.random()
    if family < 0.25:
        body = rng.uniform(0.8, 0.98) * np.array([rng.uniform(0.75, 1), rng.uniform(0.95, 1), 1])
    elif family < 0.36:
        body = np.full(3, rng.uniform(0.07, 0.22))
    else:
        body = random_colour(rng)
    while True:
        shade = rng.choice([rng.uniform(0.03, 0.2), rng.uniform(0.8, 1)])
        ink = random_colour(rng) if rng.random() < 0.25 else np.full(3, shade)
        if abs((body - ink) @ (0.15, 0.55, 0.3)) > 0.25:
            return body**2, ink**2


def _material(rng: Generator) -> Material:
    body, ink = _body_and_ink(rng)
    swirl = body * rng.uniform(0.3, 1.5) if rng.random() < 0.6 else (body + random_colour(rng) ** 2) / 2
    return Material(
        body=_colour(body),
        ink=_colour(ink),
        edge_radius=rng.uniform(0.05, 0.36),
        ball_radius=rng.uniform(1.33, 1.58) if rng.random() < 0.4 else 1.8,
        gloss=float(np.exp(rng.uniform(-2.4, 0.3))),
        roughness=rng.uniform(0.04, 0.3),
        dent=rng.uniform(0, 1.3),
        clarity=rng.uniform(0.3, 0.9) if rng.random() < 0.15 and max(ink.mean(), body.mean()) > 0.4 else 0,
        glow=rng.uniform(0, 0.7) if rng.random() < 0.4 else 0,
        pitting=rng.uniform(0, 0.04) if rng.random() < 0.4 else 0,
        glitter=rng.uniform(0.1, 0.7) if rng.random() < 0.12 else 0,
        swirl=_colour(swirl) if rng.random() < 0.18 else None,
        swirl_scale=float(np.exp(rng.uniform(-0.3, 2))),
        ace_ink=(0.02, 0.02, 0.6) if body[1] > 0.5 and rng.random() < 0.35 else None,
    )


def _make(rng: Generator) -> _Make:
    material, family = _material(rng), rng.random()
    if family < 0.62:
        faces = [(str(count), ink) for count, ink in enumerate(artwork.random_pip_set(rng), 1)]
        if rng.random() < 0.15:
            faces[0] = (SYMBOL, artwork.random_symbol(rng))
        return _Make(material, rng.uniform(13, 18), faces)
    material = replace(material, ace_ink=None, ball_radius=rng.choice([material.ball_radius, 1.8]))
    if family < 0.96:
        faces = [
            (SYMBOL, artwork.random_symbol(rng)) if rng.random() < 0.5 else (BLANK, artwork.blank())
            for _ in range(6)
        ]
        return _Make(material, rng.uniform(11, 17), faces)
    return _Make(replace(material, edge_radius=0.05, ball_radius=1.8), 9, [(BLANK, artwork.blank())] * 6)


def _view(rng: Generator) -> Projection:
    # A steep view is nearly always upright, which is all that tells the top of a die from its front.
    tilt, roll = [
        (rng.uniform(0, 22), rng.uniform(0, 360)),
        (rng.uniform(15, 36), rng.normal(0, 35)),
        (rng.uniform(32, 54), rng.normal(0, 9)),
    ][rng.choice(3, p=[0.52, 0.28, 0.2])]
    pixels_per_mm = float(np.exp(rng.uniform(np.log(2.1), np.log(4.2))))
    return Projection.above(
        (SIZE, SIZE), pixels_per_mm, SIZE / pixels_per_mm * rng.uniform(1.4, 3.5), tilt, roll
    )


def _lamp(rng: Generator, view: Projection) -> Lamp:
    direction = (
        rotation((0, 0, 1), rng.uniform(0, 360)) @ rotation((1, 0, 0), rng.triangular(5, 50, 71))[:, 2]
    )
    if rng.random() < 0.27:  # where the top faces mirror it into the lens
        direction = unit(view.position * (-1, -1, 1)) + rng.normal(0, 0.12, 3)
    ambient = np.exp(rng.uniform(-3.8, -0.4)) if rng.random() < 0.85 else rng.uniform(0.7, 1.08)
    return Lamp(
        position=direction * rng.uniform(150, 700),
        colour=_colour((1.1 - ambient) / max(direction[2], 0.6) * np.exp(rng.normal(0, 0.08, 3))),
        ambient=_colour(ambient * np.exp(rng.normal(0, 0.08, 3))),
        softness=float(np.exp(rng.uniform(-3.4, -1))),
    )


def _footprint(cube: Cube) -> cv2.typing.RotatedRect:
    angle = np.degrees(np.arctan2(cube.axes[1, 0], cube.axes[0, 0]))
    return (float(cube.centre[0]), float(cube.centre[1])), (cube.side * 0.97, cube.side * 0.97), float(angle)


def _throw(rng: Generator, make: _Make, view: Projection, beside: Cube | None) -> Placed:
    spot, angle = view.point_at(*rng.uniform(8, SIZE - 8, 2)), rng.uniform(0, 360)
    if beside is not None:
        heading, gap = rng.uniform(0, 360), rng.uniform(1, 1.3)
        if rng.random() < 0.5:  # face to face
            heading, gap = _footprint(beside)[2] + 90 * rng.integers(4), rng.uniform(1, 1.08)
            angle = heading + rng.normal(0, 3)
        reach = ((make.side + beside.side) / 2 * gap, rng.normal(0, 2), 0)
        spot = beside.centre + rotation((0, 0, 1), heading) @ reach
    lean = rng.uniform(16, 38) if rng.random() < 0.04 else 0
    centre, axes = resting(spot, make.side, angle, lean, rng.uniform(0, 360))
    order = [face for pair in rng.permutation(3) for face in rng.permutation([pair, 5 - pair])]
    cube = Cube(centre, make.side, axes, make.material, [make.faces[i][1] for i in order], order.index(0))
    return Placed(cube, make.faces[order[0]][0], lean > 0)


def _scatter(rng: Generator, view: Projection) -> list[Placed]:
    makes = [_make(rng) for _ in range(rng.integers(2, 7))]
    huddle, dice = rng.uniform(0.1, 0.85), list[Placed]()
    for _ in range(rng.integers(10, 30)):
        beside = dice[rng.integers(len(dice))].cube if dice and rng.random() < huddle else None
        die = _throw(rng, makes[rng.integers(len(makes))], view, beside)
        footprint = _footprint(die.cube)
        clear = not any(
            cv2.rotatedRectangleIntersection(footprint, _footprint(other.cube))[0] for other in dice
        )
        if clear and obliqueness(die.cube, view) < (48 if die.cocked else _STEEPEST_VIEW):
            dice.append(die)
    return dice


def _marbles(rng: Generator, view: Projection, dice: Sequence[Placed]) -> list[Cube]:
    """Beads and counters: solid things that are not cubes."""
    marbles = []
    for _ in range(rng.choice([0, 0, 0, 0, 2, 4])):
        side = rng.uniform(9, 20)
        centre, axes = resting(view.point_at(*rng.uniform(0, SIZE, 2)), side, 0)
        if all(np.linalg.norm(die.cube.centre - centre) > 26 for die in dice):
            round_ = replace(_material(rng), edge_radius=1, ball_radius=1.8)
            marbles.append(Cube(centre, side, axes, round_, [artwork.blank()] * 6))
    return marbles


def _photograph(rng: Generator, linear: Floats) -> Picture:
    light = np.exp(noise(rng, SIZE, 300) * rng.uniform(0, 0.4))
    if rng.random() < 0.3:  # the shadow of an arm or a phone
        edge = np.clip(noise(rng, SIZE, rng.uniform(120, 400)) * rng.uniform(2, 25), 0, 1)
        light *= 1 - rng.uniform(0.4, 0.88) * edge
    linear = linear * (light * np.exp(rng.normal(-0.05, 0.3))).astype(np.float32)[..., None]
    if rng.random() < 0.5:  # a phone's tone curve, where a webcam clips
        linear = linear * 1.5 / (1 + 0.65 * linear)
    picture = develop(np.asarray(cv2.GaussianBlur(linear, (0, 0), np.exp(rng.uniform(-1, 0.45))), np.float32))
    if rng.random() < 0.3:
        amount = rng.uniform(0.3, 1.2)
        sharpened = cv2.addWeighted(picture, 1 + amount, cv2.GaussianBlur(picture, (0, 0), 1.8), -amount, 0)
        picture = np.asarray(sharpened, np.uint8)
    grain = noise(rng, SIZE, rng.uniform(1, 2)) * np.float32(np.exp(rng.uniform(-0.5, 1.9)))
    return np.asarray(cv2.add(picture, cv2.merge([grain] * 3), dtype=cv2.CV_8U), np.uint8)


def random_scene(rng: Generator, photos: Sequence[Picture] = ()) -> RenderedScene:
    view = _view(rng)
    dice = _scatter(rng, view)
    camouflage = None
    if dice and rng.random() < 0.22:
        camouflage = np.sqrt(dice[0].cube.material.body) * rng.uniform(0.8, 1.05) + rng.normal(0, 0.025, 3)
    floor, lamp = random_backdrop(rng, SIZE, photos, camouflage), _lamp(rng, view)
    detail = min(1.4, 3.3 * float(np.linalg.norm(view.position)) / view.focal + 0.1)
    linear = compose(
        floor, [die.cube for die in dice] + _marbles(rng, view, dice), view, lamp, max(detail, 1)
    )
    return RenderedScene(_photograph(rng, linear), view, dice)
