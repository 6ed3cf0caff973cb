"""Labelled pictures: rendered ones, cached in shards, and real photographs."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from models.scenes.artwork import Ink
from models.scenes.random_scene import Placed, random_scene
from models.scenes.stage import Picture, box_of
from models.scenes.symbols import Fonts
from models.scenes.view import Projection
from vision.detection.faces import CLASSES

INK_SIDE = 48
DIE = np.dtype(
    [
        ("box", "f4", 4),
        ("pose", "f4", (2, 3)),
        ("drop", "f4", 2),
        ("face", "i4"),
        ("cocked", "f4"),
        ("ink", "u1", (INK_SIDE, INK_SIDE)),
    ]
)
"""`drop` leads from the middle of the top face to that of the bottom. Photos have NaN for unknowns."""


@dataclass
class TrainingExample:
    picture: Picture
    dice: NDArray[np.void]


def small_ink(ink: Ink) -> Ink:
    return np.asarray(cv2.resize(ink, (INK_SIDE, INK_SIDE), interpolation=cv2.INTER_AREA), np.uint8)


def record(die: Placed, view: Projection) -> tuple[object, ...]:
    """As `DIE`."""
    points = [(0, 0, 1), (0, 0, -1), (1, 0, 1), (-1, 0, 1), (0, -1, 1), (0, 1, 1)]
    top, bottom, right, left, near, far = view.project(die.cube.to_table(points))
    pose = np.stack([right - left, near - far, top], 1)
    ink = small_ink(die.cube.faces[0])
    return box_of(die.cube, view), pose, bottom - top, CLASSES.index(die.face), die.cocked, ink


def load_photos(folder: Path) -> list[TrainingExample]:
    examples = []
    for line in (folder / "labels.jsonl").read_text().splitlines():
        label = json.loads(line)
        dice = [(die["box"], np.nan, np.nan, die["value"] - 1, np.nan, 0) for die in label["dice"]]
        picture = np.asarray(cv2.imread(str(folder / label["image"])), np.uint8)
        examples.append(TrainingExample(picture, np.array(dice, DIE)))
    return examples


def bare_patches(rng: Generator, photos: Sequence[TrainingExample]) -> list[Picture]:
    patches = []
    for photo in [*photos] * 3:
        size = int(rng.integers(160, 420))
        x, y = (int(rng.integers(max(1, extent - size))) for extent in photo.picture.shape[1::-1])
        left, top, right, bottom = photo.dice["box"].T
        if not ((left < x + size) & (right > x) & (top < y + size) & (bottom > y)).any():
            patches.append(photo.picture[y : y + size, x : x + size])
    return patches


def render_shard(
    path: Path, seed: Sequence[int], photos: Sequence[TrainingExample], fonts: Fonts, scenes: int
) -> None:
    rng = np.random.default_rng(seed)
    patches, arrays = bare_patches(rng, photos), {}
    for index in range(scenes):
        scene = random_scene(rng, fonts, patches)
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(55, 98))]
        arrays[f"jpeg{index}"] = cv2.imencode(".jpg", scene.picture, quality)[1]
        arrays[f"dice{index}"] = np.array([record(die, scene.view) for die in scene.dice], DIE)
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays)
    unfinished.replace(path)


def load_shard(path: Path) -> list[TrainingExample]:
    with np.load(path) as arrays:
        pairs = [(arrays[f"jpeg{index}"], arrays[f"dice{index}"]) for index in range(len(arrays) // 2)]
    return [
        TrainingExample(np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), np.uint8), dice)
        for jpeg, dice in pairs
        if len(dice)
    ]
