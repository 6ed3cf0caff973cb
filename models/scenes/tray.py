"""A dice tray under a fixed camera, for the demo and the tests."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from models.scenes.cube import Cube, Lamp
from models.scenes.demo_dice import GAME_KINDS, STYLES
from models.scenes.stage import Picture, box_of, compose, develop, noise, resting
from models.scenes.view import Projection

WIDTH, HEIGHT = 1280, 960
_WALL = 44
_RIM_WALL_AND_CLOTH = np.array([(0.06, 0.13, 0.24), (0.02, 0.04, 0.08), (0.13, 0.06, 0.11)], np.float32)
_CLEARANCE = 130
_LAMP = Lamp(np.array([-260.0, 200, 480]), (0.72, 0.74, 0.76), (0.42, 0.4, 0.4), 0.14)


@dataclass(frozen=True)
class DrawnDie:
    kind: str
    face: str
    x: float
    y: float
    """The pixel at the die's centre."""
    angle: float = 0
    lean: float = 0
    """Degrees from lying flat: about 25 for a cocked die, anything for one that tumbles."""
    towards: float = 0


def scatter(faces: Iterable[tuple[str, str]], seed: int = 0) -> list[DrawnDie]:
    """Up to 48 dice, each a kind and a face, lying apart at random."""
    rng = np.random.default_rng(seed)
    spots = rng.permutation([(x, y) for x in range(8) for y in range(6)]) * _CLEARANCE + (185, 155)
    spots = spots + rng.uniform(-9, 9, spots.shape)
    return [
        DrawnDie(kind, face, spots[index, 0], spots[index, 1], rng.uniform(0, 360))
        for index, (kind, face) in enumerate(faces)
    ]


class TrayRenderer:
    def __init__(self) -> None:
        self._view = Projection.above((WIDTH, HEIGHT), pixels_per_mm=4.4, distance=380, tilt=6)
        self._grain = noise(np.random.default_rng(0), WIDTH, 2)[:HEIGHT, :, None].astype(np.float16)
        self._parts = np.zeros((HEIGHT, WIDTH), np.uint8)
        self._parts[_WALL - 14 : 14 - _WALL, _WALL - 14 : 14 - _WALL] = 1
        self._parts[_WALL:-_WALL, _WALL:-_WALL] = 2
        self._empty = develop(compose(self._floor(np.s_[:, :]), [], self._view, _LAMP))

    def draw(self, dice: Sequence[DrawnDie] = ()) -> Picture:
        """A new picture. Only the pixels near the dice are worked out again."""
        picture, cubes = self._empty.copy(), [self._cube(die) for die in dice]
        windows = np.zeros((HEIGHT // 8, WIDTH // 8), np.uint8)
        for cube in cubes:
            corners = (box_of(cube, self._view) / 8 + (-4, -4, 9, 8)).astype(int).tolist()
            cv2.rectangle(windows, corners[:2], corners[2:], (1,), -1)
        for outline in cv2.findContours(windows, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, wide, tall = (8 * value for value in cv2.boundingRect(outline))
            view = replace(self._view, size=(wide, tall), centre=(WIDTH / 2 - x, HEIGHT / 2 - y))
            window = np.s_[y : y + tall, x : x + wide]
            picture[window] = develop(compose(self._floor(window), cubes, view, _LAMP))
        return picture

    def box(self, die: DrawnDie) -> tuple[int, int, int, int]:
        left, top, right, bottom = (round(edge) for edge in box_of(self._cube(die), self._view))
        return left, top, right, bottom

    def write_calibration(self, folder: Path, kinds: Iterable[str] = GAME_KINDS) -> None:
        """The photos that `companion calibrate` takes: the empty tray, and two dice for each face."""
        photos = {Path("empty"): self.draw()}
        for kind in kinds:
            for face in STYLES[kind].faces:
                photos[Path(kind, face)] = self.draw(scatter([(kind, face)] * 2, seed=len(photos)))
        for place, photo in photos.items():
            (folder / place).mkdir(parents=True, exist_ok=True)
            (folder / place / "1.jpg").write_bytes(cv2.imencode(".jpg", photo)[1].tobytes())

    def _floor(self, window: tuple[slice, slice]) -> NDArray[np.float32]:
        """Worked out afresh, since the whole of it would take 15 MB."""
        grain = 1 + 0.05 * self._grain[window].astype(np.float32)
        return np.asarray(_RIM_WALL_AND_CLOTH[self._parts[window]] * grain, np.float32)

    def _cube(self, die: DrawnDie) -> Cube:
        style = STYLES[die.kind]
        spot = self._view.point_at(die.x, die.y, style.side / 2)
        centre, axes = resting(spot, style.side, die.angle, die.lean, die.towards)
        others = [ink for face, ink in style.faces.items() if face != die.face]
        if "blank" in style.faces:
            others = [style.faces["blank"]]
        return Cube(centre, style.side, axes, style.material, [style.faces[die.face], *(others * 5)[:5]])
