"""Tries a profile in a process of its own, which spares the caller OpenCV and any crash of its decoders."""

import subprocess
import sys
from enum import IntEnum
from pathlib import Path

_TIMEOUT = 120


class Fitness(IntEnum):
    """The other process's exit status."""

    READABLE = 0
    DAMAGED = 1
    NEWER = 3


def check_profile(path: Path) -> Fitness:
    command = [sys.executable, "-P", "-m", __name__, str(path)]
    try:
        return Fitness(subprocess.run(command, capture_output=True, timeout=_TIMEOUT, check=False).returncode)
    except (subprocess.TimeoutExpired, ValueError):
        return Fitness.DAMAGED


def _fitness(path: Path) -> Fitness:
    from vision.calibration.profile_file import NewerProfileError, ProfileError, load_profile

    try:
        load_profile(path)
    except NewerProfileError:
        return Fitness.NEWER
    except ProfileError:
        return Fitness.DAMAGED
    return Fitness.READABLE


if __name__ == "__main__":
    sys.exit(_fitness(Path(sys.argv[1])))
