"""Aligns a face's ink with taught pictures, and measures how they differ.

Correlation in polar coordinates picks a few pictures and turns. Each is then aligned exactly, by the
inverse compositional method of Lucas and Kanade: two faces that differ by one digit are only told apart
if both were given their best alignment.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from vision.classification.judges import Features
from vision.detection.ink import INK_SIZE
from vision.detection.pose import Floats, compose

Indices = NDArray[np.int_]

_SIZE, _PITCH, _MARGIN = 32, 1.1, 20
"""A template's pixels across, the ink map's pixels to one of them, and the blank border round a map."""
_X, _Y = np.meshgrid(*[(np.arange(_SIZE, dtype=np.float32) - (_SIZE - 1) / 2) * _PITCH] * 2)
_GRID = np.stack([_X, _Y, np.ones_like(_X)]).reshape(3, -1)
_MIDDLE = np.exp(-(_X**2 + _Y**2) / 72).ravel()
_TURNS = 64
_RINGS = (np.linspace(0.15, 1.9, 12)[:, None] * np.exp(2j * np.pi * np.arange(_TURNS) / _TURNS)).astype("c8")
_STIFFNESS = np.diag([2, 2, 0.005] * 2)
_STEP = 1.2
_TRIES_OF_A_FACE, _TRIES, _FINALISTS = 4, 8, 3
_HOPELESS = 0.22
"""A try whose rough score is this far behind the best is not aligned."""


def _unit_rows(rows: MatLike) -> Floats:
    return np.asarray(rows / (np.sqrt(np.einsum("...i,...i", rows, rows))[..., None] + np.float32(1e-2)))


class InkMap:
    """What is printed on one face."""

    def __init__(self, ink: Floats) -> None:
        moments = cv2.moments(ink * ink)
        self.mass = moments["m00"] + 1
        middle = (INK_SIZE - 1) / 2
        self.centre = (np.array([moments["m10"], moments["m01"]]) + middle) / self.mass + _MARGIN
        self.radius = max(4.0, float(np.sqrt((moments["mu20"] + moments["mu02"]) / self.mass)))
        self.haze = float((ink * (1 - ink)).sum() / (ink.sum() + 1))
        """How unsure the network is of the ink that it sees."""
        self._ink = ink

    @property
    def strokes(self) -> Floats:
        """The edges, so that a thin numeral counts beside a solid icon."""
        ink = cv2.copyMakeBorder(self._ink, _MARGIN, _MARGIN, _MARGIN, _MARGIN, cv2.BORDER_CONSTANT)
        fine, broad = cv2.GaussianBlur(ink, (5, 5), 0.7), cv2.GaussianBlur(ink, (11, 11), 2.4)
        return np.asarray(cv2.addWeighted(fine, 1, broad, -0.9, 0), np.float32)

    def spectrum(self, strokes: Floats) -> NDArray[np.complex64]:
        points = _RINGS * np.float32(self.radius) + np.complex64(complex(*self.centre))
        rings = cv2.remap(strokes, points.real.copy(), points.imag.copy(), cv2.INTER_LINEAR)
        return np.asarray(np.fft.rfft(_unit_rows(rings.ravel()).reshape(rings.shape)), np.complex64)

    @cached_property
    def template(self) -> tuple[Floats, Floats, NDArray[np.complex64]]:
        """Its pixels, the matrix from a sample to the warp that would align it, and its spectrum."""
        strokes = self.strokes
        x, y = _X + np.float32(self.centre[0]), _Y + np.float32(self.centre[1])
        slopes = [cv2.Sobel(strokes, -1, dx, 1 - dx, scale=1 / 8) for dx in (1, 0)]
        pixels, *along = (cv2.remap(each, x, y, cv2.INTER_LINEAR).ravel() for each in (strokes, *slopes))
        motions = np.vstack([slope * _GRID for slope in along]) / (np.linalg.norm(pixels) + 1e-2)
        unit = _unit_rows(pixels)
        motions -= np.outer(motions @ unit, unit)
        steerer = np.linalg.solve(motions @ motions.T + _STIFFNESS, motions)
        return unit, steerer.astype(np.float32), self.spectrum(strokes)


class Comparisons(NamedTuple):
    """Pairs of a query and a picture, with at most one pair for each query and group."""

    queries: Indices
    pictures: Indices
    mismatch: Floats
    """The log of one less the correlation."""
    features: Features


class Gallery:
    """Taught pictures in groups, usually one for each face."""

    def __init__(self, pictures: Sequence[InkMap], groups: Sequence[int]) -> None:
        self._pictures, self._groups = pictures, np.array(groups)
        self._templates, self._steerers, spectra = (
            np.array(each) for each in zip(*(picture.template for picture in pictures), strict=True)
        )
        self._spectra = np.ascontiguousarray(spectra.conj().transpose(2, 1, 0))

    def compare(self, queries: Sequence[InkMap], every_group: bool = False) -> Comparisons:
        """Each query with the best picture of its few likeliest groups, or of every group."""
        strokes = [query.strokes for query in queries]
        asked, pictures, turns = self._shortlist(queries, strokes, every_group)
        own, other = (_summary(maps)[index] for maps, index in ((queries, asked), (self._pictures, pictures)))
        spin = np.clip(own[:, 0] / other[:, 0], 0.7, 1.4) * np.exp(2j * np.pi * turns / _TURNS)
        centres = np.array([query.centre for query in queries])[asked]
        rows = [
            spin.real,
            -spin.imag,
            centres[:, 0],
            spin.imag,
            spin.real,
            centres[:, 1] + asked * len(strokes[0]),
        ]
        sheet = np.vstack(strokes)
        warps, samples = self._align(sheet, pictures, np.stack(rows, 1).reshape(-1, 2, 3), 2)
        likeness = np.einsum("ij,ij->i", samples, self._templates[pictures])
        kept = _best_of(likeness, asked * len(self._groups) + self._groups[pictures], 1)
        if not every_group:
            kept = kept[_best_of(likeness[kept], asked[kept], _FINALISTS)]
        warps, samples = self._align(sheet, pictures[kept], warps[kept], 3)
        features = _differences(samples, self._templates[pictures[kept]], warps, own[kept], other[kept])
        return Comparisons(asked[kept], pictures[kept], np.asarray(features["mismatch"]), features)

    def _shortlist(
        self, queries: Sequence[InkMap], strokes: Sequence[Floats], every_group: bool
    ) -> tuple[Indices, Indices, Indices]:
        """Only so many tries of each group, so that its rivals are heard."""
        spectra = np.array([query.spectrum(each) for query, each in zip(queries, strokes, strict=True)])
        scores = np.fft.irfft((spectra.transpose(2, 0, 1) @ self._spectra).transpose(1, 2, 0))
        peaks = (scores >= np.roll(scores, 1, 2)) & (scores >= np.roll(scores, -1, 2))
        best = scores.max(2 if every_group else (1, 2), keepdims=True)
        asked, pictures, turns = np.nonzero(peaks & (scores >= best - _HOPELESS))
        rough = scores[asked, pictures, turns]
        kept = _best_of(rough, asked * len(self._groups) + self._groups[pictures], _TRIES_OF_A_FACE)
        if not every_group:
            kept = kept[_best_of(rough[kept], asked[kept], _TRIES)]
        return asked[kept], pictures[kept], turns[kept]

    def _align(self, sheet: Floats, pictures: Indices, warps: Floats, steps: int) -> tuple[Floats, Floats]:
        steerers = self._steerers[pictures]
        for _ in range(steps):
            nudges = (steerers @ _sample(sheet, warps)[..., None]).reshape(-1, 2, 3)
            warps = compose(warps, np.eye(2, 3) - _STEP * nudges)
        return warps, _sample(sheet, warps)


def _summary(maps: Sequence[InkMap]) -> Floats:
    return np.array([(each.radius, each.mass, each.haze) for each in maps])


def _best_of(scores: Floats, groups: Indices, most: int) -> Indices:
    """The indices of each group's highest scores."""
    order = np.lexsort((-scores, groups))
    ranks = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return np.asarray(order[ranks < most])


