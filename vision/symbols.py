"""Matches a face against the pictures of symbols that the owner taught."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.camera import Frame
from vision.pose import Floats, Pose, compose, rectify

_INNER, _BORDER = 32, 4
_INNER_SPAN = 0.9
_SIZE = _INNER + 2 * _BORDER
_INSIDE = np.s_[_BORDER:-_BORDER, _BORDER:-_BORDER]
_X, _Y = np.meshgrid(*[((np.arange(_INNER, dtype=np.float32) + 0.5) / _INNER - 0.5) * _INNER_SPAN] * 2)
# Fades out towards the face's rounded edges, which look different under every lamp.
_WINDOW = np.clip((0.45 - (_X**4 + _Y**4) ** 0.25) / 0.12, 0, 1).astype(np.float32)
_MOTIONS = np.stack([_X, _Y, np.ones_like(_X)]) * _WINDOW * (_INNER / _INNER_SPAN)
_STIFFNESS = 6.0
_ALIGNMENTS = 3
_SETTLED = 0.015


def cut_face(frame: Frame, pose: Pose) -> Frame:
    return rectify(frame, pose, _SIZE, _INNER_SPAN * _SIZE / _INNER)


def _strokes(face: Frame, axis: Floats) -> Floats:
    """The face's fine detail along one colour axis. Glare and shade are broad, so they drop out."""
    ink = face.astype(np.float32) @ axis
    return np.asarray(cv2.GaussianBlur(ink, (5, 5), 0.9) - cv2.GaussianBlur(ink, (13, 13), 3), np.float32)


def _normalised(strokes: Floats) -> Floats:
    windowed = strokes[_INSIDE] * _WINDOW
    return np.asarray(windowed / (np.linalg.norm(windowed) + 1e-3))


def _ink_axis(faces: Sequence[Frame]) -> Floats:
    """The direction in colour that best tells ink from plastic, kept near grey, where JPEG is sharpest."""
    middles = np.array(faces, np.float32)[:, 9:-9, 9:-9]
    colours = (middles - middles.mean((1, 2), keepdims=True)).reshape(-1, 3)
    axis = np.linalg.eigh(colours.T @ colours)[1][:, -1]
    return np.asarray(axis * np.sign(axis.sum()) + (0.1, 0.6, 0.3), np.float32)


@dataclass(frozen=True)
class Match:
    likeness: Floats
    """The correlation with each taught picture, at its best turn and alignment."""
    flaw: float
    """The largest local difference from the best of them. Another digit in the same icon shows here."""


class Symbols:
    def __init__(self, faces: Sequence[Frame]) -> None:
        """`faces` come from `cut_face`."""
        self._axis = _ink_axis(faces)
        upright = [_normalised(_strokes(face, self._axis)) for face in faces]
        self._templates = np.array([np.rot90(face, turn).ravel() for face in upright for turn in range(4)])

    def match(self, frame: Frame, pose: Pose, ignoring: Sequence[int] = ()) -> Match:
        for _ in range(_ALIGNMENTS):
            likeness, nudges, basis = self._compare(_strokes(cut_face(frame, pose), self._axis))
            likeness.reshape(-1, 4)[list(ignoring)] = 0
            best = int(likeness.argmax())
            nudge = np.clip(nudges[1:, best], -0.1, 0.1).reshape(2, 3)
            if np.abs(nudge).max() < _SETTLED or likeness[best] < 0.3:
                break
            pose = compose(pose, np.eye(2, 3) + nudge)
        aligned = nudges[:, best].astype(np.float32) @ basis
        return Match(likeness.reshape(-1, 4).max(1), _flaw(aligned, self._templates[best]))

    def _compare(self, strokes: Floats) -> tuple[Floats, Floats, Floats]:
        """Correlate with every template at once, letting the face bend by a small affine map for each.

        To first order a bent face is the face plus a mix of six slopes, and least squares finds the mix.
        """
        strokes = strokes / (np.linalg.norm(strokes[_INSIDE] * _WINDOW) + 1e-3)
        slopes = [cv2.Sobel(strokes, -1, dx, 1 - dx, scale=1 / 8)[_INSIDE] * _MOTIONS for dx in (1, 0)]
        basis = np.vstack([(strokes[_INSIDE] * _WINDOW)[None], *slopes]).reshape(7, -1)
        shares = basis @ self._templates.T
        mixes = np.linalg.solve(basis @ basis.T + np.diag([1e-6] + [_STIFFNESS] * 6), shares)
        likeness = np.sqrt(np.clip((mixes * shares).sum(0), 0, 0.998)) * (mixes[0] > 0.05)
        return likeness, mixes / np.maximum(mixes[0], 0.05), basis


def _flaw(face: Floats, template: Floats) -> float:
    difference = (face / (np.linalg.norm(face) + 1e-6) - template).reshape(_INNER, _INNER)
    return float(cv2.boxFilter(difference * difference, -1, (9, 9), normalize=False).max())
