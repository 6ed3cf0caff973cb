"""Cameras for the child process to open. Files in a folder tell them what to show and how to fail."""

import errno
import json
import os
import time
from pathlib import Path

import numpy as np

from hardware.errors import DeviceError


class Stage:
    """The test's side. It is also the picklable opener."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def show(self, picture) -> None:
        np.save(self.folder / "next.npy", picture)
        (self.folder / "next.npy").replace(self.folder / "picture.npy")

    def fail(self, how: str) -> None:
        (self.folder / "next").write_text(how)
        (self.folder / "next").replace(self.folder / "fault")

    @property
    def settings(self) -> dict[str, float]:
        return json.loads((self.folder / "settings").read_text())

    def __call__(self) -> "StageCamera":
        return StageCamera(self.folder)


class StageCamera:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._seconds = 0.0
        self._shown = None
        self._misbehave()

    def read(self):
        self._misbehave()
        time.sleep(0.02)
        path = self._folder / "picture.npy"
        if (version := path.stat().st_mtime_ns) != self._shown:
            self._shown, self._picture = version, np.load(path)
        self._seconds += 1 / 15
        return self._picture, self._seconds

    def lock(self):
        self.restore({"exposure": 100.0})
        return {"exposure": 100.0}

    def restore(self, locked):
        (self._folder / "settings").write_text(json.dumps(dict(locked)))

    def close(self):
        pass

    def _misbehave(self):
        fault = self._folder / "fault"
        match fault.read_text() if fault.exists() else "":
            case "missing":
                raise OSError(errno.ENODEV, "No camera")
            case "unplugged":
                raise DeviceError("%(name)s is unplugged.", name="Camera 0")
            case "hung":
                time.sleep(600)
            case "crash":
                os._exit(9)
            case "bug":
                raise ZeroDivisionError
            case "ended":
                raise EOFError