def _sample(sheet: Floats, warps: Floats) -> Floats:
    x, y = (np.ascontiguousarray(warps[:, axis], np.float32) @ _GRID for axis in (0, 1))
    return _unit_rows(cv2.remap(sheet, x, y, cv2.INTER_LINEAR))


def _differences(samples: Floats, templates: Floats, warps: Floats, own: Floats, other: Floats) -> Features:
    errors = np.square(samples - templates)
    stacked = errors.reshape(-1, _SIZE)
    # Another digit in the same icon is one local flaw, where blur and noise are spread all over.
    flaws = [
        cv2.boxFilter(stacked, -1, (n, n), normalize=False).reshape(len(errors), -1).max(1) for n in (4, 9)
    ]
    a, b, c, d = warps[:, :, :2].reshape(-1, 4).T
    spin, skew = (a + d + 1j * (c - b)) / 2, np.hypot(a - d, c + b) / 2
    zoom = np.abs(spin) + 1e-3
    middle = errors @ _MIDDLE / ((np.square(samples) + np.square(templates)) @ _MIDDLE + 0.02)
    return {
        "mismatch": np.log(1.005 - np.einsum("ij,ij->i", samples, templates)),
        "flaws": np.log(np.stack([*flaws, middle], 1) + 0.002),
        "zoom": np.abs(np.log(zoom)),
        "skew": skew / zoom,
        "squareness of the turn": np.cos(4 * np.angle(spin)),
        "more ink": np.abs(np.log(own[:, 1] / other[:, 1] / zoom**2)),
        "ink": np.log(np.minimum(own[:, 1], other[:, 1])),
        "haze": np.stack([own[:, 2], other[:, 2]], 1),
    }
