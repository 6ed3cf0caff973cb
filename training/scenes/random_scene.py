"""Training pictures: random dice on random tables, under random lamps and lenses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from models.scenes import artwork
from models.scenes.cube import Cube, Lamp, Material, obliqueness
from models.scenes.stage import Picture, compose, develop, noise, resting
from models.scenes.view import Floats, Projection, rotation, unit
from training.scenes.backdrops import random_backdrop
from training.scenes.plastics import NAMED_COLOURS, as_colour, random_material
from training.scenes.symbols import BLANK, FAMILY_SIZE, SYMBOL, Fonts, Glyph, placed, random_emblem

SIZE = 448
_STEEPEST_VIEW = 60


@dataclass(frozen=True)
class Placed:
    cube: Cube
    face: str
    """A number of pips, `BLANK` or `SYMBOL`."""
    cocked: bool
    glyph: int = -1
    """The number of its top face in the scene's library, if it is from there."""


@dataclass(frozen=True)
class RenderedScene:
    picture: Picture
    view: Projection
    dice: Sequence[Placed]


@dataclass(frozen=True)
class Make:
    """One design of die."""

    material: Material
    side: float
    faces: Sequence[tuple[str, artwork.Ink]]
    """Six, each with its class. The first lies opposite the last."""
    glyphs: Sequence[int] = (-1,) * 6


def pipped_faces(rng: Generator, fonts: Fonts, emblem: bool) -> list[tuple[str, artwork.Ink]]:
    """With an emblem for the 1 if asked, and sometimes with a faint logo between the pips of the 2."""
    faces = [(str(count), ink) for count, ink in enumerate(artwork.random_pip_set(rng), 1)]
    if emblem:
        faces[0] = (SYMBOL, random_emblem(rng, fonts))
    if rng.random() < 0.1:
        logo = placed(fonts.random_icon(rng), rng.uniform(0.25, 0.4)) * rng.uniform(0.3, 0.8)
        faces[1] = ("2", np.maximum(faces[1][1], logo.astype(np.uint8)))
    return faces


def game_cube(rng: Generator, colour: str = "") -> Make:
    """A small wooden or plastic marker. The networks take it for a blank die, and only its size tells."""
    material = replace(random_material(rng, colour), edge_radius=rng.uniform(0.03, 0.12), ball_radius=1.8)
    return Make(material, rng.uniform(7.5, 8.5), [(BLANK, artwork.blank())] * 6)


