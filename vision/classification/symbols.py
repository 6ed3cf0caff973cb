"""Matches a face against the pictures of symbols that the owner taught.

A rough search over shifts and sizes picks a few pictures, and each is then aligned exactly, by the inverse
compositional method of Lucas and Kanade. Two faces that differ by one digit are only told apart if both
were given their best alignment.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from vision.camera import Frame
from vision.detection.pose import Floats, Pose, compose, rectify

_INNER, _BORDER = 32, 8
_SIZE = _INNER + 2 * _BORDER
_PIXELS_PER_FACE = 36
_INSIDE = np.s_[_BORDER:-_BORDER, _BORDER:-_BORDER]
_X, _Y = np.meshgrid(*[np.arange(_INNER, dtype=np.float32) - (_INNER - 1) / 2] * 2)
_GRID = np.stack([_X, _Y, np.ones_like(_X)]).reshape(3, -1)
# Fades out towards the face's rounded edges, which look different under every lamp.
_WINDOW = np.clip((_INNER / 2 - (_X**4 + _Y**4) ** 0.25) / 4, 0, 1).astype(np.float32).ravel()
_TO_MIDDLE = np.array([0, 0, (_SIZE - 1) / 2])
_ZOOMS = (0.88, 1, 1.13)
_STIFFNESS = np.diag([2, 2, 0.005] * 2)
_STEP = 1.2
_PERFECT_LIKENESS, _PERFECT_FLAW = 0.96, 0.025
_ROUGH_WINDOW = _WINDOW.reshape(_INNER // 2, 2, _INNER // 2, 2).mean((1, 3)).ravel()


def cut_face(frame: Frame, pose: Pose) -> Frame:
    return rectify(frame, pose, _SIZE, _SIZE / _PIXELS_PER_FACE)


def _ink_axis(faces: Sequence[Frame]) -> Floats:
    """The direction in colour from plastic to ink, kept near grey, where JPEG is sharpest."""
    inner = np.array([face[_INSIDE] for face in faces], np.float32).reshape(len(faces), -1, 3)
    plastic = np.median(inner[:, (_WINDOW > 0) & (_WINDOW < 1)], axis=1, keepdims=True)
    colours = inner[:, _WINDOW == 1] - plastic
    boldest = np.argsort(np.square(colours).sum(2), axis=1)[:, -colours.shape[1] // 8 :, None]
    # Each face has one vote, or a few that mirror the lamp would pass their glare off as ink.
    ink = np.median(_unit_rows(np.take_along_axis(colours, boldest, 1).mean(1)), axis=0)
    return np.asarray(_unit_rows(ink) + np.copysign((0.1, 0.6, 0.3), ink.sum()), np.float32)


def _strokes(face: Frame, axis: Floats) -> Floats:
    """The fine detail of the ink. Glare and shade are broad, so they drop out."""
    ink = cv2.transform(face.astype(np.float32), axis[None])
    # Whatever lies on the far side of the plastic's colour from the ink is a glint or a shadow.
    levels = np.sort(ink[_INSIDE][2:-2:2, 2:-2:2], axis=None)
    ink = np.maximum(ink, levels[len(levels) // 3])
    return np.asarray(cv2.GaussianBlur(ink, (5, 5), 0.75) - cv2.GaussianBlur(ink, (11, 11), 2.4), np.float32)


def _unit_rows(rows: Floats) -> Floats:
    return np.asarray(rows / (np.sqrt(np.einsum("...i,...i", rows, rows))[..., None] + np.float32(1e-3)))


def _sample(strokes: Floats, warps: Floats) -> Floats:
    """A row for each affine warp: the windowed middle of `strokes`, of unit length."""
    x, y = (warps + _TO_MIDDLE).astype(np.float32).transpose(1, 0, 2) @ _GRID
    return _unit_rows(cv2.remap(strokes, x, y, cv2.INTER_LINEAR) * _WINDOW)


def _halved(picture: Floats) -> Floats:
    small = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.GaussianBlur(small, (3, 3), 0.6), np.float32)


def _steerer(strokes: Floats) -> Floats:
    """Takes a sample's difference from this template to the warp that would undo it."""
    inside = strokes[_INSIDE].ravel() * _WINDOW
    slopes = [cv2.Sobel(strokes, -1, dx, 1 - dx, scale=1 / 8)[_INSIDE].ravel() * _WINDOW for dx in (1, 0)]
    motions = np.vstack([slope * _GRID for slope in slopes]) / (np.linalg.norm(inside) + 1e-3)
    motions -= np.outer(motions @ _unit_rows(inside), _unit_rows(inside))
    return np.asarray(np.linalg.solve(motions @ motions.T + _STIFFNESS, motions), np.float32)


