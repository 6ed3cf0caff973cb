"""Every training picture, held on the device that trains, and random crops of them."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import cv2
import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from torch import Tensor

from models import BLANK, HIDDEN, NONE
from training.data import DIE, TrainingExample
from training.scenes.random_scene import SIZE
from training.scenes.symbols import Glyph

_MOST_DICE, _INK_SIDE = 32, 48
_ABSENT = np.array(((1e4, 1e4, 1e4 + 30, 1e4 + 30), np.eye(2, 3), 0, NONE, 0, -1), DIE)
"""Pads a picture's list of dice."""
RENDERED = ""
"""The source of the pictures that are no photos."""


@cache
def constant(*values: float) -> Tensor:
    """Made once, since a recorded CUDA graph may copy nothing from the host."""
    return torch.tensor(values, dtype=torch.float32)


def grid(size: int) -> Tensor:
    """The pixels' middles, from -0.5 to 0.5, as x, y and 1."""
    steps = (torch.arange(size) + 0.5) / size - 0.5
    y, x = torch.meshgrid(steps, steps, indexing="ij")
    return torch.stack([x, y, torch.ones_like(x)])


def mapped(maps: Tensor, size: int) -> Tensor:
    """Where each of Nx2x3 affine `maps` takes each pixel of `grid`."""
    return (maps[..., None, None] * grid(size)).sum(2)


def _tensor(array: ArrayLike) -> Tensor:
    return torch.as_tensor(np.array(array))


class Choice:
    """Draws indices in proportion to their weights."""

    def __init__(self, weights: NDArray[np.float64]) -> None:
        self._totals = _tensor(np.cumsum(weights) / weights.sum())

    def __call__(self, count: int) -> Tensor:
        found = torch.searchsorted(self._totals, torch.rand(count, dtype=torch.float64))
        return found.clamp(max=len(self._totals) - 1)


class Pool:
    """`add` pictures, and then `index` them. Each die and each hard negative is a row."""

    def __init__(self, capacity: int, library: Sequence[Glyph]) -> None:
        self._pictures = torch.empty((capacity, SIZE, SIZE, 3), dtype=torch.uint8)
        self._rows: list[NDArray[np.void]] = []
        self._padded: list[NDArray[np.void]] = []
        self._sources: list[str] = []
        self.is_indexed = False
        small = [cv2.resize(each.ink, (_INK_SIDE,) * 2, interpolation=cv2.INTER_AREA) for each in library]
        self.inks, self.motifs = _tensor(small), _tensor([each.motif for each in library])
        self.is_symbol = _tensor([each.face == "symbol" for each in library])

    def __len__(self) -> int:
        return len(self._rows)

    def add(self, examples: Sequence[TrainingExample], source: str = RENDERED) -> None:
        for example in examples:
            dice = example.dice[example.dice["face"] != NONE]
            if len(dice) <= _MOST_DICE:
                self._pictures[len(self)] = torch.from_numpy(example.picture)
                self._rows.append(example.dice)
                self._padded.append(np.full(_MOST_DICE, _ABSENT))
                self._padded[-1][: len(dice)] = dice
                self._sources.append(source)

    def index(self) -> None:
        rows, padded = (np.frombuffer(b"".join(map(bytes, each)), DIE) for each in (self._rows, self._padded))
        picture = np.repeat(np.arange(len(self)), [len(each) for each in self._rows])
        self.picture, self.rows = _tensor(picture), {name: _tensor(rows[name]) for name in DIE.names or ()}
        self.boxes, self.poses = (
            _tensor(padded[name]).unflatten(0, (len(self), -1)) for name in ("box", "pose")
        )
        names, source = np.unique(self._sources, return_inverse=True)
        source, rendered = source[picture], (names == RENDERED)[source[picture]]
        middles, margins = rows["pose"][:, :, 2], 0.4 * np.abs(rows["pose"][:, :, :2]).max(2)
        false = rows["face"] == NONE
        whole = ((middles > margins) & (middles < SIZE - margins)).all(1) & ~false
        real = ~rendered / np.sqrt(np.bincount(source)[source])  # a small source counts for more

        def mixture(*parts: tuple[float, NDArray[Any]]) -> Choice:
            return Choice(np.sum([share * each / max(each.sum(), 1e-9) for share, each in parts], 0))

        negatives = (0.14, false & rendered), (0.03, false * real)
        self.anchors = mixture((0.6, whole & rendered), (0.2, whole * real), *negatives)
        cut = ((middles > 0) & (middles < SIZE)).all(1) & ~whole & ~false
        self.rows["face"] = _tensor(np.where(cut, HIDDEN, rows["face"]))
        self.faces = mixture(
            (0.68, whole & rendered), (0.14, whole * real), (0.015, cut & rendered), *negatives
        )
        legible = whole & (rows["cocked"] == 0)
        self.blanks = mixture((1, legible & (rows["face"] == BLANK)))
        glyphs = np.where(legible, rows["glyph"], -1)
        order = np.argsort(glyphs, kind="stable")
        self._by_glyph = _tensor(order)
        self._starts = _tensor(np.searchsorted(glyphs[order], np.arange(len(self.inks) + 1)))
        self.is_indexed = True

    def views_of(self, glyphs: Tensor) -> tuple[Tensor, Tensor]:
        """A row that shows each glyph, and whether there is any."""
        counts = self._starts[glyphs + 1] - self._starts[glyphs]
        places = self._starts[glyphs] + (torch.rand(len(glyphs)) * counts).long()
        return self._by_glyph[places.clamp(max=len(self._by_glyph) - 1)], counts > 0

    def crops(self, rows: Tensor, maps: Tensor, size: int, taps: int) -> Tensor:
        """Of the rows' pictures, where `maps` lead. Up to four `taps` a pixel keep them from aliasing."""
        spread = maps[:, :, :2] / size * torch.rand(len(rows), 1, 1).sqrt() * 0.3
        offsets = constant(1, 1, -1, -1, 1, -1, -1, 1).view(4, 2)[:taps]
        shifted = [maps + (spread @ each)[..., None] * constant(0, 0, 1) for each in offsets]
        sample = self._gathered if maps.is_cuda else self._warped
        return (
            torch.stack([sample(self.picture[rows], each, size) for each in shifted])
            .mean(0)
            .permute(0, 3, 1, 2)
            .contiguous()
        )

    def _warped(self, pictures: Tensor, maps: Tensor, size: int) -> Tensor:
        """As `_gathered`, and ten times quicker on a processor."""
        from_pixels = np.array([[1, 0, (1 - size) / 2], [0, 1, (1 - size) / 2], [0, 0, size]]) / size
        flags, every = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, self._pictures.numpy()
        crops = [
            cv2.warpAffine(every[picture], each, (size, size), None, flags, cv2.BORDER_REPLICATE)
            for picture, each in zip(pictures.tolist(), maps.numpy() @ from_pixels, strict=True)
        ]
        return _tensor(crops).float()

    def _gathered(self, pictures: Tensor, maps: Tensor, size: int) -> Tensor:
        x, y = mapped(maps, size).clamp(0, SIZE - 1.001).unbind(1)
        corner, pixels = (
            (pictures.view(-1, 1, 1) * SIZE + y.long()) * SIZE + x.long(),
            self._pictures.view(-1, 3),
        )
        above, below = (
            torch.lerp(pixels[left].float(), pixels[left + 1].float(), x.frac()[..., None])
            for left in (corner, corner + SIZE)
        )
        return torch.lerp(above, below, y.frac()[..., None])
