"""The camera over the demo's tray. It runs in the worker's child process."""

import json
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from hardware.cameras.base import Camera, Frame
from models.scenes import film
from models.scenes.demo_dice import GAME_KINDS, STYLES
from models.scenes.tray import HEIGHT, WIDTH, DrawnDie, TrayRenderer, scatter
from vision.calibration.profile import Profile, make_example
from vision.calibration.profile_file import ProfileError, load_profile, save_profile
from vision.classification.example import Example
from vision.dice import Polygon
from vision.worker.zones import zones_of

_PERIOD = 1 / 15
_OUTLINE: Polygon = ((0.035, 0.047), (0.965, 0.047), (0.965, 0.953), (0.035, 0.953))
_STILL_FRAMES = 6
_SPACING = 105
_INSET = 62
"""Pixels between the centres of two dice, and from a centre to the edge of its zone."""


class DemoCamera(Camera):
    name = "demo"

    def __init__(self, waiting: Path, seats: int, paced: bool) -> None:
        self._waiting = waiting
        self._zones = zones_of(_OUTLINE, seats)
        self._paced = paced
        self._tray = TrayRenderer()
        self._rng = np.random.default_rng(0)
        self._frames = self._film()
        self._seconds = 0.0

    def calibrate(self, path: Path) -> None:
        """Leave a profile of these dice and zones at `path`, reusing the one that is there."""
        try:
            profile = load_profile(path)
        except ProfileError:
            profile = Profile(tuple(self._examples()), self._tray.draw())
        if profile.zones != self._zones:
            save_profile(replace(profile, outline=_OUTLINE, zones=self._zones), path)

    def read(self) -> tuple[Frame, float]:
        frame = next(self._frames)
        self._seconds += _PERIOD
        if self._paced:
            now = time.monotonic()
            self._seconds = max(self._seconds, now)
            time.sleep(self._seconds - now)
        return frame, self._seconds

    def _examples(self) -> Iterator[Example]:
        for seed, kind in enumerate(GAME_KINDS):
            dice = scatter([(kind, face) for face in STYLES[kind].faces] * 2, seed)
            photo = self._tray.draw(dice)
            yield from (make_example(photo, self._tray.box(die), kind, die.face) for die in dice)

    def _film(self) -> Iterator[Frame]:
        showing = empty = self._tray.draw()
        lying: list[DrawnDie] = []
        while True:
            yield from [showing] * _STILL_FRAMES
            while (faces := self._next_throw()) is None:
                if not self._paced:
                    time.sleep(0.005)
                yield showing
            if lying:
                middle = np.mean([(die.x, die.y) for die in lying], axis=0)
                yield from film.lift(showing, empty, (middle[0], middle[1]), 6 if self._paced else 2)
            showing, lying = empty, self._land(faces)
            if lying:
                for showing in film.tumble(self._tray, lying, 6 if self._paced else 1, self._rng):
                    yield showing

    def _next_throw(self) -> list[dict[str, Any]] | None:
        path = min(self._waiting.glob("*.json"), default=None)
        if path is None:
            return None
        throw = json.loads(path.read_bytes())
        path.unlink()
        self._zones = throw["zones"] or self._zones
        faces: list[dict[str, Any]] = throw["dice"]
        return faces

    def _land(self, faces: list[dict[str, Any]]) -> list[DrawnDie]:
        dice: list[DrawnDie] = []
        for face in sorted(faces, key=_freedom):
            if face["kind"] not in STYLES or face["face"] not in STYLES[face["kind"]].faces:
                raise OSError(f"The demo has no {face['kind']} die that shows {face['face']}.")
            area = dict(enumerate(self._zones)).get(face["zone"], _OUTLINE)
            x, y = self._free_spot([area, _OUTLINE] if face["face"] == "blank" else [area], dice)
            dice.append(DrawnDie(face["kind"], face["face"], x, y, self._rng.uniform(0, 360)))
        return dice

    def _free_spot(self, areas: list[Polygon], dice: list[DrawnDie]) -> list[float]:
        """The first of many random spots that is clear of other dice, or else the clearest."""
        corners = np.multiply(areas, (WIDTH, HEIGHT))
        spots = np.vstack(
            [self._rng.uniform(c.min(0) + _INSET, c.max(0) - _INSET, (200, 2)) for c in corners]
        )
        room = np.full(len(spots), float(_SPACING))
        for die in dice:
            room = np.minimum(room, np.linalg.norm(spots - (die.x, die.y), axis=1))
        spot: list[float] = spots[room.argmax()].tolist()
        return spot


def _freedom(face: dict[str, Any]) -> tuple[bool, bool]:
    """Dice with less choice of place land first. A blank pays nobody, so it may spill out of a full zone."""
    return face["zone"] is None, face["face"] == "blank"
