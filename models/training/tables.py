"""Rendered tables, in a form small enough to cache."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from models.scenes.random_table import RandomTable, TablePhoto
from models.scenes.stage import Picture
from models.scenes.symbols import Fonts
from models.training.data import DIE, record

_THROWS = 5


@dataclass(frozen=True)
class StoredPhoto:
    jpeg: NDArray[np.uint8]
    dice: NDArray[np.void]
    names: Sequence[tuple[str, str]]

    @property
    def picture(self) -> Picture:
        return np.asarray(cv2.imdecode(self.jpeg, cv2.IMREAD_COLOR), np.uint8)


@dataclass(frozen=True)
class StoredTable:
    kinds: Mapping[str, Mapping[str, str]]
    """The class of each face, by its kind and name. A kind is named for its colour."""
    empty: StoredPhoto
    calibration: Sequence[StoredPhoto]
    throws: Sequence[StoredPhoto]


def render_table(seed: Sequence[int], fonts: Fonts, patches: Sequence[Picture]) -> StoredTable:
    rng = np.random.default_rng(seed)
    table, quality = RandomTable(rng, fonts, patches), [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(70, 96))]

    def stored(photo: TablePhoto) -> StoredPhoto:
        dice = np.array([record(die, table.view) for die in photo.dice], DIE)
        return StoredPhoto(np.asarray(cv2.imencode(".jpg", photo.picture, quality)[1]), dice, photo.names)

    return StoredTable(
        {
            name: {face: drawn for face, (drawn, _) in kind.faces.items()}
            for name, kind in table.kinds.items()
        },
        stored(TablePhoto(table.empty(), [], [])),
        [stored(photo) for photo in table.calibration()],
        [stored(table.throw()) for _ in range(_THROWS)],
    )