def _make(rng: Generator, fonts: Fonts, library: Sequence[Glyph]) -> Make:
    colour = rng.choice([*NAMED_COLOURS, "white", "white", "black", "blue", "orange", "red", "", "", ""])
    material, family = random_material(rng, colour), rng.random()
    if family < 0.45:
        if material.body[1] > 0.5 and rng.random() < 0.35:
            material = replace(material, ace_ink=(0.02, 0.02, 0.6))
        return Make(material, rng.uniform(13, 18), pipped_faces(rng, fonts, emblem=rng.random() < 0.3))
    if family > 0.97:
        return game_cube(rng, colour)
    first, blanks = rng.integers(len(library) // FAMILY_SIZE) * FAMILY_SIZE, rng.choice([0, 1, 3, 5])
    glyphs = [-1 if place < blanks else int(first + place) for place in rng.permutation(FAMILY_SIZE)]
    faces = [(BLANK, artwork.blank()) if glyph < 0 else library[glyph][:2] for glyph in glyphs]
    material = replace(material, ball_radius=rng.choice([material.ball_radius, 1.8, 1.8]))
    return Make(material, rng.uniform(11, 17), faces, glyphs)


def _view(rng: Generator) -> Projection:
    # A steep view is nearly always upright, which is all that tells the top of a die from its front.
    tilt, roll = [
        (rng.uniform(0, 22), rng.uniform(0, 360)),
        (rng.uniform(15, 36), rng.normal(0, 35)),
        (rng.uniform(32, 54), rng.normal(0, 9)),
    ][rng.choice(3, p=[0.52, 0.28, 0.2])]
    pixels_per_mm = float(np.exp(rng.uniform(np.log(2.1), np.log(4.2))))
    distance = SIZE / pixels_per_mm * rng.uniform(1.4, 3.5)
    if rng.random() < 0.06:  # a close-up, in strong perspective
        pixels_per_mm, distance, tilt = rng.uniform(4, 4.8), rng.uniform(75, 130), tilt / 2
    return Projection.above((SIZE, SIZE), pixels_per_mm, distance, tilt, roll)


def random_lamp(rng: Generator, view: Projection, glaring: bool) -> Lamp:
    direction = (
        rotation((0, 0, 1), rng.uniform(0, 360)) @ rotation((1, 0, 0), rng.triangular(5, 50, 71))[:, 2]
    )
    if glaring:  # where the top faces mirror it into the lens
        direction = unit(view.position * (-1, -1, 1)) + rng.normal(0, 0.12, 3)
    ambient = np.exp(rng.uniform(-3.8, -0.4)) if rng.random() < 0.85 else rng.uniform(0.7, 1.08)
    return Lamp(
        position=direction * rng.uniform(150, 700),
        colour=as_colour((1.1 - ambient) / max(direction[2], 0.6) * np.exp(rng.normal(0, 0.08, 3))),
        ambient=as_colour(ambient * np.exp(rng.normal(0, 0.08, 3))),
        softness=float(np.exp(rng.uniform(-3.4, -1))),
        occlusion=rng.uniform(0.4, 0.9),
    )


def _footprint(cube: Cube) -> cv2.typing.RotatedRect:
    angle = np.degrees(np.arctan2(cube.axes[1, 0], cube.axes[0, 0]))
    return (float(cube.centre[0]), float(cube.centre[1])), (cube.side * 0.97, cube.side * 0.97), float(angle)


def _throw(rng: Generator, make: Make, view: Projection, beside: Cube | None, top: int) -> Placed:
    spot, angle = view.point_at(*rng.uniform(8, np.subtract(view.size, 8))), rng.uniform(0, 360)
    if beside is not None:
        heading, gap = rng.uniform(0, 360), rng.uniform(1, 1.3)
        if rng.random() < 0.5:  # face to face
            heading, gap = _footprint(beside)[2] + 90 * rng.integers(4), rng.uniform(1, 1.08)
            angle = heading + rng.normal(0, 3)
        reach = ((make.side + beside.side) / 2 * gap, rng.normal(0, 2), 0)
        spot = beside.centre + rotation((0, 0, 1), heading) @ reach
    lean = rng.uniform(15, 40) if rng.random() < 0.05 else 0
    centre, axes = resting(spot, make.side, angle, lean, rng.uniform(0, 360))
    sides = [pair for pair in rng.permutation(3) if top not in (pair, 5 - pair)]
    order = [top, 5 - top, *(face for pair in sides for face in rng.permutation([pair, 5 - pair]))]
    cube = Cube(centre, make.side, axes, make.material, [make.faces[i][1] for i in order], order.index(0))
    return Placed(cube, make.faces[top][0], lean > 0, make.glyphs[top])


def throw_among(
    rng: Generator, make: Make, top: int, view: Projection, dice: Sequence[Placed], huddle: float
) -> Placed | None:
    """A die with face `top` up, unless it lands on another. `huddle` is how likely it is to touch one."""
    beside = dice[int(rng.integers(len(dice)))].cube if dice and rng.random() < huddle else None
    die = _throw(rng, make, view, beside, top)
    footprint = _footprint(die.cube)
    clear = not any(cv2.rotatedRectangleIntersection(footprint, _footprint(other.cube))[0] for other in dice)
    return die if clear and obliqueness(die.cube, view) < (48 if die.cocked else _STEEPEST_VIEW) else None


def _scatter(rng: Generator, view: Projection, fonts: Fonts, library: Sequence[Glyph]) -> list[Placed]:
    makes = [_make(rng, fonts, library) for _ in range(rng.integers(3, 8))]
    huddle, dice = rng.uniform(0.1, 0.85), list[Placed]()
    for _ in range(rng.integers(12, 30) if rng.random() < 0.85 else rng.integers(1, 6)):
        die = throw_among(rng, makes[rng.integers(len(makes))], int(rng.integers(6)), view, dice, huddle)
        dice += [die] if die else []
    return dice


def _marbles(rng: Generator, view: Projection, dice: Sequence[Placed]) -> list[Cube]:
    """Beads and counters: solid things that are not cubes."""
    marbles = []
    for _ in range(rng.choice([0, 0, 0, 0, 2, 4])):
        side = rng.uniform(9, 20)
        centre, axes = resting(view.point_at(*rng.uniform(0, SIZE, 2)), side, 0)
        if all(np.linalg.norm(die.cube.centre - centre) > 26 for die in dice):
            round_ = replace(random_material(rng), edge_radius=1, ball_radius=1.8)
            marbles.append(Cube(centre, side, axes, round_, [artwork.blank()] * 6))
    return marbles


@dataclass(frozen=True)
class Lens:
    """What a camera does to the light that reaches it."""

    soft_highlights: bool
    """A phone's tone curve, where a webcam clips."""
    blur: float
    sharpening: float
    grain: float
    grain_size: float

    @classmethod
    def random(cls, rng: Generator) -> "Lens":
        blur, grain = np.exp(rng.uniform((-1, -0.5), (0.45, 1.9)))
        sharpening = rng.uniform(0.3, 1.2) * (rng.random() < 0.3)
        return cls(rng.random() < 0.5, blur, sharpening, grain, rng.uniform(1, 2))

    def photograph(self, rng: Generator, linear: Floats) -> Picture:
        if self.soft_highlights:
            linear = linear * 1.5 / (1 + 0.65 * linear)
        picture = develop(np.asarray(cv2.GaussianBlur(linear, (0, 0), self.blur), np.float32))
        if amount := self.sharpening:
            soft = cv2.GaussianBlur(picture, (0, 0), 1.8)
            picture = np.asarray(cv2.addWeighted(picture, 1 + amount, soft, -amount, 0), np.uint8)
        grain = noise(rng, picture.shape[1], self.grain_size)[: len(picture)] * np.float32(self.grain)
        return np.asarray(cv2.add(picture, cv2.merge([grain] * 3), dtype=cv2.CV_8U), np.uint8)


def arm_shadow(rng: Generator, size: int) -> Floats:
    """The share of the light that passes an arm or a phone."""
    edge = np.clip(noise(rng, size, size * rng.uniform(0.27, 0.9)) * rng.uniform(2, 25), 0, 1)
    return np.asarray(1 - rng.uniform(0.4, 0.88) * edge)


def _unevenly_lit(rng: Generator, linear: Floats) -> Floats:
    light = np.exp(noise(rng, SIZE, 300) * rng.uniform(0, 0.4) + rng.normal(-0.1, 0.4))
    if rng.random() < 0.3:
        light *= arm_shadow(rng, SIZE)
    return np.asarray(linear * light.astype(np.float32)[..., None])


def random_scene(
    rng: Generator, fonts: Fonts, library: Sequence[Glyph], photos: Sequence[Picture] = ()
) -> RenderedScene:
    """`library` holds whole families of symbols, one after another."""
    flat = rng.random() < 0.25  # from far above a die shows no side, and in even light hardly a shadow
    view = (
        Projection.above((SIZE, SIZE), rng.uniform(2.4, 4.2), 900, rng.uniform(0, 4)) if flat else _view(rng)
    )
    dice = _scatter(rng, view, fonts, library)
    camouflage = None
    if dice and rng.random() < 0.22:
        camouflage = np.sqrt(dice[0].cube.material.body) * rng.uniform(0.8, 1.05) + rng.normal(0, 0.025, 3)
    floor = random_backdrop(rng, SIZE, fonts, photos, camouflage)
    lamp = random_lamp(rng, view, rng.random() < 0.3)
    if flat and rng.random() < 0.55:
        lamp = replace(lamp, colour=(0.06,) * 3, ambient=(0.95,) * 3, occlusion=rng.uniform(0.1, 0.5))
    detail = min(1.4, 3.3 * float(np.linalg.norm(view.position)) / view.focal + 0.1)
    linear = compose(
        floor, [die.cube for die in dice] + _marbles(rng, view, dice), view, lamp, max(detail, 1)
    )
    return RenderedScene(Lens.random(rng).photograph(rng, _unevenly_lit(rng, linear)), view, dice)
