"""Tables to fit the classifiers on: one camera, tray and set of dice, with calibration photos and throws."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from models.scenes import artwork
from models.scenes.cube import Lamp, Material
from models.scenes.stage import Picture, compose, develop, noise
from models.scenes.view import Floats, Projection
from training.scenes.backdrops import random_backdrop
from training.scenes.decoys import add_decoys
from training.scenes.plastics import NAMED_COLOURS, as_colour, random_material
from training.scenes.random_scene import (
    Lens,
    Make,
    Placed,
    arm_shadow,
    game_cube,
    pipped_faces,
    random_lamp,
    throw_among,
)
from training.scenes.symbols import (
    BLANK,
    SYMBOL,
    Fonts,
    random_arrows,
    random_emblem,
    random_numerals,
    random_series,
)

WIDTH, HEIGHT = 640, 480
CUBE = "cube"
_DICE_IN_A_PHOTO = 18


@dataclass(frozen=True)
class DrawnKind:
    colour: str
    material: Material
    side: float
    faces: Mapping[str, tuple[str, artwork.Ink]]
    """Each face's class and ink, by its name."""

    def showing(self, face: str) -> Make:
        others = [drawn for name, drawn in self.faces.items() if name != face]
        return Make(self.material, self.side, [self.faces[face], *(others * 5)[:5]])


@dataclass(frozen=True)
class TablePhoto:
    picture: Picture
    dice: Sequence[Placed]
    names: Sequence[tuple[str, str]]
    """Each die's kind and face."""


def _symbols(rng: Generator, fonts: Fonts, series: int) -> dict[str, tuple[str, artwork.Ink]]:
    faces = {"blank": (BLANK, artwork.blank()), "emblem": (SYMBOL, random_emblem(rng, fonts))}
    for name, draw in zip("abc", random_series(rng, fonts, series), strict=False):
        digits = rng.integers(1, 4) + np.arange(2)
        faces |= {f"{name}-{digit}": (SYMBOL, draw(str(digit))) for digit in digits}
    return faces


def _pips(rng: Generator, fonts: Fonts, emblem: bool) -> dict[str, tuple[str, artwork.Ink]]:
    return {str(count): face for count, face in enumerate(pipped_faces(rng, fonts, emblem), 1)}


def _game_kinds(rng: Generator, fonts: Fonts) -> dict[str, DrawnKind]:
    """Like Space Base's, with one more kind of any colour."""
    large, pips = rng.uniform(15, 17), _pips(rng, fonts, emblem=rng.random() < 0.85)
    small = large * rng.uniform(0.68, 0.92)
    arrows = _symbols(rng, fonts, 0) | {"other": (SYMBOL, random_emblem(rng, fonts))}
    if rng.random() < 0.6:
        arrows["emblem"], arrows["other"] = ((SYMBOL, ink) for ink in random_arrows(rng))
    designs = {
        "blue": (large, pips),
        "clear": (large, pips),
        "black": (large * rng.uniform(0.9, 1.02), _symbols(rng, fonts, 0)),
        "orange": (small, _symbols(rng, fonts, int(rng.integers(2, 4)))),
        "green": (small, arrows),
    }
    if rng.random() < 0.4:
        designs[rng.choice(["red", "pink", "red", "pink", "white", "yellow", "purple"])] = designs["orange"]
    return {colour: _kind(rng, colour, side, faces) for colour, (side, faces) in designs.items()}


def _other_kinds(rng: Generator, fonts: Fonts) -> dict[str, DrawnKind]:
    """Somebody's collection, with numerals or pips."""
    kinds = {}
    for colour in rng.choice(list(NAMED_COLOURS), rng.integers(2, 5), replace=False).tolist():
        write = random_numerals(rng, fonts)
        numerals = {digit: (SYMBOL, write(digit)) for digit in "123456"}
        faces = numerals if rng.random() < 0.55 else _pips(rng, fonts, emblem=rng.random() < 0.3)
        kinds[colour] = _kind(rng, colour, rng.uniform(14, 17), faces)
    return kinds


def _kind(
    rng: Generator, colour: str, side: float, faces: Mapping[str, tuple[str, artwork.Ink]]
) -> DrawnKind:
    material = random_material(rng, colour)
    if "blank" in faces:  # a symbol needs the whole face
        material = replace(material, ball_radius=1.8, edge_radius=min(material.edge_radius, 0.33))
    return DrawnKind(colour, material, side, faces)