@dataclass(frozen=True)
class Match:
    likeness: Floats
    """The correlation with each taught picture, at its best turn and alignment."""
    flaw: float
    """The largest local difference from the best of them. Another digit in the same icon shows here."""


class Symbols:
    def __init__(self, faces: Sequence[Frame], names: Sequence[str]) -> None:
        """`faces` come from `cut_face`. Each becomes four templates, a quarter turn apart."""
        self._axis = _ink_axis(faces)
        upright = [_strokes(face, self._axis) for face in faces]
        self._usual_ink = float(np.median([_amount(strokes) for strokes in upright]))
        turned = [np.ascontiguousarray(np.rot90(strokes, turn)) for strokes in upright for turn in range(4)]
        self._names = [name for name in names for _ in range(4)]
        zoomed = np.array(
            [_sample(each, np.array([np.eye(2, 3) / zoom for zoom in _ZOOMS])) for each in turned]
        )
        self._templates = np.ascontiguousarray(zoomed[:, _ZOOMS.index(1)])
        rough = [_halved(each).ravel() for each in zoomed.reshape(-1, _INNER, _INNER)]
        self._rough = _unit_rows(np.array(rough))
        self._steerers = np.array([_steerer(each) for each in turned])

    def strokes(self, face: Frame) -> Floats:
        return _strokes(face, self._axis)

    def ink(self, strokes: Floats) -> float:
        """How much is drawn on a face, where the taught symbols have about 1."""
        return _amount(strokes) / (self._usual_ink + 1e-3)

    def match(self, strokes: Floats, ignoring: Sequence[int] = ()) -> Match:
        allowed = np.ones((len(self._templates) // 4, 4), np.float32)
        allowed[list(ignoring)] = 0
        rough, warps = self._search(strokes)
        chosen = self._shortlist(rough * allowed.ravel(), 2, 6)
        warps, samples = self._align(strokes, chosen, warps[chosen], 3)
        likeness = samples @ self._templates.T * allowed.ravel()
        if ignoring or likeness.max() < _PERFECT_LIKENESS or self._flaw(samples, likeness) > _PERFECT_FLAW:
            # Once an icon is aligned, its twins and its other turns stand out, and get their own alignment.
            chosen = self._shortlist(likeness.max(0), 4, 8)
            _, second = self._align(strokes, chosen, warps[likeness.argmax(0)[chosen]], 4)
            samples = np.vstack([samples, second])
            likeness = samples @ self._templates.T * allowed.ravel()
        return Match(likeness.max(0).reshape(-1, 4).max(1), self._flaw(samples, likeness))

    def _flaw(self, samples: Floats, likeness: Floats) -> float:
        sample, template = np.unravel_index(likeness.argmax(), likeness.shape)
        difference = np.square(samples[sample] - self._templates[template]).reshape(_INNER, _INNER)
        return float(cv2.boxFilter(difference, -1, (9, 9), normalize=False).max())

    def _search(self, strokes: Floats) -> tuple[Floats, Floats]:
        """For each template, its best score and warp over shifts and zooms, at half size."""
        windows = sliding_window_view(_halved(strokes)[1:-1, 1:-1], (_INNER // 2, _INNER // 2))
        across = len(windows)
        shifted = _unit_rows(windows.reshape(across**2, -1) * _ROUGH_WINDOW)
        scores = (self._rough @ shifted.T).reshape(len(self._templates), -1)
        zoom, y, x = np.unravel_index(scores.argmax(1), (len(_ZOOMS), across, across))
        warps = np.eye(2, 3) * np.take(_ZOOMS, zoom)[:, None, None]
        warps[:, :, 2] = 2 * (np.column_stack([x, y]) - across // 2)
        return scores.max(1), warps

    def _shortlist(self, scores: Floats, each: int, most: int) -> NDArray[np.int_]:
        """The best templates, but only so many of each face, so that its rivals are heard."""
        chosen: list[int] = []
        names: list[str] = []
        for index in np.argsort(-scores).tolist():
            if names.count(self._names[index]) < each:
                chosen.append(index)
                names.append(self._names[index])
            if len(chosen) == most:
                break
        return np.array(chosen)

    def _align(
        self, strokes: Floats, chosen: NDArray[np.int_], warps: Floats, steps: int
    ) -> tuple[Floats, Floats]:
        steerers = self._steerers[chosen]
        for _ in range(steps):
            nudges = (steerers @ _sample(strokes, warps)[..., None]).reshape(-1, 2, 3)
            warps = compose(warps, np.eye(2, 3) - _STEP * nudges)
        return warps, _sample(strokes, warps)


def _amount(strokes: Floats) -> float:
    return float(np.linalg.norm(strokes[_INSIDE][5:-5, 5:-5]))
