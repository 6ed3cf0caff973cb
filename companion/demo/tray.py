"""The demo's dice tray. Dice thrown here are drawn for the real reader, which is told nothing else."""

import json
import shutil
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from companion.games.commands import Face
from vision.dice import Polygon

if TYPE_CHECKING:
    from vision.camera import FrameSource
from vision.files import move


class DemoTray:
    """Unless `paced`, the camera gives as few frames as make a throw, as fast as they are read.

    Each die lands in its seat's zone: one of `zones` as they are at the time, or else of those for `seats`.
    """

    def __init__(
        self, folder: Path, seats: int = 7, paced: bool = True, zones: Callable[[], Sequence[Polygon]] = tuple
    ) -> None:
        self._zones = zones
        # The camera lives in another process, which may be restarted, so throws wait for it as files.
        self._waiting = folder / "waiting"
        shutil.rmtree(self._waiting, ignore_errors=True)
        self._waiting.mkdir(parents=True)
        self._numbers = count()
        self.profile = folder / "demo.profile"
        """Calibrated from drawn photos when the camera first opens."""
        self.open_camera = partial(_open_camera, self._waiting, self.profile, seats, paced)

    def throw(self, dice: Sequence[Face]) -> None:
        """Clear the tray and throw these, after any throws that are still waiting."""
        unfinished = self._waiting / f"{next(self._numbers):09}.part"
        throw = {"dice": [die.model_dump() for die in dice], "zones": self._zones()}
        unfinished.write_text(json.dumps(throw), encoding="utf-8")
        move(unfinished, unfinished.with_suffix(".json"))


def _open_camera(waiting: Path, profile: Path, seats: int, paced: bool) -> "FrameSource":
    from companion.demo.camera import DemoCamera  # here, so that only the child loads OpenCV

    camera = DemoCamera(waiting, seats, paced)
    camera.calibrate(profile)
    return camera