class RandomTable:
    def __init__(self, rng: Generator, fonts: Fonts, patches: Sequence[Picture] = ()) -> None:
        self._rng, self._fonts = rng, fonts
        self.kinds = (_game_kinds if rng.random() < 0.75 else _other_kinds)(rng, fonts)
        scale = rng.uniform(2.8, 4.8)
        distance = WIDTH / scale * rng.uniform(1.1, 2.6)
        self.view = Projection.above((WIDTH, HEIGHT), scale, distance, rng.uniform(0, 27), rng.normal(0, 20))
        body = self.kinds[rng.choice(list(self.kinds))].material.body
        camouflage = np.sqrt(body) * rng.uniform(0.75, 1.1) if rng.random() < 0.2 else None
        self._floor = random_backdrop(rng, WIDTH, fonts, patches, camouflage)[:HEIGHT]
        self._lamp = self._room_lamp(glaring=rng.random() < 0.2)
        lens = Lens.random(rng)
        self._lens = replace(lens, blur=min(lens.blur, 1.25))
        self._exposure = np.exp(rng.normal(-0.15, 0.3) + rng.normal(0, 0.1, 3))
        self._vignette = np.exp(noise(rng, WIDTH, 450)[:HEIGHT] * np.float32(rng.uniform(0, 0.25)))

    def empty(self) -> Picture:
        return self.lesson([]).picture

    def lesson(self, names: Sequence[tuple[str, str]]) -> TablePhoto:
        """Dice of these kinds and faces, lying flat under the table's own lamp."""
        return self._photo(names, self._floor, self._lamp, self._exposure)

    def calibration(self) -> list[TablePhoto]:
        """Every symbol twice, and every other face once."""
        names = [
            (name, face)
            for name, kind in self.kinds.items()
            for face, (drawn, _) in kind.faces.items()
            for _ in range(2 if drawn == SYMBOL else 1)
        ]
        photos = -(-len(names) // _DICE_IN_A_PHOTO)
        return [self.lesson(names[first::photos]) for first in range(photos)]

    def throw(self) -> TablePhoto:
        """Under the same lamp, or a moved, glaring, dim or shadowed one, and perhaps beside a card."""
        rng, names = self._rng, []
        for name in rng.choice(list(self.kinds) + ["orange"] * 2 * ("orange" in self.kinds), 12).tolist():
            faces = list(self.kinds[name].faces)
            names.append(
                (name, "blank" if "blank" in faces and rng.random() < 0.25 else str(rng.choice(faces)))
            )
        names = names[: rng.integers(5, 17)] + [(CUBE, "blank")] * int(rng.choice([0, 0, 0, 1, 3]))
        change = rng.choice(["same", "moved", "glare", "dim", "shadow"], p=[0.36, 0.22, 0.12, 0.17, 0.13])
        lamp = self._room_lamp(change == "glare") if change in ("moved", "glare") else self._lamp
        exposure = self._exposure * np.exp(rng.normal(0, 0.1) + rng.normal(0, 0.03, 3))
        if change == "dim":
            exposure = (
                exposure * rng.uniform(0.15, 0.6) * np.exp(np.array([-1, 0, 0.6]) * rng.normal(0.2, 0.25))
            )
        if change == "shadow":
            exposure = exposure * arm_shadow(rng, WIDTH)[:HEIGHT, :, None]
        floor = self._littered() if rng.random() < 0.12 else self._floor
        return self._photo(names, floor, lamp, exposure, rng.uniform(0, 0.7))

    def _littered(self) -> Floats:
        picture = develop(self._floor)
        add_decoys(self._rng, picture, self._fonts, 1)
        return np.square(picture.astype(np.float32) / 255)

    def _room_lamp(self, glaring: bool) -> Lamp:
        lamp = random_lamp(self._rng, self.view, glaring)
        return replace(lamp, ambient=as_colour(np.maximum(lamp.ambient, 0.1)))

    def _photo(
        self,
        wanted: Sequence[tuple[str, str]],
        floor: Floats,
        lamp: Lamp,
        exposure: Floats,
        huddle: float = 0,
    ) -> TablePhoto:
        rng, dice, names = self._rng, list[Placed](), []
        for kind, face in wanted:
            colour = rng.choice(["orange", "yellow", "green", "blue", "red"])
            make = game_cube(rng, colour) if kind == CUBE else self.kinds[kind].showing(face)
            tries = (throw_among(rng, make, 0, self.view, dice, huddle) for _ in range(30))
            if die := next((die for die in tries if die and self._is_usable(die, huddle > 0)), None):
                dice.append(die)
                names.append((kind, face))
        linear = compose(floor, [die.cube for die in dice], self.view, lamp, 1.1)
        linear *= self._vignette[..., None] * exposure.astype(np.float32)
        return TablePhoto(self._lens.photograph(rng, linear), dice, names)

    def _is_usable(self, die: Placed, may_be_cocked: bool) -> bool:
        outline = self.view.project(die.cube.hull)
        return bool((outline > 0).all() and (outline < self.view.size).all()) and (
            may_be_cocked or not die.cocked
        )
